"""The parts of a Word file, and how its stories reach one another."""

from __future__ import annotations

from ....core.errors import BridgeError
from ...html import decode, select_one
from ...html.tree import Element, new_element
from ...saved import saved_content
from ..colours import BLENDED, UNKNOWN, WHITE
from ..margins import Margins, comment, mark_of
from ..package import Node, Package, damaged, resolve
from .blended import drop_blended, has_backdrop
from .numbering import Numbering
from .story import Story
from .styles import Styles, is_on

_CHANGES = ("w:ins", "w:del", "w:moveFrom", "w:moveTo", "w:cellIns", "w:cellDel")


class WordFile:
    def __init__(self, package: Package, margins: Margins, is_inserted: bool = False) -> None:
        self.package = package
        self.margins = margins
        self._is_inserted = is_inserted
        self._page_colour = WHITE
        self.styles = Styles(self._related("styles")[1])
        self.numbering = Numbering(self._related("numbering")[1], self.styles)
        self._notes: dict[str, tuple[str, dict[str, Node]]] = {}  # by kind: the part, and its notes
        self._marked: dict[tuple[str, str], Element] = {}
        self._unfilled: list[tuple[Element, str, Node]] = []

    def read(self) -> list[Element]:
        part = self.package.main_part
        root = self._xml(part)
        body = root.find("w:body")
        if body is None:
            raise damaged("it holds no Word document")
        running = [(name, kind, self._xml(name)) for name, kind in self._page_margins(body).items()]
        if any(map(has_backdrop, (root, *(node for _, _, node in running)))):
            self._page_colour = UNKNOWN
        story = Story(self, part)
        elements = story.elements(self._legible(body))
        if story.is_cut_short:
            self.margins.unread["passages after a damaged field"] += 1
        for name, kind, node in running:
            self.margins.add_running(kind, Story(self, name, is_running=True).elements(self._legible(node)))
        self._fill_notes()
        if count := sum(("comment", name) not in self._marked for name in self._notes_of("comment")[1]):
            self.margins.unread["comments on no visible text"] += count
        return elements

    def _legible(self, node: Node) -> Node:
        if count := drop_blended(node, self.styles, self._page_colour):
            self.margins.unread[BLENDED] += count
        return node

    def _fill_notes(self) -> None:
        for note, holder, node in self._unfilled:  # it grows, if a note refers to another
            blocks = Story(self, holder).elements(self._legible(node))
            if node.tag == "w:comment":
                note.adopt(comment(node.get("w:author", ""), node.get("w:date", ""), blocks))
            else:
                note.adopt([*blocks] or [""])

    def note_mark(self, kind: str, name: str) -> Element | None:
        if (kind, name) not in self._marked:
            part, notes = self._notes_of(kind)
            if name not in notes:
                self.margins.unread[f"missing {kind}s"] += 1
                return None
            self._marked[kind, name] = note = self.margins.new_note(kind)
            self._unfilled.append((note, part, notes[name]))
        return mark_of(self._marked[kind, name])

    def inserted_file(self, part: str, link_id: str) -> list[Element]:
        """A file that Word merges into the text when it opens the document."""
        link = self.package.relationships(part).get(link_id)
        if link and not link.is_external and self.package.has(link.target):
            data = self.package.read(link.target)
            try:
                if data.startswith(b"PK") and not self._is_inserted:
                    return WordFile(Package(data), self.margins, is_inserted=True).read()
                if not data.startswith((b"PK", b"{\\rtf")):
                    content = saved_content(data, link.target, "")
                    if content.kind == "html":
                        return [select_one(content.tree, "body") or content.tree]
                    if content.kind == "text":
                        return [new_element("p", line) for line in decode(data).splitlines()]
            except BridgeError:
                pass  # it costs only itself, and is counted below
        self.margins.unread["inserted files"] += 1
        return []

    def _page_margins(self, body: Node) -> dict[str, str]:
        """The parts that are shown, each with its kind: header or footer."""
        links = self.package.relationships(self.package.main_part)
        has_even_pages = is_on(self._related("settings")[1].find("w:evenAndOddHeaders"))
        current: dict[tuple[str, str], str] = {}  # a section inherits what it does not name
        shown: dict[str, str] = {}
        for section in body.iter("w:sectPr"):
            for kind in ("header", "footer"):
                for node in section.findall(f"w:{kind}Reference"):
                    if (link := links.get(node.get("r:id", ""))) and self.package.has(link.target):
                        current[kind, node.get("w:type", "")] = link.target
            is_used = {"first": is_on(section.find("w:titlePg")), "even": has_even_pages}
            shown.update({part: kind for (kind, pages), part in current.items() if is_used.get(pages, True)})
        return shown

    def _notes_of(self, kind: str) -> tuple[str, dict[str, Node]]:
        if kind not in self._notes:
            part, root = self._related(f"{kind}s")
            self._notes[kind] = part, {node.get("w:id", ""): node for node in root}
        return self._notes[kind]

    def _related(self, kind: str) -> tuple[str, Node]:
        main = self.package.main_part
        for part in (*self.package.related(main, kind), resolve(main, f"{kind}.xml")):
            if self.package.has(part):
                return part, self._xml(part)
        return "", Node("")

    def _xml(self, part: str) -> Node:
        root = self.package.xml(part)
        self.margins.has_changes |= any(next(root.iter(tag), None) is not None for tag in _CHANGES)
        return root

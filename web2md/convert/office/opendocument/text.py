"""OpenDocument's paragraphs, lists, tables and frames, wherever they stand."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...html.tree import Element, names, new_element
from ..colours import WHITE, blends
from ..margins import Margins, comment, mark_of
from ..package import Node, Package, attribute, integer, resolve
from ..paragraphs import Block, Item, Paragraph, Run, arrange, cell_of, heading, marks_of, table_of
from ..symbols import symbol_text
from .blended import fill_of
from .styles import LEVELS, Style, Styles, indent_of, next_label

_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_REPEATS = 100  # of spaces, and of empty cells, which often fill a row to its last column
_REPEATED_CELLS = 100_000  # in a whole file
_UNSEEN = names(
    "text:number text:ruby-text text:script text:note-citation office:forms office:binary-data svg:title "
    "svg:desc office:event-listeners text:tracked-changes table:covered-table-cell presentation:notes"
)
_PAGE_NUMBERS = ("text:page-number", "text:page-count")
_ROW_GROUPS = names("table:table-rows table:table-header-rows table:table-row-group")


class TextReader:
    """`root` is that of content.xml. Notes, comments and unread things gather in `margins`."""

    def __init__(self, package: Package, root: Node) -> None:
        self.margins = Margins()
        self.common = package.xml("styles.xml") if package.has("styles.xml") else Node("")
        self.styles = Styles(self.common, root)
        self._package = package
        self._counts: dict[str, dict[int, int]] = {}  # of each list, by its id and by its style
        self._spare_cells = _REPEATED_CELLS

    def blocks(self, nodes: Iterable[Node]) -> list[Element]:
        """Give a node to read its children, or a list to read its members."""
        return arrange(self._read(nodes))

    def _read(self, nodes: Iterable[Node]) -> list[Block]:
        blocks: list[Block] = []
        for node in nodes:
            tag = node.tag
            if _is_unseen(node) or tag.endswith("-source"):  # an index's source is its template
                continue
            if tag in ("text:p", "text:h"):
                blocks += self._paragraph(node)
            elif tag == "text:list":
                blocks += self._list(node)
            elif tag == "text:numbered-paragraph":
                style, level = node.get("text:style-name", ""), integer(node.get("text:level"), 1) - 1
                counts = self._counts.setdefault(node.get("text:list-id", style), {})
                blocks += self._item(node, style, max(0, min(level, LEVELS - 1)), counts)
            elif tag == "table:table":
                blocks.append(self._table(node))
            elif tag == "draw:connector" or (tag != "draw:frame" and self.styles.is_arrow(node)):
                self.margins.unread["arrows between shapes"] += 1
                blocks += self._read(node)
            elif tag == "draw:frame":
                blocks += self._frame(node)
            else:
                blocks += self._read(node)
        return blocks

    def _paragraph(self, node: Node, is_listed: bool = False) -> list[Block]:
        style = self.styles.get("paragraph", node.get("text:style-name", ""))
        paragraph = Paragraph([], style.kind or "p")
        if node.tag == "text:h":
            level = max(1, min(integer(node.get("text:outline-level"), 1), LEVELS))
            paragraph.kind = heading(level)
            if not is_listed and node.get("text:is-list-header") != "true":
                counts, levels = self._counts.setdefault("", {}), self.styles.levels("text:outline-style")
                if label := next_label(counts, levels, level - 1, node.get("text:start-value")):
                    paragraph.item = Item(label, "", level)
        if attribute(node.find("text:hidden-paragraph"), "text:is-hidden") == "true":
            return [Paragraph([])]
        if style.switches.get("hidden"):
            paragraph.item = None
        blocks: list[Block] = [paragraph]
        self._inline(node, style, "", paragraph.runs, blocks)
        return blocks

    def _inline(self, node: Node, style: Style, link: str, runs: list[Run], after: list[Block]) -> None:
        marks, is_shown = marks_of(style.switches), not style.switches.get("hidden")
        if node.text and is_shown:
            runs.append(Run(_as_shown(node.text, style), marks, link))
        for inner in node:
            tag = inner.tag
            if tag in ("text:span", "text:a"):
                own = self.styles.get("text", inner.get("text:style-name", ""))
                own = Style({**style.switches, **own.switches}, font=own.font or style.font)
                target = inner.get("xlink:href", link)
                self._inline(inner, own, "" if target[:1] == "#" else target, runs, after)
            elif not is_shown or _is_unseen(inner):
                pass
            elif tag in ("text:s", "text:tab"):
                spaces = " " * min(integer(inner.get("text:c"), 1), _MAX_REPEATS)
                runs.append(Run(spaces if tag == "text:s" else "\t", marks, link))
            elif tag == "text:line-break":
                runs.append(Run(new_element("br")))
            elif tag in ("text:note", "office:annotation"):
                runs.append(Run(self._note(inner)))
            elif tag.startswith("draw:"):
                for block in self._read([inner]):
                    if isinstance(block, Element) and block.tag in ("img", "math"):
                        runs.append(Run(block))
                    else:
                        after.append(block)
            else:
                self._inline(inner, style, link, runs, after)
            if inner.tail and is_shown:
                runs.append(Run(_as_shown(inner.tail, style), marks, link))

    def _note(self, node: Node) -> Element:
        if node.tag == "text:note":
            note = self.margins.new_note(
                "endnote" if node.get("text:note-class") == "endnote" else "footnote"
            )
            note.adopt([*self.blocks(node)] or [""])
        else:
            note = self.margins.new_note("comment")
            note.adopt(
                comment(node.findtext("dc:creator", ""), node.findtext("dc:date", ""), self.blocks(node))
            )
        return mark_of(note)

    def _list(
        self, node: Node, style: str = "", level: int = 0, counts: dict[int, int] | None = None
    ) -> list[Block]:
        style = node.get("text:style-name", style)
        if not style:
            first = attribute(next(node.iter("text:p"), None), "text:style-name")
            style = self.styles.get("paragraph", first).list_style
        continues = node.get("text:continue-numbering") == "true"
        if counts is None:
            earlier = node.get("text:continue-list") or (f"style {style}" if continues else None)
            counts = self._counts.get(earlier, {}) if earlier else {}
            self._counts[f"style {style}"] = self._counts[node.get("xml:id", "unnamed")] = counts
        return [block for item in node for block in self._item(item, style, level, counts)]

    def _item(self, node: Node, style: str, level: int, counts: dict[int, int]) -> list[Block]:
        blocks: list[Block] = []
        first: Paragraph | None = None
        levels = self.styles.levels(style)
        for inner in node:
            if inner.tag == "text:list":
                blocks += self._list(inner, style, min(level + 1, LEVELS - 1), counts)
            elif inner.tag in ("text:p", "text:h") and node.tag != "text:list-header":
                paragraph, *floating = self._paragraph(inner, is_listed=True)
                if first and blocks[-1] is first and isinstance(paragraph, Paragraph):
                    first.runs += [Run(new_element("br")), *paragraph.runs]
                else:
                    if not blocks and isinstance(paragraph, Paragraph):
                        label = next_label(counts, levels, level, node.get("text:start-value"))
                        first = paragraph
                        # A level that numbers with nothing shows no bullet either.
                        is_marked = label or attribute(levels.get(level), "style:num-format", "bullet")
                        item = Item(label, style, level, indent_of(levels.get(level)))
                        first.item = item if first.runs and is_marked else None
                    blocks.append(paragraph)
                blocks += floating
            else:
                blocks += self._read([inner])
        return blocks

    def _table(self, node: Node) -> Element:
        rows: list[list[Element]] = []
        header_rows = 0
        stack = [(inner, False) for inner in node[::-1]]
        while stack:
            inner, is_header = stack.pop()
            if inner.tag in _ROW_GROUPS:
                stack += [(row, inner.tag == "table:table-header-rows") for row in inner[::-1]]
            elif inner.tag == "table:table-row" and not _is_unseen(inner):
                spare = self._spare_cells
                cells = [cell for it in inner.findall("table:table-cell") for cell in self._cells(it)]
                while len(cells) > 1 and cells[-1] is cells[-2] and not cells[-1].children:
                    cells.pop()
                is_filled = any(cell.children for cell in cells)
                repeats = (
                    self._repeats(inner, "rows", len(cells) + spare - self._spare_cells) if is_filled else 1
                )
                # A row that merged cells cover wholly needs a cell to count as a row.
                rows += [cells or [new_element("td")]] * repeats
                header_rows += is_header
        return table_of(rows, header_rows)

    def _cells(self, node: Node) -> list[Element]:
        across, down = (integer(node.get(f"table:number-{it}-spanned"), 1) for it in ("columns", "rows"))
        spare = self._spare_cells
        cell = cell_of(self.blocks(node), across, down)
        looks = self.styles.properties("table-cell", node.get("table:style-name", ""))
        if (fill := next(filter(None, map(fill_of, looks)), "")) and not blends(fill, WHITE):
            cell.set("bgcolor", fill)
        if not cell.children:
            return [cell] * max(1, min(integer(node.get("table:number-columns-repeated"), 1), _MAX_REPEATS))
        return [cell] * self._repeats(node, "columns", 1 + spare - self._spare_cells)

    def _repeats(self, node: Node, what: str, cells: int) -> int:
        """`cells` includes those repeated within it, since repeats that nest multiply."""
        further = max(0, integer(node.get(f"table:number-{what}-repeated"), 1) - 1)
        cost = further and further * (cells + sum(map(len, node.itertext())) // 10)
        if cost > self._spare_cells:
            self.margins.unread[f"repeats of table {what}"] += further
            return 1
        self._spare_cells -= cost
        return further + 1

    def _frame(self, node: Node) -> list[Block]:
        """A frame's children are alternatives, the best first."""
        for inner in node:
            if inner.tag in ("draw:text-box", "table:table"):
                return self._read([inner])
            if inner.tag == "draw:image":
                description = node.findtext("svg:desc") or node.findtext("svg:title") or ""
                part = resolve("", inner.get("xlink:href", ""))
                return [self.margins.picture(description, self._package, part), *self._read(inner)]
            if inner.tag in ("draw:object", "draw:object-ole", "draw:plugin", "draw:floating-frame"):
                return self._object(inner)
        return []

    def _object(self, node: Node) -> list[Block]:
        """A formula or a chart, which is a small document of its own."""
        part = resolve("", f"{node.get('xlink:href', 'none')}/content.xml")
        root = self._package.xml(part) if self._package.has(part) else node
        if (math := next(root.iter("math"), None)) is not None:
            return [_mathml(math)]
        for chart in root.iter("chart:chart"):
            # A frame in it could lead back to itself.
            if chart.find("table:table") is not None and next(chart.iter("draw:frame"), None) is None:
                return self._read(chart)
        self.margins.unread["embedded objects"] += 1
        return []


def drop_page_numbers(node: Node) -> None:
    for inner in node.iter():
        if inner.tag in _PAGE_NUMBERS:
            inner.text = ""


def _as_shown(text: str, style: Style) -> str:
    return symbol_text(_WHITE_SPACE.sub(" ", text), style.font)


def _is_unseen(node: Node) -> bool:
    return (
        node.tag in _UNSEEN
        or node.get("text:display") == "none"
        or node.get("text:is-hidden") == "true"
        or node.get("table:visibility", "visible") != "visible"
    )


def _mathml(node: Node) -> Element:
    element = Element(node.tag, {name: value for name, value in node.attrib.items() if name != "display"})
    element.adopt([node.text or "", *map(_mathml, node)])
    return element

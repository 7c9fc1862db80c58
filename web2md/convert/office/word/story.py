"""One flow of text in a Word document: the body, a note, a page header or a text box."""

from __future__ import annotations

from typing import Protocol

from ...html.tree import Element, names, new_element
from ..equations import tex_of
from ..margins import Margins
from ..package import Node, Package, attribute, child
from ..paragraphs import Block, Paragraph, Run, arrange, formula, is_blank, marks_of
from ..symbols import symbol, symbol_text
from .drawings import read_drawing
from .fields import Field, hexadecimal
from .numbering import Numbering
from .styles import Format, Styles
from .tables import read_table

_REMOVED = ("w:del", "w:moveFrom")
_SKIPPED = names("w:del w:moveFrom w:pPr w:sdtPr w:sdtEndPr w:sectPr w:tcPr w:rt w:rubyPr w:fldData")
_SIGNS = {"w:tab": "\t", "w:ptab": "\t", "w:noBreakHyphen": "-"}
_NOTE_KINDS = {f"w:{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}


class Parts(Protocol):
    """What a story needs from the rest of its file."""

    package: Package
    styles: Styles
    numbering: Numbering
    margins: Margins

    def note_mark(self, kind: str, name: str) -> Element | None: ...

    def inserted_file(self, part: str, link_id: str) -> list[Element]: ...


class Story:
    def __init__(self, parts: Parts, part: str, is_running: bool = False) -> None:
        self._parts = parts
        self._part = part
        self._is_running = is_running  # a page header or footer
        self._fields: list[Field] = []  # those that are open: they nest, and cross paragraphs
        self._format = Format()
        self._runs: list[Run] = []
        self._floating: list[Block] = []  # what the paragraph anchors, which follows it

    def elements(self, container: Node) -> list[Element]:
        return arrange(self.blocks(container))

    def blocks(self, container: Node) -> list[Block]:
        blocks: list[Block] = []
        self._read_blocks(container, blocks)
        self._end_paragraph(Paragraph([]), blocks)
        return blocks

    @property
    def is_cut_short(self) -> bool:
        """Whether an instruction never ended, and so took the rest of the text."""
        return any(not field.is_in_result for field in self._fields)

    def _read_blocks(self, container: Node, blocks: list[Block]) -> None:
        for node in container:
            tag = node.tag
            if tag == "w:p":
                self._paragraph(node, blocks)
            elif tag == "w:tbl":
                self._end_paragraph(Paragraph([]), blocks)
                blocks.append(read_table(node, self.elements))
            elif tag == "w:altChunk":
                blocks += self._parts.inserted_file(self._part, node.get("r:id", ""))
            elif tag in ("m:oMathPara", "m:oMath"):
                blocks.append(formula(tex_of(node), is_displayed=True))
            elif tag not in _SKIPPED:
                self._read_blocks(node, blocks)

    def _paragraph(self, node: Node, blocks: list[Block]) -> None:
        properties = node.find("w:pPr")
        self._format = own = self._parts.styles.paragraph(properties)
        self._inline(node, "")
        mark = child(properties, "w:rPr")
        if mark is not None and any(it.tag in _REMOVED for it in mark):
            return  # without its mark, it runs on into the next paragraph
        item = self._parts.numbering.next_item(own) if own.list_id else None
        # An empty paragraph shows no number if it is hidden, or only carries a section's end.
        if item and is_blank(self._runs):
            is_hidden = self._parts.styles.run(mark, own).get("hidden")
            item = None if is_hidden or child(properties, "w:sectPr") is not None else item
        self._end_paragraph(Paragraph([], own.kind, item), blocks)

    def _end_paragraph(self, paragraph: Paragraph, blocks: list[Block]) -> None:
        paragraph.runs = self._runs
        blocks += (paragraph, *self._floating)
        self._runs, self._floating = [], []

    def _inline(self, parent: Node, link: str) -> None:
        for node in parent:
            tag = node.tag
            if tag == "w:r":
                self._run(node, link)
            elif tag in _SKIPPED:
                continue
            elif tag == "w:hyperlink":
                found = self._parts.package.relationships(self._part).get(node.get("r:id", ""))
                address = found.target if found and found.is_external else ""
                anchor = node.get("w:anchor")
                self._inline(node, address + f"#{anchor}" if address and anchor else address)
            elif tag == "w:fldSimple":
                field = Field(instruction=node.get("w:instr", ""))
                if not len(node):
                    self._add(field.computed_text(), (), link)
                elif not (self._is_running and field.is_page_number):
                    self._inline(node, field.target() or link)
            elif tag in ("m:oMath", "m:oMathPara"):
                if tex := tex_of(node):
                    self._add(formula(tex, tag == "m:oMathPara"))
            elif tag == "w:subDoc":
                self._parts.margins.unread["linked subdocuments"] += 1
            else:
                self._inline(node, link)

    def _run(self, run: Node, link: str) -> None:
        properties = run.find("w:rPr")
        on = self._parts.styles.run(properties, self._format)
        marks, is_hidden = marks_of(on), on.get("hidden", False)
        for node in run:
            tag = node.tag
            if tag == "w:rPr":
                continue
            if tag == "w:fldChar":
                self._field_step(node, marks, is_hidden)
            elif tag in ("w:instrText", "w:t") and self._fields and not self._fields[-1].is_in_result:
                self._fields[-1].add(node.text or "")
            elif is_hidden and tag != "w:commentReference":  # some editors hide a comment's own mark
                continue
            elif tag == "w:t":
                text = node.text or ""
                if not text.isprintable():
                    text = symbol_text(text, attribute(child(properties, "w:rFonts"), "w:ascii"))
                self._add(text, marks, link)
            elif tag in _SIGNS:
                self._add(_SIGNS[tag], marks, link)
            elif tag in ("w:br", "w:cr"):
                self._add(new_element("br"))
            elif tag in ("w:sym", "symEx"):
                code = hexadecimal(node.get("w:char") or node.get("char", ""))
                self._add(symbol(code, node.get("w:font", "")), marks, link)
            elif tag == "w:ruby":
                self._inline(node, link)
            elif tag in _NOTE_KINDS:
                self._add(self._parts.note_mark(_NOTE_KINDS[tag], node.get("w:id", "")) or "")
            elif tag in ("w:drawing", "w:pict", "w:object"):
                self._drawing(node, link)

    def _add(self, content: Element | str, marks: tuple[str, ...] = (), link: str = "") -> None:
        if self._fields:
            field = self._fields[-1]
            if field.is_muted or not field.is_in_result:
                return
            link = link or field.link
        is_mark = isinstance(content, Element) and content.tag == "a"
        self._runs.append(Run(content, marks, "" if is_mark else link))

    def _field_step(self, node: Node, marks: tuple[str, ...], is_hidden: bool) -> None:
        step, fields = node.get("w:fldCharType"), self._fields
        if step == "begin":
            outer = fields[-1] if fields else Field(is_in_result=True)
            is_muted = outer.is_muted or not outer.is_in_result
            fields.append(Field(node.find("w:ffData"), link=outer.link, is_muted=is_muted))
        elif fields:
            field = fields[-1]
            if not field.is_in_result:
                field.is_in_result = True
                field.link = field.target() or field.link
                field.is_muted |= self._is_running and field.is_page_number
                if not is_hidden and (step == "end" or field.form is not None):
                    self._add(text := field.computed_text(), marks)
                    field.is_muted |= bool(text)
            if step == "end":
                fields.pop()

    def _drawing(self, node: Node, link: str) -> None:
        parts = self._parts
        # A logo on every page is not content that the reader lacks.
        margins = Margins() if self._is_running else parts.margins
        box = Story(parts, self._part, self._is_running)
        for block in read_drawing(node, parts.package, self._part, margins, box.blocks):
            if isinstance(block, Element) and block.tag == "img":
                if block.attrs["alt"]:
                    self._add(block, (), link)
            else:
                self._floating.append(block)

"""Fields: an instruction, which is never shown, and mostly a stored result, which is."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..package import Node, child, children, integer
from ..symbols import symbol
from .styles import is_on, value

_WORDS = re.compile(r'"([^"]*)"|(\S+)')
_RUBY = re.compile(r"\\o\s*\\a.\s*\(\\s\s*\\up\s*\d+\s*\([^()]*\)\s*[,;](.*)\)", re.IGNORECASE)
_ENCLOSED = re.compile(r"\\o\s*\\ac\s*\([^,;]*[,;](.*)\)", re.IGNORECASE)
_LONGEST_INSTRUCTION = 4000


@dataclass
class Field:
    form: Node | None = None  # a form field's settings
    instruction: str = ""
    is_in_result: bool = False
    link: str = ""  # of its result, be it its own or that of a field around it
    is_muted: bool = False  # nothing in it is shown

    def add(self, text: str) -> None:
        self.instruction = (self.instruction + text)[:_LONGEST_INSTRUCTION]

    @property
    def words(self) -> list[str]:
        return [quoted or bare for quoted, bare in _WORDS.findall(self.instruction)] or [""]

    @property
    def is_page_number(self) -> bool:
        return self.words[0].upper() in ("PAGE", "NUMPAGES", "SECTIONPAGES")

    def target(self) -> str:
        """Nothing for a link within the document."""
        name, *rest = self.words
        if name.upper() != "HYPERLINK":
            return ""
        words, address, anchor = iter(rest), "", ""
        for word in words:
            if word in ("\\l", "\\o", "\\t"):
                argument = next(words, "")
                anchor = argument if word == "\\l" else anchor
            elif not re.fullmatch(r"\\.", word):
                address = address or word.replace("\\\\", "\\")
        return address and address + f"#{anchor}" * bool(anchor)

    def computed_text(self) -> str:
        """What Word shows for the kinds that store no result."""
        if (box := child(self.form, "w:checkBox")) is not None:
            state = box.find("w:checked")
            return "☒" if is_on(box.find("w:default") if state is None else state) else "☐"
        if (menu := child(self.form, "w:ddList")) is not None:
            entries = dict(enumerate(children(menu, "w:listEntry")))
            return value(entries.get(integer(value(menu, "w:result") or value(menu, "w:default"))))
        name, *rest = self.words
        name = name.upper()
        if name == "EQ":
            if enclosed := _ENCLOSED.search(self.instruction):
                return f"({enclosed[1]})"
            ruby = _RUBY.search(self.instruction)
            return ruby[1] if ruby else self.instruction.strip()
        if name == "SYMBOL" and rest:
            font = rest[rest.index("\\f") + 1] if "\\f" in rest[:-1] else ""
            code = integer(rest[0]) or hexadecimal(rest[0])
            return symbol(code, font)
        return " ".join(rest[1:]) if name in ("MACROBUTTON", "GOTOBUTTON") else ""


def hexadecimal(text: str) -> int:
    try:
        return int(text[:8], 16)
    except ValueError:
        return 0

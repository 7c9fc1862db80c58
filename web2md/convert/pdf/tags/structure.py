"""A tagged file's tree of roles, with the words that each part owns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..file import PdfFile
from ..lookup import Entries, as_entries, as_text, entries_at, items_at, name_at, number_at
from ..page import Page, Word, mark_in_form
from ..syntax import Damaged, Ref

DEEPEST = 100
WIDEST_SPAN = 1000
_ROLE_ALIASES = 8  # in a chain


class Run(NamedTuple):
    """The words under one mark."""

    page: int
    words: list[Word]


@dataclass
class Part:
    role: str
    page: int  # 0 if it does not say
    children: list[Part | Run] = field(default_factory=list)
    description: str = ""
    spans: dict[str, str] = field(default_factory=dict)  # a cell's, as HTML has them

    def runs(self) -> list[Run]:
        return [
            run for child in self.children for run in (child.runs() if isinstance(child, Part) else [child])
        ]


class Structure:
    """Raises Damaged if the tree is."""

    def __init__(self, file: PdfFile, pages: Sequence[Page]) -> None:
        self._file = file
        self._numbers = {page.number for page in pages}
        self._seen: set[int] = set()
        self.roles: set[str] = set()
        self.unclaimed: dict[tuple[int, int | None], list[Word]] = {}  # by page and mark
        for page in pages:
            for word in page.words:
                self.unclaimed.setdefault((page.number, word.mark), []).append(word)
        root = entries_at(file, file.catalog, "StructTreeRoot")
        self._aliases = entries_at(file, root, "RoleMap")
        self._classes = entries_at(file, root, "ClassMap")
        self.root = self._part(root, 0, DEEPEST)

    def _part(self, source: Entries, page: int, depth: int) -> Part:
        if not depth:
            raise Damaged("its tags are nested too deeply")
        file = self._file
        page = file.page_number(source.get("Pg")) or page
        role = name_at(file, source, "S")
        for _ in range(_ROLE_ALIASES):
            if role not in self._aliases:
                break
            role = name_at(file, self._aliases, role)
        part = Part(role, page)
        for item in items_at(file, source, "K"):
            if child := self._child(item, page, depth):
                part.children.append(child)
        self.roles.add(role)
        if "Alt" in source:
            part.page = next((run.page for run in part.runs()), page)
            if part.page in self._numbers:
                part.description = " ".join(as_text(file, source["Alt"]).split())
        if role in ("TD", "TH"):
            part.spans = self._spans(source)
        return part

    def _child(self, item: Any, page: int, depth: int) -> Part | Run | None:
        file = self._file
        if isinstance(item, Ref):
            if item.number in self._seen:
                return None
            self._seen.add(item.number)
            item = file.resolve(item)
        if isinstance(item, dict):
            if "S" in item:
                return self._part(item, page, depth - 1)
            page, form = file.page_number(item.get("Pg")) or page, item.get("Stm")
            item = file.get(item, "MCID")
            if isinstance(form, Ref) and isinstance(item, int):
                item = mark_in_form(form.number, item)
        if not isinstance(item, int) or page not in self._numbers:
            return None
        return Run(page, self.unclaimed.pop((page, item), []))

    def _spans(self, cell: Entries) -> dict[str, str]:
        file = self._file
        classes = [self._classes.get(name) for name in items_at(file, cell, "C") if isinstance(name, str)]
        spans = {}
        for item in classes + items_at(file, cell, "A"):
            for key in ("ColSpan", "RowSpan"):
                if (span := int(number_at(file, as_entries(file, item), key))) > 1:
                    spans[key.lower()] = str(min(span, WIDEST_SPAN))
        return spans

"""The rows of a workbook that one call reads. `#page=2,row=501` starts at row 501 of the second sheet."""

from __future__ import annotations

import re
from time import monotonic

from ....core.deadline import seconds_left
from ....core.document import NOT_READ
from ....core.errors import BridgeError
from ....core.limits import MAX_WORKBOOK_CELLS
from ....core.urls import split_first_page
from ...formats import Content

_READING_SHARE = 0.4  # of the time left at the first row; the rest is for writing, and for the reply


class Portion:
    def __init__(self, content: Content) -> None:
        address = content.asked or content.response.url
        bare, self.first_sheet = split_first_page(address)
        row = re.search(r"[,&]row=(\d{1,9})", address[len(bare) :])
        self._first_row = max(1, int(row[1])) if row else 1
        self._room = MAX_WORKBOOK_CELLS
        self._deadline: float | None = None

    def first_row(self, sheet: int) -> int:
        return self._first_row if sheet == self.first_sheet else 1

    def spend(self, cells: int) -> None:
        self._room -= cells
        if self._deadline is None:
            self._deadline = monotonic() + seconds_left() * _READING_SHARE

    def is_full(self) -> bool:
        """Never before the first row, so that each call gets further."""
        return self._deadline is not None and (self._room <= 0 or monotonic() >= self._deadline)

    def opening_notes(self, sheets: int) -> list[str]:
        if self.first_sheet > max(sheets, 1):
            cause = f"the workbook has no sheet {self.first_sheet}: its last is {sheets}"
            raise BridgeError("invalid_argument", cause, "Leave out #page, or give a lower number.")
        if self.first_sheet == self._first_row == 1:
            return []
        return [
            f"{NOT_READ}all before row {self._first_row:,} of sheet {self.first_sheet}, "
            "as #page starts there. The first table's column names may be in that part."
        ]

    def closing_note(self, sheet: int, name: str, last_row: int) -> str:
        reason = f"reads {MAX_WORKBOOK_CELLS:,} cells" if self._room <= 0 else "has no time for more"
        return (
            f"{NOT_READ}sheet {name} after row {last_row:,}, perhaps its links and merges, "
            f"and any later sheets, as one call {reason}. To go on, ask for the same address or file, "
            f"ending in #page={sheet},row={last_row + 1}"
        )

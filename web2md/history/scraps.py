"""Zeroes the copies of rows that SQLite leaves behind when it moves them between its pages.

secure_delete misses them, and VACUUM, which removes them, rewrites the whole file. They lie in one place:
between a page's cell pointers and its cells, a gap that SQLite never reads. So a wipe that is cut short
harms nothing. The layout is that of https://www.sqlite.org/fileformat2.html#b_tree_pages.
"""

from __future__ import annotations

import mmap
import os
import re
import sqlite3
import struct
import time
from collections.abc import Callable, Iterator
from pathlib import Path

_HEADER = struct.Struct(">B2xHH")  # the kind of page, its number of cells, and where they start
_LEAF_HEADER_BYTES, _BRANCH_HEADER_BYTES = 8, 12
_LEAVES, _BRANCHES = (10, 13), (2, 5)
_PAGE_NUMBER = struct.Struct(">I")
_PAGES_BETWEEN_CLOCK_CHECKS = 32
# A cell pointer is an offset of two bytes in a page of 4,096, so its first byte is at most 0x10.
# This table for `translate` turns each higher byte into 1, and the others into 0.
_IS_HIGH = bytes(byte > 0x10 for byte in range(256))
# Only its key says whose a copy in `terms` is, and cell pointers that once grew into the gap may have
# overwritten the first copy's key. This matches a gap in which they have not.
_KEYS_INTACT = re.compile(
    rb"(?:[\x11-\xff]?[\0-\x10])*?"  # old pointers, and then one of:
    rb"(?:\0{8}"  # more zeros than any row has in a run
    rb"|[\x11-\xff]?\Z"  # the end of the gap
    # the start of a row: its size, its header (see _test_for_terms), and its values up to the first term
    rb"|[\x11-\xff]{0,3}\x05[\1\x08\x09][\1-\4\x09][\x81-\x8f][\0-\x7f][^\xff]{4,9}\xff)"
)
_BEFORE_TERM = 0xFF  # index.py writes this byte before each term

_Test = Callable[[bytes], object]


def wipe(database: sqlite3.Connection, path: Path, only_number: int | None, seconds: float) -> bool:
    """False, with nothing done, if the search takes longer than `seconds`. Close `database` next.

    Many pages of the index hold copies, so with `only_number` those of other entries may stay.
    """
    database.execute("PRAGMA journal_mode = DELETE")  # with a write-ahead log, the file alone would be stale
    database.execute("BEGIN EXCLUSIVE")
    deadline = time.monotonic() + seconds
    (page_bytes,) = database.execute("PRAGMA page_size").fetchone()
    roots = database.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage").fetchall()
    # Closing either of these drops this process's locks on the file, so both stay open to the end.
    with open(path, "r+b") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = []
        for name, root in roots:
            may_stay = _test_for_terms(only_number) if name == "terms" else _has_only_offsets
            for gaps in _gaps(content, page_bytes, root, may_stay):
                found += gaps
                if time.monotonic() > deadline:
                    return False
        for start, end in found:
            _require_no_cell(content, page_bytes, start, end)
        for start, end in sorted(found):
            file.seek(start)
            file.write(bytes(end - start))
        file.flush()
        os.fsync(file.fileno())
    return True


def _gaps(content: mmap.mmap, page_bytes: int, root: int, may_stay: _Test) -> Iterator[list[tuple[int, int]]]:
    """Where the gaps of a tree that must be zeroed start and end, for a few pages at a time."""
    level, pages_left, header_at = [root], len(content) // page_bytes, _HEADER.unpack_from
    try:
        while level:
            below: list[int] = []
            for first in range(0, len(level), _PAGES_BETWEEN_CLOCK_CHECKS):
                gaps = []
                for number in level[first : first + _PAGES_BETWEEN_CLOCK_CHECKS]:
                    page = (number - 1) * page_bytes
                    kind, cells, first_cell = header_at(content, page)
                    start, end = _LEAF_HEADER_BYTES + 2 * cells, first_cell or 65536
                    if kind not in _LEAVES:
                        start = _BRANCH_HEADER_BYTES + 2 * cells
                        below += _children(content, page, cells)
                        if kind not in _BRANCHES or len(below) > pages_left:
                            raise _damage()
                    if not (number and start <= end <= page_bytes):
                        raise _damage()
                    if not may_stay(content[page + start : page + end]):
                        gaps.append((page + start, page + end))
                yield gaps
            pages_left -= len(level)
            level = sorted(below)  # the file is read fastest in its own order
    except struct.error:
        raise _damage() from None


def _children(content: mmap.mmap, page: int, cells: int) -> list[int]:
    """A branch names one page below it at the end of its header, and one at the start of each cell."""
    links = (_LEAF_HEADER_BYTES, *struct.unpack_from(f">{cells}H", content, page + _BRANCH_HEADER_BYTES))
    return [_PAGE_NUMBER.unpack_from(content, page + link)[0] for link in links]


def _require_no_cell(content: mmap.mmap, page_bytes: int, start: int, end: int) -> None:
    """A damaged header must not make us zero a row."""
    page = start - start % page_bytes
    pointers = content[
        page + (_LEAF_HEADER_BYTES if content[page] in _LEAVES else _BRANCH_HEADER_BYTES) : start
    ]
    if pointers and page + min(struct.unpack(f">{len(pointers) // 2}H", pointers)) < end:
        raise _damage()


def _has_only_offsets(gap: bytes) -> bool:
    """Text has two high bytes in a row; zeros and old cell pointers do not.

    Most gaps hold only those, and to write each of them would take seconds.
    """
    return b"\1\1" not in gap.translate(_IS_HIGH)


def _test_for_terms(number: int | None) -> _Test:
    """A test for whether a gap in `terms` is sure to hold no term of this entry or, with None, of any.

    A row there is: its header's size; the types of bucket, number and hashes; then their values.
    An integer's type is its size in bytes, but 0 and 1 are the types 8 and 9, with no value.
    """
    if number is None:
        return lambda gap: _BEFORE_TERM not in gap and _KEYS_INTACT.match(gap)
    value = number.to_bytes(number.bit_length() // 8 + 1, "big") if number > 1 else b""
    kind = re.escape(bytes([len(value) or 9]))
    key = re.compile(
        rb"%b(?<=[\4-\6][\1\x08\x09]%b)[\x80-\xff]*[\0-\x7f][\2-\x3f]?%b" % (kind, kind, re.escape(value))
    )
    return lambda gap: not (_BEFORE_TERM in gap and key.search(gap)) and _KEYS_INTACT.match(gap)


def _damage() -> sqlite3.DatabaseError:
    return sqlite3.DatabaseError("one of its pages is malformed")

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
# A gap that starts with old cell pointers and then zeros. The pointers never reached the copies in it, so
# each copy still starts with its key.
_KEYS_INTACT = re.compile(rb"(?:[\0-\x0f].)*?\0\0", re.DOTALL)


def wipe(database: sqlite3.Connection, path: Path, only_number: int | None, seconds: float) -> bool:
    """False, with nothing done, if the search takes longer than `seconds`. Close `database` next.

    Nearly every page of the index holds copies, so with `only_number` those of other entries may stay.
    """
    database.execute("PRAGMA journal_mode = DELETE")  # with a write-ahead log, the file alone would be stale
    database.execute("BEGIN EXCLUSIVE")
    deadline = time.monotonic() + seconds
    (page_bytes,) = database.execute("PRAGMA page_size").fetchone()
    roots = database.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage").fetchall()
    holds_only_others = _other_entries_test(only_number) if only_number else None
    # Closing either of these drops this process's locks on the file, so both stay open to the end.
    with open(path, "r+b") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = []
        for name, root in roots:
            for start, end, is_leaf in _gaps(content, page_bytes, root):
                gap = content[start:end]
                may_stay = is_leaf and name == "terms" and holds_only_others and holds_only_others(gap)
                if not may_stay and gap != bytes(end - start):
                    _require_no_cell(content, page_bytes, start, end, is_leaf)
                    found.append((start, end))
                if time.monotonic() > deadline:
                    return False
        for start, end in found:
            file.seek(start)
            file.write(bytes(end - start))
        file.flush()
        os.fsync(file.fileno())
    return True


def _gaps(content: mmap.mmap, page_bytes: int, root: int) -> Iterator[tuple[int, int, bool]]:
    """For each page of a tree: where its gap starts and ends, and whether it is a leaf."""
    numbers = [root]
    try:
        for number in numbers:
            page = (number - 1) * page_bytes
            kind, cells, first_cell = _HEADER.unpack_from(content, page)
            is_leaf = kind in _LEAVES
            pointers = page + (_LEAF_HEADER_BYTES if is_leaf else _BRANCH_HEADER_BYTES)
            if not is_leaf:
                if kind not in _BRANCHES or len(numbers) * page_bytes > len(content):
                    raise _damage()
                links = (_LEAF_HEADER_BYTES, *struct.unpack_from(f">{cells}H", content, pointers))
                numbers += [_PAGE_NUMBER.unpack_from(content, page + link)[0] for link in links]
            start, end = pointers + 2 * cells, page + (first_cell or 65536)
            if not 0 < start <= end <= page + page_bytes:
                raise _damage()
            yield start, end, is_leaf
    except struct.error:
        raise _damage() from None


def _require_no_cell(content: mmap.mmap, page_bytes: int, start: int, end: int, is_leaf: bool) -> None:
    """A damaged header must not make us zero a row."""
    page = start - start % page_bytes
    pointers = content[page + (_LEAF_HEADER_BYTES if is_leaf else _BRANCH_HEADER_BYTES) : start]
    if pointers and page + min(struct.unpack(f">{len(pointers) // 2}H", pointers)) < end:
        raise _damage()


def _other_entries_test(number: int) -> Callable[[bytes], bool]:
    """A test for whether a gap in `terms` is sure to hold only copies of other entries' rows.

    A row there is: its header's size; the types of bucket, number and hashes; then their values.
    An integer's type is its size in bytes, but 0 and 1 are the types 8 and 9, with no value.
    """
    value = number.to_bytes(number.bit_length() // 8 + 1, "big") if number > 1 else b""
    kind = re.escape(bytes([len(value) or 9]))
    key = re.compile(
        rb"%b(?<=[\4-\6][\1\x08\x09]%b)[\x80-\xff]*[\0-\x7f][\2-\x3f]?%b" % (kind, kind, re.escape(value))
    )
    return lambda gap: bool(_KEYS_INTACT.match(gap)) and not key.search(gap)


def _damage() -> sqlite3.DatabaseError:
    return sqlite3.DatabaseError("one of its pages is malformed")

"""Finds the titles, tables and forms on a sheet, and writes them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...html import escape_text, table
from ...html.render.tables import Written
from .sheet import Area, Row, Sheet

_NUMBER = re.compile(r"[^\w]{0,3}\d[\d\s.,:/%)-]*[^\x00-\x7f]?")
_LONGEST_REPEATED = 120  # a longer text in merged rows is written once
_MOST_REPEATS = 1_000_000
_MOST_HEADER_ROWS = 3
_WIDEST_TABLE = 50  # times its fullest row


class _Repeat(str):
    """A merged cell's text, in a row below its first."""


def sheet_blocks(sheet: Sheet) -> Iterator[str]:
    """Empties the sheet as it goes, to keep memory low."""
    rows = sheet.rows
    merges = {(area.top, area.left): area for area in sheet.merges if area.left in rows.get(area.top, ())}
    _repeat_merged_labels(rows, merges)
    merged_rows = {top for top, _ in merges}
    for block in _blocks(sheet, merges):
        is_form = _is_form(rows, block, len(merged_rows.intersection(block)) > 2)
        yield from _write_form(rows, block, merges) if is_form else _write(rows, block, merges)


def _is_form(rows: dict[int, Row], block: list[int], has_merges: bool) -> bool:
    """A form uses the grid as graph paper: its fields start anywhere, and no early row names the columns."""
    used = len(_columns(rows, block))
    sizes = [len(rows[number]) for number in block]
    header = max([size for size in sizes if size > 1][:5], default=1)
    if has_merges and used > 4 and header < 0.7 * used:
        return True
    return used > max(sizes) * (3 if len(block) < 100 else _WIDEST_TABLE)


def _repeat_merged_labels(rows: dict[int, Row], merges: dict[tuple[int, int], Area]) -> None:
    """Each row then stands alone. A number is not repeated, lest it be added up twice."""
    numbers = sorted(rows)
    budget = _MOST_REPEATS
    for area in merges.values():
        text = rows[area.top].get(area.left, "")
        is_label = len(text) <= _LONGEST_REPEATED and not re.fullmatch(r"\W{0,3}[\d.,]+%?\)?", text)
        for number in numbers[bisect_left(numbers, area.top) : bisect_right(numbers, area.bottom)]:
            row = rows[number]
            if (budget := budget - len(row)) < 0:
                return
            for column in [column for column in row if area.left <= column <= area.right]:
                del row[column]  # a merge hides what its other cells hold
            if text and number == area.top:
                row[area.left] = text
            elif text and is_label and row:
                row[area.left] = text if isinstance(text, Written) else _Repeat(text)
    for number in numbers:
        if not rows[number]:
            del rows[number]


def _blocks(sheet: Sheet, merges: dict[tuple[int, int], Area]) -> list[list[int]]:
    """Rows between blank rows, but a table goes on past a gap unless a new header follows."""
    rows = sheet.rows
    bottoms: dict[int, int] = {}
    for area in merges.values():
        bottoms[area.top] = max(area.bottom, bottoms.get(area.top, 0))
    parts: list[list[int]] = []
    reach = -1
    for number in sorted(rows):
        while reach + 1 in sheet.hidden_rows and reach + 1 < number:
            reach += 1
        if number > reach + 1 or not parts:
            parts.append([])
        parts[-1].append(number)
        reach = max(reach, number, bottoms.get(number, 0))
    blocks: list[list[int]] = []
    columns: set[int] = set()
    for part in parts:
        own = _columns(rows, part)
        first = next((rows[number] for number in part if len(rows[number]) > 1), None)
        if first and own <= columns and _goes_on(rows, blocks[-1], part, first):
            blocks[-1] += part
        else:
            blocks.append(part)
            columns = own
    return blocks


def _goes_on(rows: dict[int, Row], above: list[int], part: list[int], first: Row) -> bool:
    if _has_number(first):
        return True
    is_all_text = not any(_has_number(rows[number]) for number in (above[-1], *part))
    return is_all_text and part[0] - above[-1] == 2 and rows[part[0]].keys() == rows[above[-1]].keys()


def _write_form(rows: dict[int, Row], block: list[int], merges: dict[tuple[int, int], Area]) -> Iterator[str]:
    """A line for each row, and a table where several rows line up."""
    for number in block:
        rows[number] = {
            column: text for column, text in rows[number].items() if not isinstance(text, _Repeat)
        }
    for run in _aligned_runs(rows, block):
        if len(run) > 2 or (len(run) == 2 and len(rows[run[1]]) > 2):
            yield from _write(rows, run, merges)
        else:
            yield from (_line(rows.pop(number)) for number in run)


def _line(row: Row) -> str:
    return " | ".join(_paragraph(text) for _, text in sorted(row.items()))


def _aligned_runs(rows: dict[int, Row], block: list[int]) -> list[list[int]]:
    """Neighbouring rows whose cells start in the columns of the first."""
    runs: list[list[int]] = []
    for number in block:
        row, head = rows[number], rows[runs[-1][0]] if runs else {}
        if len(row) > 1 and row.keys() <= head.keys():
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def _write(rows: dict[int, Row], run: list[int], merges: dict[tuple[int, int], Area]) -> Iterator[str]:
    columns = sorted(_columns(rows, run))
    if len(columns) == 1:
        is_list = len(run) > 5 and all(
            len(text) < 50 for number in run[:50] for text in rows[number].values()
        )
        start = 0 if is_list else len(run)
    else:
        start = _header_place(rows, run)
    if len(run) - start < 2:
        start = len(run)
    for number in run[:start]:
        yield _line(rows.pop(number))
    if run := run[start:]:
        columns = sorted(_columns(rows, run))
        header, count = _header(rows, run, columns, merges)
        yield table(_lines(header, (rows.pop(number) for number in run[count:]), columns))


def _header_place(rows: dict[int, Row], run: list[int]) -> int:
    """Titles, and remarks such as the unit, often touch the table below them."""
    fullest = max(len(rows[number]) for number in run[:20])
    for place, number in enumerate(run):
        row = rows[number]
        is_remark = place < 5 and len(row) == 2 and fullest > 5 and _has_header_next(rows, run[place + 1 :])
        if len(row) > 1 and not is_remark:
            return place
    return len(run)


def _has_header_next(rows: dict[int, Row], run: list[int]) -> bool:
    return any(len(rows[number]) > 5 and not _has_number(rows[number]) for number in run[:3])


def _header(
    rows: dict[int, Row], run: list[int], columns: list[int], merges: dict[tuple[int, int], Area]
) -> tuple[list[str], int]:
    """Where a heading is merged over several columns, the rows below it are part of their names."""
    names: dict[int, list[str]] = {column: [] for column in columns}
    count = 0
    for count, number in enumerate(run, 1):
        row = rows[number]
        below = rows[run[count]] if count < min(len(run) - 1, _MOST_HEADER_ROWS) else {}
        areas = [merges[number, column] for column in row if (number, column) in merges]
        groups = [area for area in areas if sum(area.left <= column <= area.right for column in below) > 1]
        goes_on = bool(groups) and (not _has_number(below) or any(area.bottom > number for area in areas))
        for column, text in row.items():
            names[column].append(text)
        if not goes_on:
            break
        for area in groups:
            for column in columns[bisect_right(columns, area.left) : bisect_right(columns, area.right)]:
                names[column].append(row[area.left])
    return [joined(list(dict.fromkeys(texts))) for texts in names.values()], count


def joined(texts: list[str]) -> str:
    """Several cells' texts as one."""
    texts = list(filter(None, texts))
    is_written = any(isinstance(text, Written) for text in texts)
    return Written(" ".join(map(_paragraph, texts))) if is_written else " ".join(texts)


def _lines(header: list[str], body: Iterator[Row], columns: list[int]) -> Iterator[list[str]]:
    yield header
    for row in body:
        yield [row.get(column, "") for column in columns]


def _paragraph(text: str) -> str:
    if isinstance(text, Written):
        return text
    return "<br>".join(filter(None, map(escape_text, text.splitlines())))


def _columns(rows: dict[int, Row], numbers: list[int]) -> set[int]:
    return set().union(*(rows[number] for number in numbers))


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row.values()))

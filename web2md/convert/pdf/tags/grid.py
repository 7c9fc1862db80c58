"""Puts back the empty cells that some producers, such as Chrome, leave out of a table's tags."""

from __future__ import annotations

from .structure import Part

MOST_COLUMNS = 200

Span = tuple[float, float]  # left and right


def filled_in(rows: list[list[Part]]) -> list[list[Part]]:
    """Without them, values would slide into the wrong columns."""
    extents: dict[int, Span] = {}
    starts = _place(rows, extents)[1]
    widths = [
        sum(_span(cell, "colspan") for cell in row) + carried for row, (_, carried) in zip(rows, starts)
    ]
    widest = max(widths)
    if min(widths) == widest or widest > MOST_COLUMNS:
        return rows
    for row, width, (columns, _) in zip(rows, widths, starts):
        for cell, column in zip(row, columns):
            if width == widest and "colspan" not in cell.spans and (extent := _extent(cell)):
                known = extents.get(column, extent)
                extents[column] = min(known[0], extent[0]), max(known[1], extent[1])
    return _place(rows, extents, [widest - width for width in widths])[0]


def _place(
    rows: list[list[Part]], extents: dict[int, Span], missing: list[int] | None = None
) -> tuple[list[list[Part]], list[tuple[list[int], int]]]:
    """The filled rows; and for each, its cells' columns and how many columns are taken from above."""
    filled, starts = [], []
    busy_until: dict[int, int] = {}  # by column, the first row that is free of a cell above
    for index, row in enumerate(rows):
        spare = missing[index] if missing else 0
        carried = {column for column, until in busy_until.items() if until > index}
        cells, columns, column = [], [], 0
        for cell in row:
            wanted = _nearest(cell, extents) if spare else 0
            while column in carried or (spare and column + _span(cell, "colspan") <= wanted):
                if column not in carried:
                    cells.append(Part(cell.role, cell.page))
                    spare -= 1
                column += 1
            cells.append(cell)
            columns.append(column)
            end = column + _span(cell, "colspan")
            busy_until.update(
                dict.fromkeys(range(column, min(end, MOST_COLUMNS)), index + _span(cell, "rowspan"))
            )
            column = end
        filled.append(cells)
        starts.append((columns, len(carried)))
    return filled, starts


def _span(cell: Part, direction: str) -> int:
    return int(cell.spans.get(direction, 1))


def _extent(cell: Part) -> Span | None:
    words = [word for run in cell.runs() for word in run.words]
    return (min([word.left for word in words]), max([word.right for word in words])) if words else None


def _nearest(cell: Part, extents: dict[int, Span]) -> int:
    """The first column that its text overlaps, or else the closest."""
    extent = _extent(cell)
    if not extent or not extents:
        return 0
    left, right = extent
    return min((max(0, start - right, left - end), column) for column, (start, end) in extents.items())[1]

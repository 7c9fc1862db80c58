"""Writes a workbook's sheets, and says what was left out."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ....core.document import NOT_READ, Document
from ...formats import Content, file_name
from ...html import escape_text, to_markdown
from ...html.render.tables import Written
from ...html.tree import Element, new_element
from ..drawings.shapes import Unread, listed
from ..package import Package
from .layout import sheet_blocks
from .portion import Portion
from .sheet import LAST_ROW, Comment, Sheet, column_letters

_ASK_FOR_HIDDEN = "Pass `full` to read them."


def write_book(
    sheets: Iterable[Sheet],
    unread: Unread,
    package: Package,
    content: Content,
    portion: Portion,
    shows_hidden: bool,
) -> Document:
    blocks, notes, hidden, cut = [], [], [], []
    number = 0
    for number, sheet in enumerate(sheets, 1):
        if number < portion.first_sheet:
            continue
        _keep_portion(sheet)
        name = f'"{sheet.name}"'
        if sheet.is_hidden and not shows_hidden:
            hidden.append(name)
            continue
        if not shows_hidden and (dropped := _drop_hidden_cells(sheet)):
            notes.append(f"{NOT_READ}hidden or filtered {dropped} of sheet {name}. {_ASK_FOR_HIDDEN}")
        if sheet.uncalculated:
            notes.append(
                f"{NOT_READ}the results of formulas ({sheet.uncalculated:,}) on sheet {name}, which the file "
                "does not hold; the formulas stand in their place. Open and save the file to calculate them."
            )
        extras = sheet.drawings + _comment_list(sheet)
        body = [*sheet_blocks(sheet), to_markdown(new_element("div", *extras), verbatim=True).strip()]
        blocks += [f"## {escape_text(sheet.name)}{' (hidden sheet)' * sheet.is_hidden}", *filter(None, body)]
        if sheet.cut_after is not None:
            cut.append(portion.closing_note(number, name, sheet.cut_after))
            break
    if hidden:
        notes.append(f"{NOT_READ}hidden sheets: {listed(hidden)}. {_ASK_FOR_HIDDEN}")
    _, author, date = package.properties()
    notes = portion.opening_notes(number) + notes + unread.notes("sheet") + cut
    return Document("\n\n".join(blocks), file_name(content.response), author=author, date=date, notes=notes)


def _keep_portion(sheet: Sheet) -> None:
    """Notes and tick boxes are stored apart from the rows, and belong to the call that reads their row."""
    if sheet.first_row > 1 or sheet.cut_after is not None:
        wanted = range(sheet.first_row, 1 + (LAST_ROW if sheet.cut_after is None else sheet.cut_after))
        sheet.rows = {number: row for number, row in sheet.rows.items() if number in wanted}
        sheet.comments = [it for it in sheet.comments if it.row in wanted]


def _drop_hidden_cells(sheet: Sheet) -> str:
    """Says which of them held something."""
    _keep_merges_in_sight(sheet)
    rows = sorted(number for number in sheet.hidden_rows if sheet.rows.pop(number, None))
    columns: set[int] = set()
    for number, row in list(sheet.rows.items()) if sheet.hidden_columns else ():
        for column in [column for column in row if column in sheet.hidden_columns]:
            columns.add(column)
            del row[column]
        if not row:
            del sheet.rows[number]
    sheet.comments = [
        it
        for it in sheet.comments
        if it.row not in sheet.hidden_rows and it.column not in sheet.hidden_columns
    ]
    said = [f"rows ({_ranges(rows, str)})"] * bool(rows)
    return " and ".join(said + [f"columns ({_ranges(sorted(columns), column_letters)})"] * bool(columns))


def _keep_merges_in_sight(sheet: Sheet) -> None:
    """A merged cell still shows its value when its first row or column is hidden."""
    for place, area in enumerate(sheet.merges):
        top = next((n for n in range(area.top, area.bottom + 1) if n not in sheet.hidden_rows), 0)
        left = next((n for n in range(area.left, area.right + 1) if n not in sheet.hidden_columns), 0)
        if top and left and (top, left) != area[:2] and area.left in sheet.rows.get(area.top, ()):
            sheet.rows.setdefault(top, {})[left] = sheet.rows[area.top].pop(area.left)
            sheet.merges[place] = area._replace(top=top, left=left)


def _ranges(numbers: list[int], name: Callable[[int], str]) -> str:
    known = set(numbers)
    starts, ends = ([n for n in numbers if n + step not in known] for step in (-1, 1))
    return listed([name(a) if a == b else f"{name(a)} to {name(b)}" for a, b in zip(starts, ends)])


def _comment_list(sheet: Sheet) -> list[Element]:
    items = [new_element("li", _comment(sheet, it)) for it in sorted(sheet.comments, key=lambda it: it[:2])]
    return [new_element("p", "Notes on cells:"), new_element("ul", *items)] if items else []


def _comment(sheet: Sheet, comment: Comment) -> str:
    """The tables have no row numbers, so the cell is also named by its text and its row's first."""
    row = sheet.rows.get(comment.row, {})
    near = dict.fromkeys((row.get(min(row, default=0), ""), row.get(comment.column, "")))
    quoted = ": ".join(text[:40] for text in near if text and not isinstance(text, Written))
    text = comment.text.strip().removeprefix(f"{comment.author}:")
    cell = f"{column_letters(comment.column)}{comment.row}" + (f" ({quoted})" if quoted else "")
    return f"{cell}{', ' * bool(comment.author)}{comment.author}: {text}"

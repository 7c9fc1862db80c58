"""Tells rows of code and diffs from rows of data, and replaces them with code blocks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice

from ..render.code import is_gutter, language_of
from ..tree import Element, child_elements, descendants, is_small, text_of
from .blocks import new_block
from .diffs import SIGNS, Line, has_own_signs, interleave, tints_show_changes, write_diff
from .rows import Listing, Row, read_listings, upward


def rewrite_rows(cells: list[Element]) -> set[Element]:
    """Returns the elements that were replaced."""
    replaced: set[Element] = set()
    for listing in _join_halves(read_listings(cells)):
        if listing.holder not in replaced and _rewrite(listing):
            for row in listing.rows:
                if row.lines:
                    replaced.update([row.element], descendants(row.element))
    return replaced


def _join_halves(listings: list[Listing]) -> Iterator[Listing]:
    """A side-by-side diff may be two tables, with the same number of rows."""
    listings = listings[::-1]
    while listings:
        left = listings.pop()
        if listings and _are_halves(left, listings[-1]):
            right, rows = listings.pop(), []
            for one, other in zip(left.rows, right.rows):
                if one.lines or other.lines:
                    rows.append(Row(one.element, [_side(one), _side(other)], []))
                else:
                    rows += (one, other)
            right.holder.adopt([])
            left = Listing(left.holder, rows)
        yield left


def _side(row: Row) -> Line:
    return _signed_by_tint(row.lines[0]) if row.lines else Line("")


def _signed_by_tint(line: Line) -> Line:
    return line._replace(sign=line.sign or line.tint)


def _are_halves(left: Listing, right: Listing) -> bool:
    if len(left.rows) != len(right.rows) or set(upward(left.holder)).isdisjoint(upward(right.holder)):
        return False
    is_changed = False
    for one, other in zip(left.rows, right.rows):
        if not one.lines and not other.lines:
            continue
        if any(len(row.lines) > 1 or (not row.lines and _has_content(row)) for row in (one, other)):
            return False
        old, new = _side(one), _side(other)
        if old.sign == "@":
            continue
        removes, adds = old.sign, new.sign
        if removes == "+" or adds == "-":
            return False
        if old.text != new.text and ((old.text and not removes) or (new.text and not adds)):
            return False
        is_changed = is_changed or bool(removes or adds)
    # Two files of one commit, one deleted and one added, have a heading between them.
    return is_changed and _are_adjacent(left.holder, right.holder)


def _are_adjacent(left: Element, right: Element) -> bool:
    shared = set(upward(left)) & set(upward(right))
    wrappers = [[node for node in upward(holder) if node not in shared] for holder in (left, right)]
    if not all(wrappers) or any(text_of(nodes[-1]) != text_of(nodes[0]) for nodes in wrappers):
        return False
    parent = wrappers[0][-1].parent
    if not parent or len(parent.children) > 16:
        return False
    return sum(bool(text_of(child)) for child in child_elements(parent)) <= 2


def _rewrite(listing: Listing) -> bool:
    holder, rows = listing
    if _tints_are_signs(rows):
        rows = [row._replace(lines=list(map(_signed_by_tint, row.lines))) for row in rows]
    lines = [line for row in rows for line in row.lines]
    is_diff = _is_diff(rows, {line.sign for line in lines})
    if not is_diff and not _is_plain_listing(holder, rows):
        return False
    is_patch = is_diff and has_own_signs(lines) and any(line.sign in SIGNS for line in lines)
    children: list[Element | str] = []
    for is_code, run in groupby(
        (row for row in rows if row.lines or _has_content(row)), lambda row: bool(row.lines)
    ):
        if not is_code:
            children += (_as_block(row.element) for row in run)
        elif is_diff:
            pairs = ([_without_sign(line) if is_patch else line for line in row.lines] for row in run)
            children.append(new_block(write_diff(interleave(pairs)), "diff"))
        else:
            children.append(new_block("\n".join(row.lines[0].text for row in run), language_of(holder)))
    if holder.tag in ("table", "ol", "ul", "pre", "code"):
        holder.tag = "div"
    holder.unset("role")
    holder.unset("data-web2md-code")
    holder.adopt(children)
    return True


def _tints_are_signs(rows: list[Row]) -> bool:
    lines = [line for row in rows for line in row.lines]
    if any(line.sign in SIGNS for line in lines) or not any(line.tint for line in lines):
        return False
    kept = [row for row in rows if row.lines and not any(line.tint for line in row.lines)]
    changed = [row for row in rows if any(line.tint for line in row.lines)]
    # A line that is kept is on both sides, or has two numbers where a changed one has one.
    is_split = all(len(row.lines) == 2 and row.lines[0] == row.lines[1] for row in kept)
    is_unified = all(len(row.numbers) == 2 for row in kept) and all(len(row.numbers) == 1 for row in changed)
    has_hunk = any(line.sign for line in lines)
    return has_hunk or bool(kept and (is_split or is_unified)) or tints_show_changes(lines)


def _is_diff(rows: list[Row], signs: set[str]) -> bool:
    """In a table of data, a dash stands for a missing value."""
    if signs <= {""} or any(len(row.numbers) > 2 for row in rows):
        return False
    return "@" in signs or not (_has_header(rows) and not _has_gutter(rows))


def _has_header(rows: list[Row]) -> bool:
    return any(node.tag == "th" and text_of(node) for node in child_elements(rows[0].element))


def _is_plain_listing(holder: Element, rows: list[Row]) -> bool:
    """Whether the rows are lines, and not data whose numbers matter, or separate samples."""
    code = [row for row in rows if row.lines]
    if len(code) < 2 or _has_header(rows) or any(len(row.lines) > 1 or len(row.numbers) > 1 for row in code):
        return False
    has_others = any(not row.lines and _has_content(row) for row in rows)
    if _has_gutter(code):
        return True
    numbers = [number for row in code for number in row.numbers]
    if numbers:
        return not has_others and numbers == [str(count + 1) for count in range(len(code))]
    are_boxes = all(
        row.element.tag in ("div", "tr")
        or "display:block" in row.element.attrs.get("style", "")
        or holder.tag == "ol"
        for row in code
    )
    return (
        are_boxes
        and not has_others
        and len(code) > 2
        and not any(node.tag == "pre" for node in descendants(code[0].element))
    )


def _has_gutter(rows: list[Row]) -> bool:
    parts = (node for row in rows[:3] for node in islice(descendants(row.element), 4))
    return any(is_gutter(node) or "data-line-number" in node.attrs for node in parts)


def _has_content(row: Row) -> bool:
    return (
        not is_small(row.element, 40)
        or bool(text_of(row.element))
        or any(node.tag in ("img", "iframe") for node in descendants(row.element))
    )


def _without_sign(line: Line) -> Line:
    return line._replace(text=line.text[1:]) if line.text[:1] == (line.sign or " ") != "@" else line


def _as_block(row: Element) -> Element:
    for node in (row, *child_elements(row)):
        if node.tag in ("tr", "td", "th"):
            node.tag = "div"
    return row

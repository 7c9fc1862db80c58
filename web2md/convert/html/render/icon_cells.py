"""Table cells that hold only an icon which tells no known state. Left blank, they would pass for empty."""

from __future__ import annotations

from collections.abc import Iterator

from ....core.document import NOT_READ
from ....text.patterns import lazy_pattern
from ..tree import Element, child_elements, is_small, text_of
from .icons import is_in_control, is_ligature
from .links import is_icon
from .tables import Row, write_cell

UNREAD_ICONS = f'{NOT_READ}what some icons in a table mean. Open the page to see the cells that say "icon".'

# An icon set's prefix and a name, which is not that of a weight, a size or a wrapper.
_NAMED_CLASS = lazy_pattern(
    r"(?<!\S)(?:fa|la|bi|mdi|pi|ti|ph|bxs?|ri|lucide|feather|dashicons|(?:[a-z]+-)?[a-z]*icon)-"
    r"(?!(?:solid|regular|light|thin|brands|fw|spin|xs|sm|lg|small|large|\d+x?|only|wrap\w*|container)(?!\S))"
    r"(\S+)"
)
_DOT_CLASS = lazy_pattern(r"\b(?:dot|indicator|rounded-full|rounded-circle)\b")
_SPACER = lazy_pattern(r"(?i)spacer|blank|clear|pixel|transparent")
_ACTIONS = lazy_pattern(r"(?i)\W*(?:actions?|operations?|操作|アクション)\W*")
_LARGEST_CELL = 30  # elements
_LONGEST_NAME = 200


def fill_icon_cells(rows: list[Row], texts: list[str]) -> bool:
    """Write icons into the blank `texts` that have a heading. Returns whether their meaning may be lost."""
    looks: dict[tuple[int, str], set[str]] = {}
    for at, column, cell in _blank_cells(rows, texts):
        words = []
        for icon in _icons_in(cell):
            label, name = _label_of(icon, cell), _name_of(icon)
            words.append(label or (f"({name} icon)" if name else "(icon)"))
            if not label:
                looks.setdefault((column, name), set()).add(icon.attrs.get("class", ""))
        texts[at] = write_cell(" ".join(words))
    # One name in two styles, such as a full and an empty star, is two values.
    return any(not name or len(classes) > 1 for (_, name), classes in looks.items())


def _blank_cells(rows: list[Row], texts: list[str]) -> Iterator[tuple[int, int, Element]]:
    """With the index of its text, and its column. An icon under no heading is mostly a handle or an arrow."""
    headings: list[str] = []
    some_heading, start = "", 0
    for row in rows:
        line = texts[start : start + len(row.cells)]
        if row.is_header:
            headings, some_heading = line, max(line)
        elif "" in line:
            own_heading = line[0] if row.cells[0].tag == "th" else ""
            for column, cell in enumerate(row.cells):
                if line[column] or not cell.children or not is_small(cell, _LARGEST_CELL):
                    continue
                # Where cells span columns, any heading may be this one's.
                above = headings[column] if len(headings) == len(line) else some_heading
                if (above or own_heading) and not _ACTIONS.fullmatch(above):
                    yield start + column, column, cell
        start += len(line)


def _icons_in(parent: Element) -> Iterator[Element]:
    for node in child_elements(parent):
        if "hidden" in node.attrs or node.tag in ("button", "input", "select"):
            continue
        if not _is_icon(node):
            yield from _icons_in(node)
        elif not is_in_control(node):
            yield node


def _is_icon(node: Element) -> bool:
    classes = node.attrs.get("class", "")
    if node.tag == "img":
        is_spacer = "1" in (node.attrs.get("width"), node.attrs.get("height"))
        return is_icon(node) and not is_spacer and not _SPACER.search(node.attrs.get("src", "")[:200])
    if node.tag == "svg":
        return True
    # The class "icon" alone draws nothing.
    is_font_icon = node.tag == "i" and len(classes.replace("-", " ").split()) > 1
    return not child_elements(node) and bool(is_font_icon or _name_of(node) or _DOT_CLASS.search(classes))


def _label_of(icon: Element, cell: Element) -> str:
    """Its own, or that of a box around it, such as a tooltip's."""
    node: Element | None = icon
    while node and node is not cell.parent:
        for attribute in ("aria-label", "title", "alt"):
            if 0 < len(label := node.attrs.get(attribute, "").strip()) <= _LONGEST_NAME:
                return label
        node = node.parent
    return ""


def _name_of(icon: Element) -> str:
    """What its icon set calls it, such as `lock`."""
    attrs = icon.attrs
    classes = attrs.get("class", "")
    if is_ligature(classes):
        name = text_of(icon)
    elif named := _NAMED_CLASS.search(classes):
        name = named[1]
    elif (test_id := attrs.get("data-testid", "")).endswith("Icon"):
        name = test_id.removesuffix("Icon")
    else:
        name = attrs.get("data-icon", "").removeprefix("icon-")
    return name[:_LONGEST_NAME]

"""A chart as a table of the values that it keeps a copy of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..html.tree import Element, new_element
from .numbers import number_formatter
from .package import Node, Package, attribute, child, children, integer

_Points = dict[int, str]  # by place on the axis
_VALUE_TAGS = {"c:xVal": "x", "c:val": "", "c:yVal": "", "c:bubbleSize": "size"}


def chart_table(package: Package, part: str) -> Element:
    root = package.xml(part)
    chart = child(root, "c:chart")
    if chart is None:
        return _extended_chart(root)
    starts_1904 = attribute(child(root, "c:date1904"), "val") in ("1", "true")
    # Series that share their categories share a table.
    tables: dict[tuple[tuple[int, str], ...], list[tuple[str, _Points]]] = {}
    sources = []
    for number, series in enumerate(chart.iter("c:ser"), 1):
        name = " ".join(_texts(child(series, "c:tx"), "c:v")) or f"Series {number}"
        columns = [
            (f"{name} ({role})" if role else name, points)
            for tag, role in _VALUE_TAGS.items()
            if (points := _points(child(series, tag), starts_1904))
        ]
        if columns:
            categories = _points(child(series, "c:cat"), starts_1904)
            tables.setdefault(tuple(categories.items()), []).extend(columns)
        else:
            sources += _texts(series, "c:f")
    axes = [_title(node) for node in chart.iter() if node.tag.endswith("Ax")]
    details = [f"axes: {', '.join(filter(None, axes))}"] * any(axes)
    details += [f"drawn from {', '.join(dict.fromkeys(sources))}"] * bool(sources)
    title = _title(chart) + (f" ({'; '.join(details)})" if details else "")
    return titled_chart(title, [_rows(dict(categories), columns) for categories, columns in tables.items()])


def titled_chart(title: str, tables: Iterable[Sequence[Sequence[str]]]) -> Element:
    """The first row of each table is its header."""
    blocks = [new_element("p", f"Chart: {title}" if title else "Chart")]
    for rows in tables:
        lines = [
            new_element("tr", *(new_element("td" if number else "th", text) for text in row))
            for number, row in enumerate(rows)
        ]
        blocks.append(new_element("table", *lines))
    return new_element("div", *blocks)


def _extended_chart(root: Node) -> Element:
    """Waterfalls, funnels, histograms and others that came with Office 2016 have their own markup."""
    names = {
        attribute(child(series, "dataId"), "val"): " ".join(_texts(child(series, "tx"), "v"))
        for series in root.iter("series")
    }
    tables = []
    for data in root.iter("data"):
        columns = [
            (
                names.get(data.get("id", "")) or "Value" if dimension.tag == "numDim" else "Category",
                {integer(point.get("idx")): point.text or "" for point in level},
            )
            for dimension in data
            for level in children(dimension, "lvl")[::-1]
        ]
        tables.append(_rows({}, columns))
    heading = child(root, "chart", "title")
    title = "".join(_texts(heading, "a:t") or _texts(heading, "v"))
    if not any(rows[1:] for rows in tables):
        title += f" (drawn from {', '.join(_texts(root, 'f'))})"
    return titled_chart(title, tables)


def _rows(categories: _Points, columns: list[tuple[str, _Points]]) -> list[list[str]]:
    columns = [("Category", categories)] * bool(categories) + columns
    places = sorted({place for _, points in columns for place in points})
    return [[name for name, _ in columns], *([points.get(at, "") for _, points in columns] for at in places)]


def _points(source: Node | None, starts_1904: bool) -> _Points:
    if source is None:
        return {}
    is_numeric = any(node.tag in ("c:numRef", "c:numLit") for node in source)
    code = "".join(_texts(source, "c:formatCode"))
    points: _Points = {}
    # Categories may have levels, such as months within years. The innermost is listed first.
    for level in list(source.iter("c:lvl")) or [source]:
        for number, point in enumerate(level.iter("c:pt")):
            place, text = integer(point.get("idx"), number), "".join(_texts(point, "c:v"))
            if is_numeric:
                text = _formatted(text, point.get("formatCode", code), starts_1904)
            points[place] = f"{text} {points.get(place, '')}".strip()
    return points


def _formatted(text: str, code: str, starts_1904: bool) -> str:
    try:
        return number_formatter(code, starts_1904)(float(text))
    except ValueError:
        return text


def _title(parent: Node) -> str:
    title = child(parent, "c:title")
    lines = [] if title is None else ["".join(_texts(line, "a:t")) for line in title.iter("a:p")]
    return " ".join([*lines, *_texts(title, "c:v")]).strip()


def _texts(node: Node | None, tag: str) -> list[str]:
    return [] if node is None else [inner.text for inner in node.iter(tag) if inner.text]

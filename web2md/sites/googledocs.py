"""Google Docs, Sheets and Slides, from their exports: the editors draw on a canvas, which holds no text."""

from __future__ import annotations

import csv
import io
import re
from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit

from ..convert.formats import file_name, text_of_body
from ..convert.html import Element, parse, select, select_one, table, text_of, to_markdown
from ..convert.html.tree import append, child_elements, classes_of, descendants, new_element
from ..convert.plain import delimited_table
from ..core.document import NOT_READ, Document
from ..core.errors import BridgeError
from ..core.http import Request, Response
from .kit.documents import read_document
from .kit.site import Address, Site, Visit
from .kit.steps import FAILURES, BadStatus, FoundOrMoved, RouteFailed, Steps, ends_reading, send

_PATH = re.compile(
    r"(?:/a/[\w.-]+)?/(?P<kind>document|spreadsheets|presentation)(?P<account>/u/\d+)?/d/(?P<id>[\w-]{2,})"
    r"(?:/(?:edit|view|preview|mobilebasic|htmlview|present)?)?/?"
)
_EDITOR = "#docs-editor, .kix-appview-editor, #waffle-grid-container"
_CLASS_RULE = re.compile(r"\.(c\d+)\s*\{([^{}]*)\}")
_LIST_LEVEL = re.compile(r"\blst-kix_\S+-(\d)\b")
_TAG_BY_STYLE = {
    "code": re.compile(r'font-family:"?(?:courier|consolas|[\w ]*\b(?:mono|code)\b)', re.IGNORECASE),
    "i": re.compile(r"font-style:italic"),
    "s": re.compile(r"text-decoration:[\w ]*line-through"),
    "sup": re.compile(r"vertical-align:super"),
    "sub": re.compile(r"vertical-align:sub"),
    "b": re.compile(r"font-weight:(?:[6-9]00|bold)"),  # outermost, so that neighbouring runs can share it
}


def _owns(address: Address) -> bool:
    return address.host == "docs.google.com" and bool(_PATH.fullmatch(address.path))


def _from_export(visit: Visit) -> Steps[FoundOrMoved]:
    path = _PATH.fullmatch(visit.path)
    assert path
    home = f"https://docs.google.com/{path['kind']}{path['account'] or ''}"
    given = {**visit.query, **dict(parse_qsl(visit.fragment.lstrip("?")))}
    query: dict[str, str] = {
        name: given[name] for name in ("gid", "tab", "authuser", "resourcekey") if name in given
    }
    if path["kind"] == "document":
        return (yield from _document(home, path["id"], query))
    keys: dict[str, str] = {name: query[name] for name in ("authuser", "resourcekey") if name in query}
    keys["format"] = "pptx" if path["kind"] == "presentation" else "xlsx"
    try:
        return (yield from read_document(visit, f"{home}/d/{path['id']}/export?{urlencode(keys)}"))
    except FAILURES as failure:
        if path["kind"] == "presentation" or ends_reading(failure):
            raise
    # A workbook that is too large to export whole may still give one sheet.
    return (yield from _sheet(home, path["id"], query))


def _refuse_editor(root: Element) -> None:
    """The editor's menus must not pass for the document."""
    if select_one(root, _EDITOR):
        raise BridgeError(
            "extraction_failed",
            "Google's editor draws the text on a canvas",
            "Check that the browser's account may download the file: its owner can turn that off.",
        )


def _export(url: str) -> Steps[Response]:
    response = yield from send(Request(url))
    if Address(response.url).is_on("accounts.google.com"):
        raise RouteFailed("Google asked to sign in")
    return response


def _title(response: Response) -> str:
    return file_name(response).rsplit(".", 1)[0] if "content-disposition" in response.headers else ""


def _sheet(home: str, file_id: str, query: dict[str, str]) -> Steps[Document]:
    response = yield from _export(f"{home}/d/{file_id}/export?{urlencode({'format': 'csv', **query})}")
    if "html" in response.content_type or "json" in response.content_type:
        raise RouteFailed("something else came in place of the sheet")
    text = text_of_body(response)
    try:
        rows = [row for row in csv.reader(io.StringIO(text, newline="")) if any(row)]
    except csv.Error:
        markdown = delimited_table(text, ",")
    else:
        used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
        markdown = table([row[index] for index in used if index < len(row)] for row in rows)
    notes = [f"{NOT_READ}any other sheet; each has its own URL, with #gid=."]
    return Document(markdown, title=_title(response), notes=notes)


def _document(home: str, file_id: str, query: dict[str, str]) -> Steps[Document]:
    try:
        response = yield from _export(
            f"{home}/export?{urlencode({'format': 'html', 'id': file_id, **query})}"
        )
    except BadStatus as refusal:
        if refusal.response.status not in (400, 404):
            raise
        response = yield from _export(f"{home}/d/{file_id}/export?{urlencode({'format': 'html', **query})}")
    html = text_of_body(response)
    root = parse(html)
    # An export is static, unlike the sign-in and request-access pages that can come in its place.
    is_static = "html" in response.content_type and not re.search(r"<(?:form|input|script|title)\b", html)
    is_export = is_static or select_one(root, "body.doc-content")
    if not is_export and "attachment" not in response.headers.get("content-disposition", ""):
        raise RouteFailed("another page came in place of the document")
    heading = select_one(root, "p.title")
    title = _title(response) or (text_of(heading) if heading else "")
    _restore_markup(root, dict(_CLASS_RULE.findall(html.partition("</head>")[0])))
    pictures = len(select(root, 'img[src^="data:"]'))
    notes = [f"{NOT_READ}pictures embedded in the document ({pictures})."] if pictures else []
    if "tab" in query:
        notes.append(f"{NOT_READ}any tab of the document but the one that the URL names.")
    return Document(to_markdown(root, response.url), title=title, notes=notes)


def _restore_markup(root: Element, styles: dict[str, str]) -> None:
    """The export says everything with CSS classes; turn them back into elements."""
    tags_by_class = {name: _tags_for(style) for name, style in styles.items()}
    for element in list(descendants(root)):
        classes = classes_of(element)
        if element.tag == "p" and "title" in classes:
            element.tag = "h1"
        elif element.tag == "a":
            _unwrap_link(element)
        elif element.tag in ("span", "li"):
            tags = {tag for name in classes for tag in tags_by_class.get(name, ())}
            if element.tag == "li":
                tags &= {"s"}  # a ticked item; an item's other styles are its bullet's
            elif element.parent and element.parent.tag.startswith("h"):
                tags.discard("b")
            for tag in filter(tags.__contains__, _TAG_BY_STYLE):
                element.adopt([new_element(tag, *element.children)])
        elif element.tag == "table" and len(rows := select(element, "tr")) > 1:
            for section in select(element, "thead"):
                section.tag = "tbody"  # a pinned header's section can hold every row
            for cell in child_elements(rows[0]):
                cell.tag = "th" if cell.tag == "td" else cell.tag
    for parent in {found.parent for found in select(root, "ul, ol") if found.parent}:
        _nest_lists(parent)
    for parent in {found.parent for found in select(root, "p") if found.parent}:
        _join_code_lines(parent)
    for parent in {found.parent for found in select(root, "span") if found.parent and _bold_in(found)}:
        _join_bold_runs(parent)


def _bold_in(run: Element | str) -> Element | None:
    inside = run.children if isinstance(run, Element) and run.tag == "span" else []
    return inside[0] if len(inside) == 1 and isinstance(inside[0], Element) and inside[0].tag == "b" else None


def _join_bold_runs(parent: Element) -> None:
    """Each change of style starts a new run, so bold text with an italic word in it comes in three."""
    kept: list[Element | str] = []
    bold, space = None, ""
    for child in parent.children:
        if isinstance(child, str) and child.isspace() and bold:
            space += child
            continue
        run = _bold_in(child)
        if bold and run:
            bold.child_list().append(space)
            append(bold, new_element("span", *run.children))
        else:
            kept += filter(None, (space, child))
            bold = run
        space = ""
    parent.children = kept


def _tags_for(style: str) -> list[str]:
    return [tag for tag, pattern in _TAG_BY_STYLE.items() if pattern.search(style.replace(": ", ":"))]


def _unwrap_link(link: Element) -> None:
    href = link.attrs.get("href", "")
    if href.startswith("https://www.google.com/url?"):
        link.set("href", parse_qs(urlsplit(href).query).get("q", [href])[0])
    elif href.startswith("#") and not href.startswith("#ftnt"):
        link.unset("href")


def _nest_lists(parent: Element) -> None:
    """Lists of every level are siblings, with the level at the end of a class name."""
    kept: list[Element | str] = []
    open_lists: list[tuple[int, Element]] = []
    for child in parent.children:
        if isinstance(child, str) and child.isspace() and open_lists:
            continue
        if isinstance(child, str) or not (found := _LIST_LEVEL.search(child.attrs.get("class", ""))):
            open_lists.clear()
            kept.append(child)
            continue
        level = int(found[1])
        while open_lists and open_lists[-1][0] > level:
            open_lists.pop()
        if open_lists and open_lists[-1][0] == level:
            previous = open_lists[-1][1]
            if previous.tag == child.tag and "start" not in classes_of(child):
                for item in child_elements(child):
                    append(previous, item)
                continue
            open_lists.pop()
        outer = reversed(open_lists[-1][1].children) if open_lists else iter(())
        if last_item := next((item for item in outer if isinstance(item, Element)), None):
            append(last_item, child)
        else:
            kept.append(child)
        open_lists.append((level, child))
    parent.children = kept


def _join_code_lines(parent: Element) -> None:
    """Paragraphs set wholly in a fixed-width font are the lines of a code block."""
    kept: list[Element | str] = []
    block = None
    for child in parent.children:
        if isinstance(child, Element) and child.tag == "p" and _is_code_line(child):
            if not block:
                block = Element("pre", {}, parent)
                kept.append(block)
            for run in select(child, "code"):
                block.child_list().extend(
                    part.replace("\xa0", " ") if isinstance(part, str) else part for part in run.children
                )
            block.child_list().append("\n")
        else:
            block = block if isinstance(child, str) and child.isspace() else None
            kept.append(child)
    parent.children = kept


def _is_code_line(paragraph: Element) -> bool:
    runs = child_elements(paragraph)
    return bool(runs) and all(select_one(run, "code") for run in runs)


SITE = Site("Google Docs", {"export": _from_export}, _owns, check_generic=_refuse_editor)

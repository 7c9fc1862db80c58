"""Confluence's macros, rewritten as the plain HTML that means the same."""

from __future__ import annotations

import re
from html import escape

from ...convert.html import Element, parse, select_one, text_of, to_markdown
from ...convert.html.tree import classes_of, descendants, new_element
from ...core.document import NOT_READ
from ..kit.markup import rewrite
from ..kit.paging import Item
from ..kit.steps import RouteFailed

_PANELS = {"information": "Info", "info": "Info", "note": "Note", "tip": "Tip", "warning": "Warning"}
_PANEL = "confluence-information-macro"
_UNSEEN = {"toc-macro", "aui-icon", "expand-control-icon", "expand-control-image", "refresh-issues-bottom"}
_TEXTLESS_MACROS = {"toc", "anchor", "excerpt", "section", "column", "livesearch", "create-from-template"}
_BRUSH = re.compile(r"brush:\s*([\w+#-]+)")
# The parser would empty these for being hidden, though a click shows them.
_FOLDED = re.compile(r'<div\s[^<>]*\bclass="[^"<>]*\b(?:expand-content|tabs-pane)\b[^<>]*>')
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_SELF_CLOSED = re.compile(r"<((?:ac|ri):[\w-]+|time)(\s[^<>]*)?/>")
_STORAGE_TAGS = {
    "ac:task-list": "ul",
    "ac:task": "li",
    "ac:plain-text-body": "pre",
    "ac:rich-text-body": "div",
    "ac:layout-cell": "div",
}


def body_to_markdown(body: Item, base: str, notes: list[str]) -> str:
    """The fullest form of a body that the reply has. Macros that came empty are named in the notes."""
    values = {form: (body.get(form) or {}).get("value") for form in ("export_view", "view", "storage")}
    if all(value is None for value in values.values()):
        raise RouteFailed("the reply had no body")
    html = values["export_view"] or values["view"]
    root = parse(_FOLDED.sub("<div>", html)) if html else _parse_storage(values["storage"] or "")
    empty: dict[str, None] = {}
    for element in list(descendants(root)):
        macro = element.attrs.get("data-macro-name")
        if macro and macro not in _TEXTLESS_MACROS and _is_empty(element):
            empty[macro] = None
        if element.attrs:
            _rewrite(element)
    if empty:
        notes.append(f"{NOT_READ}macros that a browser fills in: {', '.join(empty)}.")
    return to_markdown(root, base)


def _is_empty(element: Element) -> bool:
    return element.tag != "img" and not text_of(element) and not select_one(element, "img")


def _rewrite(element: Element) -> None:
    classes = classes_of(element)
    if _UNSEEN.intersection(classes):
        element.children = []
    elif _PANEL in classes:
        kinds = (_PANELS.get(name.removeprefix(f"{_PANEL}-")) for name in classes)
        _make_panel(element, next(filter(None, kinds), "Note"))
    elif "panel" in classes and "code" not in classes and "preformatted" not in classes:
        element.tag, element.attrs = "blockquote", {}
    elif "inline-task-list" in classes:
        for task in element.children:
            if isinstance(task, Element):
                _make_task(task, "checked" in classes_of(task))
    elif "user-mention" in classes:
        element.tag, element.children = "span", ["@" + text_of(element).removeprefix("@")]
    elif "status-macro" in classes and (status := text_of(element)):
        element.children = [f"[{status}]"]
    elif "emoticon" in classes and (emoji := element.attrs.get("data-emoji-fallback")):
        element.tag, element.children = "span", [emoji]
    elif brush := _BRUSH.search(element.attrs.get("data-syntaxhighlighter-params", "")):
        element.attrs = {"class": f"language-{brush[1]}"}


def _make_panel(element: Element, label: str) -> None:
    rewrite(element, "blockquote", new_element("b", f"{label}:"), *element.children)


def _make_task(item: Element, is_done: bool) -> None:
    box = Element("input", {"type": "checkbox", **({"checked": ""} if is_done else {})})
    item.adopt([box, " ", *item.children])


def _parse_storage(xml: str) -> Element:
    """The editor's XML, in which macros are not expanded."""
    root = parse(_SELF_CLOSED.sub(r"<\1\2></\1>", _CDATA.sub(lambda data: escape(data[1]), xml)))
    for element in list(descendants(root)):
        tag, attrs, parent = element.tag, element.attrs, element.parent or root
        element.tag = _STORAGE_TAGS.get(tag, tag)
        if tag == "ac:structured-macro":
            name = attrs.get("ac:name", "")
            element.set("data-macro-name", name)
            if name in _PANELS:
                _make_panel(element, _PANELS[name])
        elif tag == "ac:task-status":
            _make_task(parent, text_of(element) == "complete")
            element.children = []
        elif tag in ("ac:task-id", "ac:task-uuid", "ac:placeholder"):
            element.children = []
        elif tag == "ac:parameter" and attrs.get("ac:name") not in ("title", "key"):
            if attrs.get("ac:name") == "language":
                parent.set("class", f"language-{text_of(element)}")
            element.children = []
        elif tag.startswith("ri:") and len(parent.children) == 1:
            names = (attrs.get(f"ri:{name}") for name in ("content-title", "filename", "value", "username"))
            element.children = [next(filter(None, names), "")]
        elif tag == "time" and not element.children:
            element.children = [attrs.get("datetime", "")]
    return root

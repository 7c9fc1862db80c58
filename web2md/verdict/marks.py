"""What a page's markup says about it, read before the search for its main content prunes the tree."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..convert import Element, text_of
from ..convert.tree import child_elements, is_small

_SURROUNDINGS = frozenset({"header", "nav", "aside", "footer", "dialog"})
_SURROUNDING_ROLES = frozenset({"banner", "navigation", "complementary", "contentinfo", "dialog"})
_CHALLENGE_NAME = re.compile(r"captcha|challenge-(?:form|running)|cf-turnstile", re.IGNORECASE)
_IDENTITY_NAME = re.compile(r"email|user|login|identifier", re.IGNORECASE)
_REFRESH = re.compile(r"\s*([0-3])(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
_MOST_LABELS = 40


@dataclass
class Marks:
    """Headings, labels and fields are the page's own: a login box in its header or sidebar is not."""

    title: str = ""
    headings: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    has_password: bool = False  # or a one-time code
    has_password_aside: bool = False
    has_identity_field: bool = False
    has_challenge: bool = False
    has_scripts: bool = False
    has_empty_main: bool = False
    refresh_target: str = ""


def read_marks(root: Element) -> Marks:
    marks = Marks()
    stack = [(root, False)]
    while stack:
        element, is_aside = stack.pop()
        tag, attrs = element.tag, element.attrs
        is_aside = is_aside or tag in _SURROUNDINGS or attrs.get("role") in _SURROUNDING_ROLES
        if tag == "input":
            _read_field(attrs, is_aside, marks)
        elif tag == "script":
            marks.has_scripts = True
        elif tag == "main":
            marks.has_empty_main = is_small(element, 30) and not text_of(element)
        elif tag == "title":
            marks.title = marks.title or text_of(element)[:200]
        elif tag == "meta" and attrs.get("http-equiv", "").lower() == "refresh":
            if refresh := _REFRESH.match(attrs.get("content", "")):
                marks.refresh_target = refresh[2].strip()
        elif tag in ("h1", "h2", "a", "button") and not is_aside:
            labels = marks.links if tag == "a" else marks.buttons if tag == "button" else marks.headings
            if len(labels) < _MOST_LABELS and is_small(element, 30):
                labels.append(text_of(element)[:200])
        elif tag in ("div", "form", "iframe") and attrs and not marks.has_challenge:
            names = " ".join(attrs.get(name, "") for name in ("id", "class", "action", "src"))
            marks.has_challenge = "grecaptcha-" not in names and bool(_CHALLENGE_NAME.search(names))
        stack += [(child, is_aside) for child in reversed(child_elements(element))]
    return marks


def _read_field(attrs: dict[str, str], is_aside: bool, marks: Marks) -> None:
    kind, purpose = attrs.get("type", "").lower(), attrs.get("autocomplete")
    if (kind == "password" and purpose != "new-password") or purpose == "one-time-code":
        marks.has_password_aside |= is_aside
        marks.has_password |= not is_aside
    elif is_aside or kind == "hidden":
        return
    elif kind == "submit":
        marks.buttons.append(attrs.get("value", "")[:200])
    elif _IDENTITY_NAME.search(" ".join(attrs.values())):
        marks.has_identity_field = True

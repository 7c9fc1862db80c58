"""What a page's markup says about it, read before the search for its main content prunes the tree."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field

from ..html import Element, text_of
from ..html.tree import Attributes, is_small

_SURROUNDINGS = frozenset({"header", "nav", "aside", "footer", "dialog"})
_SURROUNDING_ROLES = frozenset({"banner", "navigation", "complementary", "contentinfo", "dialog"})
_DOCUMENT_TAGS = frozenset({"time", "th", "dl", "ol", "textarea"})
_NAMED_TAGS = frozenset({"body", "main", "section", "div", "form", "iframe", "img"})
_READ_TAGS = (
    _NAMED_TAGS | _DOCUMENT_TAGS | {"input", "script", "title", "meta", "h1", "h2", "a", "button", "p"}
)
_CHALLENGE_NAME = re.compile(r"(?<!gre)captcha|challenge-(?:form|running|stage|success)|cf-turnstile|geetest")
_ERROR_NAME = re.compile(
    r"(?:error|page)[_-]{0,2}404|not[_-]?found|error[_-]?(?:page|boundary)|maintenance-mode"
)
_MESSAGE_TAGS = frozenset({"p", "div", "span", "pre", "li"})
_ALERT_NAME = re.compile(
    r"(?<!\S)(?:(?:message|alert|flash)[_-])?errors?(?:[_-]?(?:message|msg|text))?(?!\S)"
)
_APP_ROOT_IDS = frozenset({"root", "app", "q-app", "__next", "__nuxt"})
_IDENTITY_NAME = re.compile(r"email|user|login|identifier")
_CODE_NAME = re.compile(r"one-time-code|(?<![a-z])(?:t?otp|otc|mfa|2fa)|passcode|(?:verif\w+|sms)[ _-]?code")
_TYPED_KINDS = frozenset({"", "text", "email", "tel", "number", "url", "password"})
_REFRESH = re.compile(r"\s*([0-3])(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
_MOST_LABELS = 40
# A page with more elements than this is no bare notice, so the names of the rest are not read.
_MOST_NAMES = 600
_FEW_LINKS = 8  # a site's menus have more
_LONGEST_VALUE_CHARS = 200  # of a title, a label or an attribute; the rest is not read
_LONGEST_TARGET_CHARS = 300
_LABEL_NODES = 30  # a larger element is a card or a section, not a label
_PHRASE_NODES = 10  # a larger element is more than one phrase or message
_PARAGRAPHS_ABOVE_FORM = 1  # more make the form a part of the page, not its purpose


@dataclass
class Marks:
    """Facts from the markup. Headings, labels and fields in a header, sidebar or footer are left out."""

    title: str = ""
    headings: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)  # of links and forms
    # For each form, its fields by purpose. The first stands for fields that are in no form.
    forms: list[Counter[str]] = field(default_factory=lambda: [Counter()])
    link_count: int = 0  # including those in headers, sidebars and footers
    paragraph_count: int = 0
    name_count: int = 0  # of elements whose id and class were read
    has_password_aside: bool = False  # a password field in a header, sidebar, footer or dialog
    leads_with_password: bool = False  # a password field comes right under the last heading
    has_link_home: bool = False  # under a heading, and so neither a logo nor a breadcrumb
    has_document_parts: bool = False  # a date, a table, steps or a reply box, as tickets and guides have
    has_details: bool = False  # the same without dates, since a wall may show a dated announcement
    has_code: bool = False  # a listing or markup, and not a user name set in code type
    has_challenge: bool = False  # a captcha or a like widget
    has_error_name: bool = False  # an id or class such as "error-page"
    declares_error: bool = False  # the markup states an error status
    has_scripts: bool = False
    has_empty_main: bool = False
    has_empty_app_root: bool = False  # the element that React or the like would fill
    refresh_target: str = ""
    noscript_target: str = ""  # where only a browser without scripts is sent
    alert: str = ""  # the first short text that is marked as an error, on a page with an error status

    def has_field(self, *purposes: str) -> bool:
        return any(form[purpose] for form in self.forms for purpose in purposes)

    @property
    def lacks_menus(self) -> bool:
        """Whether it lacks a site's menus, as most walls do."""
        return self.link_count <= _FEW_LINKS


def read_marks(root: Element, has_error_status: bool = False) -> Marks:
    marks = Marks()
    stack = [(root, False, marks.forms[0])]
    while stack:
        element, is_aside, form = stack.pop()
        tag = element.tag
        is_aside = is_aside or tag in _SURROUNDINGS or element.attrs.get("role") in _SURROUNDING_ROLES
        if has_error_status and not (is_aside or marks.alert) and _is_alert(element):
            marks.alert = text_of(element)
        if tag in ("pre", "code") and not (is_aside or marks.has_code):
            marks.has_code = tag == "pre" or not is_small(element, _PHRASE_NODES) or "<" in text_of(element)
        if tag == "form":
            marks.forms.append(form := Counter())
        if tag == "input":
            _read_field(element.attrs, is_aside, form, marks)
        elif tag in _READ_TAGS:
            _read_element(element, is_aside, marks)
        for child in reversed(element.children):
            if not isinstance(child, str):
                stack.append((child, is_aside, form))
    return marks


def _read_element(element: Element, is_aside: bool, marks: Marks) -> None:
    tag = element.tag
    if tag in _NAMED_TAGS:
        if tag == "main":
            marks.has_empty_main = _is_empty(element)
        if not is_aside and marks.name_count < _MOST_NAMES:
            _read_names(element, marks)
    elif tag == "script":
        marks.has_scripts = True
    elif tag == "title":
        marks.title = marks.title or text_of(element)[:_LONGEST_VALUE_CHARS]
    elif tag == "meta":
        _read_meta(element.attrs, marks)
    elif is_aside:
        marks.link_count += tag == "a"
    elif tag == "p":
        marks.paragraph_count += 1
    elif tag in _DOCUMENT_TAGS:
        if "breadcrumb" not in element.attrs.get("class", ""):
            marks.has_document_parts = True
            marks.has_details |= "time" not in tag
    else:
        _read_label(element, marks)


def _read_label(element: Element, marks: Marks) -> None:
    tag = element.tag
    labels = marks.links if tag == "a" else marks.buttons if tag == "button" else marks.headings
    marks.link_count += tag == "a"
    marks.leads_with_password &= labels is not marks.headings
    if len(labels) < _MOST_LABELS and is_small(element, _LABEL_NODES):
        labels.append(text_of(element)[:_LONGEST_VALUE_CHARS])
        if target := element.attrs.get("href"):
            marks.targets.append(target[:_LONGEST_TARGET_CHARS])
            marks.has_link_home |= target == "/" and bool(marks.headings and labels[-1])


def _read_names(element: Element, marks: Marks) -> None:
    get = element.attrs.get
    marks.name_count += 1
    source = get("src", "")[:_LONGEST_VALUE_CHARS]
    names = f"{get('id', '')} {get('class', '')} {get('action', '')} {source}".lower()
    marks.has_challenge = marks.has_challenge or bool(_CHALLENGE_NAME.search(names))
    if element.tag == "body":
        marks.declares_error |= "error404" in names.split()  # WordPress
    # Only before the first heading: a later one wraps a part of the page, not all of it.
    if not marks.headings and _ERROR_NAME.search(names):
        marks.has_error_name = True
    if get("id") in _APP_ROOT_IDS:
        marks.has_empty_app_root |= _is_empty(element)
    if action := get("action"):
        marks.targets.append(action[:_LONGEST_TARGET_CHARS])


def _read_meta(attrs: Attributes, marks: Marks) -> None:
    content = attrs.get("content", "")
    if attrs.get("name") == "prerender-status-code":
        marks.declares_error |= content.startswith(("4", "5"))
    elif attrs.get("http-equiv", "").lower() == "refresh":
        if "data-noscript" in attrs:
            marks.noscript_target = marks.noscript_target or refresh_target(content)
        else:
            marks.refresh_target = marks.refresh_target or refresh_target(content)


def refresh_target(instruction: str) -> str:
    """Where a `Refresh` header or tag sends the reader within a few seconds, if anywhere."""
    refresh = _REFRESH.match(instruction)
    return refresh[2].strip() if refresh else ""


def _read_field(attrs: Attributes, is_aside: bool, form: Counter[str], marks: Marks) -> None:
    kind = attrs.get("type", "").lower()
    names = " ".join(value[:_LONGEST_VALUE_CHARS] for value in attrs.values()).lower()
    if is_aside:
        marks.has_password_aside |= kind == "password" and "new-password" not in names
    elif kind == "submit":
        marks.buttons.append(attrs.get("value", "")[:_LONGEST_VALUE_CHARS])
    elif kind != "password" and _CHALLENGE_NAME.search(names):
        marks.has_challenge = True
    elif kind in _TYPED_KINDS and "search" not in names and attrs.get("name") != "q":
        form[_purpose(kind, names, attrs)] += 1
        if kind == "password":
            marks.leads_with_password = (
                bool(marks.headings) and marks.paragraph_count <= _PARAGRAPHS_ABOVE_FORM
            )


def _purpose(kind: str, names: str, attrs: Attributes) -> str:
    if kind == "password":
        return "new password" if "new-password" in names else "password"
    if _CODE_NAME.search(names) or (attrs.get("name") == "code" and attrs.get("maxlength") == "6"):
        return "code"
    if attrs.get("maxlength") == "1":
        return "digit"
    if "username" in attrs.get("autocomplete", ""):
        return "username"
    return "identity" if _IDENTITY_NAME.search(names) else "other"


def _is_alert(element: Element) -> bool:
    get = element.attrs.get
    is_marked = get("role") == "alert" or _ALERT_NAME.search(get("class", "")[:_LONGEST_VALUE_CHARS])
    return bool(is_marked) and element.tag in _MESSAGE_TAGS and is_small(element, _PHRASE_NODES)


def _is_empty(element: Element) -> bool:
    return is_small(element, _LABEL_NODES) and not text_of(element)

"""Icons that tell a state, such as passed or failed, as a sign or a word. Other icons say nothing."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from ....text.patterns import lazy_pattern
from ..tree import Element, descendants, is_small, names, text_of

_TICK, _CROSS = "✓", "✗"
_SIGNS = {
    **dict.fromkeys(
        names("check checkmark tick done success successful succeeded passed pass ok yes"), _TICK
    ),
    **dict.fromkeys(names("x xmark times cross close cancel error fail failed failure no"), _CROSS),
    **dict.fromkeys(names("warning warn alert exclamation"), "⚠"),
    **dict.fromkeys(names("minus dash"), "–"),
    **{word: f"({word})" for word in names("pending running queued skipped canceled cancelled")},
}
# The words of an icon's name that tell only its set, its shape or its weight.
_FILLERS = names(
    "icon icons ico svg png gif fa fas bi mdi md ri ti pi ph bx el ion lucide feather octicon anticon "
    "codicon dashicons tabler heroicon aui iconfont ci status state is dot indicator circle circled square "
    "triangle octagon mark fill filled solid outline outlined line round rounded sharp bold alt big lg o "
    "sign red green glyphicon"
)
_WORD = lazy_pattern(r"[A-Z]?[a-z]+|[A-Z]")
_NAMING_ATTRIBUTES = ("data-icon", "icon", "name", "data-testid", "data-status", "data-state")
_ICON_CLASS = lazy_pattern(
    r"icon|material-symbols|status|\bstate|\bdot\b|indicator|\b(?:fa|bi|mdi|pi|ti)-", re.I
)
_LIGATURE_CLASS = lazy_pattern(r"material-(?:icons|symbols)|google-symbols")
_STATE_LABEL = lazy_pattern(
    r"(?:[\w ]{1,20}: ?|\w+ )?(?:pass(?:ed|ing)|fail(?:ed|ing|ure)|success(?:ful(?:ly)?)?|succeeded"
    r"|running|queued|skipped|cancell?ed|in progress|completed|done|approved|rejected|blocked|(?:un)?healthy"
    r"|error|pending|online|offline|(?:en|dis)abled|included|(?:un)?supported|yes|no)",
    re.IGNORECASE,
)
_STATE_CLASS = lazy_pattern(r"status|\bstate|fail|passed|danger|\bred\b", re.IGNORECASE)
_BADGE_CLASS = lazy_pattern(r"badge|status", re.IGNORECASE)
_CONTROL_CLASS = lazy_pattern(
    r"\b(?:close|dismiss|remove|clear|delete|btn|button|copy|toggle)\b", re.IGNORECASE
)
_CONTROL_ROLES = names("button checkbox switch radio menuitem tab")
_SHAPES = names("rect circle ellipse path polygon g")
# A chart borrows a state's colour for other things, such as its empty bars.
_PAINT = lazy_pattern(r"(?<!\S)fill-\S+")
_LONGEST_NAME = 300


class Icons:
    def __init__(self, root: Element) -> None:
        self._root = root

    def meaning(self, icon: Element, in_cell: bool) -> str:
        """What to write for an element with no words of its own. Nothing, if it only decorates."""
        attrs = icon.attrs
        label = (attrs.get("aria-label") or attrs.get("title") or attrs.get("alt", "")).strip(" :()")
        if not label and (wrapper := icon.parent) and len(wrapper.children) == 1:
            label = wrapper.attrs.get("aria-label", "") if wrapper.tag in ("span", "div") else ""
        if label and _STATE_LABEL.fullmatch(label):
            is_said = (
                icon.parent and is_small(icon.parent, 12) and label.lower() in text_of(icon.parent).lower()
            )
            return "" if is_said or is_in_control(icon) else label if in_cell else f"({label})"
        sign = _sign_of(icon)
        if not sign and not label and (color := attrs.get("data-web2md-color")):
            return "" if _is_needless_color(icon) else f"({color} icon)"
        if not sign or is_in_control(icon):
            return ""
        # Ticks that all look alike are bullets. They tell something beside a cross.
        is_state = in_cell or _STATE_CLASS.search(attrs.get("class", "")) or "data-status" in attrs
        return sign if is_state or len(self._signs_by_place.get(_place_of(icon), ())) > 1 else ""

    @cached_property
    def _signs_by_place(self) -> dict[tuple[str, ...], set[str]]:
        signs: dict[tuple[str, ...], set[str]] = {}
        for node in descendants(self._root):
            is_wordless = not node.children or node.tag == "svg" or is_ligature(node.attrs.get("class", ""))
            if node.attrs and is_wordless and (sign := _sign_of(node)) and not is_in_control(node):
                signs.setdefault(_place_of(node), set()).add(sign)
        return signs


def is_ligature(classes: str) -> bool:
    """Whether an icon font draws the element's text, such as check_circle, as one picture."""
    return bool(_LIGATURE_CLASS.search(classes))


def _sign_of(icon: Element) -> str:
    attrs = icon.attrs
    classes = attrs.get("class", "")
    if icon.tag not in ("svg", "i", "img") and "icon" not in icon.tag and not _ICON_CLASS.search(classes):
        return ""
    if icon.tag in _SHAPES:
        classes = _PAINT.sub("", classes)
    given = [attrs[name] for name in _NAMING_ATTRIBUTES if name in attrs]
    if icon.tag == "img":
        given.append(attrs.get("src", "").partition("?")[0].rpartition("/")[2])
    elif icon.children and is_ligature(classes) and is_small(icon, 4):
        given.append(text_of(icon))
    return _sign_in(" ".join([*given, classes])[:_LONGEST_NAME])


@lru_cache(maxsize=1024)
def _sign_in(icon_names: str) -> str:
    """A name must say nothing else: fa-circle-check is a tick, and fa-calendar-check is not."""
    for name in icon_names.split():
        words = {word.lower() for word in _WORD.findall(re.sub(r"\dx", "", name))} - _FILLERS
        if len(words) == 1 and (sign := _SIGNS.get(words.pop())):
            return sign
    return ""


def _is_needless_color(icon: Element) -> bool:
    """Its badge may name the state in words, or be a button. A link to a run is no control."""
    badge = icon.parent
    if badge and is_small(badge, 12) and _STATE_LABEL.fullmatch(text_of(badge)):
        return True
    is_badge = badge and _BADGE_CLASS.search(badge.attrs.get("class", ""))
    return is_in_control(icon, links_too=not is_badge)


def is_in_control(icon: Element, links_too: bool = True) -> bool:
    """A cross on a button closes or deletes something."""
    for node in _lineage(icon):
        if node.tag == "button" or node.attrs.get("role") in _CONTROL_ROLES:
            return True
        if node is not icon and is_small(node, 6) and not text_of(node):
            is_state = _STATE_CLASS.search(icon.attrs.get("class", ""))
            is_bare_link = links_too and node.tag == "a" and not is_state
            if is_bare_link or _CONTROL_CLASS.search(node.attrs.get("class", "")):
                return True
    return False


def _place_of(icon: Element) -> tuple[str, ...]:
    return tuple(node.tag for node in _lineage(icon))


def _lineage(element: Element) -> list[Element]:
    """The element, its parent and its grandparent."""
    nodes = [element]
    while len(nodes) < 3 and (parent := nodes[-1].parent):
        nodes.append(parent)
    return nodes

"""Which lines a diff adds and removes, and how it is written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ..tree import Element

SIGNS = {"+": "+", "-": "-", "−": "-"}
_SIGN_ATTRIBUTES = ("data-web2md-sign", "data-code-marker", "data-type-marker")
_ADDED = re.compile(r"(?:^|[\s_-])(?:add|added|addition|ins|insert|inserted)(?:$|[\s_-](?!comment|line-c))")
_REMOVED = re.compile(r"(?:^|[\s_-])(?:del|delete|deleted|deletion|remove|removed)(?:$|[\s_-])")


class Line(NamedTuple):
    text: str
    sign: str = ""  # + or -, if the page says so; @ for the heading of a hunk
    tint: str = ""  # + on green, - on red
    is_sign_apart: bool = False  # whether the page draws the sign beside the text


def drawn_sign(element: Element) -> str:
    """The sign that a style sheet writes for it."""
    values = (element.attrs.get(name, "") for name in _SIGN_ATTRIBUTES)
    return next((SIGNS[value] for value in values if value in SIGNS), "")


def sign_of(elements: Iterable[Element]) -> str:
    """The sign that the first of these to have one gives its line."""
    for element in elements:
        attrs = element.attrs
        names = f"{element.tag} {attrs.get('class', '')} {attrs.get('data-line-type', '')}"
        if sign := drawn_sign(element) or _sign_in_names(names):
            return sign
    return ""


def tint_of(elements: Iterable[Element]) -> str:
    return next(filter(None, (SIGNS.get(each.attrs.get("data-web2md-tint", "")) for each in elements)), "")


def tints_show_changes(lines: Sequence[Line]) -> bool:
    """Test reports are red and green too. In a diff, some green line rewrites one of the red lines above."""
    removed: list[str] = []
    for line in lines:
        if line.tint == "-":
            removed.append(line.text.strip()[:200])
            continue
        new = line.text.strip()[:200]
        if line.tint and any(SequenceMatcher(None, old, new).ratio() > 0.7 for old in removed[:4]):
            return True
        removed = []
    return False


def interleave(pairs: Iterable[Sequence[Line]]) -> list[Line]:
    """Rows of a side-by-side diff, as a unified one: each run of removed lines, then the added ones."""
    lines: list[Line] = []
    added: list[Line] = []
    for pair in pairs:
        old, new = pair[0], pair[-1]
        if old.sign == "@" or (old.text == new.text and not old.sign and not new.sign):
            lines += [*added, old]
            added = []
        elif len(pair) == 1:
            (added if old.sign == "+" else lines).append(old)
        else:
            if old.text or old.sign == "-":
                lines.append(Line(old.text, "-"))
            if new.text or new.sign == "+":
                added.append(Line(new.text, "+"))
    return lines + added


def compare(old: list[str], new: list[str]) -> list[Line]:
    lines: list[Line] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        # The matcher does not start a match at a common line, such as a blank one.
        if kind == "equal" or before == after:
            lines += map(Line, before)
        else:
            lines += [Line(text, "-") for text in before] + [Line(text, "+") for text in after]
    return lines


def has_own_signs(lines: Sequence[Line]) -> bool:
    """Whether the text is a patch already, and not, say, a list to which an item with a dash was added."""
    changed = [line for line in lines if line.sign in SIGNS]
    if any(line.is_sign_apart or not line.text.startswith(line.sign) for line in changed):
        return False
    is_removal = all(line.sign == "-" for line in changed)
    return not is_removal or not any(line.text.startswith("- ") for line in lines if not line.sign)


def write_diff(lines: Sequence[Line]) -> str:
    return "\n".join(line.text if line.sign == "@" else (line.sign or " ") + line.text for line in lines)


@lru_cache(maxsize=1024)
def _sign_in_names(names: str) -> str:
    if "line_content" in names:  # GitLab
        names = names.replace(" new", " add").replace(" old", " del")
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()
    is_added, is_removed = bool(_ADDED.search(names)), bool(_REMOVED.search(names))
    return "" if is_added == is_removed else "+" if is_added else "-"

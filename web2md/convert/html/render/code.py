"""Code: its exact text and its language, without the gutters and controls that highlighters add."""

from __future__ import annotations

import re
from functools import lru_cache

from ....text.patterns import lazy_pattern
from ..tree import BLOCKS, Element, Nodes, child_elements, classes_of, is_small, names, text_of
from .escaping import strip_invisible

_BACKTICKS = lazy_pattern(r"`+")
_NUMBER = lazy_pattern(r"[0-9]{1,9}")
_GUTTER_CLASS = lazy_pattern(
    r"(?:^|[\s_-])(?:line-?(?:no|nos|num|nums|number|numbers)(?:-rows|-wrapper)?|gutters?|lnt?|gl|blob-num|nums"
    r"|select-none|ln-numbers|linenodiv)(?:$|\s|_)",
    re.IGNORECASE,
)
_CONTROL_CLASS = lazy_pattern(r"copy|run|clipboard|toolbar|code-?(?:block-?)?header|tooltip", re.IGNORECASE)
_CONTROL_TEXT = lazy_pattern(
    r"(?:\w+ ?)?(?:copy|copied!?|run)(?: code| to clipboard| snippet)?", re.IGNORECASE
)
_LINE_CLASSES = names("line code-line token-line cm-line ec-line view-line highlight-line")
_LANGUAGE_CLASS = lazy_pattern(
    r"(?:^|\s)(?:language-|(?:mw-highlight-)?lang-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+(?!numberSource)"
    r"|src-|lang:|(?=[a-z+#]+ hljs$))([^\s;`]+|;)"
)
_CODE_WRAPPER = lazy_pattern(r"code|highlight|language-|syntax|src|snippet|editor|cm-", re.IGNORECASE)
_LANGUAGE_ATTRIBUTES = ("data-language", "data-lang", "data-code-language", "data-tagsearch-lang")
_LANGUAGE_ATTRIBUTES_OF_CODE = (*_LANGUAGE_ATTRIBUTES, "language", "syntax", "lang")
_NOT_LANGUAGES = names(
    "default none text plain plaintext txt nohighlight undefined null auto block wrapper container "
    "content line lines box snippet example sample area highlight body wrap en rouge notranslate highlighter"
)


def code_block(text: str, language: str = "") -> str:
    longest = max(map(len, _BACKTICKS.findall(text))) if "```" in text else 2
    fence = "`" * (longest + 1)
    info = "".join(strip_invisible(language).replace("`", "").split()[:1])
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    ending = "\n" if text and not text.endswith("\n") else ""
    return f"{fence}{info}\n{text}{ending}{fence}"


def code_span(text: str) -> str:
    fence = "`"
    if "`" in text:
        runs = set(_BACKTICKS.findall(text))
        while fence in runs:
            fence += "`"
    needs_padding = "`" in (text[0], text[-1]) or (text[0] == text[-1] == " " and not text.isspace())
    return f"{fence} {text} {fence}" if needs_padding else f"{fence}{text}{fence}"


def code_text(element: Element, *, keep_no_break_spaces: bool = False) -> str:
    """The text as displayed: one newline for each line, however the lines are marked up."""
    pieces: list[str] = []
    at_line_start = True
    number_lines = False  # whether an element is a line that holds just the number 1
    after_block = False  # a newline right after a line's element is that same line's end
    stack: list[Element | str | int] = [*element.children[::-1]]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            if after_block and node.startswith("\n"):
                node = node[1:]
            after_block = False
            if node:
                pieces.append(node)
                at_line_start = node[-1] == "\n"
        elif isinstance(node, int):  # the end of a line's element, which began at this many pieces
            if not at_line_start or node == len(pieces):
                pieces.append("\n")
                at_line_start = after_block = True
        elif node.tag == "br":
            if not after_block:
                pieces.append("\n")
            at_line_start, after_block = True, False
        elif not is_gutter_or_control(node):
            if is_line(node):
                if not at_line_start:
                    pieces.append("\n")
                    at_line_start = True
                stack.append(len(pieces))
                number_lines = number_lines or tuple(node.children) == ("1",)
                after_block = False
            elif "data-web2md-apart" in node.attrs and not at_line_start and not pieces[-1][-1].isspace():
                pieces.append(" ")
            stack += _without_indentation(node)[::-1]
    text = strip_invisible("".join(pieces))
    if number_lines:
        text = _without_numbers_between_lines(text)
    return text if keep_no_break_spaces else text.replace("\xa0", " ")


@lru_cache(maxsize=1024)
def _may_be_gutter_or_control(classes: str) -> bool:
    """Highlighted code has thousands of elements, and few classes."""
    return bool(_GUTTER_CLASS.search(classes) or _CONTROL_CLASS.search(classes))


def is_gutter(element: Element) -> bool:
    """Line numbers. Some highlighters give the same class names to the lines themselves."""
    is_unselectable = "user-select:none" in element.attrs.get("style", "").replace(" ", "")
    is_unselectable = is_unselectable or "data-web2md-gutter" in element.attrs
    if not is_unselectable and not _GUTTER_CLASS.search(element.attrs.get("class", "")):
        return False
    stack = list(element.children)
    for _ in range(40):
        if not stack:
            break
        node = stack.pop()
        if isinstance(node, Element):
            stack += node.children[-20:]
        elif node.strip("0123456789.:| \t\n\xa0"):
            return False
    if element.tag not in ("pre", "code"):
        return True
    if not element.parent or element.parent.tag not in ("div", "td"):
        return False
    numbers = [int(number) for number in _NUMBER.findall(text_of(element))]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def is_copy_control(element: Element) -> bool:
    return is_small(element, 24) and bool(_CONTROL_TEXT.fullmatch(text_of(element)))


def language_of(element: Element) -> str:
    """Highlighters name the language on the code, on the pre, or on a wrapper."""
    candidates = [child for child in child_elements(element)[:3] if child.tag == "code"]
    outer: Element | None = element
    while outer and outer.tag != "body" and len(candidates) < 8:
        candidates.append(outer)
        outer = outer.parent
    for candidate in candidates:
        attrs = candidate.attrs
        is_wrapper = candidate.tag not in ("pre", "code")
        naming = _LANGUAGE_ATTRIBUTES if is_wrapper else _LANGUAGE_ATTRIBUTES_OF_CODE
        found = [attrs[name] for name in naming if name in attrs]
        if is_wrapper and not _CODE_WRAPPER.search(attrs.get("class", "") + " ".join(attrs)):
            continue  # on any other wrapper, a language class means a human language
        found += _LANGUAGE_CLASS.findall(attrs.get("class", ""))
        classes = classes_of(candidate)
        if len(classes) == 2 and classes[0] in ("highlight", "syntaxhighlighter", "hljs", "rust", "code"):
            found.append("rust" if classes[0] == "rust" else classes[1] if classes[1].isalpha() else "")
        for name in found:
            if name and name.lower() not in _NOT_LANGUAGES and len(name) < 24:
                return name.lower()
    return ""


def _without_numbers_between_lines(text: str) -> str:
    """Some pages put each number in an unnamed block before its line."""
    lines = text.rstrip("\n").split("\n")
    numbers, code = lines[::2], lines[1::2]
    is_numbered = all(number == str(count) for count, number in enumerate(numbers, 1))
    return "\n".join(code) + "\n" if is_numbered and len(numbers) == len(code) else text


def is_gutter_or_control(element: Element) -> bool:
    attrs = element.attrs
    if element.tag in ("button", "script", "svg", "select") or "hidden" in attrs:
        return True
    if not attrs or (len(attrs) == 1 and "class" in attrs and not _may_be_gutter_or_control(attrs["class"])):
        return False
    return is_gutter(element) or bool(
        _CONTROL_CLASS.search(attrs.get("class", "")) and is_copy_control(element)
    )


def is_line(element: Element) -> bool:
    if element.tag == "code" and _is_one_of_lines(element):
        return True
    if element.tag in BLOCKS:
        if element.tag in ("td", "th") or "display:inline" in element.attrs.get("style", ""):
            return False
        return bool(element.children) or _is_named_line(element)
    return _is_named_line(element) or "display:block" in element.attrs.get("style", "").replace(" ", "")


def _is_one_of_lines(code: Element) -> bool:
    """Some editors write a `pre` as one `code` for each line, with nothing between them."""
    if not code.parent or code.parent.tag != "pre":
        return False
    first = code.parent.children[:3]
    return len(first) > 1 and all(isinstance(node, Element) and node.tag == "code" for node in first)


def _is_named_line(element: Element) -> bool:
    classes = classes_of(element)  # "comment line" is a kind of token
    return "data-line" in element.attrs or not (_LINE_CLASSES.isdisjoint(classes) or "comment" in classes)


def _without_indentation(element: Element) -> Nodes:
    """White space between the parts of a table or list is not displayed."""
    if element.tag in ("table", "tbody", "tr", "ol", "ul"):
        return [child for child in element.children if isinstance(child, Element) or child.strip()]
    return element.children

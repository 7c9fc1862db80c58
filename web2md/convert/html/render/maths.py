"""Formulas as TeX, from KaTeX, MathJax, MathML and images."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ....text.patterns import lazy_pattern
from ..tree import Element, child_elements, classes_of, descendants, names, text_of
from .escaping import strip_invisible
from .mathjax import mathml_of

# Classes of an element that stands for one formula, whatever is inside it.
FORMULA_CLASSES = names(
    "katex katex-display mwe-math-element MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display "
    "MathJax_CHTML MJXc-display MathJax_Preview"
)
TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math", "alttext")
_DISPLAY_CLASSES = names("katex-display MathJax_Display MathJax_SVG_Display MJXc-display math-display")
_RAW_TEX = lazy_pattern(r"\\\(((?:[^\\]|\\[^(])+?)\\\)|\\\[((?:[^\\]|\\[^\[])+?)\\\]|\$\$([^$]+)\$\$")
_LOOKS_LIKE_TEX = lazy_pattern(r"\\[A-Za-z]|[_^=+]|^\s*\w{1,3}\s*$")
_STYLE_WRAPPER = lazy_pattern(r"\{\\(?:display|text)style\s*(.*)\}", re.DOTALL)
# A dollar sign would end the formula early, unless it is escaped or inside text.
_TEXT_OR_DOLLAR = lazy_pattern(r"\\(?:text|mbox)\{[^{}]*\}|\\.|\$")
_COMMENT = lazy_pattern(r"(?<!\\)%.*\n")
_MARKUP_INSIDE = lazy_pattern(r"<(?=[A-Za-z/!?])|\](?=\()|`(?=`)")
_TEX_SPECIAL = lazy_pattern(r"[{}%#&$_]")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_FUNCTIONS = names("sin cos tan cot sec csc sinh cosh tanh log ln exp lim max min sup inf det gcd")
_ACCENTS = {
    "^": "hat",
    "ˆ": "hat",
    "¯": "bar",
    "‾": "bar",
    "―": "overline",
    "→": "vec",
    "~": "tilde",
    "˙": "dot",
}
_LAYOUTS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{base}^{{{1}}}",
    "msub": "{base}_{{{1}}}",
    "msubsup": "{base}_{{{1}}}^{{{2}}}",
    "munder": "{base}_{{{1}}}",
    "mover": "{base}^{{{1}}}",
    "munderover": "{base}_{{{1}}}^{{{2}}}",
}
_MAX_MATHML_DEPTH = 60


def read_formula(element: Element) -> tuple[str, bool] | None:
    """The TeX and whether it is displayed on its own line, or None if the element holds no source."""
    if element.tag == "script":
        return text_of(element), "mode=display" in element.attrs.get("type", "")
    display = False
    for node in (element, *islice(descendants(element), 6)):
        attrs = node.attrs
        display = (
            display
            or attrs.get("display") in ("block", "true")
            or bool(_DISPLAY_CLASSES & {*classes_of(node)})
        )
        for name in TEX_ATTRIBUTES:
            if attrs.get(name) and (node is element or node.tag in ("math", "mjx-math")):
                return attrs[name], display
    for node in (element, *islice(descendants(element), 5000)):
        if node.tag == "math":
            return _tex_of_math(node), display or node.attrs.get("display") == "block"
        if node.tag == "img" and node.attrs.get("alt"):
            return node.attrs["alt"], display
    drawing = next((child for child in child_elements(element) if child.tag == "mjx-math"), None)
    return (_translate(mathml_of(drawing), 0), display) if drawing else None


def is_tex_script(element: Element) -> bool:
    return element.tag == "script" and element.attrs.get("type", "").startswith("math/tex")


def write_tex(tex: str, display: bool) -> str:
    tex = " ".join(strip_invisible(_COMMENT.sub(" ", tex)).split())
    if wrapped := _STYLE_WRAPPER.fullmatch(tex) or _RAW_TEX.fullmatch(tex):
        tex = wrapped[wrapped.lastindex or 0].strip()
    if "$" in tex:
        tex = _TEXT_OR_DOLLAR.sub(lambda match: match[0] if len(match[0]) > 1 else "", tex).strip()
    # TeX ignores these spaces, and they keep a formula from being read as a tag or a link.
    tex = _MARKUP_INSIDE.sub(r"\g<0> ", tex) + " " * tex.endswith("\\")
    return tex and (f"$${tex}$$" if display else f"${tex}$")


def split_raw_tex(text: str) -> Iterator[tuple[bool, str]]:
    """Find TeX that no script has typeset yet. Yields (is a formula, piece)."""
    position = 0
    if "\\)" in text or "\\]" in text or "$$" in text:
        for match in _RAW_TEX.finditer(text):
            tex = match[match.lastindex or 0]
            if _LOOKS_LIKE_TEX.search(tex) and "`" not in tex:
                if match.start() > position:
                    yield False, text[position : match.start()]
                yield True, write_tex(tex, match.lastindex != 1)
                position = match.end()
    if position < len(text):
        yield False, text[position:]


def _tex_of_math(math: Element) -> str:
    for name in TEX_ATTRIBUTES:
        if math.attrs.get(name):
            return math.attrs[name]
    for node in descendants(math):
        if node.tag == "annotation" and "tex" in node.attrs.get("encoding", "").lower().replace("text", ""):
            return "".join(child for child in node.children if isinstance(child, str))
    return _translate(math, 0)


def _translate(element: Element, depth: int) -> str:
    tag = element.tag
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    children = child_elements(element)
    if not children or depth > _MAX_MATHML_DEPTH:
        text = text_of(element).translate(_INVISIBLE_OPERATORS).replace("\\", "\\backslash ")
        text = _TEX_SPECIAL.sub(r"\\\g<0>", text)
        if tag == "mtext" and text:
            return f"\\text{{{text}}}"
        return f"\\{text} " if text in _FUNCTIONS else text
    parts = [_translate(child, depth + 1) for child in children]
    if tag == "mover" and parts[-1] in _ACCENTS:
        return f"\\{_ACCENTS[parts[-1]]}{{{parts[0]}}}"
    if tag in _LAYOUTS:
        is_atom = len(parts[0]) == 1 or not child_elements(children[0])
        return _LAYOUTS[tag].format(*parts, "", "", base=parts[0] if is_atom else f"{{{parts[0]}}}")
    if tag == "msqrt":
        return f"\\sqrt{{{''.join(parts)}}}"
    if tag == "mfenced":
        return element.attrs.get("open", "(") + ",".join(parts) + element.attrs.get("close", ")")
    if tag == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    return (" & " if tag == "mtr" else "").join(parts)

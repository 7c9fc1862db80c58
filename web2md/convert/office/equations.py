"""Office's equations (OMML) as TeX. Their text alone would turn a fraction into another number."""

from __future__ import annotations

import re
from collections.abc import Callable

from ..html.tree import names
from .package import Node, child, children

_SPECIAL = re.compile(r"[{}%#&$_\\^~]")
_IN_MATH = {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim "}
_ATOM = re.compile(r".|\\[A-Za-z]+ ?|[0-9]+")
_FUNCTIONS = names(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp lim max min sup inf "
    "det gcd arg dim ker deg"
)
_OPERATORS = dict(
    zip("∑∏∐∫∬∭∮⋃⋂⋁⋀", "sum prod coprod int iint iiint oint bigcup bigcap bigvee bigwedge".split())  # noqa: SIM905
)
_ACCENTS = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030c": "check",
    "\u20d6": "overleftarrow",
    "\u20d7": "vec",
    "\u20db": "dddot",
    "\u20e1": "overleftrightarrow",
    "⏞": "overbrace",
    "⏟": "underbrace",
}
_DELIMITERS = {
    "": ".",
    "{": r"\{",
    "}": r"\}",
    "‖": r"\|",
    **dict.fromkeys("⟨〈\u2329", r"\langle "),
    **dict.fromkeys("⟩〉\u232a", r"\rangle "),
    "⌊": r"\lfloor ",
    "⌋": r"\rfloor ",
    "⌈": r"\lceil ",
    "⌉": r"\rceil ",
}
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak", "b": "mathbf"}
_OFF = ("0", "off", "false")
_INVISIBLE = dict.fromkeys((*range(0x2061, 0x2065), 0x200B))


def tex_of(element: Node) -> str:
    """Of an m:oMath or an m:oMathPara, as `Package.xml` gives it."""
    return _tex(element).strip()


def _tex(node: Node | None) -> str:
    if node is None or node.tag.endswith("Pr") or node.tag in ("w:del", "w:moveFrom"):
        return ""
    # A tracked deletion of a structure is marked on its control character.
    if node.tag in _RULES and child(node, f"{node.tag}Pr", "m:ctrlPr", "w:del") is None:
        return _RULES[node.tag](node)
    return "".join(map(_tex, node))


def _part(node: Node, name: str) -> str:
    return _tex(node.find(f"m:{name}"))


def _setting(node: Node, name: str, default: str = "") -> str:
    found = child(node, f"{node.tag}Pr", f"m:{name}")
    return default if found is None else found.get("m:val", "on")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda match: _IN_MATH.get(match[0], "\\" + match[0]), text)


def _run(node: Node) -> str:
    hidden = child(node, "w:rPr", "w:vanish")
    if hidden is not None and hidden.get("w:val") not in _OFF:
        return ""
    text = "".join(it.text or "" for it in node.iter() if it.tag in ("m:t", "w:t", "a:t")).translate(
        _INVISIBLE
    )
    if node.find("w:del") is not None or not text:
        return ""
    if text in _FUNCTIONS:
        return f"\\{text} "
    if node.tag == "w:r" or _setting(node, "nor", "off") not in _OFF:
        pieces = re.split(r"([\\^~])", text)  # these have no escape within \text
        return "".join(_IN_MATH.get(it) or f"\\text{{{_escaped(it)}}}" for it in pieces if it)
    alphabet = _ALPHABETS.get(_setting(node, "scr")) or _ALPHABETS.get(_setting(node, "sty"))
    return f"\\{alphabet}{{{_escaped(text)}}}" if alphabet else _escaped(text)


def _base(node: Node) -> str:
    base = _part(node, "e")
    return base if _ATOM.fullmatch(base) else f"{{{base}}}"


def _scripts(node: Node) -> str:
    found = (
        (sign, _part(node, name))
        for sign, name in (("_", "sub"), ("^", "sup"))
        if _setting(node, f"{name}Hide", "off") in _OFF
    )
    return "".join(f"{sign}{{{tex}}}" for sign, tex in found if tex)


def _fraction(node: Node) -> str:
    command = r"\genfrac{}{}{0pt}{}" if _setting(node, "type") == "noBar" else r"\frac"
    return f"{command}{{{_part(node, 'num')}}}{{{_part(node, 'den')}}}"


def _root(node: Node) -> str:
    degree = _part(node, "deg") if _setting(node, "degHide", "off") in _OFF else ""
    return f"\\sqrt{f'[{degree}]' * bool(degree)}{{{_part(node, 'e')}}}"


def _operator(node: Node) -> str:
    sign = _setting(node, "chr", "∫")
    command = f"\\{_OPERATORS[sign]}" if sign in _OPERATORS else _escaped(sign)
    return f"{command}{_scripts(node)}{{{_part(node, 'e')}}}"


def _delimited(node: Node) -> str:
    left, right = (_setting(node, "begChr", "("), _setting(node, "endChr", ")"))
    inside = _escaped(_setting(node, "sepChr", "|")).join(map(_tex, children(node, "m:e")))
    left, right = (_DELIMITERS.get(sign) or _escaped(sign) for sign in (left, right))
    return f"\\left{left}{inside}\\right{right}"


def _accented(node: Node) -> str:
    is_accent = node.tag == "m:acc"
    sign = _setting(node, "chr", "\u0302" if is_accent else "⏟")
    if sign in _ACCENTS:
        return f"\\{_ACCENTS[sign]}{{{_part(node, 'e')}}}"
    side = "over" if is_accent or _setting(node, "pos") == "top" else "under"
    return f"\\{side}set{{{_escaped(sign)}}}{{{_part(node, 'e')}}}"


def _limit(node: Node) -> str:
    base, limit = _part(node, "e"), _part(node, "lim")
    side, sign = ("under", "_") if node.tag == "m:limLow" else ("over", "^")
    if base[1:].strip() in _FUNCTIONS or base.startswith(f"\\{side}brace"):
        return f"{base.strip()}{sign}{{{limit}}}"
    return f"\\{side}set{{{limit}}}{{{base}}}"


def _function(node: Node) -> str:
    name = _part(node, "fName")
    if name.isalpha() and len(name) > 1:
        name = f"\\{name}" if name in _FUNCTIONS else f"\\operatorname{{{name}}}"
    return f"{name.strip()}{{{_part(node, 'e')}}}"


def _environment(name: str, rows: list[str]) -> str:
    return f"\\begin{{{name}}}" + r" \\ ".join(rows) + f"\\end{{{name}}}"


def _lines(node: Node) -> str:
    lines = [_tex(line) for line in node if line.tag in ("m:e", "m:oMath")]
    if node.tag == "m:eqArr" and any(r"\&" in line for line in lines):  # here, & marks where lines align
        return _environment("aligned", [line.replace(r"\&", "&") for line in lines])
    return _environment("gathered", lines) if len(lines) > 1 else "".join(lines)


def _matrix(node: Node) -> str:
    return _environment("matrix", [" & ".join(map(_tex, children(r, "m:e"))) for r in children(node, "m:mr")])


_RULES: dict[str, Callable[[Node], str]] = {
    **dict.fromkeys(("m:r", "w:r"), _run),
    **dict.fromkeys(("m:sSub", "m:sSup", "m:sSubSup"), lambda node: _base(node) + _scripts(node)),
    **dict.fromkeys(("m:acc", "m:groupChr"), _accented),
    **dict.fromkeys(("m:limLow", "m:limUpp"), _limit),
    **dict.fromkeys(("m:eqArr", "m:oMathPara"), _lines),
    "m:sPre": lambda node: "{}" + _scripts(node) + _base(node),
    "m:f": _fraction,
    "m:rad": _root,
    "m:nary": _operator,
    "m:d": _delimited,
    "m:func": _function,
    "m:m": _matrix,
    "m:bar": lambda node: (
        f"\\{'over' if _setting(node, 'pos') == 'top' else 'under'}line{{{_part(node, 'e')}}}"
    ),
    "m:borderBox": lambda node: f"\\boxed{{{_part(node, 'e')}}}",
    "m:phant": lambda node: "" if _setting(node, "show", "on") in _OFF else _part(node, "e"),
}

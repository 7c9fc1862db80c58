"""Characters of the Symbol and Wingdings fonts, which documents store as private codes."""

from __future__ import annotations

import re

BOXES = ("☐", "☑", "☒")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_FONTS = {
    "symbol": {
        **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
        **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
        **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉", 0xA0)),
        **dict(enumerate("∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xD0)),
        **dict(enumerate("⟩∫", 0xF1)),
    },
    "wingdings": {
        **dict(zip(b" (*JKLlnoqru\x9f\xa1\xa7\xa8\xab\xd8", " ☎✉☺😐☹●■☐☐☐◆•○▪☐★➢")),
        **dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xef\xf0\xf3x\xfb\xfc\xfd\xfe", "←→↑↓←→⇦⇨⇔☒✗✓☒☑")),
        **dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x81)),
    },
    "wingdings 2": dict(zip(b"OPQRST\xa3", "✗✓☒☑☒☒☐")),
}


def symbol(code: int, font: str) -> str:
    """U+FFFD for a sign that is not known: its code, as a letter, would mislead."""
    if font.lower() in _FONTS or code >> 8 == 0xF0 or "dings" in font:
        return _FONTS.get(font.lower(), {}).get(code & 0xFF, "\ufffd")
    return chr(code) if 0x20 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"


def symbol_text(text: str, font: str) -> str:
    return _PRIVATE.sub(lambda match: symbol(ord(match[0]), font), text) if font.lower() in _FONTS else text

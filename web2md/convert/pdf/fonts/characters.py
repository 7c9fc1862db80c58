"""From a glyph's name, or the character that a font claims for it, to the text that a person would type."""

from __future__ import annotations

import re
import unicodedata

from ....text.patterns import lazy_pattern
from ..right_to_left import RIGHT_TO_LEFT
from .tables import table

# Kangxi radicals and ligatures. Arabic shapes wait until their line is in reading order.
# NFKC over everything would also flatten circled numbers and superscripts.
_SHAPES = lazy_pattern("[\u2e9f\u2ef3\u2f00-\u2fd5\ufb00-\ufb06]")
_LEFTWARD_WORD = lazy_pattern(RIGHT_TO_LEFT.pattern + "{2,}")
_UNSEEN = lazy_pattern("[\u200b\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")  # mostly variation selectors
_NOT_TEXT = lazy_pattern("[\0-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff\U000f0000-\U0010ffff]")
_FOLDS = str.maketrans(
    # Supplementary radicals that share a glyph with a kanji; Unicode gives them no decomposition.
    "⺃⺅⺉⺍⺎⺏⺐⺒⺓⺔⺖⺘⺙⺛⺞⺠⺡⺣⺦⺨⺫⺭⺱⺲⺹⺾⻁⻂⻃⻄⻅⻆⻉⻋⻌⻍⻏⻐⻑⻒⻓⻔⻖⻘⻙⻚⻛⻜⻝⻟⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲"
    "︐︑︒︓︔︕︖︙︰︱︲︳︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈\t\n\r\xa0",
    "乚亻刂⺍兀尣尢巳幺彑忄扌攵旡歺民氵灬丬犭罒礻罓罒耂艹虎衤覀西见角贝车辶辶阝钅長镸长门阝青韦页风飞食飠马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀"
    "，、。：；！？…‥—–＿（）｛｝〔〕【】《》〈〉「」『』［］    ",
)


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2]))


# Names in TeX's mathematical fonts that the glyph list lacks.
_TEX_NAMES = _pairs("""
    angbracketleft ⟨ angbracketright ⟩ arrowbothv ↕ arrowdblbothv ⇕ arrownortheast ↗ arrownorthwest ↖
    arrowsoutheast ↘ arrowsouthwest ↙ arrowleftbothalf ↽ arrowlefttophalf ↼ arrowrightbothalf ⇁
    arrowrighttophalf ⇀ bardbl ‖ ceilingleft ⌈ ceilingright ⌉ floorleft ⌊ floorright ⌋ check ✓
    circlecopyrt ○ circledivide ⊘ circledot ⊙ circleminus ⊖ contintegral ∮ coproduct ∐ diamondmath ⋄
    dotlessj ȷ epsilon1 ϵ equivasymptotic ≍ flat ♭ natural ♮ sharp ♯ follows ≻ followsequal ⪰
    precedesequal ⪯ greatermuch ≫ lessmuch ≪ greaterorequalslant ⩾ lessorequalslant ⩽ greaterorsimilar ≳
    lessorsimilar ≲ hat ˆ intersectionsq ⊓ unionsq ⊔ unionmulti ⊎ latticetop ⊤ lscript ℓ mapsto ↦
    negationslash \u0338 owner ∋ pi1 ϖ rho1 ϱ prime ′ similarequal ≃ square □ squaresolid ■ star ⋆
    subsetsqequal ⊑ supersetsqequal ⊒ triangle △ triangleinv ▽ triangleleft ◁ triangleright ▷
    turnstileleft ⊢ turnstileright ⊣ vector \u20d7 wreathproduct ≀ Ifractur ℑ Rfractur ℜ visiblespace ␣
    planckover2pi ℏ planckover2pi1 ℏ vextendsingle | vextenddouble ‖ Delta Δ Omega Ω mu μ
    arrowhookleft ↪ arrowhookright ↩ bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟
    bracehtipupright ⏟ parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟
    parenrightbt ⎠ bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥
    bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ braceex ⎪ bracerighttp ⎫ bracerightmid ⎬
    bracerightbt ⎭ integralex ⎮ arrowvertex ⏐ arrowhorizex ⎯ radicalex ‾ radicalbt √ radicalvertex ⏐
    radicaltp ‾
""")
# A size or a style of another glyph.
_VARIANT = lazy_pattern(
    r"(.+?)(?:[Bb]igg?|text|display|wide|wider|widest|small|oldstyle|superior|inferior|serif|sans|fitted)"
)
# The bullets, boxes, ticks and arrows of the picture fonts, by the Latin-1 character with the same code.
_PICTURES = {
    "wingdings": _pairs("""
        " ✂ ( ☎ ) ✆ * ✉ + ✉ 6 ⌛ 7 ⌨ > ✇ ? ✍ A ✌ C 👍 D 👎 E ☜ F ☞ G ☝ H ☟ J ☺ K 😐 L ☹ N ☠ Q ✈ R ☼ T ❄
        l ● m ❍ n ■ o □ p □ q ❑ r ❒ s ⬧ t ⧫ u ◆ v ❖ w ⬥ x ⌧ z ⌘ { ❀ | ✿ \x80 ⓪ \x81 ① \x82 ② \x83 ③
        \x84 ④ \x86 ⑥ \x87 ⑦ \x88 ⑧ \x89 ⑨ \x8a ⑩ \x8c ❶ \x8d ❷ \x8e ❸ \x8f ❹ \x90 ❺ \x91 ❻ \x92 ❼ \x93 ❽
        \x94 ❾ \x95 ❿ \x9e · \x9f • ¡ ○ ¢ ○ £ ○ ¤ ◉ ¥ ◎ § ▪ ¨ ☐ ª ✦ « ★ ¬ ✶ ² ⟡ Ä ↳ × ⮘ Ø ➢ Ù ⮙ Ú ⮛ Ü ➲
        ß ← à → á ↑ â ↓ ç ← è ➔ é ↑ ê ↓ ï ⇦ ð ⇨ ñ ⇧ ò ⇩ ó ⬄ û ✗ ü ✓ ý ☒ þ ☑
    """)
    | {"\x85": "⑤", "\xa0": "▪"},  # which split() takes for spaces
    "wingdings2": _pairs("O ✗ P ✓ Q ☒ R ☑ S ☒ T ☒ £ ☐ \x96 • \x97 • \x98 ● \x99 ○ ¡ ▪ ¢ ■ ® ◆ ¿ ◆ ê ★"),
    "wingdings3": _pairs('! ← " → # ↑ $ ↓ p ▲ q ▼ r △ s ▽ t ◀ u ▶ v ◁ w ▷ } ▸ \x84 ▶'),
    "webdings": _pairs("3 ◀ 4 ▶ 5 ▲ 6 ▼ < ■ = ● a ✓ c □ g ■ n ● r ✕"),
}


# Publishers' copies of TeX's symbol font name a glyph by its position, or as a Latin-1 character.
_TEX_SYMBOLS = {f"C{code}": symbol for code, symbol in enumerate("−·×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻")}
_TEX_SYMBOLS |= _pairs("""
    onequarter = thorn + eth ( Thorn ) onehalf [ C138 ] exclam → zero ′ one ∞ two ∈ eight ∀ nine ∃
    f { g } h ⟨ i ⟩ j | k ‖ p √ r ∇ x § y † z ‡
""")
# Word's bullets keep their private codes when another font stands in for Symbol or Wingdings.
_BULLETS = _pairs("\uf0b7 • \uf06c ● \uf06e ■ \uf0a7 ▪ \uf0d8 ➢ \uf0fc ✓")


def plain(text: str | None) -> str | None:
    """The text as a search would spell it, or None if it is not text: a control or private code."""
    if not text or (text.isascii() and text.isprintable()):
        return text or None
    if text.isspace() and text != "\u3000" and not _NOT_TEXT.search(text.strip("\t\n\r")):
        return " "
    text = _UNSEEN.sub("", text).translate(_FOLDS)
    if _NOT_TEXT.search(text):
        return None
    return _SHAPES.sub(lambda shape: unicodedata.normalize("NFKC", shape[0]), text)


def text_of_name(name: str) -> str | None:
    """By Adobe's rules: a suffix after a dot is a style, and underscores join a ligature's parts."""
    parts = [_text_of_part(part) for part in name[:127].partition(".")[0].split("_")]
    return "".join(filter(None, parts)) if None not in parts else None


def _text_of_part(name: str) -> str | None:
    if text := plain(_TEX_NAMES.get(name) or table("glyph-list").get(name)):
        return text
    if re.fullmatch(r"uni(?:[0-9A-Fa-f]{4})+", name):
        return plain(bytes.fromhex(name[3:]).decode("utf-16-be", "replace"))
    if re.fullmatch(r"u[0-9A-F]{4,5}", name):
        return plain(chr(int(name[1:], 16)))
    variant = _VARIANT.fullmatch(name)
    return _text_of_part(variant[1]) if variant else None


def as_seen(text: str | None) -> str | None:
    """One glyph's Arabic or Hebrew letters from the left, as the rest of their line will be."""
    return text and _LEFTWARD_WORD.sub(lambda word: word[0][::-1], text)


def whole_ligature(stated: str, own: str | None) -> str:
    """Some producers' ToUnicode has only the last letter of a ligature that the font itself spells out."""
    return own if own and own.endswith(stated) else stated


def picture_family(font_name: str) -> str:
    """Which font with pictures or Greek in the place of letters this is, or "" for any other."""
    name = re.sub(r"[\W_]", "", font_name.lower())
    found = re.match(r"wingdings[23]?|webdings|symbol(?=mt|bold|italic|regular|identity|$)", name)
    return found[0] if found else "dingbats" if re.match(r"(itc)?(zapf)?dingbats", name) else ""


def picture_text(family: str, code: int) -> str | None:
    fonts = table("standard-fonts")
    if code == 32:
        return " "
    if family == "symbol":
        return text_of_name(fonts["encodings"]["SymbolEncoding"][code])
    if family == "dingbats":
        return plain(fonts["dingbats"].get(fonts["encodings"]["ZapfDingbatsEncoding"][code]))
    return _PICTURES[family].get(chr(code))


def private_text(character: str, font_name: str) -> str | None:
    """A character from U+F020 to U+F0FF, where a picture font's own codes are put."""
    family = picture_family(font_name)
    if not family and character in _BULLETS:
        return _BULLETS[character]
    if re.match("(Open|Star)Symbol", font_name):
        family = "wingdings"
    return picture_text(family, ord(character) & 0xFF) if family else None


def misnamed_symbol(glyph_name: str, font_name: str) -> str | None:
    is_copy = re.match("AdvP4C4E74|TeX_?CM_?Maths_?Symbols", font_name)
    return _TEX_SYMBOLS.get(glyph_name) if is_copy else None

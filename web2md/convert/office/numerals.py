"""A number as a list writes it. The formats have Word's names."""

from __future__ import annotations

import unicodedata

from ..html.render.lists import in_letters

_KANJI = "〇一二三四五六七八九"
_AIUEO = "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"
_IROHA = "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"


def _letters(first: int, count: int) -> str:
    return "".join(map(chr, range(first, first + count)))


# After their last sign, these start again,
_CYCLES = {
    "aiueo": _AIUEO,
    "aiueoFullWidth": unicodedata.normalize("NFKC", _AIUEO),
    "iroha": _IROHA,
    "irohaFullWidth": unicodedata.normalize("NFKC", _IROHA),
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
}
# these double their signs (z, aa, bb),
_ALPHABETS = {
    "lowerLetter": _letters(ord("a"), 26),
    "upperLetter": _letters(ord("A"), 26),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
}
# and these go on in digits.
_SERIES = {
    "decimalEnclosedCircle": _letters(ord("①"), 20),
    "decimalEnclosedCircleChinese": _letters(ord("①"), 10),
    "decimalEnclosedParen": _letters(ord("⑴"), 20),
    "decimalEnclosedFullstop": _letters(ord("⒈"), 20),
    "ideographEnclosedCircle": _letters(ord("㈠"), 10),
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_DIGITS = {
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), _letters(ord("０"), 10)),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand", "taiwaneseDigital"), _KANJI),
    "thaiNumbers": _letters(0x0E50, 10),
    "hindiNumbers": _letters(0x0966, 10),
}
_CHINESE = ("chineseCounting", "chineseCountingThousand", "taiwaneseCounting", "taiwaneseCountingThousand")
_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "eight": "eighth",
    "nine": "ninth",
    "y": "ieth",
    "": "th",
}


def numeral(number: int, form: str) -> str:
    """In digits, if the format is unknown or has no sign for the number."""
    if form in ("none", "bullet"):
        return ""
    if form in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[form]))
    if form == "decimalZero":
        return f"{number:02}"
    if form == "decimal" or not 0 < number < 1000:
        return str(number)
    if signs := _CYCLES.get(form) or _ALPHABETS.get(form):
        rounds, place = divmod(number - 1, len(signs))
        return signs[place] * (1 if form in _CYCLES else rounds + 1)
    if number <= len(_SERIES.get(form, "")):
        return _SERIES[form][number - 1]
    if form in ("lowerRoman", "upperRoman"):
        return in_letters(number, "i" if form == "lowerRoman" else "I")
    if form == "japaneseCounting" or (form in _CHINESE and number < 100):
        places = zip(map(int, f"{number:03}"), ("百", "十", ""))
        return "".join(("" if n == 1 and unit else _KANJI[n]) + unit for n, unit in places if n)
    if form == "ordinal":
        last = 0 if number // 10 % 10 == 1 else number % 10
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    if form in ("cardinalText", "ordinalText") and number < 100:
        return _in_words(number, form == "ordinalText").capitalize()
    return str(number)


def _in_words(number: int, is_ordinal: bool) -> str:
    small = _SMALL_WORDS.split()
    tens, ones = divmod(number, 10)
    text = small[number] if tens < 2 else _TENS_WORDS.split()[tens - 2] + f"-{small[ones]}" * bool(ones)
    end = next(end for end in _ORDINAL_ENDS if text.endswith(end))
    return text.removesuffix(end) + _ORDINAL_ENDS[end] if is_ordinal else text

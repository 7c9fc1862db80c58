"""The words of a question, and the ways in which a text may have each. Nothing in a question is syntax."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .synonyms import synonyms_of
from .terms import TOKEN, UNSPACED_RUN, humps_of, normalized, pairs_of, parts_of, stem

MAX_WORDS = 24
_SHORTEST_START = 5  # "postgres" is meant to find PostgreSQL; "cat" is not meant to find "category"
_CONTRACTION = re.compile(
    r"(?:(?:\b(?:ca|wo))?n['\u2019]t|['\u2019](?:s|re|ve|ll|d|m))\b|\b(?:e\.g|i\.e)\b", re.IGNORECASE
)
# ORD-017, WEB-7, E1101, 1.2.3, os.path.join; but not utf-8, log-in or and/or.
_ID = re.compile(
    r"[A-Z]{2}-\d|\d\d.*[-._/:]|[-._/:].*\d\d|\d[-._/:]\d|[^\W\d]\d{3}|\d{3}[^\W\d]|\w\w(?:\.|::)\w\w"
)
_DOTTED_NAME = re.compile(r"[A-Za-z_]\w+(?:(?:\.|::)[A-Za-z_]\w+)+")

# Japanese keeps its meaning in ideographs and katakana, and its grammar in the hiragana between them.
_KANA = "\u3041-\u309f"
_KATAKANA = "[\u30a1-\u30fa\u30fc]"
_IDEOGRAPH = "[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]"
_PARTICLES = "のはがをにでとへやも"
_SUFFIXES = "時中的後前用内向"  # 起動時 is "at 起動"
_ENDING = f"(?!まで|ごと|より|すべ|す[るれ])(?![{_PARTICLES}なかだ])[{_KANA}]"
_RUN = re.compile(
    f"{_IDEOGRAPH}{_ENDING}(?:{_IDEOGRAPH}(?!{_IDEOGRAPH}))?"  # 食べ, 読み込
    f"|(?:{_IDEOGRAPH}{{2}})+(?={_IDEOGRAPH}(?![しさせ]){_ENDING})"  # the 全部 of 全部消す
    f"|{_IDEOGRAPH}+|{_KATAKANA}+|[{_KANA}][{_KANA}\u30fc]*|[\uac00-\ud7af\u0e00-\u0e7f]+"
)
_HIRAGANA = re.compile(f"[{_KANA}]")
_GRAMMAR = re.compile(
    "について|ついて|とは|って|です|ます|ません|でしょう|ください|ありま|[すしさ][るれたてな]|"
    "どう|どの|どれ|どこ|どちら|どんな|いつ|いくら|いくつ|なぜ|なに|なん|だれ|この|その|ため|から|まで|やり|でき|を|"
    "ある|いる|なる|なっ|ない|なく(?![しす])|よう|こと|もの|とき|たい|いい|とい|そう|ほう|まま|べき|にくい|やすい"
)
_QUESTION_WORDS = re.compile(
    f"教えて|知りたい|[何誰](?!{_IDEOGRAPH})|何(?={_IDEOGRAPH}(?!{_IDEOGRAPH})|時間)|方法|場合|(?<=[{_KANA}])方(?!{_IDEOGRAPH})|"
    "如何|怎么[样办]?|为?什么|哪[些个里]|[吗呢]"
)

_STOP_WORDS = """
a about after all also am an and any are as at be been before being but by can could did do does each for from
had has have he her here his how i if in into is it its just like may me more most my new no not of on
one only or other our out over please she should so some such than that the their them then there these they
this those to up us use used using very was we were what when where whether which while who why will with
would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
# Questions are full of these and manuals are not, so their rarity there would overrate them.
_WAYS_OF_ASKING = """
actually again already always another anything away best both certain come done else even ever every
everything find get give go going good happen help inside instead keep know last left let long look lot make
many mean much must need never often once own possible put really right same see several somehow something
specific still sure take tell thing too try turn two want way well without work
between difference equivalent versus vs
手順 意味 自分 必要 本当 大丈夫 特定 実際 場所 原因 対処 内容 両方
"""
_LIGHT_TERMS = frozenset(map(stem, _WAYS_OF_ASKING.split()))
_LIGHT_WEIGHT = 0.45
_VERB_WEIGHT = 0.6  # in Japanese, where a manual has a compound of ideographs for an everyday verb


@dataclass(frozen=True)
class Word:
    spelling: str  # as it was asked
    terms: tuple[str, ...]  # a text that has the word has all of these
    start: str = ""  # a longer word that starts so will do
    joined: str = ""  # the term of this word and its neighbour as one: "time zone" is "timezone"
    phrase: str = ""  # a pattern for a word of several terms, in normalized text of lower case
    kin: tuple[str, ...] = ()  # synonyms and parts, which add to a match and do not make one
    is_id: bool = False
    weight: float = 1
    parts: str = ""  # a pattern for the words that a compound may start or end with


def words_of(query: str, is_typing: bool = False) -> list[Word]:
    """Stop words count only if there are no others. While it is typed, the last word may be unfinished."""
    text = _CONTRACTION.sub("", normalized(query[:2000]))
    found = [
        (token.start(), word)
        for token in TOKEN.finditer(text)
        for word in _spaced_words(token[0], text.endswith("#", 0, token.start()))
    ]
    spellings = ["", *(word.spelling.casefold() for _, word in found), ""]
    for index, (at, word) in enumerate(found):
        before, own, after = spellings[index : index + 3]
        pair = (
            own + after
            if after and (after not in STOP_WORDS or after in ("in", "up", "out"))
            else before + own
        )
        is_last = is_typing and index == len(found) - 1 and text.casefold().endswith(own)
        if is_last or (len(own.removesuffix("s")) >= _SHORTEST_START and own.isalpha() and word.weight == 1):
            word = replace(
                word, start=(own if is_last else own.removesuffix("s")) if own.isalnum() else word.terms[-1]
            )
        if pair != own and pair.isalpha():
            word = replace(word, joined=stem(pair))
        found[index] = at, word
    runs = list(_content_runs(text)) or [(0, run) for run in UNSPACED_RUN.findall(text) if not found]
    content = [(at, word) for at, word in found if word.spelling.casefold() not in STOP_WORDS]
    content += [(at, word) for at, run in runs for word in _unspaced_words(run)]
    in_order = sorted(content or found, key=lambda pair: pair[0])
    return list({word.terms: word for _, word in in_order}.values())[:MAX_WORDS]


def _spaced_words(token: str, follows_hash: bool) -> Iterator[Word]:
    parts = [part.casefold() for part in parts_of(token)]
    is_id = bool(_ID.search(token)) or (follows_hash and token.isdigit())
    if len(parts) > 1 and (is_id or "_" in token):
        body = r"(?:[-./ ]|[.:]:? ?|_+)".join(map(re.escape, parts))
        # 1.2.3 is neither 1.2.30 nor 0.1.2.3.
        before = r"(?<![0-9a-uw-z])(?<!\d\.)" if parts[0].isdigit() else "(?<![0-9a-z])"
        names = re.split(r"\.|::", token) if _DOTTED_NAME.fullmatch(token) else []
        kin = tuple(stem(part.casefold()) for part in (names[-1:] if is_id else parts))
        terms = tuple(pairs_of(parts, "-"))
        joined = "".join(parts) if len(parts) == 2 and parts[0].isalpha() and parts[1].isdigit() else ""
        yield Word(token, terms, "", joined, f"{before}{body}(?![0-9a-z])", kin, is_id)
        if len(names) > 2:  # a manual writes pathlib.Path.mkdir as Path.mkdir
            yield from _spaced_words(".".join(names[-2:]), False)
        return
    for part in parts_of(token):
        term, humps = stem(part.casefold()), [hump.casefold() for hump in humps_of(part)]
        if is_id or len(humps) == 1:
            weight = _LIGHT_WEIGHT if term in _LIGHT_TERMS else 1
            yield Word(part, (term,), kin=synonyms_of(term), is_id=is_id, weight=weight)
        else:
            phrase = rf"(?<![0-9a-z]){'[-_ ]'.join(map(re.escape, humps))}(?![0-9])"
            yield Word(part, (term,), phrase=phrase, kin=tuple(stem(hump) for hump in humps if len(hump) > 2))


def _unspaced_words(run: str) -> Iterator[Word]:
    if re.match(_KATAKANA, run):
        word = run.rstrip("ー") if len(run) > 3 else run  # サーバー is also written サーバ
        # ログ is in ログファイル, and not in プログラム.
        phrase = f"{word}(?:(?<!{_KATAKANA}{word})|(?!{_KATAKANA}))" if len(word) < 4 else word
        if len(short := word.replace("ー", "")) > 4:  # インタフェース is also written インターフェース
            phrase = "ー?".join(short)
        terms = tuple(pairs_of(word)) or (word,)
        yield Word(run, terms, phrase=phrase, kin=synonyms_of(word), parts=_parts_of_compound(word))
    elif re.fullmatch(f"{_IDEOGRAPH}[{_KANA}]", run):  # a verb, whose ending changes
        phrase = f"{run[0]}(?<!{_IDEOGRAPH}.)[{_KANA}](?<![{_PARTICLES}])"
        yield Word(run, (run[0],), phrase=phrase, kin=(run[0], *synonyms_of(run[0])), weight=_VERB_WEIGHT)
    elif len(run) in (3, 5) and run[-1] in _SUFFIXES:
        yield from (replace(word, spelling=run) for word in _unspaced_words(run[:-1]))
    elif len(run) > 3 and not _HIRAGANA.match(run):  # several words, most of them of two characters
        for pair in pairs_of(run)[:: 1 if len(run) % 2 else 2]:
            yield from (replace(word, spelling=run) for word in _unspaced_words(pair))
    else:
        pairs = tuple(pairs_of(run))
        inner = pairs * (len(run) == 3)
        kin = inner + tuple(other for part in (run, *inner) for other in synonyms_of(part))
        kin += synonyms_of(run[0]) if _HIRAGANA.search(run) else ()
        weight = _VERB_WEIGHT if len(run) == 1 or _HIRAGANA.search(run) else 1
        weight = _LIGHT_WEIGHT if run in _LIGHT_TERMS else weight
        yield Word(run, pairs or (run,), phrase=run, kin=kin, weight=weight)


def _parts_of_compound(word: str) -> str:
    """バックアップソフト is two words, and only a text can show where they meet: by ending a word there."""
    if not 5 < len(word) < 30:
        return ""
    sizes = range(len(word) - 2, 1, -1)
    heads, tails = "|".join(word[:size] for size in sizes), "|".join(word[-size:] for size in sizes)
    ends = f"(?!{_KATAKANA})"
    # A tail of two characters starts too many other words.
    return f"(?<!{_KATAKANA})(?:(?:{heads})ー?{ends}|(?:{tails})(?:(?<={_KATAKANA}{{3}})|{ends}))"


def _content_runs(text: str) -> Iterator[tuple[int, str]]:
    """The words of a Japanese or Chinese question, less its grammar, and where each is."""
    text = _QUESTION_WORDS.sub(lambda found: "、" + "を" * (len(found[0]) - 1), text)
    for found in _RUN.finditer(text):
        run = found[0]
        if not _HIRAGANA.match(run):
            yield found.start(), run
            continue
        if text[found.start() - 1 : found.start()].strip():
            # After another word, only what follows a particle can be a word; the rest is an ending.
            if run[0] not in _PARTICLES or run.startswith(("です", "でき", "でしょ")):
                continue
            run = run[1:]
        elif run in _PARTICLES:
            continue
        elif len(text[found.end() : found.end() + 1].strip()) == 0 and not _GRAMMAR.search(run):
            yield found.start(), run  # typed as a word by itself
            continue
        for clause in run.split("を"):
            word = _GRAMMAR.split(clause)[0]
            word = word[:-1] if word.endswith(tuple(_PARTICLES)) else word
            if len(word) > 1 and word.strip(_PARTICLES + "かいよ"):
                yield found.start(), word

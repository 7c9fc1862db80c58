"""The words that searches compare: free of case, accents and plurals; pairs of characters in CJK.

The history's index is built from these, so a change here is a change of its format.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator

from .markdown import without_link_targets
from .words import CJK

MAX_QUERY_WORDS = 32

_UNSPACED = CJK + "\uac00-\ud7af\u0e00-\u0e7f"  # with Korean, whose particles join the word, and Thai
_SPACED_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
# The signs of C++ and C#. The look behind comes last, which is much quicker.
_PLUSES = re.compile(r"\+\+(?<=(?<![a-z0-9])[a-z]\+\+)")
_SHARP = re.compile(r"#(?<=(?<![a-z0-9])[a-z]#)(?![a-z])")
_CONTRACTION = re.compile(r"(?:n['\u2019]t|['\u2019](?:s|re|ve|ll|d|m))\b")
_PLURAL = re.compile(r"(?<=[sxzoi])es?$|(?<=[cs]h)es?$|(?<!s)s$")

_IRREGULAR = """
ads:ad analyses:analysis appendices:appendix children:child crises:crisis criteria:criterion dbs:db
diagnoses:diagnosis feet:foot halves:half hypotheses:hypothesis ids:id indices:index ips:ip knives:knife
matrices:matrix men:man mice:mouse pcs:pc people:person phenomena:phenomenon prs:pr shelves:shelf
teeth:tooth theses:thesis tvs:tv uis:ui vertices:vertex vms:vm wives:wife wolves:wolf women:woman
leaves:leaf
"""
_SINGULARS = dict(pair.split(":") for pair in _IRREGULAR.split())

# Japanese keeps its meaning in ideographs and katakana, and its grammar in the hiragana between them.
_KANA = "\u3041-\u309f"
_IDEOGRAPH = "[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]"
_PARTICLES = "のはがをにでとへやも"
_QUERY_RUN = re.compile(
    f"{_IDEOGRAPH}[{_KANA}](?<![{_PARTICLES}なかだ])(?:{_IDEOGRAPH}(?!{_IDEOGRAPH}))?"  # 食べ, 育て方
    f"|{_IDEOGRAPH}+|[\u30a1-\u30fa\u30fc]+|[{_KANA}][{_KANA}\u30fc]*|[\uac00-\ud7af\u0e00-\u0e7f]+"
)
_HIRAGANA = re.compile(f"[{_KANA}]")
_GRAMMAR = re.compile(
    "について|ついて|とは|って|です|ます|ません|でしょう|ください|ありま|[すしさ][るれたてな]|"
    "どう|どの|どれ|どこ|どちら|どんな|いつ|いくら|いくつ|なぜ|なに|なん|だれ|この|その|ため|から|まで|やり|でき|を"
)
_QUESTION_WORDS = re.compile("教えて|知りたい|何(?=[\u3041-\u309f]|$)|如何|怎么样?|为?什么|哪[些个里]|[吗呢]")

_STOP_WORDS = """
a about after all also an and any are as at be been before but by can could did do does each for from
had has have he her here his how i if in into is it its just like may me more most my new no not of on
one only or other our out over she should so some such than that the their them then there these they
this those to up us use used very was we were what when where which while who why will with would you
your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# One word of a query: its term or, in an unspaced script, its pairs of characters.
Word = tuple[str, ...]


def fold(text: str) -> str:
    """Without case or accents, and with C++ and C# spelt out, since they are not C."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return _SHARP.sub("sharp ", _PLUSES.sub("pp ", text.casefold()))


def stem(word: str) -> str:
    """The same for a singular and its English plural; not always a word."""
    word = _SINGULARS.get(word, word)
    if len(word) < 3 or word[-1] not in "sey":
        return word
    if word[-1] == "y":
        return word[:-1] + "i"
    # Twice, so that "statuses" meets "status".
    for _ in range(2):
        shorter = _PLURAL.sub("", word)
        word = shorter if len(shorter) > 2 else word
    return word[:-1] + "i" if word[-1] == "y" else word


def count_terms(markdown: str) -> Counter[str]:
    text = fold(without_link_targets(markdown))
    is_ascii = text.isascii()
    counts: Counter[str] = Counter()
    for word, count in Counter((_ASCII_WORD if is_ascii else _SPACED_WORD).findall(text)).items():
        counts[stem(word)] += count
    for run in () if is_ascii else _UNSPACED_RUN.findall(text):
        counts.update(run)
        counts.update(_pairs(run))
    return counts


def query_words(query: str) -> list[Word]:
    """Nothing in a query is syntax. Stop words count only if it has no others."""
    text = _CONTRACTION.sub("", fold(query[:2000]))
    spaced = _SPACED_WORD.findall(text)
    runs = list(_content_runs(text)) or _UNSPACED_RUN.findall(text) * (not spaced)
    content = [word for word in spaced if word not in STOP_WORDS]
    words = [(stem(word),) for word in (content if content or runs else spaced)]
    return list(dict.fromkeys([*words, *(tuple(_pairs(run)) or (run,) for run in runs)]))[:MAX_QUERY_WORDS]


def _content_runs(text: str) -> Iterator[str]:
    """The words of a Japanese or Chinese question, less its grammar."""
    text = _QUESTION_WORDS.sub("、を", text)
    for found in _QUERY_RUN.finditer(text):
        run = found[0]
        if not _HIRAGANA.match(run):
            yield run
            continue
        if text[found.start() - 1 : found.start()].strip():
            # After another word, only what follows a particle can be a word; the rest is an ending.
            if run[0] not in _PARTICLES:
                continue
            run = run[1:]
        elif len(text[found.end() : found.end() + 1].strip()) == 0 and not _GRAMMAR.search(run):
            yield run  # typed as a word by itself
            continue
        run = _GRAMMAR.split(run)[0]
        run = run[:-1] if run.endswith(tuple(_PARTICLES)) else run
        if len(run) > 1 and run.strip(_PARTICLES + "かいよ"):
            yield run


def verb_forms(query: str) -> dict[str, set[str]]:
    """For each English term of a query, the terms of its other tenses: prune, pruned, pruning."""
    forms = {}
    for word in _ASCII_WORD.findall(fold(query[:2000])):
        root = re.sub(r"(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$", "", word)
        if len(root) < 3 or not re.search("[aeiouy]", root):
            continue
        # After one short vowel the last letter doubles: "car" has nothing to do with "caring".
        is_short = root == word and re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word)
        roots = [root + root[-1]] + [root] * (not is_short)
        spellings = [each + ending for each in roots for ending in ("ing", "ed")]
        if word.endswith(("ing", "ed")):
            spellings += [root, root[:-1] if root[-1] == root[-2] else root + "e"]
        forms[stem(word)] = set(map(stem, spellings)) - {stem(word)} - STOP_WORDS
    return forms


def holds(terms: Container[str], word: Word) -> bool:
    """Most of a long compound's pairs will do, so that 剪定方法 finds 剪定の方法."""
    return 2 * sum(term in terms for term in word) > len(word)


def prefixes_of(term: str) -> list[str]:
    """Prefixes, one of which is in any folded text that has the term. Quicker to look for than terms."""
    plurals = [plural for plural in _SINGULARS if plural[0] == term[0] and stem(plural) == term]
    return [term[:-1] if term[-1] == "i" and len(term) > 2 else term, *plurals]


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(len(run) - 1)]

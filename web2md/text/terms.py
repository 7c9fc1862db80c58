"""The terms of a text: its words, free of case, accents and endings, and the parts of its identifiers.

The history's index is built from these, so a change here is a change of its format.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence

from .markdown import without_link_targets
from .words import CJK

_UNSPACED = CJK + "\uac00-\ud7af\u0e00-\u0e7f"  # with Korean, whose particles join the word, and Thai
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
JOINER = re.compile(r"[-./]|_+|::?")
_LETTERS = rf"(?:[^\W_{_UNSPACED}]+|[\u0900-\u0963\u0970-\u0dff])+"
# A word, or several that are joined: log-in, ORD-017, os.path.join.
TOKEN = re.compile(rf"{_LETTERS}(?:(?:{JOINER.pattern}){_LETTERS})*")
_ASCII_TOKEN = re.compile(rf"[A-Za-z0-9]+(?:(?:{JOINER.pattern})[A-Za-z0-9]+)*")
_HUMP = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_VERSION_MARK = re.compile(r"^[vV](?=\d+\.\d)")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_DASHES = re.compile("[\u2010-\u2013\u2212]")
# The signs of C++ and C#. The look behind comes last, which is much quicker.
_PLUSES = re.compile(r"\+\+(?<=(?<![A-Za-z0-9])[A-Za-z]\+\+)")
_SHARP = re.compile(r"#(?<=(?<![A-Za-z0-9])[A-Za-z]#)(?![A-Za-z])")
_LONGEST_TERM = 40

_PLURAL = re.compile(r"(?<=[sxzoi])es$|(?<=[cs]h)es$|(?<![su])s$|(?<=[^aeiou]{2}u)s$|(?<=[np]u)s$")
_TENSE = re.compile(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)")
_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
_DOUBLED = re.compile(r"(?<=..([bdgmnprt]))\1$|(?<=.{3}[eo]l)l$")
_DERIVED = re.compile(r"(?<=.{3}[st])ion$|(?<=.{5})(?:ment|(?<![pb])ly)$")
_VERB_ENDING = re.compile(r"(?<=.{5})at$|(?<=.{3}if)icat$")

_IRREGULAR = """
ads:ad analyses:analysis appendices:appendix children:child crises:crisis criteria:criterion dbs:db
diagnoses:diagnosis feet:foot halves:half hypotheses:hypothesis ids:id indices:index ips:ip knives:knife
matrices:matrix men:man mice:mouse pcs:pc people:person phenomena:phenomenon prs:pr shelves:shelf
teeth:tooth theses:thesis tvs:tv uis:ui vertices:vertex vms:vm wives:wife wolves:wolf women:woman
leaves:leaf aliases:alias biases:bias buses:bus bonuses:bonus
began:begin begun:begin bought:buy broke:break broken:break built:build caught:catch chose:choose
chosen:choose forgot:forget forgotten:forget found:find gave:give given:give held:hold hidden:hide kept:keep
lost:lose made:make paid:pay ran:run sent:send shown:show sold:sell spent:spend taken:take thrown:throw
took:take written:write wrote:write
"""
_PLAIN_FORMS = dict(pair.split(":") for pair in _IRREGULAR.split())


def normalized(markdown: str) -> str:
    """Without link targets, accents or full-width forms. C++ and C#, not being C, are spelt out."""
    text = without_link_targets(markdown).replace("\\_", "_")
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
        text = _DASHES.sub("-", text)
    return _SHARP.sub("sharp ", _PLUSES.sub("pp ", text)) if "+" in text or "#" in text else text


def tokens_of(text: str) -> list[str]:
    """Those of a normalized text's words that are written with spaces between them."""
    return (_ASCII_TOKEN if text.isascii() else TOKEN).findall(text)


def stem(word: str) -> str:
    """The same for rotate, rotates, rotating and rotation; not always a word."""
    word = _PLAIN_FORMS.get(word, word)[:_LONGEST_TERM]
    if len(word) < 3 or not word.isalpha():
        return word
    # Each pattern is tried only on an ending that it could match, which halves the time.
    is_plural = word[-1] == "s" and word not in ("news", "alias", "bias")
    if is_plural and len(singular := _PLURAL.sub("", word)) > 2:
        word = word[:-1] if word.endswith("es") else singular
    if word.endswith(("ing", "ed")) and (found := _TENSE.fullmatch(word)):
        # "caring" is of "care", and "starring" of "star".
        word = found[1] + "e" if _SHORT_SYLLABLE.fullmatch(found[1]) else found[1]
    if word.endswith(("ion", "ment", "ly")):
        word = _DERIVED.sub("", word)
    if word[-1] == "e" and len(word) > 3 and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        word = word[:-1]
    if word.endswith("at"):
        word = _VERB_ENDING.sub(lambda ending: "i" * (ending[0] == "icat"), word)
    if word[-2:-1] == word[-1]:
        word = _DOUBLED.sub("", word)
    return word[:-1] + "i" if word[-1] == "y" else word


def parts_of(token: str) -> list[str]:
    """What is joined in a token. v1.2 is 1.2."""
    return JOINER.split(token[1:] if _VERSION_MARK.match(token) else token)


def humps_of(part: str) -> list[str]:
    """The words in FileHandler or Python3."""
    return _HUMP.findall(part.lower() if part[1:].islower() else part) if part.isascii() else [part]


@functools.lru_cache(maxsize=20_000)
def terms_of(token: str) -> frozenset[str]:
    """Each word is there as it is written too, so that any start of it can be found."""
    if token.isalnum():
        return frozenset(_terms_of_part(token))
    parts = parts_of(token)
    words = [part.casefold() for part in parts]
    terms = pairs_of(words, "-")
    if len(words) == 2 and "." not in token:
        joined = "".join(words)  # log-in is login
        terms += joined[:_LONGEST_TERM], stem(joined)
    for part in parts:
        terms += _terms_of_part(part)
    return frozenset(terms)


def _terms_of_part(part: str) -> list[str]:
    word = part.casefold()
    if part.isdigit():
        return [word[:_LONGEST_TERM]]
    terms = [word[:_LONGEST_TERM], stem(word)]
    if len(part) <= _LONGEST_TERM and not (part.isalpha() and (part[1:].islower() or part.isupper())):
        humps = [hump.casefold() for hump in humps_of(part) if len(hump) > 1 and not hump.isdigit()]
        terms += *(hump[:_LONGEST_TERM] for hump in humps), *map(stem, humps)
    return terms


def sieve_for(starts: Collection[str]) -> Callable[[str], bool]:
    """A quick test, never wrong when it says no, of whether a normalized text has a term that starts so."""
    # A stem's last letter may not be the word's, and an irregular word is not spelt like its stem at all.
    needles = {each[:-1] if each.endswith(("e", "i")) else each for each in starts}
    needles.update(form for form, own in _irregular_stems() if own.startswith(tuple(starts)))
    squeezed = list(map(_without_joiners, needles))
    return lambda text: any(map(_without_joiners(text.casefold()).__contains__, squeezed))


def _without_joiners(text: str) -> bytes:
    """As bytes, from which they are deleted many times faster than from text that is not ASCII."""
    return text.encode(errors="replace").translate(None, b"-./_:")


@functools.cache
def _irregular_stems() -> list[tuple[str, str]]:
    return [(form, stem(form)) for form in _PLAIN_FORMS]


def pairs_of(parts: Sequence[str], joiner: str = "") -> list[str]:
    """The terms of an id's parts, and of the characters of a script that has no spaces."""
    return [(first + joiner + second)[:_LONGEST_TERM] for first, second in zip(parts, parts[1:])]

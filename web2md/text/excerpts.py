"""The part of a long page that is worth ranking, and the words of a passage that are worth showing."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .markdown import cells_of, closing_line, is_table_rule, with_fences
from .passages import Passage
from .question import Word
from .relevance import Finder
from .size import one_line
from .terms import TOKEN

_LONGEST_EXCERPT = 6000
REACH = 1200  # how far an excerpt grows at each end, to take whole blocks
LOOK_BACK = 30_000  # for its heading, or its table's header
_LANDMARK = re.compile(r"\n(#{1,6} .+| *```.*|\*\*.+\*\*  (?=\n))")
_MARKUP = re.compile(
    r"(`+)(.+?)\1|\\(\W|_)|!?\[([^\[\]]*)\]\(\)|<br>|\*\*+|(?<!\w)\*(?=[^\s)])|(?<=[^\s(])\*(?!\w)"
)
_SENTENCE_END = re.compile(r"(?<=[a-z)`*][.!?] )(?=[A-Z`*])|(?<=[。！？])(?![)）」])")
# A PDF's page mark, a heading's underline, and the definition of a reference link.
_UNSEEN_LINE = re.compile(r"<!-- page \d+ -->|=+|--+|\[[^\]^]{1,200}\]: https?://\S+")
_REFERENCE = re.compile(r"(?<![\w\]])\[([^\[\]`]{1,200})\]\[(?!\d+\])[\w -]{0,80}\]")
_SIGNED = re.compile(r"\b[A-Za-z](?:\+\+|#)")  # C++, C#
_TARGET = re.compile(r"\]\((?:[^\s()]|\([^\s()]*\))*(?: \"[^\"\n]*\")?\)")


def excerpt(markdown: str, start: int, end: int, words: Sequence[Word], rarities: Sequence[float]) -> str:
    """The part of a stretch that has most of the words, in whole blocks, after what they stand under.

    `markdown` need hold only the stretch, LOOK_BACK before it and REACH after it.
    """
    if end - start > _LONGEST_EXCERPT:
        start += _densest(markdown[start:end].lower(), words, rarities)
        end = start + _LONGEST_EXCERPT
    near = max(0, start - REACH)
    starts = (markdown.rfind(mark, near, start + 1) for mark in ("\n\n", "\n", " "))
    start = next((at for at in starts if at >= 0), near) if near else 0
    ends = (markdown.find(mark, end, end + REACH) for mark in ("\n\n", "\n"))
    text = markdown[start : next((at for at in ends if at >= 0), end + REACH)].lstrip("\n")
    before = "\n\n" + markdown[max(0, start - LOOK_BACK) : start]
    if text.startswith("|") and not is_table_rule("".join(text.split("\n", 2)[1:2])):
        rule = before.rfind("\n| --")
        header = before[before.rfind("\n", 0, rule) + 1 :].split("\n", 2)[:2] if rule > 0 else []
        text = "\n".join([*header, text])
    heading = term = fence = ""
    for found in _LANDMARK.finditer(before):
        if "```" in found[1]:
            # The text may start inside code, but only an opening fence follows an empty line.
            fence = f"{found[1]}\n" if before[found.start() - 1] == "\n" else ""
        elif not fence:
            heading, term = (heading, f"{found[1]}\n") if found[1][0] == "*" else (found[1], "")
    opening = _SENTENCE_END.split(before.rpartition(term)[2][:500])[0].partition("\n")[0] if term else ""
    return f"{heading}\n\n{term}{opening}\n\n{fence}{text}"


def _densest(text: str, words: Sequence[Word], rarities: Sequence[float]) -> int:
    step = _LONGEST_EXCERPT // 2
    scores: dict[int, float] = {}
    for word, rarity in zip(words, rarities):
        spelling, root = word.spelling.lower(), word.terms[0]
        sign = spelling if spelling in text else root.rstrip("ie") or root
        steps, at = set(), text.find(sign)
        while at >= 0:
            steps |= {at // step, max(0, at // step - 1)}
            at = text.find(sign, (at // step + 1) * step)
        scores.update({each: scores.get(each, 0) + rarity for each in steps})
    return step * max(sorted(scores), key=scores.__getitem__, default=0)


def in_script_of(text: str, length: int) -> int:
    """How many of a text's characters say as much as so many of English: about half, in Japanese."""
    return length * 2 * len(text) // max(1, len(text) + len(text.encode(errors="replace")))


def shortened(markdown: str, finder: Finder, length: int) -> str:
    """The run of sentences, or lines of code, that has most of the words. An ellipsis marks each cut."""
    if len(markdown) <= length * 1.2 or markdown.startswith("|") or markdown.endswith(" |"):
        return markdown
    units: list[tuple[str, str, str]] = []  # each with the code block that is open before it, and after it
    for line, opening in with_fences(markdown.split("\n")):
        before = units[-1][2] if units else ""
        texts = [line + "\n"] if before or opening else filter(None, _SENTENCE_END.split(line + "\n"))
        units += [(text, before, opening) for text in texts]
    counts = [finder.find(text).counts for text, _, _ in units]

    def run_from(first: int) -> tuple[float, int, int]:
        last, size = first + 1, len(units[first][0])
        while last < len(units) and (size := size + len(units[last][0])) <= length:
            last += 1
        words = {index: min(1, count) for each in counts[first:last] for index, count in each.items()}
        return sum(finder.words[index].weight * count for index, count in words.items()), first, last

    starts = [at for at, unit in enumerate(units) if not at or counts[at] or (unit[2] and not unit[1])]
    _, first, last = max(map(run_from, starts), key=lambda run: run[0] + 0.4 * (not run[1]))
    if last - first > 1 and units[last - 1][2] and not units[last - 1][1]:
        last -= 1  # a fence with no code after it
    text = "".join(unit[0] for unit in units[first:last]).rstrip()
    opened, still_open = units[first][1], units[last - 1][2]
    top = f"{opened}\n…\n" if opened else "…\n" * bool(first) if units[first][2] else "… " * bool(first)
    is_closing_fence = units[last - 1][1] and not still_open
    end = ("\n…" if is_closing_fence else " …") * (last < len(units))
    return top + text + (f"\n…\n{closing_line(still_open)}" if still_open else end)


def readable(markdown: str) -> str:
    """As one line of plain text. Code stays as it is."""
    lines = []
    opened = ""
    for line, opening in with_fences(markdown.split("\n")):
        if opened and opening:
            lines.append(line.removeprefix(">") if opened.startswith(">") else line)
        elif not opened and not opening and not is_table_rule(line) and not _UNSEEN_LINE.fullmatch(line):
            row = line.lstrip(" >").startswith("|")
            line = " · ".join(cells_of(line)) + ";" if row else re.sub(r"^[ >]*(?:(?:[-+*]|#+) )?", "", line)
            lines.append(_without_markup(_TARGET.sub("]()", _REFERENCE.sub(r"[\1]()", line))))
        opened = opening
    return one_line(" ".join(lines), 20_000).strip("; ")


def readable_place(passage: Passage) -> str:
    """The nearest heading, or the term that is defined."""
    term = re.sub(r"(?<!\\)\*|\b_([a-z ]+)_(?= )", r"\1", passage.term.partition("\n")[0])
    return readable(term or "".join(passage.headings[-1:]))


def _without_markup(line: str) -> str:
    return _MARKUP.sub(
        lambda found: found[2] or found[3] or _without_markup(found[4] or " " * (found[0] == "<br>")), line
    )


def readable_passage(passage: Passage) -> str:
    """A table's row names its columns."""
    if not passage.lead.startswith("|"):
        return readable(passage.lead + passage.text)
    names, cells = (re.split(r"(?<!\\)\|", row) for row in (passage.lead.partition("\n")[0], passage.text))
    pairs = zip(map(readable, names + [""] * len(cells)), map(readable, cells))
    return " · ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)


def around_words(text: str, finder: Finder, length: int) -> str:
    """The part of a plain text that has most of the words."""
    if len(text) <= length:
        return text
    spots = finder.find(text).spots[:200]
    reach = length * 2 // 3
    firsts = [at for at, _, _ in spots] or [0]
    first = max(firsts, key=lambda first: len({word for at, word, _ in spots if 0 <= at - first < reach}))
    start = max(0, min(first - length // 5, len(text) - length))
    start = start and (text.find(" ", start, min(first, start + 20)) + 1 or start)
    sentences = [0, *(end.end() for end in _SENTENCE_END.finditer(text, 0, first + 1))]
    start = next((at for at in sentences if first - length // 3 <= at < start), start)
    return "…" * bool(start) + text[start : start + length].strip() + "…" * (start + length < len(text))


def marks_in(text: str, finder: Finder) -> list[str]:
    """The strings of a plain text, as they are written there, that are the question's words."""
    marks = []
    for token in dict.fromkeys(_SIGNED.findall(text) + TOKEN.findall(text)):
        marks += [token] * bool(finder.find(token).sure)
    marks += (spelling for _, _, spelling in finder.find(text).spots if spelling in text)
    return sorted(set(marks), key=lambda mark: (-len(mark), mark))

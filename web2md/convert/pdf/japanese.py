"""What Japanese typesetting adds: columns of upright characters, readings (ruby), and blanks to fill in."""

from __future__ import annotations

from bisect import bisect_left

from ...text.patterns import lazy_pattern
from ...text.words import CJK
from .page import Page, Word

_LETTER = lazy_pattern(f"(?!・)[{CJK}]")
_KANA = lazy_pattern("[\u3041-\u30ff\ufe45\ufe46\u2022]+")  # with the dots that stress a word
_KANJI = lazy_pattern("[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")
_KANJI_SPAN = lazy_pattern(f"^.*?({_KANJI.pattern}(?:.*{_KANJI.pattern})?).*$")
_IN_CORNER = "、。，．"  # a font with no vertical shapes has these moved up and to the right
_DOWN = 90


def mark_vertical(words: list[Word]) -> None:
    """Find upright characters placed one below another, and make them words that run down the page.

    Browsers and office programs draw all vertical text so, and others the digits within it.
    """
    stacks: list[list[Word]] = []
    for word in words:
        if stacks and _is_below(stacks[-1], word):
            stacks[-1].append(word)
        elif word.turn == _DOWN or _fits_column(word):
            stacks.append([word])
    sure = [_is_column(stack) for stack in stacks]
    in_columns = sum([len(word.text) for stack, is_sure in zip(stacks, sure) if is_sure for word in stack])
    is_vertical_page = 2 * in_columns > sum([len(word.text) for word in words])
    for stack, is_sure in zip(stacks, sure):
        # On a vertical page, a paragraph's last column or a reading may be only one or two characters long.
        if is_sure or (is_vertical_page and any(_LETTER.fullmatch(word.text) for word in stack)):
            _run_down(stack)


def _fits_column(word: Word) -> bool:
    return word.turn == 0 and (len(word.text) == 1 or word.right - word.left < 1.6 * word.style.size)


def _is_below(stack: list[Word], word: Word) -> bool:
    if word.turn != _DOWN and not _fits_column(word):
        return False
    last = stack[-1]
    size = max(last.style.size, word.style.size)
    slack = 0.6 if last.text in _IN_CORNER or word.text in _IN_CORNER else 0
    return (
        min(last.style.size, word.style.size) > 0.62 * size
        and abs(word.left + word.right - last.left - last.right) / 2 < (0.35 + slack) * size
        and (-0.6 - slack) * size < word.top - last.bottom < (0.6 + slack) * size
        and word.bottom > last.bottom - slack * size
    )


def _is_column(stack: list[Word]) -> bool:
    """Rows of a table can also start with one character each, but those have leading between them."""
    letters = {word.text for word in stack if _LETTER.match(word.text)}
    if any(word.turn == _DOWN for word in stack):
        return bool(letters)
    steps = sorted(below.baseline - above.baseline for above, below in zip(stack, stack[1:]))
    return (
        len(letters) > 1 and steps[len(steps) // 2] < (1.12 if len(stack) < 6 else 1.4) * stack[0].style.size
    )


def _run_down(stack: list[Word]) -> None:
    model = next(word for word in stack if _LETTER.match(word.text))
    middle, size = (model.left + model.right) / 2, model.style.size
    for above, word in zip([None, *stack], stack):
        if word.turn == 0:
            is_moved = word.text in _IN_CORNER and word.left > middle - 0.25 * size
            word.top = above.bottom if above and is_moved else word.baseline - 0.88 * size
            word.bottom, word.turn = word.top + size, _DOWN
        word.left, word.right = middle - size / 2, middle + size / 2


def set_ruby_apart(page: Page) -> None:
    """Move readings from above their kanji to a note, so that sentences can be read and searched."""
    level = [word for word in page.words if word.turn == 0]
    bases = sorted([word for word in level if _LETTER.search(word.text)], key=lambda word: word.baseline)
    baselines = [word.baseline for word in bases]
    readings: list[list[Word]] = []
    for word in level:
        if _KANA.fullmatch(word.text):
            size = word.style.size
            start = bisect_left(baselines, word.baseline + size)
            below = bases[start : min(bisect_left(baselines, word.baseline + 3 * size), start + 400)]
            if any(_is_ruby(word, base) for base in below) or (
                readings and _goes_on(readings[-1][-1], word, 0.2)
            ):
                if readings and _goes_on(readings[-1][-1], word, 1.5):
                    readings[-1].append(word)
                else:
                    readings.append([word])
    if readings:
        apart = {word for reading in readings for word in reading}
        page.words = [word for word in page.words if word not in apart]
        page.readings += [
            f"{_base_text(reading, bases, baselines)}({''.join(word.text for word in reading)})"
            for reading in readings
        ]


def _is_ruby(word: Word, base: Word) -> bool:
    overlaps = base.left < word.right and word.left < base.right
    return overlaps and _is_above(word, base) and bool(_KANJI.search(base.text))


def _is_above(word: Word, base: Word) -> bool:
    """Whether it has the size and the height that ruby would have on the base's line."""
    size = base.style.size
    return (
        0.3 * size < word.style.size < 0.62 * size and 0.7 * size < base.baseline - word.baseline < 1.3 * size
    )


def _goes_on(before: Word, word: Word, widest_gap: float) -> bool:
    size = word.style.size
    is_level = before.style == word.style and abs(before.baseline - word.baseline) < 0.1 * size
    return is_level and -0.5 * size < word.left - before.right < widest_gap * size


def _base_text(reading: list[Word], bases: list[Word], baselines: list[float]) -> str:
    """The kanji under a reading, which may overhang them. Japanese characters are about equally wide."""
    first, last = reading[0], reading[-1]
    start = bisect_left(baselines, first.baseline + first.style.size)
    letters = []
    for base in bases[start : start + 400]:
        if _is_above(first, base):
            width = (base.right - base.left) / len(base.text)
            for index, letter in enumerate(base.text):
                middle = base.left + (index + 0.5) * width
                if first.left - 0.2 * width < middle < last.right + 0.2 * width:
                    letters.append((middle, letter))
    return _KANJI_SPAN.sub(r"\1", "".join(letter for _, letter in sorted(letters)))


def mark_blanks(page: Page) -> None:
    """Write underlined spaces within a sentence as a blank, or the gap would cut the sentence in two."""
    rules = sorted([rule for rule in page.rules if rule.bottom - rule.top < 2], key=lambda rule: rule.top)
    tops = [rule.top for rule in rules]
    # A filled form draws its values elsewhere in the order, so only their places show that a gap is taken.
    starts = {(word.left // 10, word.baseline // 10) for word in page.words}
    words = page.words[:1]
    for before, word in zip(page.words, page.words[1:]):
        size, baseline = word.style.size, word.baseline
        left, right = before.right, word.left
        if (
            word.follows_space
            and 1.4 * size < right - left < 30 * size
            and abs(before.baseline - baseline) < 1
        ):
            under = rules[bisect_left(tops, baseline - 0.1 * size) : bisect_left(tops, baseline + 0.3 * size)]
            cells = range(int(left // 10), int(right // 10))
            is_taken = any((x, (baseline + y) // 10) in starts for x in cells[1:] for y in (-3, 3))
            if not is_taken and any(abs(rule.left - left) < size < rule.right - left for rule in under[:50]):
                blank = Word("＿＿", left, word.top, right, word.bottom, baseline, word.style)
                blank.mark = word.mark
                words.append(blank)
        words.append(word)
    page.words = words

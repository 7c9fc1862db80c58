"""Keeps the words that a person looking at the page can read, each once."""

from __future__ import annotations

from collections import defaultdict

from .drawing import PARTLY_WHITE, WHITE, Canvas, Paint
from .geometry import area
from .page import Box, Page, Word
from .state import UNKNOWN_COLOUR
from .typeface import UNREADABLE

BANDS = 64  # paints are looked up by the strip of the page that they touch
FAINTEST = 6  # of 255: colours closer than this in every channel look the same
SHADOW = 0.2  # ems between a word and its copy
SCAN_SHARE = 0.5  # of the page, covered by images
STAMP_CHARS = 100  # a scanner or a court may add this much text to a scan
OUTLINED_LETTERS = 200
HIDDEN_CHARS = 40  # fewer are a producer's signature or a stray page number


def settle_words(page: Page, painted: list[Word], unpainted: list[Word], canvas: Canvas) -> None:
    """Give the page its words, and say what it lacks."""
    words = _legible(painted, canvas.paints, page.height)
    recognised = _ocr_layer(unpainted, words, page.pictures) if unpainted else []
    page.words = _drawn_once(words + recognised)
    if len(words) + len(recognised) < len(painted) + len(unpainted):
        shown = {word.text for word in page.words}  # a covered copy of what is shown is no loss
        if sum([len(word.text) for word in painted + unpainted if word.text not in shown]) > HIDDEN_CHARS:
            page.lacks.add("hidden")
    text = "".join([word.text for word in page.words])
    if UNREADABLE in text:
        _drop_unreadable(page)
    if not recognised and _is_scanned(page, len(text), canvas):
        page.lacks.add("scanned")


def _is_scanned(page: Page, characters: int, canvas: Canvas) -> bool:
    if characters > STAMP_CHARS:
        return False
    if canvas.curved_fills > OUTLINED_LETTERS:
        return True
    share = sum(map(area, canvas.images)) / (page.width * page.height)
    if characters > 4:  # more than a page number
        return share > SCAN_SHARE
    return share > 0.02 or (not characters and canvas.curved_fills > 9)


def _drop_unreadable(page: Page) -> None:
    """U+FFFD shows where a line lacks a letter or a sign. Bullets, and whole words of it, are dropped."""
    page.lacks.add("unreadable")
    page.words = [
        word
        for before, word in zip([page.words[0], *page.words], page.words)
        if word.text.strip(UNREADABLE)
        or (
            len(word.text) == 1
            and UNREADABLE not in before.text
            and word.left - before.left >= 0
            and abs(before.baseline - word.baseline) < word.style.size / 2
        )
    ]


def _legible(words: list[Word], paints: list[Paint], height: float) -> list[Word]:
    """Without those that are painted over, or have the colour of what lies beneath."""
    bands: dict[int, list[Paint]] = defaultdict(list)
    scale = BANDS / height
    for paint in reversed(paints):
        for band in range(int(paint.box.top * scale), int(paint.box.bottom * scale) + 1):
            bands[band].append(paint)
    kept = []
    for index, word in enumerate(words):
        x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
        ground = WHITE
        for (left, top, right, bottom), colour, words_before in bands.get(int(y * scale), ()):
            if not (left <= x <= right and top <= y <= bottom):
                continue
            if colour == PARTLY_WHITE:
                if word.style.colour == WHITE or words_before > index:
                    continue
                colour = WHITE
            if words_before <= index or colour == UNKNOWN_COLOUR:
                ground = colour
                break
            slack = word.style.size / 4
            if (
                left - slack <= word.left
                and word.right <= right + slack
                and top - slack <= word.top
                and word.bottom <= bottom + slack
            ):
                ground = word.style.colour
                break
        ink = word.style.colour
        if ink == UNKNOWN_COLOUR:
            word.style = word.style._replace(colour=0)
        elif (
            ground != UNKNOWN_COLOUR
            and abs((ink & 255) - (ground & 255)) < FAINTEST
            and _look_alike(ink, ground)
        ):
            continue
        kept.append(word)
    return kept


def _look_alike(one: int, other: int) -> bool:
    return all(abs((one >> shift & 255) - (other >> shift & 255)) < FAINTEST for shift in (0, 8, 16))


def _ocr_layer(unpainted: list[Word], painted: list[Word], pictures: list[Box]) -> list[Word]:
    """Inkless words that lie on pictures, unless those pictures are the backdrop of real text."""
    largest = sorted(pictures, key=area)[-200:]

    def on_pictures(words: list[Word]) -> list[Word]:
        return [
            word
            for word in words
            if any(
                left <= (word.left + word.right) / 2 <= right
                and top <= (word.top + word.bottom) / 2 <= bottom
                for left, top, right, bottom in reversed(largest)
            )
        ]

    layer = on_pictures(unpainted)
    for word in layer:
        word.style = word.style._replace(colour=0)
    return layer if len(layer) > len(on_pictures(painted)) else []


def _drawn_once(words: list[Word]) -> list[Word]:
    """A word drawn again a hair away is how some producers make bold type, or a shadow."""
    seen: dict[str, list[Word]] = {}
    kept = []
    for word in words:
        twins = seen.get(word.text)
        if twins is None:
            seen[word.text] = [word]
            kept.append(word)
            continue
        left, top = word.left, word.top
        reach = SHADOW * word.style.size
        for twin in twins[-40:]:
            if -reach < twin.top - top < reach and abs(twin.left - left) <= min(
                reach, (word.right - left) / 3
            ):
                if twin.style == word.style and (twin.left, twin.top) != (left, top):
                    twin.style = twin.style._replace(is_bold=True)
                break
        else:
            twins.append(word)
            kept.append(word)
    return kept

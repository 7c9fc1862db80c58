"""Proposes the parts of a page that may be tables, where no frame of rules marks them."""

from __future__ import annotations

from collections.abc import Iterator

from ....text.patterns import lazy_pattern
from .phrases import Strip
from .rules import NEAR, Rule, Rules

CAPTION = lazy_pattern(
    r"(?i)(table|figure|fig\.|exhibit|chart|表|図) ?[A-Z]{0,2}[-.]?\d|(sources?|notes?) ?:"
)


def is_row(strip: Strip) -> bool:
    return len(strip.phrases) > 1 and not _is_caption(strip)


def between_rules(stack: list[Rule], strips: list[Strip]) -> Iterator[list[Strip]]:
    """Runs of the bands between a stack's rules, broken by any band of prose or with a caption."""
    run: list[Strip] = []
    for upper, lower in zip(stack, [*stack[1:], None]):
        band = [strip for strip in strips if lower and upper.at < strip.middle < lower.at]
        if lower and _is_tabular(band, upper, lower):
            run += band
            continue
        if run:
            yield run
        run = []


def with_neighbours(inside: list[Strip], strips: list[Strip]) -> list[Strip]:
    """Adds the rows just outside the rules: a header above the first, or the last rows of a striped table."""
    result = list(inside)
    lacks_header = any(phrase.is_value for phrase in inside[0].phrases)
    pending: list[Strip] = []
    for strip in reversed(strips[: strips.index(inside[0])]):
        gap = (pending or result)[0].top - strip.bottom
        is_heading = (
            lacks_header
            and gap < (0.6 if pending or result != inside else 1.5) * strip.size
            and not _is_caption(strip)
            and (is_row(strip) or strip.left > inside[0].phrases[0].right)
        )
        if not (is_heading or _lines_up(strip, result)) or gap > 1.5 * strip.size:
            break
        pending.insert(0, strip)
        if is_row(strip):
            result, pending = pending + result, []
    for strip in (strip for strip in strips if strip.middle > inside[-1].middle):
        if not _lines_up(strip, result) or strip.top - result[-1].bottom > 1.5 * strip.size:
            break
        result.append(strip)
    return result


def aligned_runs(strips: list[Strip]) -> Iterator[list[Strip]]:
    """Runs of strips with gaps in them, and the wrapped lines and labels between those."""
    run: list[Strip] = []
    pending: list[Strip] = []
    for strip in strips:
        last = (pending or run or [strip])[-1]
        is_split = is_row(strip)
        is_far = strip.top - last.bottom > 2.5 * strip.size
        if run and (is_far or len(pending) > 5 or not (is_split or _keeps_to_a_column(strip, run))):
            yield run + _wrapped(pending, run[-1])
            run, pending = [], []
        if is_split:
            run += [*pending, strip]
            pending = []
        elif run:
            pending.append(strip)
    if run:
        yield run + _wrapped(pending, run[-1])


def split_at_headers(run: list[Strip]) -> Iterator[list[Strip]]:
    """A header that comes again starts another table."""
    start = 0
    rows = [number for number, strip in enumerate(run) if len(strip.phrases) > 1]
    header = run[rows[0]].phrases[0] if rows else None
    repeats = [number for number in rows if header and run[number].phrases[0].text == header.text]
    if header and not header.is_value and all(b - a > 3 for a, b in zip(repeats, repeats[1:])):
        for number in repeats[1:]:
            end = number + 1 - len(with_group_heading([run[number]], run))
            yield run[start:end]
            start = end
    yield run[start:]


def side_by_side(run: list[Strip], edges: Rules) -> list[list[Strip]]:
    """The two tables that the run holds, if a gutter parts the rules or shading under their headings."""
    for start, (heading, below) in enumerate(zip(run[:3], run[1:])):
        rules = sorted(edges.between(heading.middle, below.middle), key=lambda rule: rule.start)
        if len(rules) != 2 or rules[1].start - rules[0].end < 1.5 * heading.size:
            continue
        gutter = (rules[0].end + rules[1].start) / 2
        end = next((n for n in range(start, len(run)) if _crosses(run[n], gutter)), len(run))
        rows = run[start:end]
        left = [Strip(part) for row in rows if (part := [p for p in row.phrases if p.left < gutter])]
        right = [Strip(part) for row in rows if (part := [p for p in row.phrases if p.left >= gutter])]
        is_whole = not any(map(is_row, run[:start] + run[end:]))
        if is_whole and _stands_alone(left, rules[0]) and _stands_alone(right, rules[1]):
            return [left, right]
    return []


def _crosses(strip: Strip, x: float) -> bool:
    return any(phrase.left < x < phrase.right for phrase in strip.phrases)


def _stands_alone(strips: list[Strip], rule: Rule) -> bool:
    """A group of columns has a rule of its own too, but its rows take their labels from further left."""
    rows = [strip for strip in strips[1:] if is_row(strip)]
    is_covered = all(rule.start - NEAR < strip.left for strip in strips)
    return is_covered and len(rows) > 1 and not any(row.phrases[0].is_value for row in rows)


def with_group_heading(run: list[Strip], strips: list[Strip]) -> list[Strip]:
    """Adds a lone heading that stands just above the columns on the right."""
    first = run[0]
    for strip in strips[: strips.index(first)][-1:]:
        is_over = (
            len(strip.phrases) == 1
            and first.phrases[0].right < strip.left
            and strip.right < first.right + strip.size
        )
        if is_over and first.top - strip.bottom < strip.size / 2 and not _is_caption(strip):
            return [strip, *run]
    return run


def without_strays(run: list[Strip]) -> list[Strip]:
    """Drops a running header or footer, which stands apart and has fewer columns."""
    for _ in range(2):
        run = run[::-1]
        steps = [abs(a.middle - b.middle) for a, b in zip(run, run[1:])]
        if steps[1:] and steps[0] > 1.5 * max(steps[1:]) and not _lines_up(run[0], run[1:]):
            run = run[1:]
    return run


def _wrapped(strips: list[Strip], last: Strip) -> list[Strip]:
    kept = [last]
    for strip in strips:
        if strip.top - kept[-1].bottom > 0.5 * strip.size or not strip.phrases[0].continues:
            break
        kept.append(strip)
    return kept[1:]


def _keeps_to_a_column(strip: Strip, run: list[Strip]) -> bool:
    first, second = max(run[-4:], key=lambda other: len(other.phrases)).phrases[:2]
    is_heading = strip.size > 1.1 * max(other.size for other in run[-4:])
    return (
        not is_heading and not _is_caption(strip) and (strip.right < second.left or strip.left > first.right)
    )


def _lines_up(strip: Strip, rows: list[Strip]) -> bool:
    fullest = max(rows, key=lambda row: len(row.phrases)).phrases
    counts = [sum(p.left < q.right and p.right > q.left for q in fullest) for p in strip.phrases]
    return sum(count == 1 for count in counts) > max(1, len(fullest) / 2) and not _is_caption(strip)


def _is_caption(strip: Strip) -> bool:
    return bool(CAPTION.match(strip.phrases[0].text))


def _is_tabular(band: list[Strip], upper: Rule, lower: Rule) -> bool:
    if not band:
        return lower.at - upper.at < 30
    width = upper.end - upper.start
    prose = sum(
        any(p.right - p.left > 0.7 * width and p.left < upper.start + 0.1 * width for p in strip.phrases)
        for strip in band
    )
    is_split = any(len(strip.phrases) > 1 for strip in band)
    if not is_split and lower.at - upper.at > 4 * band[0].size:
        return False
    return prose < 2 and not any(map(_is_caption, band))

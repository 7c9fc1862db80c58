"""Prepares Markdown that a site's user wrote for its place inside a larger page."""

from __future__ import annotations

import re

from .markdown import closing_line, with_fences

_CODE_SPAN_OR_COMMENT = re.compile(r"(`[^`\n]+`|\\<)|<!--.*?(-->|\Z)")
_HEADING = re.compile(r"^ {0,3}(#{1,6})(?=[ \t])")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-+)[ \t]*")
_MAY_HOLD_HEADING = re.compile(r"#[ \t]|\n {0,3}[=-]")
_PARAGRAPH_LINE = re.compile(r"(?![-*+] |\d+[.)] |[-=*_ ]+$|```|~~~)[^\s#>|]")


def tidy_markdown(text: str | None) -> str:
    """Markdown that a site's user wrote, less the comments that its readers never see.

    A code block left open is closed, or it would swallow the posts that follow.
    """
    text = (text or "").replace("\r\n", "\n")
    if "<!--" not in text and "```" not in text and "~~~" not in text:
        return text.strip("\n").rstrip()
    kept: list[str] = []
    lines = text.split("\n")
    opening = ""
    start = 0
    while start < len(lines):
        # A comment can hold a fence, so the scan starts afresh after each one.
        scanned, start = start, len(lines)
        for index, (line, opening) in enumerate(with_fences(map(lines.__getitem__, range(scanned, start)))):
            if "<!--" not in line or opening or line.startswith(("    ", "\t")):
                kept.append(line)
                continue
            *_, last = _CODE_SPAN_OR_COMMENT.finditer(line)
            is_open = last[2] == ""
            end = _comment_end(lines, scanned + index, line[: last.start()]) if is_open else None
            as_text = line[last.start() :] if is_open and end is None else ""
            kept.append(_CODE_SPAN_OR_COMMENT.sub(r"\1", line) + as_text)
            if end is not None:
                start = end
                lines[end : end + 1] = [closing.partition("-->")[2] for closing in lines[end : end + 1]]
                break
    return "\n".join([*kept, closing_line(opening)] if opening else kept).strip("\n").rstrip()


def _comment_end(lines: list[str], at: int, before: str) -> int | None:
    """The line that ends a comment. One opened in mid-line is plain text unless its paragraph closes it."""
    is_block = not before.strip()
    for later in range(at + 1, len(lines)):
        if "-->" in lines[later]:
            return later
        if not is_block and (not lines[later].strip() or "<!--" in lines[later]):
            break
    return len(lines) if is_block else None


def lower_headings(body: str) -> str:
    """The body with its own headings lowered, so that none can pass for another post's byline."""
    if not _MAY_HOLD_HEADING.search(body):
        return body
    lines: list[str] = []
    for line, opening in with_fences(body.split("\n")):
        if opening:
            lines.append(line)
        elif lines and _UNDERLINE.fullmatch(line) and _PARAGRAPH_LINE.match(lines[-1]):
            lines[-1] = f"{'####' if '=' in line else '#####'} {lines[-1]}"
        else:
            lines.append(_HEADING.sub(lambda marks: "#" * min(6, len(marks[1]) + 3), line))
    return "\n".join(lines)

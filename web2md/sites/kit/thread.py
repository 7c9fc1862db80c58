"""The one way that posts and their replies are written."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...convert.html import escape_text
from ...text.markdown import closing_line, with_fences

# Routes stop asking for more once they hold this many.
MAX_COMMENTS = 2000
# Deeper replies are indented no further, and name the post that they answer.
_DEEPEST_INDENT = 6

_CODE_SPAN_OR_COMMENT = re.compile(r"(`[^`\n]+`|\\<)|<!--.*?(-->|\Z)")
_HEADING = re.compile(r"^ {0,3}(#{1,6})(?=[ \t])")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-+)[ \t]*")
_MAY_HOLD_HEADING = re.compile(r"#[ \t]|\n {0,3}[=-]")
_PARAGRAPH_LINE = re.compile(r"(?![-*+] |\d+[.)] |[-=*_ ]+$|```|~~~)[^\s#>|]")


@dataclass
class Post:
    author: str  # plain text, like the labels
    body: str  # Markdown
    date: str = ""
    score: int | None = None
    labels: Sequence[str] = ()  # such as "accepted", "approved" or a file and line
    replies: list[Post] = field(default_factory=list)


def format_date(moment: str | float | None) -> str:
    """Epoch seconds or an ISO 8601 time, to the minute. Other text is kept."""
    if isinstance(moment, (int, float)):
        return time.strftime("%Y-%m-%d %H:%M", time.gmtime(min(max(moment, 0), 2**34)))
    iso = re.match(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)[\d:.]*([+-](?!00:?00)\d\d:?\d\d)?", moment or "")
    return " ".join(filter(None, iso.groups())) if iso else moment or ""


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


def write_facts(facts: dict[str, object]) -> str:
    """A list of named plain-text values, such as an issue's fields. Empty ones are left out."""
    lines = (f"{name}: {value}" for name, value in facts.items() if value not in (None, ""))
    return "\n".join(f"- {escape_text(line)}" for line in lines)


def write_posts(posts: Sequence[Post]) -> str:
    """Each post under a heading that gives its author, date and score, with its replies as nested items."""
    blocks = []
    for post in posts:
        blocks += [f"### {_byline(post, bold=False)}", _under_heading(post.body), write_replies(post)]
    return join_blocks(*blocks)


def write_comments(posts: Sequence[Post] | None, heading: str = "Comments") -> str:
    """The posts as a section of their own, or nothing."""
    return f"## {heading}\n\n{write_posts(posts)}" if posts else ""


def write_replies(post: Post) -> str:
    """The replies alone, for a post that is written in some other way."""
    return join_blocks(*_replies(post))


def join_blocks(*blocks: str | None) -> str:
    return "\n\n".join(filter(None, blocks))


def count_posts(posts: Sequence[Post]) -> int:
    count, stack = 0, list(posts)
    while stack:
        count += 1
        stack += stack.pop().replies
    return count


def shortfall(read: int, stated: int | None, what: str = "comments", why: str = "") -> list[str]:
    """The note that is due, if any, when fewer were read than the site says it has."""
    if not stated or read >= stated:
        return []
    why = f"reading stops at about {MAX_COMMENTS:,}" if read >= MAX_COMMENTS else why
    return [f"{read:,} of {stated:,} {what} were read{'; ' + why if why else ''}."]


def _byline(post: Post, bold: bool, answers: str = "") -> str:
    author = escape_text(post.author or "unknown")
    score = "" if post.score is None else f"{post.score} point{'' if post.score in (1, -1) else 's'}"
    details = filter(None, (post.date, score, *post.labels, answers))
    return " · ".join([f"**{author}**" if bold else author, *map(escape_text, details)])


def _replies(post: Post) -> Iterator[str]:
    stack = [(reply, post, 0) for reply in reversed(post.replies)]
    while stack:
        reply, parent, depth = stack.pop()
        indent = "  " * min(depth, _DEEPEST_INDENT)
        answers = f"reply to {parent.author or 'unknown'}" if depth >= _DEEPEST_INDENT else ""
        body = _under_heading(reply.body).split("\n") if reply.body else []
        lines = [f"{indent}  {line}" if line else "" for line in body]
        # Only plain text may follow the byline with no blank line between.
        gap = [""] if body and not body[0][:1].isalpha() else []
        yield "\n".join([f"{indent}- {_byline(reply, True, answers)}", *gap, *lines])
        stack += [(child, reply, depth + 1) for child in reversed(reply.replies)]


def _under_heading(body: str) -> str:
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

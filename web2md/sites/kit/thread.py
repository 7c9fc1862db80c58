"""The one way that posts and their replies are written."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...convert.html import escape_text
from ...core.document import NOT_READ
from ...text.user_markdown import lower_headings

# Routes stop asking for more once they hold this many.
MAX_COMMENTS = 2000
# Deeper replies are indented no further, and name the post that they answer.
_DEEPEST_INDENT = 6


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


def write_facts(facts: dict[str, object]) -> str:
    """A list of named plain-text values, such as an issue's fields. Empty ones are left out."""
    lines = (f"{name}: {value}" for name, value in facts.items() if value not in (None, ""))
    return "\n".join(f"- {escape_text(line)}" for line in lines)


def write_posts(posts: Sequence[Post]) -> str:
    """Each post under a heading that gives its author, date and score, with its replies as nested items."""
    blocks = []
    for post in posts:
        blocks += [f"### {_byline(post, bold=False)}", lower_headings(post.body), write_replies(post)]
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
    return [f"{NOT_READ}{stated - read:,} of {stated:,} {what}{'; ' + why if why else ''}."]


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
        body = lower_headings(reply.body).split("\n") if reply.body else []
        lines = [f"{indent}  {line}" if line else "" for line in body]
        # Only plain text may follow the byline with no blank line between.
        gap = [""] if body and not body[0][:1].isalpha() else []
        yield "\n".join([f"{indent}- {_byline(reply, True, answers)}", *gap, *lines])
        stack += [(child, reply, depth + 1) for child in reversed(reply.replies)]

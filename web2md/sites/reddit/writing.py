"""A Reddit post, however it was read, as a thread or as a row of a listing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from ...convert.html import fragment_to_markdown
from ...core.document import NOT_READ, Document
from ..kit.markup import anchor, write_link
from ..kit.thread import Post, join_blocks, write_comments, write_facts
from .addresses import ORIGIN

ONE_BRANCH = f"{NOT_READ}the thread outside this one comment's branch."
_EXCERPT_CHARS = 300


@dataclass
class Submission:
    title: str
    author: str
    date: str
    community: str
    permalink: str
    link: str  # what a link post points to
    score: int | None
    comment_count: int | None
    body: str = ""  # Markdown in a thread, plain text in a listing
    flair: str = ""

    @property
    def outside_link(self) -> str:
        return "" if self.permalink and self.link.endswith(self.permalink) else self.link


def write_thread(post: Submission, comments: list[Post], notes: list[str]) -> Document:
    facts = write_facts(
        {
            "Community": post.community,
            "Flair": post.flair,
            "Score": post.score,
            "Comments": post.comment_count,
        }
    )
    link = post.outside_link and f"Link: {write_link(post.link, post.link, ORIGIN)}"
    markdown = join_blocks(facts, link, post.body, write_comments(comments))
    return Document(markdown, title=post.title, author=post.author, date=post.date, notes=notes)


def write_listing(posts: Iterable[Submission], next_url: str = "") -> str:
    rows = "".join(map(_row, posts))
    return fragment_to_markdown(f"<ol>{rows}</ol>{next_url and anchor(next_url, 'Next page')}", ORIGIN)


def _row(post: Submission) -> str:
    counts = ((post.score, "points"), (post.comment_count, "comments"))
    details = [
        post.community,
        post.author,
        post.date,
        *(f"{n} {unit}" for n, unit in counts if n is not None),
    ]
    parts = [anchor(post.permalink, post.title), *map(escape, filter(None, details))]
    if post.outside_link:
        parts.append(anchor(post.link, "link"))
    # A post's text is one link away. A comment, which has no count of its own, is given whole.
    is_cut = post.comment_count is not None and len(post.body) > _EXCERPT_CHARS
    text = post.body[:_EXCERPT_CHARS] + "…" if is_cut else post.body
    return f"<li>{' · '.join(parts)}{text and '<br>' + escape(text)}</li>"

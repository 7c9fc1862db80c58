"""Gitea and Forgejo, on any host. Their API refuses a session's cookie, so pages and raw forms are read."""

from __future__ import annotations

import re

from ...convert.html import Element, code_block, select_one, text_of
from ...convert.html.tree import child_elements
from ...core.document import Document
from ..kit.markup import attribute_at, require
from ..kit.site import Address, Site, Visit
from ..kit.source_files import read_diff, read_file
from ..kit.steps import FoundOrMoved, Page, Steps, get_page, optional
from ..kit.thread import format_date, join_blocks, write_comments, write_facts
from .timeline import exact_text, read_checks, read_facts, read_timeline

_PATH = re.compile(
    r"(?P<repo>(?:/(?!-/)[\w.~-]+){2,}?)/(?:"
    r"(?P<thread>issues/\d+|pulls/\d+)(?:/files|/commits)?/?"
    r"|(?:commit|pulls/\d+/commits)/(?P<commit>[0-9a-f]{7,64})"
    r"|src/(?P<file>(?:branch|tag|commit)/[^/]+/.+))"
)
_MARKUP = ".page-content.repository"


def _read(visit: Visit) -> Steps[FoundOrMoved]:
    place = _PATH.fullmatch(visit.path)
    assert place
    repo = visit.origin + place["repo"]
    url = f"{repo}/{place['thread']}" if place["thread"] else visit.url
    # Not from a tab, which leaves out what is folded, such as resolved conversations.
    page = yield from (get_page(url) if visit.has_browser or url != visit.url else visit.rendered())
    require(page.root, _MARKUP, "repository")
    if place["thread"]:
        return (yield from _read_thread(page))
    if place["commit"]:
        return _write_commit(page.root, (yield from read_diff(f"{repo}/commit/{place['commit']}.diff")))
    if select_one(page.root, "#repo-files-table"):  # a folder
        return None
    return (yield from read_file(visit, f"{repo}/media/{place['file']}"))


def _read_thread(page: Page) -> Steps[Document]:
    title = text_of(require(page.root, ".issue-title h1", "issue or pull request"))
    opening, *posts = read_timeline(require(page.root, ".comment-list", "comments"), page.base)
    notes: list[str] = []
    checks = diff = None
    arrived = Address(page.response.url)  # a pull request's number also works as an issue's, by a redirect
    if re.search(r"/pulls/\d+$", arrived.path):
        checks = read_checks(page.root, ".merge.box, .pull-merge-box", page.base)
        diff = yield from optional(read_diff(f"{arrived.origin}{arrived.path}.diff"), "The diff", notes)
    body = join_blocks(
        write_facts(read_facts(page.root)),
        opening.body,
        checks,
        diff and f"## Changes\n\n{diff}",
        write_comments(posts, "Comments and events"),
    )
    return Document(body, title, author=opening.author, date=opening.date, notes=notes)


def _write_commit(root: Element, diff: str) -> Document:
    title = text_of(require(root, ".commit-summary", "commit"))
    texts = (select_one(root, css) for css in (".commit-header .commit-body", ".git-notes .commit-body"))
    messages = [code_block(exact_text(text).strip("\n")) for text in texts if text]
    header = require(root, ".commit-header", "commit")
    siblings = child_elements(header.parent or root)
    details = siblings[siblings.index(header) + 1]  # the people, the parents and the hash
    body = join_blocks(
        write_facts({"Commit": title, "Details": text_of(details)}),
        *messages,
        read_checks(root, ".commit-header", ""),
        diff,
    )
    return Document(body, title, date=format_date(attribute_at(details, "[datetime]", "datetime")))


def _resembles(address: Address) -> bool:
    return address.host != "github.com" and bool(_PATH.fullmatch(address.path))


SITE = Site(
    "Gitea",
    {"page": _read},
    lambda address: address.host in ("codeberg.org", "gitea.com") and _resembles(address),
    _resembles,
    lambda address, root: _resembles(address) and bool(select_one(root, _MARKUP)),
)

"""The parts of an issue's or pull request's page, in the markup that Gitea and Forgejo share."""

from __future__ import annotations

from ...convert.html import Element, code_block, select, select_one, text_of, to_markdown
from ...convert.html.tree import classes_of
from ..kit.markup import attribute_at, remove, rewrite, text_at, write_link
from ..kit.thread import Post, format_date, join_blocks

# A check's state shows only as an icon.
_STATE_BY_ICON = {
    "octicon-check": "success",
    "octicon-x": "failure",
    "octicon-dot-fill": "pending",
    "octicon-skip": "skipped",
    "gitea-exclamation": "error or warning",
}
_FACTS = {
    "State": ".issue-title-meta .issue-state-label",
    "Branch": ".issue-title-meta .pull-desc",
    "Merging": ".merge-section > .item",
    "Labels": ".issue-content-right .labels-list .label",
    "Milestone": '.issue-content-right .list a[href*="/milestone/"]',
    "Projects": '.issue-content-right .list a[href*="/projects/"]',
    "Assignees": '.issue-content-right .list a[href*="assignee="], .issue-content-right .assignees.list a',
    "Due": ".issue-content-right .due-date",
    "Dependencies": ".issue-content-right .dependency .title, .issue-content-right .dependency a.muted",
}
_CONTROLS = "form, button, .menu, .tippy-target, .timeline-avatar, .avatar, .avatar-with-link, .badge"


def read_facts(root: Element) -> dict[str, object]:
    return {name: "; ".join(filter(None, map(text_of, select(root, css)))) for name, css in _FACTS.items()}


def read_checks(root: Element, within: str, base: str) -> str:
    box = select_one(root, within)
    lines = []
    for check in select(box, ".commit-status-item") if box else ():
        icon = attribute_at(check, ".commit-status", "class").split()
        state = next((_STATE_BY_ICON[name] for name in icon if name in _STATE_BY_ICON), "unknown state")
        link = write_link(attribute_at(check, "a[href]", "href"), text_at(check, ".status-context"), base)
        lines.append(f"- {link}: **{state}**")
    return join_blocks("## Checks", "\n".join(lines)) if lines else ""


def read_timeline(timeline: Element, base: str) -> list[Post]:
    """The opening post, then each comment, event and conversation on the code."""
    posts: list[Post] = []
    for item in select(timeline, ".timeline-item"):
        kinds = classes_of(item)
        if {"form", "merge", "pull-merge-box"} & set(kinds):
            continue
        if conversations := select(item, ".conversation-holder"):
            posts += [_conversation(each, base) for each in conversations]
        elif select_one(item, ".render-content"):
            posts.append(_comment(item, base))
        elif "commits-list" in kinds:
            posts[-1].body = join_blocks(posts[-1].body, _event(item, base).body)
        else:
            posts.append(_event(item, base))
    return posts


def _comment(item: Element, base: str) -> Post:
    parts = select(item, ".render-content, .dropzone-attachments")
    body = join_blocks(*(to_markdown(part, base) for part in parts))
    author = text_at(
        item,
        ".comment-header-left .author, .comment-header-left .black",
    )
    labels = [text_of(label) for label in select(item, ".comment-header-right .label")]
    return Post(author, body, _date(item), labels=labels)


def _event(item: Element, base: str) -> Post:
    """Such as a verdict of a review, or a change of labels. It keeps the page's own words."""
    author, date = text_at(item, ".author"), _date(item)
    remove(item, f"{_CONTROLS}, [datetime]")
    for link in select(item, "a.author, a.label"):
        rewrite(link, "span", f"{text_of(link)} ")
    return Post(author, to_markdown(item, base), date)


def _conversation(holder: Element, base: str) -> Post:
    first, *replies = (_comment(each, base) for each in select(holder, ".comment-code-cloud .comment"))
    rows = select(holder, ".code-diff tr[data-line-type]")
    hunk = "\n".join(attribute_at(row, "[data-type-marker]", "data-type-marker") + _code(row) for row in rows)
    numbers = [cell.attrs["data-line-num"] for row in rows[-1:] for cell in select(row, "[data-line-num]")]
    place = ":".join([text_at(holder, ".file-comment"), *[number for number in numbers if number][-1:]])
    is_resolved = "tw-hidden" in attribute_at(holder, ".comment-code-cloud", "class")
    state = [text_at(holder, ".collapsible-comment-box .label"), "resolved" if is_resolved else ""]
    first.labels, first.replies = [*first.labels, place, *state], replies
    first.body = join_blocks(code_block(hunk, "diff") if rows else "", first.body)
    return first


def _code(row: Element) -> str:
    cell = select_one(row, ".lines-code code, .code-inner")
    return exact_text(cell).rstrip("\n") if cell else ""


def exact_text(element: Element) -> str:
    return "".join(child if isinstance(child, str) else exact_text(child) for child in element.children)


def _date(item: Element) -> str:
    return format_date(attribute_at(item, "[datetime]", "datetime"))

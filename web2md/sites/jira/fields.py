"""An issue's reply as Markdown: its fields, texts, links and attachments."""

from __future__ import annotations

import re
from typing import Any

from ...convert.html import escape_text, fragment_to_markdown, parse, select, to_markdown
from ..kit.markup import anchor
from ..kit.paging import Item
from ..kit.thread import Post, format_date, join_blocks, write_facts
from .wiki import Wiki

_FACTS = {
    "issuetype": "Type",
    "status": "Status",
    "resolution": "Resolution",
    "priority": "Priority",
    "assignee": "Assignee",
    "labels": "Labels",
    "components": "Components",
    "versions": "Affects versions",
    "fixVersions": "Fix versions",
    "duedate": "Due",
}
# Custom fields in which Jira keeps its own books: board ranks, and dumps of Java objects.
_INTERNAL_VALUE = re.compile(r'\d\|\w+:\w*$|\{(?:\}$|"|\w+=)|com\.[\w.]+@[0-9a-f]+|\d+_\*:\*_')
_SPRINT_NAME = re.compile(r"^com\.atlassian\.greenhopper\S*?\bname=([^,]*).*", re.DOTALL)
_LONGEST_FACT = 120


def name_of(value: Any) -> str:
    """What Jira shows for a user, an option, a number or a list of them."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(name_of, value)))
    if isinstance(value, dict):
        name = name_of(value.get("displayName") or value.get("name") or value.get("value"))
        return f"{name} / {name_of(value['child'])}" if value.get("child") else name
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else _SPRINT_NAME.sub(r"\1", str(value))


class Issue:
    def __init__(self, reply: Item, base: str, key: str) -> None:
        self.fields: Item = reply["fields"]
        self.title = f"{reply.get('key', key)}: {self.fields['summary']}"
        self._base = base
        self._rendered: Item = reply.get("renderedFields") or {}
        self._names: Item = reply.get("names") or {}
        embedded = self.fields.get("comment") or {}
        rendered = (self._rendered.get("comment") or {}).get("comments") or ()
        html = {comment.get("id", n): comment.get("body") for n, comment in enumerate(rendered)}
        self.comments: list[Item] = [
            {"renderedBody": html.get(comment.get("id", n)), **comment}
            for n, comment in enumerate(embedded.get("comments") or ())
        ]
        self.total_comments: int = embedded.get("total") or 0
        people = [*map(self.fields.get, ("reporter", "assignee")), *(c.get("author") for c in self.comments)]
        self._files = {a["filename"]: a.get("content", "") for a in self.fields.get("attachment") or ()}
        self._wiki = Wiki(self._files, {p.get("accountId"): name_of(p) for p in people if p})

    def write(self) -> str:
        fields = self.fields
        facts: dict[str, object] = {label: name_of(fields.get(key)) for key, label in _FACTS.items()}
        facts["Resolved"] = format_date(fields.get("resolutiondate"))
        facts["Updated"] = format_date(fields.get("updated"))
        texts = [(key.title(), self._field(key)) for key in ("description", "environment")]
        for key, label in self._names.items():
            value = name_of(fields.get(key)) if key.startswith("customfield_") else ""
            if not value or _INTERNAL_VALUE.match(value):
                continue
            if isinstance(fields[key], str) and ("\n" in value or len(value) > _LONGEST_FACT):
                texts.append((label, self._field(key)))
            else:
                facts[label] = facts.get(label) or value
        files = (f"<li>{anchor(url, name)}" for name, url in self._files.items())
        texts.append(("Related issues", "\n".join(self._related())))
        texts.append(("Attachments", fragment_to_markdown(f"<ul>{''.join(files)}</ul>", self._base)))
        return join_blocks(
            write_facts(facts), *(f"## {escape_text(n)}\n\n{text}" for n, text in texts if text)
        )

    def post(self, comment: Item) -> Post:
        audience = name_of((comment.get("visibility") or {}).get("value"))
        labels = [
            audience and f"visible to {audience}",
            "internal" if comment.get("jsdPublic") is False else "",
        ]
        body = self._text(comment.get("renderedBody"), comment.get("body"))
        return Post(name_of(comment.get("author")), body, format_date(comment.get("created")), labels=labels)

    def _field(self, key: str) -> str:
        return self._text(self._rendered.get(key), self.fields.get(key))

    def _text(self, html: str | None, markup: str | None) -> str:
        html = html or self._wiki.to_html(markup or "")
        root = parse(html)
        if "<pre" in html or "rendericon" in html:
            for element in select(root, "pre[class^=code-], img.rendericon"):
                if element.tag == "pre":
                    element.set("class", element.attrs["class"].replace("code-", "language-", 1))
                else:
                    element.tag = "span"
        return to_markdown(root, f"{self._base}/")

    def _related(self) -> list[str]:
        related = [("parent", self.fields.get("parent"))]
        related += [("subtask", subtask) for subtask in self.fields.get("subtasks") or ()]
        for link in self.fields.get("issuelinks") or ():
            side = "outward" if "outwardIssue" in link else "inward"
            related.append(((link.get("type") or {}).get(side, "relates to"), link.get(f"{side}Issue")))
        lines = []
        for relation, other in related:
            if other:
                fields = other.get("fields") or {}
                details = (other.get("key"), fields.get("summary"), name_of(fields.get("status")))
                lines.append(write_facts({relation: " · ".join(filter(None, details))}))
        return lines

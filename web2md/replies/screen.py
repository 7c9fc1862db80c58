"""What the user has selected and filled in on their own tab, which opens the reply whatever the query."""

from __future__ import annotations

from dataclasses import replace

from ..convert.html import code_block, escape_text
from ..core.document import Kept
from ..text.size import clip, one_line, size_of
from .compose import page_reply

_PAGE_FOLLOWS = "## The page"
_MOST_FIELDS = 60
_LONGEST_LINE = 200


def preface(selection: str, fields: list[tuple[str, str]], markdown: str) -> str:
    """Empty if there is neither. `markdown` is the page, which may hold a long field's text already."""
    blocks = ["## Selected by the user", code_block(selection, "")] if selection else []
    lines, texts = [], []
    for label, value in fields[:_MOST_FIELDS]:
        name = escape_text(one_line(label))
        if "\n" not in value and len(value) <= _LONGEST_LINE:
            lines.append(f"- {name}: {escape_text(value)}")
        elif not all(line.strip() in markdown for line in value.splitlines()):
            texts += [f"{name}:", code_block(value, "")]
    if (others := len(fields) - _MOST_FIELDS) > 0:
        lines.append(f"- And {others} more. Pass full to get them.")
    if lines or texts:
        blocks += ["## Fields, as filled in now", *filter(None, ["\n".join(lines)]), *texts]
    return "\n\n".join([*blocks, _PAGE_FOLLOWS]) if blocks else ""


def screen_reply(kept: Kept, opening: str, budget: int, query: str) -> str:
    """`opening` is the preface with which the page's text starts."""
    if not (query and opening):
        return page_reply(kept, budget, query)
    document = kept.document
    page = replace(document, markdown=document.markdown.removeprefix(opening).lstrip("\n"))
    if size_of(opening) > budget // 2:
        start = code_block(clip(opening.removesuffix(_PAGE_FOLLOWS), budget // 2), "")
        opening = f'{start}\n\nThe rest of this: read_page(id="{document.id}")\n\n{_PAGE_FOLLOWS}'
    reply = page_reply(replace(kept, document=page), budget - size_of(opening) - 2, query)
    title, facts, *passages = reply.split("\n\n", 2)
    return "\n\n".join([title, facts, opening, *passages])

"""Notion's records as HTML, for the one converter."""

from __future__ import annotations

from html import escape
from itertools import groupby
from typing import Any
from urllib.parse import quote

from ..kit.thread import format_date
from .records import PAGE_TYPES, Records

# The page's title is the only first-level heading.
HEADING_TAGS = {"header": "h2", "sub_header": "h3", "sub_sub_header": "h4", "header_4": "h5"}
LIST_TAGS = {"bulleted_list": "ul", "numbered_list": "ol", "to_do": "ul", "toggle": "ul"}
_MARK_TAGS = {"b": "b", "i": "i", "s": "s", "c": "code"}
_MOST_REPEATS = 50  # of a synced block, which may be shown in several places


def _link(target: str, label: str) -> str:
    return f'<a href="{escape(target)}">{label or escape(target)}</a>'


def _plain(pieces: Any) -> str:
    return "".join(piece[0] for piece in pieces or ())


def _formula(tex: str, attributes: str = "") -> str:
    return f'<span data-tex="{escape(tex)}"{attributes}></span>'


def _table(rows: list[list[str]]) -> str:
    lines = ("".join(f"<{'td' if n else 'th'}>{cell}" for cell in row) for n, row in enumerate(rows))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


class Markup:
    def __init__(self, records: Records, origin: str) -> None:
        self._records = records
        self._origin = origin
        self._open: set[str] = set()
        self._times_shown: dict[str, int] = {}

    def page(self) -> str:
        key = self._records.page_id
        page = self._records.blocks[key]
        if page.get("view_ids"):
            return self._database(key, page)
        if page.get("type") != "page":
            return self._blocks([key])
        # A page that is a database's row shows its fields first.
        schema = self._records.tables["collection"].get(page.get("parent_id"), {}).get("schema", {})
        fields = (
            f"<li>{escape(column.get('name', ''))}: {value}</li>"
            for name, column in schema.items()
            if name != "title" and (value := self._cell(page, name, column))
        )
        self._open.add(key)
        return f"<ul>{''.join(fields)}</ul>{self._blocks(self._records.children(key))}"

    def text(self, pieces: Any) -> str:
        written = []
        for piece in pieces or ():
            marks = {
                mark[0]: mark[1] if len(mark) > 1 else "" for mark in (piece[1] if len(piece) > 1 else ())
            }
            html = self._mention(marks) or escape(piece[0]).replace("\n", "<br>")
            for name, tag in _MARK_TAGS.items():
                html = f"<{tag}>{html}</{tag}>" if name in marks else html
            written.append(_link(marks["a"], html) if marks.get("a") else html)
        return "".join(written)

    def _mention(self, marks: dict[str, Any]) -> str:
        if "u" in marks:
            user = self._records.tables["notion_user"].get(marks["u"], {})
            name = user.get("name") or f"{user.get('given_name', '')} {user.get('family_name', '')}".strip()
            return escape(f"@{name or 'someone'}")
        if "p" in marks:
            return self._page_link(marks["p"])
        if "d" in marks:
            ends = (
                (marks["d"].get(f"{end}_date"), marks["d"].get(f"{end}_time")) for end in ("start", "end")
            )
            return escape(" → ".join(" ".join(filter(None, end)) for end in ends if end[0]))
        if "lm" in marks:
            return _link(marks["lm"].get("href", ""), escape(marks["lm"].get("title", "")))
        return _formula(marks["e"]) if "e" in marks else ""

    def _page_link(self, key: str) -> str:
        title = _plain(self._records.title_of(self._records.blocks.get(key, {})))
        return _link(f"{self._origin}/{quote(key.replace('-', ''))}", escape(title or "Untitled"))

    def _blocks(self, keys: list[str]) -> str:
        blocks = self._records.blocks
        living = (key for key in keys if key in blocks and blocks[key].get("alive", True))
        written = []
        for tag, run in groupby(living, lambda key: LIST_TAGS.get(blocks[key].get("type"))):
            html = "".join(map(self._block_once, run))
            written.append(f"<{tag}>{html}</{tag}>" if tag else html)
        return "".join(written)

    def _block_once(self, key: str) -> str:
        self._times_shown[key] = self._times_shown.get(key, 0) + 1
        if key in self._open or self._times_shown[key] > _MOST_REPEATS:
            return ""
        self._open.add(key)
        html = self._block(key, self._records.blocks[key])
        self._open.remove(key)
        return html

    def _block(self, key: str, block: Any) -> str:
        kind, properties, layout = block.get("type"), block.get("properties", {}), block.get("format", {})
        if kind in PAGE_TYPES or "alias_pointer" in layout:
            return f"<p>{self._page_link(layout.get('alias_pointer', {}).get('id', key))}</p>"
        if kind == "collection_view":
            return f"<p><b>{self.text(self._records.title_of(block))}</b></p>{self._database(key, block)}"
        if kind == "table":
            return self._simple_table(block)
        if kind == "divider":
            return "<hr>"
        if kind == "equation":
            return "<p>" + _formula(_plain(properties.get("title")), ' display="block"') + "</p>"
        caption = f"<p>{self.text(properties.get('caption'))}</p>"
        if kind == "code":
            language = _plain(properties.get("language")).lower().replace("plain text", "")
            code = escape(_plain(properties.get("title")))
            return f'<pre data-language="{escape(language)}">{code}</pre>{caption}'
        text = self.text(properties.get("title"))
        if source := _plain(properties.get("source") or properties.get("link")):
            if source.startswith("attachment:"):  # an upload, which Notion serves to those who may see it
                route = "image" if kind == "image" else "signed"
                source = f"{self._origin}/{route}/{quote(source, safe='')}?table=block&id={quote(key)}"
            shown = f'<img src="{escape(source)}">' if kind == "image" else _link(source, text)
            return f"<p>{shown}</p>{caption}"
        inside = self._blocks(self._records.children(key))
        if kind in HEADING_TAGS:
            return f"<{HEADING_TAGS[kind]}>{text}</{HEADING_TAGS[kind]}>{inside}"
        if kind in LIST_TAGS:
            checked = " checked" if _plain(properties.get("checked")) == "Yes" else ""
            box = f'<input type="checkbox"{checked}> ' if kind == "to_do" else ""
            return f"<li>{box}{text}{inside}</li>"
        if kind in ("quote", "callout"):
            icon = layout.get("page_icon", "")
            return f"<blockquote><p>{'' if icon.isascii() else escape(icon)} {text}</p>{inside}</blockquote>"
        return f"<p>{text}</p>{inside}" if text else inside

    def _simple_table(self, block: Any) -> str:
        blocks = self._records.blocks
        rows = [blocks[key].get("properties", {}) for key in block.get("content", []) if key in blocks]
        order = block.get("format", {}).get("table_block_column_order")
        columns = order or list(dict.fromkeys(name for row in rows for name in row))
        return _table([[self.text(row.get(name)) for name in columns] for row in rows])

    def _database(self, key: str, block: Any) -> str:
        records = self._records
        collection, view = records.collection_of(block), records.view_of(block)
        schema = collection.get("schema", {})
        listed = view.get("format", {}).get("table_properties", []) if view.get("type") == "table" else []
        visible = [each["property"] for each in listed if each.get("visible", True)] or list(schema)
        columns = [name for name in dict.fromkeys(["title", *visible]) if name in schema]
        rows = [
            [
                self._page_link(row)
                if name == "title"
                else self._cell(records.blocks[row], name, schema[name])
                for name in columns
            ]
            for row in records.rows.get(key, [])
            if row in records.blocks
        ]
        header = [escape(schema[name].get("name", "")) for name in columns]
        return f"<p>{self.text(collection.get('description'))}</p>{_table([header, *rows])}"

    def _cell(self, row: Any, name: str, column: Any) -> str:
        kind = column.get("type")
        if kind in ("created_time", "last_edited_time") and row.get(kind):
            return format_date(row[kind] / 1000)
        return self.text(row.get("properties", {}).get(name)) or ("No" if kind == "checkbox" else "")

"""Reading a page's records through the API that Notion's own app uses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...convert.html import fragment_to_markdown, parse, text_of
from ...core.document import NOT_READ, Document
from ..kit.site import Address, Visit
from ..kit.steps import (
    FAILURES,
    BadStatus,
    Found,
    Incomplete,
    RouteFailed,
    Steps,
    ends_reading,
    get_json,
    optional,
    together,
)
from ..kit.thread import format_date
from .markup import Markup
from .records import Records

_MOST_CHUNKS = 50
_MOST_LEVELS = 20
_MOST_RECORDS = 10_000
_MOST_DATABASES = 20
_MOST_ROWS = 1000
_RECORDS_A_REQUEST = 100
_ID = re.compile(r"([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})/?$")


def page_id(address: Address) -> str | None:
    """`p` names a page that is opened over a database."""
    return _dashed(address.query.get("p", "")) or _dashed(address.path)


def _dashed(text: str) -> str | None:
    found = _ID.search(text.lower())
    return "-".join(found.groups()) if found else None


def from_api(visit: Visit) -> Steps[Found]:
    reader = yield from _read_where_signed_in(visit)
    records, notes, origin = reader.records, reader.notes, reader.origin
    page = records.blocks[records.page_id]
    if page.get("view_ids") and records.page_id not in records.rows:
        raise RouteFailed("the database's rows could not be read")
    markup = Markup(records, origin)
    markdown = fragment_to_markdown(markup.page(), origin)
    title = text_of(parse(markup.text(records.title_of(page))))
    if unread := sum(key not in records.blocks for key in records.shown()):
        notes.append(f"{NOT_READ}{unread:,} of the page's blocks, and anything inside them.")
    edited = page.get("last_edited_time")
    document = Document(markdown, title, date=format_date(edited / 1000) if edited else "", notes=notes)
    if reader.lacks_what_shows:
        return Incomplete("part of the page could not be read", document)
    return document


def _read_where_signed_in(visit: Visit) -> Steps[_Reader]:
    """Links to notion.so still work, but the session is on app.notion.com unless it predates the move."""
    is_old_link = visit.host in ("notion.so", "www.notion.so")
    failures = []
    for host in ("app.notion.com", "www.notion.so") if is_old_link else (visit.host,):
        reader = _Reader(f"https://{host}", page_id(visit) or "")
        try:
            yield from reader.read_page(_dashed(visit.query.get("v", "")))
        except FAILURES as failure:
            if ends_reading(failure):
                raise
            failures.append(failure)
        else:
            return reader
    raise failures[0]


class _Reader:
    def __init__(self, origin: str, key: str) -> None:
        self.origin = origin
        self.records = Records(key)
        self.notes: list[str] = []
        self.lacks_what_shows = False  # a request failed for something that the page has in plain view
        self._chunk_endpoint = "loadCachedPageChunk"
        self._asked: set[tuple[str, str]] = set()

    def read_page(self, view: str | None) -> Steps[None]:
        records = self.records
        try:
            cursor = yield from self._chunk(0, {"stack": []})
        except BadStatus as refusal:
            if refusal.response.status not in (400, 404):
                raise
            self._chunk_endpoint = "loadPageChunk"
            cursor = yield from self._chunk(0, {"stack": []})
        page = records.blocks.get(records.page_id)
        if not page:
            raise RouteFailed("the page is private or gone")
        if view in page.get("view_ids", []):
            page["view_ids"] = [view]
        for number in range(1, _MOST_CHUNKS):
            if not cursor or not cursor.get("stack"):
                break
            last = cursor
            cursor = yield from optional(self._chunk(number, cursor), "The rest of the page", self.notes)
            self.lacks_what_shows = bool(self.notes)
            if cursor == last:
                break
        yield from self._read_missing()
        databases = [key for key in records.shown() if records.blocks.get(key, {}).get("view_ids")]
        if len(databases) > _MOST_DATABASES:
            self.notes.append(
                f"{NOT_READ}the rows of all but the first {_MOST_DATABASES} of {len(databases)} databases."
            )
        yield from together(
            optional(self._read_rows(key), "A database's rows", self.notes)
            for key in databases[:_MOST_DATABASES]
        )
        self.lacks_what_shows |= any(key not in records.rows for key in databases[:_MOST_DATABASES])
        yield from self._read_missing()

    def _ask(self, endpoint: str, body: object, **headers: Any) -> Steps[Any]:
        reply = yield from get_json(f"{self.origin}/api/v3/{endpoint}", post=body, **headers)
        self.records.add(reply)
        return reply

    def _chunk(self, number: int, cursor: Any) -> Steps[Any]:
        key = self.records.page_id
        body = {"page": {"id": key}, "pageId": key, "limit": 100, "chunkNumber": number, "cursor": cursor}
        reply = yield from self._ask(self._chunk_endpoint, {**body, "verticalColumns": False})
        return reply.get("cursor")

    def _read_missing(self) -> Steps[None]:
        """Closed toggles come without their children, so they are opened level by level."""
        for _ in range(_MOST_LEVELS):
            missing = [
                (table, key)
                for table, key in dict.fromkeys(self._needed())
                if key not in self.records.tables[table] and (table, key) not in self._asked
            ][: _MOST_RECORDS - len(self._asked)]
            if not missing:
                return
            self._asked.update(missing)
            batches = (
                missing[n : n + _RECORDS_A_REQUEST] for n in range(0, len(missing), _RECORDS_A_REQUEST)
            )
            yield from together(
                optional(self._sync(batch), "Part of the page", self.notes) for batch in batches
            )

    def _sync(self, batch: list[tuple[str, str]]) -> Steps[Any]:
        requests = [{"table": table, "id": key, "version": -1} for table, key in batch]
        return (yield from self._ask("syncRecordValuesMain", {"requests": requests}))

    def _needed(self) -> Iterator[tuple[str, str]]:
        """The page's blocks and rows, and the pages and people that they mention."""
        records = self.records
        for key in (*records.shown(), *(row for rows in records.rows.values() for row in rows)):
            yield "block", key
            block = records.blocks.get(key, {})
            if alias := block.get("format", {}).get("alias_pointer"):
                yield "block", alias["id"]
            for pieces in block.get("properties", {}).values():
                for mark in (mark for piece in pieces or () if len(piece) > 1 for mark in piece[1]):
                    if mark[0] in ("p", "u") and len(mark) > 1:
                        yield "block" if mark[0] == "p" else "notion_user", mark[1]

    def _read_rows(self, key: str) -> Steps[None]:
        block = self.records.blocks[key]
        view = self.records.view_of(block)
        query = view.get("query2", {})
        filters = [
            each["filter"] for each in view.get("format", {}).get("property_filters", []) if "filter" in each
        ]
        if query.get("filter"):
            filters.append(query["filter"])
        loader = {
            "type": "reducer",
            "reducers": {"collection_group_results": {"type": "results", "limit": _MOST_ROWS}},
            "sort": query.get("sort", []),
            "filter": {"operator": "and", "filters": filters},
            "searchQuery": "",
            "userTimeZone": "UTC",
        }
        ids = {"collection": {"id": self.records.collection_id(block)}, "collectionView": {"id": view["id"]}}
        # The workspace's id routes the query to the servers that hold the database.
        space = block.get("space_id") or self.records.blocks[self.records.page_id].get("space_id")
        headers = {"x-notion-space-id": space} if space else {}
        result = (yield from self._ask("queryCollection", {**ids, "loader": loader}, **headers))["result"]
        rows = result.get("reducerResults", {}).get("collection_group_results", result)
        self.records.rows[key] = rows["blockIds"]
        if rows.get("hasMore") or rows.get("total", 0) > len(rows["blockIds"]):
            self.notes.append(f"{NOT_READ}a database's rows after the first {len(rows['blockIds']):,}.")

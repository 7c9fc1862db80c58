"""The records that Notion's replies hold, gathered into one store."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

PAGE_TYPES = ("page", "collection_view_page")


class Records:
    def __init__(self, page_id: str) -> None:
        self.page_id = page_id
        self.tables: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.blocks = self.tables["block"]
        self.rows: dict[str, list[str]] = {}  # by the block that shows the database

    def add(self, reply: Any) -> None:
        for table, records in reply["recordMap"].items():
            for key, record in records.items() if isinstance(records, dict) else ():
                value = record.get("value") or {}
                if "role" in value or isinstance(value.get("value"), dict):  # newer replies nest once more
                    value = value.get("value")
                if value:
                    self.tables[table][key] = value

    def children(self, key: str) -> list[str]:
        """The blocks shown inside this one. A sub-page is only a link."""
        block = self.blocks.get(key, {})
        if not block.get("alive", True) or (block.get("type") in PAGE_TYPES and key != self.page_id):
            return []
        original = block.get("format", {}).get("transclusion_reference_pointer")
        return [original["id"]] if original else block.get("content", [])

    def shown(self) -> Iterator[str]:
        """The id of every block of the page, read or not. Replies also hold the page's ancestors."""
        seen, stack = set(), [self.page_id]
        while stack:
            key = stack.pop()
            if key not in seen:
                seen.add(key)
                yield key
                stack += reversed(self.children(key))

    def view_of(self, block: Any) -> Any:
        key = next(iter(block.get("view_ids", [])), "")
        return {"id": key, **self.tables["collection_view"].get(key, {})}

    def collection_id(self, block: Any) -> str:
        pointers = (each.get("format", {}).get("collection_pointer") for each in (block, self.view_of(block)))
        return str(block.get("collection_id") or next((each["id"] for each in pointers if each), ""))

    def collection_of(self, block: Any) -> Any:
        return self.tables["collection"].get(self.collection_id(block), {})

    def title_of(self, block: Any) -> Any:
        return block.get("properties", {}).get("title") or self.collection_of(block).get("name") or []

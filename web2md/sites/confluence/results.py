"""How both versions of the API page their lists."""

from __future__ import annotations

from urllib.parse import urljoin

from ...core.http import Response
from ..kit.paging import Item
from ..kit.steps import json_of


def split_results(base: str, response: Response) -> tuple[list[Item], list[str]]:
    page = json_of(response)
    link = (page.get("_links") or {}).get("next")
    if not link:
        return page["results"], []
    # The link is relative to the server's prefix, unless it already has it.
    return page["results"], [base + link if link.startswith("/rest/") else urljoin(response.url, link)]

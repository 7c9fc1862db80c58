"""The addresses in a search: a site to search within, or a page to find."""

from __future__ import annotations

import re
import sqlite3

from ..core.errors import BridgeError
from ..core.urls import normalize_url, page_key

_ADDRESS = re.compile(
    r"(?<![^\s(<\"'「、])(site:[^\s]+|https?://[^\s<>\"」]+|(?:[a-z0-9-]+\.)+[a-z0-9]+(?::\d+)?(?:/\S*|(?![!-~])))",
    re.IGNORECASE,
)


def split_scope(database: sqlite3.Connection, query: str, site: str) -> tuple[str, list[int] | None]:
    """The query's other words, and the pages to search, or None for all.

    A bare name is a site only if a stored page is from it, since os.path has the same form.
    """
    named: list[int] | None = None

    def take(found: re.Match[str]) -> str:
        nonlocal named
        address = re.sub("(?i)^site:", "", found[0])
        numbers = pages_at(database, address) or pages_at(database, address.rstrip(".,;:!?)'"))
        if not numbers and address == found[0] and "://" not in address:
            return address
        named = list(dict.fromkeys([*(named or ()), *numbers]))
        return " "

    query = _ADDRESS.sub(take, query[:4000])
    if not site.strip():
        return query, named
    within = pages_at(database, site.strip().removeprefix("site:"))
    return query, within if named is None else list(filter(set(within).__contains__, named))


def pages_at(database: sqlite3.Connection, address: str) -> list[int]:
    """The page at the address; then those under it, on its subdomains or crawled from it, newest first."""
    try:
        url = normalize_url(address if "://" in address else f"https://{address}")
    except BridgeError:
        return []
    authority, rest = re.split(r"(?=[/?#]|$)", page_key(url).partition("://")[2], maxsplit=1)
    host, rest = authority.removeprefix("www."), rest.rstrip("/")
    folder = re.sub(r"/index(?:\.\w+){1,2}$", "", rest)
    is_exact = re.compile(rf"https?://(?:www\.)?{re.escape(host + rest)}/?").fullmatch
    is_under = re.compile(
        rf"https?://(?:[^/]*\.)?{re.escape(host)}(?::\d+)?{re.escape(folder)}(?![^/?#&])"
    ).match
    on_host = "SELECT number, key, crawl FROM pages WHERE instr(key, ?) ORDER BY +saved_at DESC"
    rows = [row for row in database.execute(on_host, (host,)) if is_under(row[1]) or is_exact(row[2])]
    return [number for number, _, _ in sorted(rows, key=lambda row: not is_exact(row[1]))]

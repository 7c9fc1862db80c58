"""The addresses in a search: a site to search within, or a page to find."""

from __future__ import annotations

import re
import sqlite3
from urllib.parse import unquote, urlsplit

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
    """The page at the address, then those under it or on its subdomains, newest first."""
    try:
        host, port, rest = _place(normalize_url(address if "://" in address else f"https://{address}"))
    except (BridgeError, ValueError):
        return []
    # The root of a crawl may be given by its index page.
    folder = re.sub(r"/index(?:\.\w+){1,2}$", "", rest)
    on_host = (
        "SELECT number, url FROM pages WHERE instr(lower(url), ?) AND instr(url, ?) ORDER BY +saved_at DESC"
    )
    name = re.search(r"[A-Za-z0-9_.-]*", folder.lstrip("/"))
    exact, under = [], []
    for number, url in database.execute(on_host, (host, name[0] if name else "")):
        try:
            its_host, its_port, its_rest = _place(url)
        except ValueError:
            continue
        if f".{its_host}".endswith(f".{host}") and port in (None, its_port):
            if (its_host, its_rest) == (host, rest):
                exact.append(number)
            elif its_rest.startswith(folder) and its_rest[len(folder) :][:1] in "/?#&":
                under.append(number)
    return exact + under


def _place(url: str) -> tuple[str, int | None, str]:
    parts = urlsplit(page_key(url) if "?" in url or "#" in url else url)
    rest = (
        parts.path.rstrip("/")
        + f"?{parts.query}" * bool(parts.query)
        + f"#{parts.fragment}" * bool(parts.fragment)
    )
    return (parts.hostname or "").removeprefix("www."), parts.port, unquote(rest)

"""Which addresses belong to a crawl, and which of them are one page. No I/O."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from ...core.errors import redact
from ...core.urls import normalize_url, page_key

_DOCUMENT = re.compile(r"\.(?:pdf|doc[xm]?|xls[xm]?|ppt[xm]?|od[tsp]|rtf|epub)$", re.IGNORECASE)
_ASSET = re.compile(
    r"""\.(?:png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|eps|mp[34]|m4[av]|webm|mov|avi|mkv|wav|ogg
    |flac|zip|gz|tgz|bz2|xz|zst|tar|7z|rar|jar|war|whl|egg|deb|rpm|dmg|pkg|exe|msi|apk|iso|bin|dll|wasm|bundle
    |css|m?js|map|woff2?|ttf|otf|eot|json|xml|rss|atom|ics|inv|asc|sig|webmanifest)$
    |/(?:robots|llms(?:-\w+)?)\.txt$|/_sources/.*\.txt$""",
    re.IGNORECASE | re.VERBOSE,
)
_PICTURE_KEYS = ("media", "image", "img")  # a script serves it: `fetch.php?media=logo.png`
_PAGE_FILE = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp|cgi|action|do|md|txt|xml|pdf)$", re.IGNORECASE)
_INDEX = re.compile(r"(?<=/)(?:index|default)\.(?:html?|php|aspx?|jsp|md)(?=$|[?#])", re.IGNORECASE)
_FRONT_PAGES = frozenset({"home", "index", "main_page", "frontpage", "readme", "start"})
_SESSION_ID = re.compile(
    r";jsessionid=[^/?#]*|(?<=[?&])(?:(?:jsessionid|phpsessid|aspsessionid\w*|sess(?:ion)?_?id|cfid|cftoken)=[^&#]*"
    r"|(?:sid|session)=[\w-]{16,})(?:&|(?=#)|$)",
    re.IGNORECASE,
)
_ROUTE = re.compile(r"#!?/")


def page_address(link: str) -> str:
    """The address to ask for: no password, session id or section. Raises BridgeError if it is none."""
    return page_key(_SESSION_ID.sub("", redact(normalize_url(link))))


def key_of(url: str) -> str:
    """The same for `/a`, `/a/`, `/a/index.html` and `/a.md`, which llms.txt lists in place of `/a`."""
    address, _, route = page_key(url).partition("://")[2].partition("#")
    path, _, query = address.partition("?")
    path = _INDEX.sub("", path.removesuffix(".md") if path.endswith(".html.md") else path)
    route = route.lstrip("!").removesuffix(".md").removesuffix("/README").strip("/")
    query = "&".join(sorted(query.split("&")))
    return unquote(f"{path.removesuffix('.md').rstrip('/')}?{query}#{route}")


def is_document(url: str, words: str = "") -> bool:
    """A PDF or Office file. An attachment's address may be a bare id, with its name in the link's words."""
    path = urlsplit(url).path
    return bool(_DOCUMENT.search(path) or (_DOCUMENT.search(words) and not _PAGE_FILE.search(path)))


def is_asset(url: str, words: str = "") -> bool:
    """Pages are named after programs too: `/wiki/Node.js` is one, if the link calls it "Node.js"."""
    _, _, path, query, _ = urlsplit(url)
    if query and any(key in _PICTURE_KEYS and _ASSET.search(value) for key, value in parse_qsl(query)):
        return True
    is_a_name = words[:1].isupper() and path.lower().endswith(f"/{words.lower()}")
    return bool(_ASSET.search(path)) and not (is_a_name and path.endswith((".js", ".json", ".xml")))


def place_of(url: str) -> str:
    """The path, followed by the route if an app keeps one in the fragment: `/app/#/guide/intro`."""
    parts = urlsplit(url)
    path = _INDEX.sub("", parts.path)
    route = _ROUTE.match(f"#{parts.fragment}")
    return unquote(f"{path}#/{parts.fragment[route.end() - 1 :].partition('?')[0]}" if route else path)


def base_after_redirect(start: str, arrived: str) -> str:
    """`/docs/` that leads to `/docs/en/intro` still means `/docs/`. A short link means where it ends."""
    origin = Scope.of(arrived).origin
    moved = f"{origin}/{start.split('/', 3)[3]}"
    is_under = Scope(origin, place_of(moved).rstrip("/") + "/").holds(arrived)
    # Static hosts add a slash to every page's address, so that does not make it a folder.
    return moved if is_under and (key_of(moved) != key_of(arrived) or arrived == f"{moved}/") else arrived


def folders_of(url: str) -> list[str]:
    """The folders that an address is in, the deepest first. `/docs` may be one itself."""
    path = urlsplit(url).path
    if not _PAGE_FILE.search(path):
        path = path.rstrip("/") + "/"
    return [path[: slash.end()] for slash in re.finditer("/", path)][::-1]


@dataclass(frozen=True)
class Scope:
    origin: str
    folder: str  # a place that ends in a slash

    @classmethod
    def of(cls, start: str, known: Iterable[str] = ()) -> Scope:
        """`/docs` is a folder if a `known` URL is under it. If not, it is a page, like `/wiki/Home`."""
        parts, place = urlsplit(start), place_of(start)
        origin = f"{parts.scheme}://{parts.netloc}"
        parent, _, name = place.rpartition("/")
        if name and name.lower() not in _FRONT_PAGES and not _PAGE_FILE.search(name):
            own = cls(origin, f"{place}/")
            if any(own.holds(url) and place_of(url).rstrip("/") != place for url in known):
                return own
        return cls(origin, f"{parent}/".removesuffix("#/"))

    @property
    def url(self) -> str:
        return normalize_url(self.origin + self.folder.replace("%", "%25").replace("?", "%3F"))

    def is_on_host(self, url: str) -> bool:
        return urlsplit(url).netloc == self.origin.partition("://")[2]

    def holds(self, url: str) -> bool:
        return self.is_on_host(url) and f"{place_of(url)}/".startswith(self.folder)

    def with_own_scheme(self, url: str) -> str:
        """Old links on an https site often say http."""
        return f"{self.origin.partition(':')[0]}:{url.partition(':')[2]}"

"""From an address as a person pastes it to the one form that every check and request uses."""

from __future__ import annotations

import contextlib
import functools
import ipaddress
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import quote, unquote, urlsplit

from ..text.patterns import lazy_pattern
from .errors import BridgeError, redact
from .limits import MAX_URL_CHARS

_WRAPPERS = ("<>", '""', "''", "``", "()", "“”", "‘’", "「」")
_WRITTEN_LINK = lazy_pattern(
    r"(?:\[[^\]]*\]\((\S+)\)|<([^\s<>|]+)(?:\|[^<>]*)?>)[.,;]?"
)  # Markdown, mail, Slack
_INVISIBLE = lazy_pattern("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SCHEME = lazy_pattern(r"([a-zA-Z][a-zA-Z0-9+.-]*):(?!\d+(?:[/?#]|$))")
_PARTS = lazy_pattern(r"/*(?:([^/?#]*)@)?(\[[^\]/]*\]|[^:/?#]*)(?::([^/?#]*))?(.*)", re.DOTALL)
_HOST_NAME = lazy_pattern(r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*\.?")
_NUMBER = lazy_pattern(r"0x[0-9a-f]*|[0-9]+")
_KEPT_IN_URLS = "!#$%&'()*+,/:;=?@[]^|~"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = lazy_pattern(
    r"(?:utm_\w+|(?:fb|g|d|ms|tw|tt|y)clid|[gw]braid|gad_source|gclsrc|srsltid|_ga|_gl|mc_[ce]id|_hsenc|_hsmi"
    r"|__hs(?:tc|sc|fp)|mkt_tok|igshid|li_fat_id|vero_id|oly_(?:anon|enc)_id|(?:pk|mtm)_campaign|atlOrigin)(?:=|$)",
    re.IGNORECASE,
)


@functools.lru_cache(maxsize=256)  # one read asks some twenty times
def normalize_url(pasted: str) -> str:
    """An absolute, ASCII http(s) URL, with the host spelled as a browser would spell it."""
    if len(pasted) > MAX_URL_CHARS:
        raise BridgeError("invalid_url", f"it is longer than {MAX_URL_CHARS:,} characters")
    text = _unwrap(pasted)
    if not text:
        raise BridgeError("invalid_url", "it is empty")
    if re.search(r"\shttps?://", text, re.IGNORECASE):
        raise BridgeError("invalid_url", f"{label(text)} is more than one address", "Give one URL at a time.")
    scheme = ""
    if found := _SCHEME.match(text):
        scheme, text = found[1].lower(), text[found.end() :]
        if scheme not in _DEFAULT_PORTS:
            raise BridgeError("invalid_url", f"only http and https can be read, not {scheme[:30]}:")
    elif text.startswith("/") and not text.startswith("//"):
        raise BridgeError("invalid_url", f"{label(pasted)} names no host")

    # Browsers drop line breaks, and read a backslash before the query as a slash.
    text = re.sub(r"^[^?#]*", lambda head: head[0].replace("\\", "/"), re.sub(r"[\t\r\n]", "", text))
    parts = _PARTS.fullmatch(text)
    assert parts is not None
    userinfo, spelled_host, port, rest = parts.groups("")
    try:
        host = _canonical_host(spelled_host)
        if port and not (port.isascii() and port.isdigit() and 0 < int(port[:20]) < 65536):
            raise ValueError(port)
        rest = quote(rest if rest.startswith("/") else "/" + rest, _KEPT_IN_URLS)
        userinfo = quote(userinfo, "%:!$&'()*+,;=")
    except ValueError:
        raise BridgeError("invalid_url", f"{label(pasted)} is not a web address") from None

    if not scheme:
        is_local = is_literal_address(host) or "." not in host or host.endswith(".localhost")
        if userinfo or (not port and host != "localhost" and not re.search(r"[.:]", spelled_host + host)):
            raise BridgeError(
                "invalid_url", f"{label(pasted)} is not a web address", "Begin it with http:// or https://."
            )
        scheme = "http" if (is_local and port != "443") or port == "80" else "https"
    authority = host if not port or int(port) == _DEFAULT_PORTS[scheme] else f"{host}:{int(port)}"
    return f"{scheme}://{userinfo + '@' if userinfo else ''}{authority}{rest}"


def label(pasted: str, whole: bool = False) -> str:
    """What the user gave, valid or not, made fit to show: one short line, with no password."""
    text = re.sub(r"^([^/]*//+)?[^/?#]*@", r"\1", " ".join(pasted[:MAX_URL_CHARS].split()))
    text = redact(text)
    return text if whole or len(text) <= 300 else text[:300] + "…"


def split_first_page(address: str) -> tuple[str, int]:
    """A URL or a file's name without its `#page=N`, and N: the page at which a PDF viewer opens."""
    found = re.search(r"#(?:[^#]*&)?page=(\d{1,9})(?:[&,][^#]*)?$", address)
    return (address[: found.start()], max(1, int(found[1]))) if found else (address, 1)


def page_key(url: str) -> str:
    """One URL for a page, whatever its anchor, tracking parameters, default port and case of host.

    A fragment that holds a path or parameters (`#/a`, `#!a`, `#inbox/12`, `#gid=7`) names a page, and stays.
    """
    with contextlib.suppress(BridgeError):  # a file's name, say
        url = normalize_url(url) if url[:8].lower().startswith(("http://", "https://")) else url
    address, _, fragment = url.partition(":~:")[0].partition("#")
    if (
        re.fullmatch(r"(?:(?:page|zoom|view|nameddest|pagemode|toolbar|navpanes)=[^&]*&?)+", fragment)
        and "page=" in fragment
    ):
        fragment = ""  # where a PDF viewer opens
    route = _without_parameters(fragment.partition("#")[0], is_route=True)
    is_page = re.search(r"^!|[/=]", route) and route.strip("!/") and not _TRACKING.match(route)
    return _without_parameters(address) + (f"#{route}" if is_page else "")


def _without_parameters(address: str, is_route: bool = False) -> str:
    """Less those that track. In a route, docsify's `?id=a-heading` is an anchor, but `?id=17` is a record."""
    path, _, query = address.partition("?")
    kept = [
        pair
        for pair in query.split("&")
        if pair and not _TRACKING.match(pair) and not (is_route and re.match(r"id=\D", pair))
    ]
    return f"{path}?{'&'.join(kept)}" if kept else path


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_within(host: str, domains: Iterable[str]) -> bool:
    """Whether the host is one of the domains, or a true subdomain of one."""
    return any(host == domain or host.endswith("." + domain) for domain in domains)


def is_literal_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def _unwrap(pasted: str) -> str:
    text = _INVISIBLE.sub("", pasted).strip()
    if link := _WRITTEN_LINK.fullmatch(text):
        text = link[1] or link[2]
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    return text


def _canonical_host(spelled: str) -> str:
    if spelled.startswith("["):
        if "%" in spelled:
            raise ValueError(spelled)
        return f"[{ipaddress.IPv6Address(spelled[1:-1]).compressed}]"
    name = unicodedata.normalize("NFKC", unquote(spelled)).lower().replace("。", ".")
    if len(name) > 253 or re.search(r"[^\w.\-\u0080-\U0010ffff]|\s", name):
        raise ValueError(spelled)
    # The "idna" codec follows a retired standard, under which faß.de is another site, fass.de.
    labels = [
        part if part.isascii() else "xn--" + part.encode("punycode").decode() for part in name.split(".")
    ]
    host = ".".join(labels)
    if not _HOST_NAME.fullmatch(host):
        raise ValueError(spelled)
    numbers = host.rstrip(".").split(".")
    return _dotted_quad(numbers) if _NUMBER.fullmatch(numbers[-1]) else host


def _dotted_quad(spelled: list[str]) -> str:
    """Browsers read 0x7f.1, 0177.0.0.1 and 2130706433 as IPv4 addresses."""
    if len(spelled) > 4 or not all(_NUMBER.fullmatch(part) for part in spelled):
        raise ValueError(spelled)
    *leading, last = (
        int(part[2:] or "0", 16) if part.startswith("0x") else int(part, 8 if part[0] == "0" else 10)
        for part in spelled
    )
    width = 4 - len(leading)
    if last >= 256**width:
        raise ValueError(spelled)
    return str(ipaddress.IPv4Address(bytes(leading) + last.to_bytes(width, "big")))

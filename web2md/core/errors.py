"""Every failure that a user can meet: a stable code, an opening phrase and a next step."""

from __future__ import annotations

import re

_CATALOGUE: dict[str, tuple[str, str]] = {
    "invalid_url": ("Invalid URL", "Give an http or https address, such as https://example.com/page."),
    "invalid_argument": ("Invalid argument", "Correct it and call again."),
    "invalid_selector": (
        "Invalid selector",
        "Use tag, #id, .class, [attribute], descendant, > and comma selectors.",
    ),
    "selector_no_match": ("Selector matched nothing", "Try another selector, or leave it out."),
    "invalid_settings": ("Settings cannot be read", "Correct the file, or delete it to use the defaults."),
    "file_error": ("File error", "Check the path and its permissions."),
    "too_large": ("Too large", "Ask for a smaller page."),
    "agent_connection": (
        "Agent connection error",
        "Open the browser, and check that the Web2MD Bridge extension is on.",
    ),
    "version_mismatch": (
        "Version mismatch",
        "Reload the extension at chrome://extensions, and restart the MCP client. If that is not enough, "
        "first run the newest version's install.py or, after pip, `web2md-bridge install`.",
    ),
    "network_error": ("Network error", "Check the address and the connection (VPN, proxy), then retry."),
    "certificate_error": (
        "Certificate error",
        "Open the address in the browser to see what is wrong with its certificate.",
    ),
    "http_error": ("HTTP error", "Check the address, or try again later."),
    "rate_limited": ("Rate limited", "Wait, then ask again."),
    "login_required": ("Login required", "Sign in there in the browser, then ask again."),
    "bot_check": ("Bot check", "Open the page in the browser, pass the check, then ask again."),
    "tab_timeout": ("Tab load timeout", "Check that the page opens in the browser, then retry."),
    "timeout": ("Timed out", "Ask again."),
    "tab_closed": ("Tab closed", "Ask again, and leave the background tab open until it closes itself."),
    "not_scriptable": (
        "The tab cannot be read",
        "Bring a web page to the front in the browser, then ask again.",
    ),
    "tab_loading": ("The tab is not loaded", "Ask again once it shows the page."),
    "tab_silent": ("The tab does not respond", "Close any dialog that it shows, then ask again."),
    "file_unavailable": ("The tab's file cannot be had", "Download it from the tab, and open that copy."),
    "extraction_failed": (
        "Failed to extract content from the page",
        "Open the page in the browser to see what it shows.",
    ),
    "unsupported_type": ("Not a text page", "Download the file and open it with another tool."),
    "blocked": (
        "Blocked",
        "Only the user can lift this, in config.json in the Web2MD Bridge folder (~/.web2md): by editing "
        '"deny" or "allow" or, for webmail and password managers, by adding the host to "unblock".',
    ),
    "site_access": (
        "No access to the site",
        'Only the user can change this: at chrome://extensions, in the details of Web2MD Bridge, set "Site '
        'access" to "On all sites", or add this site.',
    ),
    "paused": ("Paused", "Only the user can resume it, in the extension's popup."),
    "unknown_page": ("Unknown page", "Find its id with search_history, or convert the page again."),
    "history_error": ("History unavailable", "Check the disk's free space and the file's permissions."),
    "internal_error": ("Internal error", "This is a fault in Web2MD Bridge: please report it."),
}

CODES = frozenset(_CATALOGUE)

_USERINFO = re.compile(r"(?<=://)[^/?#\s]*@")


def redact(text: str) -> str:
    """Remove the user name and password from every URL in the text."""
    return _USERINFO.sub("", text)


class BridgeError(Exception):
    """A failure whose message reads "Phrase: cause. Next step."."""

    def __init__(self, code: str, cause: str, next_step: str | None = None) -> None:
        phrase, usual_step = _CATALOGUE[code]
        self.code = code
        self.cause = " ".join(redact(cause).split()).rstrip(".")
        self.next_step = redact(next_step or usual_step)
        super().__init__(f"{phrase}: {self.cause}. {self.next_step}")

    def __reduce__(self) -> tuple[type[BridgeError], tuple[str, ...]]:
        """For the way to and from a worker process."""
        return BridgeError, (self.code, self.cause, self.next_step)


class NotConnected(BridgeError):
    """No browser profile can be reached. `doctor.diagnosed` replaces this with the likeliest reason."""

    def __init__(self) -> None:
        super().__init__("agent_connection", "no browser is connected")

    def __reduce__(self) -> tuple[type[BridgeError], tuple[str, ...]]:
        return NotConnected, ()

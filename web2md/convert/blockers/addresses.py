"""What addresses say about a page, in any language."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit

SIGN_IN = re.compile(
    r"(?:^|[/._-])(?:log[_-]?[io]n|sign[_-]?[io]n|sso|saml2?|oauth2?|auth|authorize|authwall|adfs|idp"
    r"|servicelogin|sessions?|mfa|2fa)(?:$|[/._-])"
)
SINGLE_SIGN_ON = re.compile(r"(?:^|[/._-])(?:sso|saml2?|oauth2?|oidc|openid)(?:$|[/._?-])|/auth/\w")
ERROR = re.compile(
    r"/(?:40[34]|50[03]|error(?:[_-]?(?:page|40[34]))?|(?:page[_-]?)?not[_-]?found|access[_-]?denied|maintenance)"
    r"(?:\.\w+)?$"
)
CHALLENGE = re.compile(r"captcha|/(?:challenge|sorry|blocked)(?:$|/)")
SETTINGS = re.compile(r"settings|preferences|profile|setup|enrol")
_STATUS_SITE = re.compile(r"^status\.|/incidents?/")
_ID = re.compile(r"\b(?:[a-z]+-\d+|\d{2,})\b")
_SIGN_IN_REQUEST = re.compile(r"(?:^|&)(?:samlrequest=|wa=wsignin|client_id=.*redirect_uri=)")
_LONGEST_QUERY_CHARS = 4000


class Navigation:
    """The address that was asked for, and the one that answered."""

    def __init__(self, asked: str, answered: str) -> None:
        self.asked, self.answered = _host_and_path(asked), _host_and_path(answered)
        self._has_moved = self.asked != self.answered
        self._query = unquote(urlsplit(answered).query[:_LONGEST_QUERY_CHARS]).lower()

    def was_sent_to(self, place: re.Pattern[str]) -> bool:
        """Whether a redirect led to this kind of address from one of another kind."""
        return bool(place.search(self.answered)) and not place.search(self.asked)

    @property
    def was_sent_to_a_wall(self) -> bool:
        is_named = self.was_sent_to(SIGN_IN) or self.was_sent_to(CHALLENGE)
        return is_named or self.is_sign_in_request or self.has_return_address

    @property
    def is_sign_in_request(self) -> bool:
        """Whether it ended in the middle of a SAML, WS-Federation or OAuth exchange."""
        return self._has_moved and bool(_SIGN_IN_REQUEST.search(self._query))

    @property
    def has_return_address(self) -> bool:
        """Whether the address that answered carries the one asked for, as in `?next=/report`."""
        path = self.asked.partition("/")[2]
        return self._has_moved and bool(path) and f"/{path}" in self._query

    def is_about(self, title: str, heading: str) -> bool:
        """Whether the address names what the page shows, by a ticket's id or an article's slug.

        A wall or an error page has the same title at any address, so it would not match.
        """
        if _STATUS_SITE.search(self.asked):
            return True
        path = self.asked.partition("/")[2]
        ids = set(_ID.findall(path)) & set(_ID.findall(title.lower()))
        slug = "-".join(re.findall(r"\w+", heading))
        return bool(ids) or ("-" in slug and slug in re.sub(r"[_+ ]", "-", path))


def _host_and_path(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.hostname}{unquote(parts.path).rstrip('/')}".lower()

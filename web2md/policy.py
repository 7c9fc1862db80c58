"""Where requests may go: the user's host lists, and the addresses that are never read. No I/O."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from .errors import BridgeError
from .urls import host_of, is_within, normalize_url

# A hostile page can talk an agent into reading these, so they are denied until the user says otherwise.
HOST_GROUPS = {
    "@webmail": """
        mail.google.com gmail.com outlook.live.com outlook.office.com outlook.office365.com outlook.com
        outlook.cloud.microsoft hotmail.com mail.yahoo.com mail.yahoo.co.jp mail.aol.com icloud.com
        mail.proton.me mail.protonmail.com app.fastmail.com mail.zoho.com mail.zoho.eu app.hey.com
        navigator.gmx.net navigator.web.de mail.yandex.com mail.yandex.ru e.mail.ru mail.qq.com mail.163.com
        mail.naver.com app.tuta.com""",
    "@passwords": """
        passwords.google.com 1password.com 1password.eu 1password.ca vault.bitwarden.com vault.bitwarden.eu
        lastpass.com lastpass.eu app.dashlane.com keepersecurity.com keepersecurity.eu pass.proton.me
        app.nordpass.com online.roboform.com vault.zoho.com""",
}

METADATA_NAMES = (
    "metadata.google.internal",
    "metadata.goog",
    "instance-data.ec2.internal",
    "metadata.tencentyun.com",
)
METADATA_SHORT_NAMES = ("metadata", "instance-data")
_FORBIDDEN_NETWORKS = tuple(
    ip_network(network)
    for network in (
        *("169.254.0.0/16", "fe80::/10"),  # link-local, where most clouds keep their metadata
        *("fd00:ec2::/32", "fd20:ce::254", "100.100.100.200", "168.63.129.16", "192.0.0.192"),
    )
)
# IPv6 spellings whose last 32 bits are an IPv4 address.
_IPV4_CARRIERS = tuple(map(ip_network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")))


def hosts_in(entries: Iterable[str]) -> tuple[str, ...]:
    """The user's host list as canonical names. Raises ValueError for an entry that is not one."""
    return tuple(
        host for entry in entries for host in HOST_GROUPS.get(entry, "").split() or [_host_in(entry)]
    )


def _host_in(entry: str) -> str:
    name = re.sub(r"(?i)^(?:https?://)?(?:\*?\.)?|/\*?$", "", entry.strip())
    name = f"[{name}]" if _address(name) and ":" in name and "[" not in name else name
    try:
        if not re.search(r"[/?#@\\]|:\d*$", name):
            return host_of(normalize_url(f"http://{name}"))
    except BridgeError:
        pass
    raise ValueError(entry)


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and int(address) > 1:
        if any(address in carrier for carrier in _IPV4_CARRIERS):
            return IPv4Address(address.packed[-4:])
        return address.sixtofour or address
    return address


def is_forbidden(host: str) -> bool:
    """Whether a canonical host is a link-local or cloud-metadata one."""
    if address := _address(host):
        return any(address in network for network in _FORBIDDEN_NETWORKS)
    return host in METADATA_SHORT_NAMES or is_within(host, METADATA_NAMES)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback or address.is_unspecified if address else is_within(host, ["localhost"])


@dataclass(frozen=True)
class Policy:
    """Names cover their subdomains. An empty `allow` allows all, and `deny` wins."""

    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()

    def refusal(self, url: str) -> BridgeError | None:
        host = host_of(normalize_url(url))
        if is_forbidden(host):
            return _never_read(host)
        spellings = {host, str(_address(host) or host)}
        if any(is_within(spelling, self.deny) for spelling in spellings):
            group = next((name for name in HOST_GROUPS if is_within(host, hosts_in([name]))), None)
            return BridgeError("blocked", f"{host} is on the deny list{f' ({group})' if group else ''}")
        if self.allow and not any(is_within(spelling, self.allow) for spelling in spellings):
            return BridgeError("blocked", f"{host} is not on the allow list")
        return None

    def permits(self, url: str) -> bool:
        try:
            return self.refusal(url) is None
        except BridgeError:
            return False


class Guard:
    """Judges every request made for one URL. Only a URL that is itself on this machine may lead there."""

    def __init__(self, policy: Policy, asked: str) -> None:
        self.asked = asked
        self._policy = policy
        self._host = host_of(asked)
        self.allows_loopback = is_loopback(self._host)
        self._has_resolved = False

    def check_url(self, url: str) -> None:
        if refusal := self._policy.refusal(url):
            raise refusal
        self._check_loopback(host_of(normalize_url(url)))

    def check_addresses(self, host: str, addresses: list[str]) -> None:
        """For direct requests alone: the browser's proxy may be the only one that can resolve a name."""
        if any(map(is_forbidden, addresses)):
            raise _never_read(f"what {host} resolves to")
        # The first answer decides, so that a name cannot turn local in mid-reading.
        if host == self._host and not self._has_resolved:
            self._has_resolved = True
            self.allows_loopback |= all(map(is_loopback, addresses))
        for address in addresses:
            self._check_loopback(address)

    def _check_loopback(self, host: str) -> None:
        if is_loopback(host) and not self.allows_loopback:
            raise BridgeError(
                "blocked",
                f"{self._host} leads to {host}, an address on this machine",
                "A local page is read only when its own URL is asked for.",
            )


def _never_read(what: str) -> BridgeError:
    return BridgeError(
        "blocked", f"{what} is a link-local or cloud-metadata address", "These are never read."
    )

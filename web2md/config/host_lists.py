"""Where requests may go: the user's host lists, and the addresses that are never read. No I/O."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from ..core.errors import BridgeError
from ..core.urls import host_of, is_literal_address, is_within, normalize_url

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
_LOOPBACK_NAMES = ("localhost",)
_LOOPBACK_NETWORKS = tuple(map(ip_network, ("127.0.0.0/8", "0.0.0.0", "::1", "::")))
# IPv6 spellings whose last 32 bits are an IPv4 address.
_IPV4_CARRIERS = tuple(map(ip_network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")))
_HEX = "0123456789abcdef"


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


_GROUPED_HOSTS = hosts_in(HOST_GROUPS)


def _overlap(host: str, other: str) -> bool:
    return is_within(host, (other,)) or is_within(other, (host,))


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
    if address := _address(host):
        return any(address in network for network in _LOOPBACK_NETWORKS)
    return is_within(host, _LOOPBACK_NAMES)


@dataclass(frozen=True)
class Policy:
    """Names cover their subdomains. An empty `allow` allows all, and `deny` wins."""

    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()  # subdomains of a denied name that may be read

    @classmethod
    def from_settings(cls, allow: tuple[str, ...], deny: tuple[str, ...], unblock: tuple[str, ...]) -> Policy:
        """The default groups plus the user's `deny`. `unblock` removes hosts from the default groups only."""
        groups = tuple(host for host in _GROUPED_HOSTS if not is_within(host, unblock))
        exceptions = tuple(
            host
            for host in unblock
            if is_within(host, groups) and not any(_overlap(host, denied) for denied in deny)
        )
        return cls(allow, groups + deny, exceptions)

    def refusal(self, url: str) -> BridgeError | None:
        host = host_of(normalize_url(url))
        if is_forbidden(host):
            return _never_read(host)
        spellings = {host, str(_address(host) or host)}
        if any(is_within(spelling, self.deny) for spelling in spellings) and not is_within(
            host, self.exceptions
        ):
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
    """Checks every request made for one URL. Only a local URL may lead to an address on this machine."""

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

    def for_browser(self) -> dict[str, object]:
        """The same rules as data, from which the extension makes its network rules."""
        return {**_tables(self._policy), "isLocal": self.allows_loopback}

    def check_addresses(self, host: str, addresses: list[str]) -> None:
        """For direct requests alone: the browser's proxy may be the only one that can resolve a name."""
        if any(map(is_forbidden, addresses)):
            raise _never_read(f"what {host} resolves to")
        # Only the first lookup can make the host count as local, so DNS rebinding gains nothing.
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


@lru_cache(maxsize=1)
def _tables(policy: Policy) -> dict[str, object]:
    short_names = rf"(?:{'|'.join(METADATA_SHORT_NAMES)})\.?"
    return {
        "allow": _spellings(policy.allow),
        "never": {
            **_host_set([*policy.deny, *METADATA_NAMES], _FORBIDDEN_NETWORKS, short_names),
            "exceptions": list(policy.exceptions),
        },
        "loopback": _host_set(_LOOPBACK_NAMES, _LOOPBACK_NETWORKS),
    }


def _host_set(
    names: Iterable[str], networks: tuple[IPv4Network | IPv6Network, ...], *patterns: str
) -> dict[str, list[str]]:
    """Hosts as a browser spells them. The patterns are short, since Chrome gives each 2 KB once compiled."""
    singles = [str(network[0]) for network in networks if network.num_addresses == 1]
    ranges = [network for network in networks if network.num_addresses > 1]
    carriers = "|".join(_in_browser(carrier[0x10001])[1 : -len("1:1]")] for carrier in _IPV4_CARRIERS)
    found = list(patterns)
    for network in ranges:
        if network.version == 4:
            octets = zip(network[0].packed, network[-1].packed)
            found.append(r"\.".join(str(low) if low == high else r"\d+" for low, high in octets))
            found.append(rf"\[(?:{carriers}){_leading_groups(network)}:[^:]+\]")
    in_6to4 = [_leading_groups(network) for network in networks if network.version == 4 and int(network[0])]
    found.append(rf"\[2002:(?:{'|'.join(in_6to4)}):[^/]*\]")
    found += [rf"\[{_leading_groups(network)}:[^/]*\]" for network in ranges if network.version == 6]
    return {"domains": _spellings([*names, *singles]), "patterns": found}


def _leading_groups(network: IPv4Network | IPv6Network) -> str:
    """A pattern for the 16-bit groups that the network's prefix reaches, as IPv6 writes them."""
    groups = []
    for start in range(0, (network.prefixlen + 7) // 8, 2):
        low, high = (network[end].packed[start : start + 2].hex().lstrip("0") for end in (0, -1))
        digits = (_HEX[_HEX.index(first) : _HEX.index(last) + 1] for first, last in zip(low, high))
        groups.append("".join(each if len(each) == 1 else f"[{each}]" for each in digits))
    return ":".join(groups)


def _spellings(hosts: Iterable[str]) -> list[str]:
    spellings = []
    for host in hosts:
        if not is_literal_address(host):
            spellings.append(host)
            continue
        address = ip_address(host)
        carried = [carrier[int(address)] for carrier in _IPV4_CARRIERS if address.version == 4]
        spellings += map(_in_browser, [address, *carried])
    return spellings


def _in_browser(address: IPv4Address | IPv6Address) -> str:
    if isinstance(address, IPv4Address):
        return str(address)
    if address.ipv4_mapped:  # newer Pythons write these with dots; browsers use hex
        return f"[::ffff:{int(address) >> 16 & 0xFFFF:x}:{int(address) & 0xFFFF:x}]"
    return f"[{address}]"

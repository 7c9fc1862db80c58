"""The guards, as pure functions and with a mocked resolver. No guarded address is ever connected to."""

import asyncio
import contextlib
import json
import random
import re
import socket
from ipaddress import IPv4Address, IPv6Address

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.site import article, redirect
from web2md import VERSION
from web2md.config.host_lists import Guard, Policy, hosts_in, is_forbidden, is_loopback
from web2md.config.log import log_path
from web2md.config.settings import Settings, load_settings
from web2md.convert.options import Options
from web2md.core.errors import BridgeError
from web2md.core.urls import is_within
from web2md.host.process import MAX_OPEN_HANDSHAKES
from web2md.service.reading import read_and_keep
from web2md.sources.direct import DirectSource

PUBLIC = "203.0.113.5"


def configure(home, **settings):
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text(json.dumps(settings))


@pytest.mark.parametrize(
    "host",
    [
        *[
            "169.254.169.254",
            "169.254.0.1.",
            "2852039166",
            "0xa9fea9fe",
            "0251.0376.0251.0376",
            "169.254.43518",
        ],
        *[
            "１６９.２５４.１６９.２５４",
            "%31%36%39.254.1.1",
            "a@169.254.1.1:80",
            "169.254.1.1\\@example.com",
        ],
        *["[::ffff:169.254.169.254]", "[::a9fe:a9fe]", "[64:ff9b::a9fe:a9fe]", "[2002:a9fe:a9fe::]"],
        *["[FE80::1]", "[fd00:ec2::254]", "100.100.100.200", "Metadata.Google.Internal.", "metadata"],
    ],
)
def test_link_local_and_metadata_hosts_are_refused_in_every_spelling(host):
    assert "link-local or cloud-metadata" in str(Policy().refusal(f"http://{host}/"))


@pytest.mark.parametrize(
    "host", ["localhost:3000", "127.0.0.1", "[::1]", "10.1.2.3", "wiki", "169.254.example"]
)
def test_intranet_and_local_urls_are_allowed_when_asked_for(host):
    guard = Guard(Policy(), f"http://{host}/")
    assert guard.check_url(f"http://{host}/next") is None


@pytest.mark.parametrize(
    "host", ["localhost.", "a.localhost", "127.9.1", "0", "[::1]", "[::]", "[::ffff:7f00:1]"]
)
def test_a_public_page_cannot_lead_to_this_machine(host):
    with pytest.raises(BridgeError, match="an address on this machine"):
        Guard(Policy(), "https://example.com/").check_url(f"http://{host}/")


def test_a_name_covers_its_subdomains_and_deny_wins():
    policy = Policy(hosts_in(["*.Example.com", "https://例え.test/"]), hosts_in([".hr.example.com"]))
    permitted = ["example.com", "a.b.example.com.", "例え.test", "xhr.example.com"]
    refused = ["notexample.com", "example.com.evil.test", "example.com@evil.test", "a.HR.example.com."]
    assert [host for host in permitted + refused if policy.permits(f"https://{host}/")] == permitted


def test_the_browsers_tables_agree_with_the_checks():
    tables = Guard(Policy(), "https://example.com/").for_browser()
    generator = random.Random(1)
    edges = [
        "169.254.0.0",
        "169.255.0.0",
        "127.0.0.0",
        "128.0.0.0",
        "100.100.100.200",
        "168.63.129.16",
        "192.0.0.192",
    ]
    hosts = [
        "0.0.0.0",
        "[::]",
        "[::1]",
        "[::2]",
        "[::ffff:0:0]",
        "metadata",
        "a.metadata",
        "a.metadata.goog",
        "a.localhost",
    ]
    for step in [-1, 0, 1, *(generator.randrange(-70_000, 70_000) for _ in range(50))]:
        for address in (IPv4Address(edge) + step for edge in edges):
            groups = f"{int(address) >> 16:x}:{int(address) & 0xFFFF:x}"
            hosts += [str(address), *(f"[{start}{groups}]" for start in ("::", "::ffff:", "64:ff9b::"))]
            hosts.append(f"[{IPv6Address(f'2002:{groups}::1')}]")
        for edge in ("fe80::", "fec0::", "fd00:ec2::", "fd00:ec3::", "fd20:ce::254"):
            hosts.append(f"[{IPv6Address(edge) + step}]")
    for name, check in (("never", is_forbidden), ("loopback", is_loopback)):
        domains, pattern = tables[name]["domains"], "|".join(tables[name]["patterns"])
        matched = [host for host in hosts if is_within(host, domains) or re.fullmatch(pattern, host)]
        assert matched == [host for host in hosts if check(host.strip("[]"))] != []


def test_a_listed_address_reaches_the_browser_in_its_ipv6_spellings_too():
    tables = Guard(Policy(hosts_in(["10.1.2.3", "FD00:0::1"])), "http://localhost/").for_browser()
    assert {"10.1.2.3", "[::ffff:a01:203]", "[fd00::1]"} <= set(tables["allow"])
    assert tables["isLocal"]


def test_the_host_logs_events_but_no_address(mcp):
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_convert", url="https://ann:hunter2@a.test/")
        browser.send({"id": browser.receive()["id"], "result": {"stopped": "https://mail.google.com"}})
        assert mcp.result(call).text.startswith("Blocked: mail.google.com is on the deny list")
    events = [line.partition("] ")[2] for line in log_path().read_text().splitlines()]
    assert events == [f"start: version {VERSION}, port {browser.port}", "request failed: blocked", "stop"]


def test_unproven_connections_are_capped_and_keep_no_client_out(mcp):
    with FakeBrowser() as browser, contextlib.ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", browser.port), timeout=2))
            for _ in range(MAX_OPEN_HANDSHAKES + 1)
        ]
        assert idle[0].recv(1) == b""  # sooner than the handshake's deadline
        call = mcp.start_call("agent_convert", url="a.test")
        browser.answer(browser.receive(), article("Served"))
        assert "Served" in mcp.result(call).text


def test_webmail_is_denied_until_the_user_lifts_it(home, mcp):
    text = mcp.call("agent_convert", url="mail.google.com").text
    assert text.startswith("Blocked: mail.google.com is on the deny list (@webmail). Only the user can lift")
    configure(home, unblock=["@webmail"])
    policy = load_settings().policy
    assert (policy.permits("https://mail.google.com/"), policy.permits("https://my.1password.com/")) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("settings", "readable"),
    [
        ({"deny": ["hr.test"]}, ""),
        ({"deny": []}, "hr.test"),
        ({"unblock": ["mail.google.com"]}, "mail.google.com hr.test"),
        ({"unblock": ["@passwords"]}, "my.1password.com team.1password.com hr.test"),
        ({"unblock": ["my.1password.com"]}, "my.1password.com hr.test"),
        ({"unblock": ["my.1password.com"], "deny": ["1password.com"]}, "hr.test"),
        ({"unblock": ["@webmail", "hr.test"], "deny": ["hr.test", "gmail.com"]}, "mail.google.com"),
        ({"unblock": ["metadata.goog"]}, "hr.test"),
    ],
)
def test_deny_adds_to_the_groups_and_unblock_takes_from_them_alone(home, settings, readable):
    configure(home, **settings)
    hosts = [
        "mail.google.com",
        "gmail.com",
        "my.1password.com",
        "team.1password.com",
        "hr.test",
        "metadata.goog",
    ]
    policy = load_settings().policy
    assert [host for host in hosts if policy.permits(f"https://{host}/")] == readable.split()


@pytest.mark.parametrize(
    "text",
    ['{"deny": "a.test"}', '{"deny": ["a.test/x"]}', '{"allow": [""]}', '{"deny": ["a"], "deny": []}', ""],
)
def test_an_unreadable_list_is_an_error_not_a_pass(home, mcp, site, text):
    home.mkdir()
    (home / "config.json").write_text(text)
    assert mcp.call("convert_url", url=site.local("/")).text.startswith("Settings cannot be read")
    assert site.requests == []


@pytest.mark.parametrize("history", [True, False])
def test_the_history_hides_denied_hosts_from_agents(home, mcp, site, history):
    configure(home, history=history)
    text = mcp.call("convert_url", url=site.page(site.local("/"), article("Secret"))).text
    page_id = text.split("Id: ")[1].split()[0]
    configure(home, deny=["127.0.0.1"])
    assert mcp.call("search_history").text == "No stored page matches."
    assert mcp.call("read_page", id=page_id).text.startswith("Unknown page")
    assert mcp.call("annotate_page", id=page_id, summary="x").is_error


def test_a_page_that_ends_on_a_denied_host_is_not_returned(mcp):
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_convert", url="a.test")
        browser.answer({**browser.receive(), "url": "https://mail.google.com/"}, article("Inbox"))
        assert mcp.result(call).text.startswith("Blocked")


@pytest.fixture
def read_directly(site, monkeypatch):
    """Names resolve as the test says, and a connection to any address goes to the loopback site."""

    def connect(address, timeout):
        read.connected.append(address[0])
        link = socket.socket()
        link.connect(("127.0.0.1", site.port))
        return link

    def read(url, names, **settings):
        def resolve(host, *arguments, **options):
            answer = names[host]
            return [(0, 0, 0, "", (answer.pop(0) if isinstance(answer, list) else answer, 0))]

        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        chosen = Settings(history=False, **settings)

        async def run():
            return await read_and_keep(DirectSource(chosen), url, Options(), chosen, None)

        return asyncio.run(run()).document

    read.connected = []
    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setenv("no_proxy", "*")
    return read


@pytest.mark.parametrize("address", ["127.0.0.1", "169.254.169.254", "fe80::1%eth0"])
@pytest.mark.parametrize(
    "hop", [redirect("http://b.test/"), '<meta http-equiv=refresh content="0;url=//b.test/">']
)
def test_each_direct_hop_is_judged_by_what_its_name_resolves_to(read_directly, site, address, hop):
    with pytest.raises(BridgeError, match="Blocked"):
        read_directly(site.page("http://a.test/", hop), {"a.test": PUBLIC, "b.test": address})
    assert read_directly.connected == [PUBLIC]


def test_a_name_cannot_turn_local_between_hops(read_directly, site):
    with pytest.raises(BridgeError, match="on this machine"):
        read_directly(site.page("http://a.test/", redirect("/next")), {"a.test": [PUBLIC, "127.0.0.1"]})


def test_a_name_for_this_machine_works_when_asked_for(read_directly, site):
    site.page("http://dev.test/next", article("Local"))
    assert (
        read_directly(site.page("http://dev.test/", redirect("/next")), {"dev.test": "127.0.0.1"}).title
        == "Local"
    )


def test_a_denied_redirect_is_never_requested(read_directly, site):
    with pytest.raises(BridgeError, match=r"b\.test is on the deny list"):
        read_directly(
            site.page("http://a.test/", redirect("//b.test/")), {"a.test": PUBLIC}, deny=("b.test",)
        )
    assert site.seen("http://b.test") == []


def test_an_extractors_requests_are_checked_too(read_directly):
    with pytest.raises(BridgeError, match=r"api\.github\.com is on the deny list"):
        read_directly("http://github.com/a/b/issues/1", {"github.com": PUBLIC}, deny=("api.github.com",))


def test_the_systems_proxy_serves_a_name_that_only_it_knows(site, monkeypatch):
    resolve = socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setenv("http_proxy", site.local(""))
    monkeypatch.setenv("no_proxy", "")

    async def run():
        url = site.page("http://wiki.corp.test/", article("Proxied"))
        return await read_and_keep(DirectSource(Settings()), url, Options(), Settings(), None)

    assert asyncio.run(run()).document.title == "Proxied"

"""What all sites share: the thread writer, the driver, and the pipeline's way from route to route."""

import asyncio
import time

import pytest

from tests.support.replay import Replay
from tests.support.site import Reply, article, redirect
from web2md.config.home import ensure_home
from web2md.config.pause import set_paused
from web2md.config.settings import Settings
from web2md.core.clock import Allowance
from web2md.core.document import Document
from web2md.core.errors import BridgeError
from web2md.relay.scheduler import Client, Scheduler
from web2md.service import driver, routing
from web2md.service.driver import drive
from web2md.sites.kit.markup import write_link
from web2md.sites.kit.site import Site
from web2md.sites.kit.steps import Incomplete, get_json, optional, pause, together
from web2md.sites.kit.thread import Post, shortfall, write_comments, write_posts
from web2md.text.user_markdown import tidy_markdown

URL, API = "https://orchard.test/notes/1", "https://orchard.test/api/1"
LOGIN = "<title>Sign in</title><h1>Sign in</h1><form><input type=password><button>Sign in</button></form>"


def test_a_deep_chain_stops_indenting_and_names_whom_it_answers():
    post = Post("user3000", "Last.")
    for number in reversed(range(3000)):
        post = Post(f"user{number}", "Text.", replies=[post])
    lines = write_posts([post]).split("\n")
    assert lines[:5] == ["### user0", "", "Text.", "", "- **user1**"]
    assert lines[-2:] == [" " * 12 + "- **user3000** · reply to user2999", " " * 14 + "Last."]


def test_a_byline_is_one_line_of_plain_text():
    post = Post("*ann*\n# x", "Hi.", "2024-02-03 16:43", 1, ["a\nb", ""])
    assert (
        write_comments([post]) == "## Comments\n\n### \\*ann\\* # x · 2024-02-03 16:43 · 1 point · a b\n\nHi."
    )
    assert write_comments([]) == ""


@pytest.mark.parametrize(
    ("written", "tidied"),
    [
        ("```py\nx = 1", "```py\nx = 1\n```"),
        ("- item\n  ~~~~\n  ~~~", "- item\n  ~~~~\n  ~~~\n  ~~~~"),
        ("> ```\n> x", "> ```\n> x\n> ```"),
        ("a <!-- b --> c\r\nd", "a  c\nd"),
        ("<!--\n```\n\n-->\nShown.", "Shown."),
        ("a <!-- b\nc --> d", "a \n d"),
        ("Shown.\n<!-- never closed\n\nHidden.", "Shown."),
    ],
)
def test_fences_are_closed_and_comments_dropped(written, tidied):
    assert tidy_markdown(written) == tidied


@pytest.mark.parametrize(
    "text",
    [
        "Use `<!-- this -->` here.",
        "```html\n<!-- code -->\n```",
        "Code:\n\n    <!-- indented -->",
        "Start it with <!-- like so.\n\nThen a --> b.",
        "Escaped: \\<!-- shown -->",
    ],
)
def test_comment_marks_that_readers_see_are_kept(text):
    assert tidy_markdown(text) == text


@pytest.mark.parametrize(
    ("body", "written"),
    [
        ("# One\n\n### bob · 9 points", "#### One\n\n###### bob · 9 points"),
        ("One\n===\n\nTwo\n---", "#### One\n\n##### Two"),
        ("```\n# code\n---\n```\n---", None),
        ("Text\n\n---\n\n- item\n---\n\n| a |\n| --- |", None),
    ],
)
def test_no_heading_in_a_body_can_pass_for_a_byline(body, written):
    assert write_posts([Post("ann", body)]) == f"### ann\n\n{written or body}"


def test_a_shortfall_is_noted_only_when_there_is_one():
    assert shortfall(3, 3) == shortfall(3, None) == []
    assert shortfall(2000, 2500) == ["Not read: 500 of 2,500 comments; reading stops at about 2,000."]


def test_a_links_label_and_target_stay_text():
    assert write_link("/a b", "x] *y*", URL) == "[x\\] \\*y\\*](https://orchard.test/a%20b)"


class Stalling(Replay):
    """Never answers a URL that ends in "stall"."""

    stopped = 0

    async def send(self, request):
        if request.url.endswith("stall"):
            try:
                await asyncio.Event().wait()
            finally:
                self.stopped += 1
        return await super().send(request)


def run(steps, web, seconds=5):
    return asyncio.run(drive(lambda: steps, web, Allowance(seconds)))


def test_branches_run_at_once_and_a_stalled_one_costs_only_itself():
    web, notes = Stalling(), []
    web.page(API, [1])
    branches = [optional(get_json(f"{API}/stall"), "The rest", notes), get_json(API)]
    assert run(together(branches), web, 0.2) == [None, [1]]
    assert notes == ["Not read: the rest (time ran out)."]


def test_a_failed_branch_stops_the_others():
    web, notes = Stalling(), []

    def steps():
        yield from optional(together([get_json(f"{API}/stall"), get_json(API)]), "It", notes)
        yield from pause(0.01)
        return web.stopped

    assert run(steps(), web) == 1
    assert notes == ["Not read: it (HTTP 404)."]


class Queueing(Stalling):
    """Runs one request at a time, after another caller's, which takes a second."""

    scheduler = None

    def in_turn(self, attempt, on_queued=None):
        return self.scheduler.run(Client(), API, attempt, lambda _: (200, {}), on_queued)

    async def send(self, request):
        if not self.scheduler:
            self.scheduler = Scheduler(Settings(parallel=1))
            self.other = asyncio.create_task(self.in_turn(lambda: asyncio.sleep(1)))
            await asyncio.sleep(0)
        return await self.in_turn(lambda: Stalling.send(self, request), request.on_queued)


def test_time_in_the_queue_is_not_the_routes():
    web = Queueing()
    web.page(API, [1])
    assert run(get_json(API), web, 0.5) == [1]
    with pytest.raises(BridgeError, match="time ran out"):
        run(get_json(f"{API}/stall"), Queueing(), 0.2)


def test_waiting_behind_its_own_requests_is_the_routes_time():
    web = Queueing()
    branches = [optional(get_json(f"{API}/stall"), "It", []) for _ in range(200)]
    started = time.monotonic()
    assert run(together(branches), web, 0.2) == [None] * 200
    assert time.monotonic() - started < 20  # 0.2 s for each would be 40


def test_a_pause_past_the_deadline_is_refused():
    with pytest.raises(BridgeError, match="pause of 60 s"):
        run(pause(60), Replay())


def read_api(visit):
    reply = yield from get_json(API)
    document = Document(reply["text"], reply["title"], notes=reply.get("notes", []))
    if document.notes:
        return Incomplete("it gave a part", document)
    if reply.get("is_index"):
        return None
    return document


@pytest.fixture
def orchard(monkeypatch):
    def register(**routes):
        site = Site("Orchard", routes or {"API": read_api}, lambda address: address.is_on("orchard.test"))
        monkeypatch.setattr(routing, "all_sites", lambda: (site,))

    register()
    return register


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (Reply("", 503), "HTTP 503"),
        (Reply(LOGIN), "a web page came in place of data"),
        (Reply([]), "the reply had an unexpected shape"),
        (Reply({"text": "Pears.", "title": {"en": "Pears"}}), "the reply had an unexpected shape"),
        (Reply({"text": " ", "title": "Pears"}), "it gave no text"),
    ],
)
def test_a_failed_route_leads_to_the_generic_page_and_says_why(orchard, reply, why):
    web = Replay()
    web.page(API, reply)
    document = web.read(web.page(URL, article("Pears")))
    assert (document.via, document.notes) == ("tab", [f"Orchard API failed: {why}."])


def test_an_error_names_the_routes_that_failed_first(orchard):
    web = Replay()
    with pytest.raises(BridgeError, match=r"Login required.*Orchard API failed: HTTP 404"):
        web.read(web.page(URL, LOGIN))


@pytest.mark.parametrize(
    ("page", "via", "note"),
    [
        (article("Pears", times=6), "tab", "Orchard API failed: it gave a part."),
        (article("Pears"), "Orchard API", "Half is missing."),
        (LOGIN, "Orchard API", "Half is missing."),
    ],
)
def test_an_incomplete_reading_gives_way_only_to_a_fuller_one(orchard, page, via, note):
    web = Replay()
    web.page(API, {"text": "Pears ripen late. " * 8, "title": "Pears", "notes": ["Half is missing."]})
    document = web.read(web.page(URL, page))
    assert (document.via, document.notes) == (via, [note])


def test_a_page_of_another_kind_is_read_with_no_remark(orchard):
    web = Replay()
    web.page(API, {"text": "", "title": "", "is_index": True})
    document = web.read(web.page(URL, article("Pears")))
    assert (document.via, document.notes) == ("tab", [])


def test_a_stalled_route_leaves_the_next_some_time(orchard, monkeypatch):
    monkeypatch.setattr(driver, "_ROUTE_SECONDS", 0.2)
    monkeypatch.setattr(routing, "_LEAST_ROUTE_SECONDS", 0.2)
    orchard(feed=lambda visit: get_json(f"{API}/stall"), API=read_api)
    web = Stalling()
    web.page(API, {"text": "Pears.", "title": "Pears"})
    document = web.read(URL)
    assert (document.via, document.notes) == ("Orchard API", ["Orchard feed failed: time ran out."])


def test_a_paused_bridge_is_not_blamed_on_the_site(orchard):
    def refuse(seen):
        raise BridgeError("paused", "the user paused it")

    web = Replay()
    web.route(API, refuse)
    with pytest.raises(BridgeError, match=r"^Paused: the user paused it\."):
        web.read(URL)
    assert len(web.sent) == 1


def test_a_pause_withholds_what_a_route_had_read(orchard):
    def read_more(visit):
        set_paused(True)
        yield from optional(get_json(f"{API}/stall"), "The rest", [])
        return Document("Pears.", "Pears")

    ensure_home()
    orchard(API=read_more)
    with pytest.raises(BridgeError, match=r"^Paused"):
        Stalling().read(URL)


@pytest.mark.parametrize("is_follow_up", [False, True])
def test_a_fault_in_a_route_is_logged_without_the_pages_text(orchard, home, is_follow_up):
    def faulty(visit):
        return getattr(visit, (yield from get_json(API))["text"])

    def with_follow_up(visit):
        yield from optional(faulty(visit), "The rest", [])
        return Document("Pears.", "Pears")

    ensure_home()
    orchard(API=with_follow_up if is_follow_up else faulty)
    web = Replay()
    web.page(API, {"text": "private"})
    assert web.read(web.page(URL, article("Pears"))).title == "Pears"
    (line,) = (home / "host.log").read_text().splitlines()
    assert "AttributeError at sites/test_kit.py:" in line and " faulty < " in line
    assert "private" not in line


def test_a_redirect_can_lead_to_a_site(orchard):
    web = Replay()
    web.page(API, {"text": "Pears.", "title": "Pears"})
    document = web.read(web.page("https://go.test/1", redirect(web.page(URL, article("Pears")))))
    assert (document.via, document.url) == ("Orchard API", URL)


@pytest.mark.parametrize("options", [{"full": True}, {"selector": "p"}])
def test_full_and_selector_skip_the_extractors(orchard, options):
    web = Replay()
    web.page(URL, article("Pears"))
    assert web.read(URL, **options).via == "tab"
    assert web.seen(API) == []


@pytest.mark.parametrize(
    "path",
    [
        "/t/pears/12",
        "/browse/AB-1",
        "/a/b/-/issues/1",
        "/display/A/B",
        "/x/abc",
        "/p/pears",
        "/a-c7cd15f4e06d",
    ],
)
@pytest.mark.parametrize("is_browser", [True, False])
def test_an_ordinary_page_at_a_familiar_path_is_unchanged_and_stays_on_its_host(
    monkeypatch, path, is_browser
):
    web = Replay(is_browser)
    url = web.page(f"https://intranet.test{path}", article("Pears"))
    text = web.text(url)
    assert {seen.host for seen in web.requests} == {"intranet.test"}
    monkeypatch.setattr(routing, "all_sites", tuple)
    assert text == web.text(url)

"""A file is asked for as few times as can be, is never saved, and stays within the user's own reach."""

import base64
import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chain import Chain, wait_until
from tests.support.rendering import INTRO, LATE, SHOW, ask, render, script, serve
from tests.support.site import Reply, redirect

CSV = "a,b\n1,2\n"
ATTACHED = {"Content-Disposition": "attachment; filename=a.csv"}
NEGOTIATED = {"WWW-Authenticate": "Negotiate oRQwEqADCgEAoQsGCSqGSIb3EgECAg=="}
NOT_REDIRECTS = {
    "kerberos": Reply(CSV, type="text/csv", headers=NEGOTIATED),
    "kerberos attachment": Reply(CSV, headers={**NEGOTIATED, **ATTACHED}),
    "kerberos binary": Reply("PK\x03\x04\x00", type="application/zip", headers=NEGOTIATED),
    "kerberos untyped": Reply("\x00\x01", type="", headers=NEGOTIATED),
    "kerberos cached": Reply(CSV, type="text/csv", headers={**NEGOTIATED, "Cache-Control": "max-age=600"}),
    "created": Reply(CSV, 201, "text/csv", {"Location": "/elsewhere"}),
    "proxy": Reply(CSV, type="text/csv", headers={"Proxy-Authenticate": "Negotiate"}),
}
BLOB = "URL.createObjectURL(new Blob(['a,b\\0'], { type: '%s' }))"
ADD_FRAME = "const frame = document.body.appendChild(document.createElement('iframe'));"
MADE_IN_PAGE = {
    "blob": f"<script>{ADD_FRAME} frame.src = {BLOB % 'text/csv'}</script>",
    "untyped blob": f"<script>{ADD_FRAME} frame.src = {BLOB % ''}</script>",
    "blob by location": f"<script>{ADD_FRAME} frames[0].location = {BLOB % 'application/zip'}</script>",
    "data by attribute": f"<script>{ADD_FRAME} frame.setAttribute('src', 'data:text/csv,a')</script>",
    "data by script": f"<script>{ADD_FRAME} frame.src = 'data:application/zip,PK'</script>",
}


@pytest.fixture(scope="module")
def chain(chromium, tmp_path_factory):
    """A browser whose Downloads folder is the chain's own."""
    folder = tmp_path_factory.mktemp("files")
    with Chain(folder) as running:
        yield running


@pytest.fixture(autouse=True)
def downloads(chain):
    def take():
        found = list(chain.folder.glob("Downloads/*"))
        for each in found:
            each.unlink()
        return found

    yield take
    time.sleep(0.2)
    assert take() == []


def body(outcome):
    assert not outcome.error, outcome.error
    return base64.b64decode(outcome.base64).decode()


def once(first, later):
    replies = iter([first])
    return lambda seen: next(replies, later)


def with_service_worker(chain, name, pages, handler="fetch(event.request)", origin=""):
    page = f"{INTRO}<p id=wait>Loading…</p><script>navigator.serviceWorker.register('/sw.js');"
    page += "navigator.serviceWorker.ready.then(() => wait.remove())</script>"
    worker = script(f"onfetch = event => event.respondWith({handler})")
    pages = {"/": page, "/sw.js": worker, **pages}
    url = serve(chain, name, {origin + path: reply for path, reply in pages.items()})
    assert "orchard" in render(chain, url).text
    return url


def test_the_users_own_download_is_saved_where_these_tests_look(chain, downloads):
    chain.browser.open_tab(serve(chain, "saved", Reply(CSV, type="text/csv", headers=ATTACHED)))
    wait_until(lambda: list(chain.folder.glob("Downloads/a.csv")))
    assert downloads()


@pytest.mark.parametrize("name", NOT_REDIRECTS)
def test_a_file_with_the_headers_of_a_redirect_or_challenge_is_read(chain, name):
    reply = NOT_REDIRECTS[name]
    outcome = render(chain, serve(chain, name, reply))
    assert (body(outcome), outcome.headers.get("content-type", "")) == (reply.body, reply.type)


@pytest.mark.parametrize(
    "reply", [NOT_REDIRECTS["kerberos"], NOT_REDIRECTS["created"], Reply("\x00\x01", type="text/plain")]
)
def test_such_a_file_in_a_frame_is_neither_saved_nor_taken_for_text(chain, reply):
    url = serve(chain, "framed file", {"/": f"{INTRO}<iframe src=/file></iframe>", "/file": reply})
    text = render(chain, url).text
    assert "orchard" in text and "a,b" not in text


def test_a_redirect_of_any_type_still_leads_a_tab_and_a_frame_on(chain):
    def moved(place):
        return Reply(status=302, type="", headers={"Location": place})

    pages = {
        "/": moved("/a"),
        "/a": f"{INTRO}<iframe src=/b></iframe>",
        "/b": moved("/c"),
        "/c": f"<p>{LATE}",
    }
    assert LATE in render(chain, serve(chain, "untyped redirects", pages)).text


@pytest.mark.parametrize("name", MADE_IN_PAGE)
def test_a_file_made_in_the_page_is_not_saved(chain, name):
    page = f"{INTRO}{SHOW}{MADE_IN_PAGE[name]}<script>setTimeout(show, 400)</script>"
    assert LATE in render(chain, serve(chain, name, page)).text


def test_blobs_still_work_for_the_page(chain):
    source = f"""{ADD_FRAME} const blob = (text, type) => URL.createObjectURL(new Blob([text], {{ type }}));
    frame.src = blob('<p>Words in a frame of the page.', 'text/html');
    fetch(blob('fetched ', 'text/csv')).then(reply => reply.text()).then(show);
    import(blob('show("imported ")', 'text/javascript'))"""
    text = render(chain, serve(chain, "blobs", f"{INTRO}{SHOW}<script>{source}</script>")).text
    assert "Words in a frame" in text and "fetched" in text and "imported" in text


@pytest.mark.parametrize("handler", ["fetch(event.request)", "fetch(event.request.url)"])
@pytest.mark.parametrize("kind", ["application/json", "text/csv"])
def test_reads_through_a_service_worker_stop_nobody(chain, kind, handler):
    released = threading.Event()

    def data(seen):
        if "x-theirs" not in seen.headers:
            released.wait(10)
        return Reply("[1]", type=kind, headers={"Cache-Control": "no-store"})

    theirs = """<script>fetch('/data', { headers: { 'x-theirs': 1 }, cache: 'no-store' })
    .then(reply => reply.text(), String).then(body => fetch('/report', { method: 'POST', body }))</script>"""
    pages = {"/data": data, "/theirs": theirs, "/report": ""}
    relay = f"event.request.mode == 'navigate' ? {handler} : fetch(event.request)"
    url = with_service_worker(chain, f"shared {kind} {len(handler)}", pages, relay)
    with ThreadPoolExecutor() as pool:
        requests = [{"op": op, "url": url + "data"} for op in ("render", "render", "fetch")]
        ours = pool.submit(ask, chain, requests)
        wait_until(lambda: chain.site.seen(url + "data"))
        tab = chain.browser.open_tab(url + "theirs")
        (report,) = wait_until(lambda: chain.site.seen(url + "report"))
        released.set()
    chain.browser.close_tab(tab)
    assert report.body == b"[1]"
    assert [(body(each), each.headers["content-type"]) for each in ours.result()] == [("[1]", kind)] * 3


def test_a_service_worker_keeps_no_changed_copy_of_a_file(chain):
    keeps = """fetch(event.request).then(async reply => {
        await (await caches.open('all')).put(event.request, reply.clone()).catch(() => {}); return reply })"""
    lists = f"{INTRO}{SHOW}<script>caches.match('/export').then(kept => show(`kept: ${{kept}}`))"
    lists += "; setTimeout(() => {}, 300)</script>"
    url = with_service_worker(chain, "keeps", {"/export": Reply(CSV, type="text/csv"), "/list": lists}, keeps)
    assert body(render(chain, url + "export")) == CSV
    assert "kept: undefined" in render(chain, url + "list").text


def test_a_file_behind_a_service_worker_is_read_by_any_way_to_it(chain):
    origin = chain.site.local("")
    pages = {"/export": Reply(CSV, type="text/csv", delay=0.1), "/moved": redirect("/export")}
    url = with_service_worker(chain, "fragment", pages)
    assert body(render(chain, url + "export#row=2")) == CSV
    moved = render(chain, url + "moved")
    assert (body(moved), moved.headers["content-type"]) == (CSV, "text/csv")
    with_service_worker(chain, "local", pages, origin=origin)
    assert [body(render(chain, origin + "/export")) for _ in range(2)] == [CSV, CSV]


@pytest.mark.parametrize("path", ["/a.csv?token=1", "/A.PDF", "/a.docx", "/a.xlsx#b", "/get?name=a.pptx"])
def test_an_address_that_names_a_file_is_asked_once(chain, path):
    url = serve(chain, "one time", {path: once(Reply(CSV, type="text/csv"), Reply("Gone", 410))})
    assert body(render(chain, url)) == CSV
    assert len(chain.site.seen(url)) == 1


@pytest.mark.parametrize("status", [200, 404])
def test_a_page_at_such_an_address_is_still_rendered(chain, status):
    def negotiated(seen):
        page = Reply(f"{INTRO}{SHOW}<script>show()</script>", status)
        return page if "text/html" in seen.headers["accept"] else Reply({"data": 1})

    assert LATE in render(chain, serve(chain, "blob view", {"/README.md": negotiated})).text


def test_a_file_behind_single_sign_on_is_read(chain):
    pages = {
        "/a.json": lambda seen: Reply({"a": 1}) if "cookie" in seen.headers else redirect("/sso"),
        "/sso": "<script>document.cookie = 'in=1'; location = '/a.json'</script>",
    }
    assert json.loads(body(render(chain, serve(chain, "signs on", pages)))) == {"a": 1}


def test_a_spent_link_says_that_the_first_request_succeeded(chain):
    file = Reply(CSV, type="text/csv")
    gone = render(chain, serve(chain, "spent", {"/": once(file, Reply("Gone", 410))}))
    assert gone.status == 410 and "first request succeeded" in gone.notes[0]
    replaced = render(chain, serve(chain, "replaced", {"/": once(file, Reply(INTRO))}))
    assert replaced.error.startswith("http_error") and "first request succeeded" in replaced.error
    assert render(chain, serve(chain, "long gone", {"/a.csv": Reply("Gone", 410)})).notes == []


def challenging(reply):
    challenge = Reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"})
    return lambda seen: reply(seen) if "cf_clearance" in seen.headers.get("cookie", "") else challenge


@pytest.mark.parametrize("robots", [Reply("User-agent: *", type="text/plain"), Reply("Not here", 404)])
def test_a_challenged_request_is_repeated_with_the_sites_partitioned_cookie(chain, robots):
    cookie = "cf_clearance=1; Secure; HttpOnly; SameSite=None; Partitioned; Path=/"
    echo = challenging(lambda seen: Reply(f"{seen.headers.get('x-a')} {seen.body}", type="text/csv"))
    pages = {"/": Reply(INTRO, headers={"Set-Cookie": cookie}), "/api": echo, "/robots.txt": robots}
    url = serve(chain, f"cleared {robots.status}", pages)
    post = {"op": "fetch", "url": url + "api", "method": "POST", "headers": {"x-a": "1"}, "body": "b"}
    assert ask(chain, [{**post, "cookies": True}])[0].status == 403
    render(chain, url)
    assert body(ask(chain, [{**post, "cookies": True}])[0]) == "1 b'b'"
    assert body(render(chain, url + "api")) == "None b''"
    assert ask(chain, [{**post, "cookies": False}])[0].status == 403
    wait_until(lambda: not any(tab["url"].startswith(url) for tab in chain.tabs()))


@pytest.mark.parametrize("refusal", [Reply("Gone", 410), Reply("Used", 403, "text/plain")])
def test_the_agent_hears_that_a_link_was_spent(chain, refusal):
    reply = chain.convert(serve(chain, "told", {"/": once(Reply(CSV, type="text/csv"), refusal)}))
    assert reply.is_error and str(refusal.status) in reply.text and "first request succeeded" in reply.text


def test_a_page_that_leaves_for_a_download_still_says_what_it_lacks(chain):
    items = "".join(f"<li aria-setsize=50 aria-posinset={n}>Crate {n}" for n in range(1, 6))
    page = f"{INTRO}<ul>{items}</ul><script>onload = () => location = '/export'</script>"
    outcome = render(
        chain, serve(chain, "leaves partial", {"/": page, "/export": Reply(CSV, headers=ATTACHED)})
    )
    assert "Crate 5" in outcome.text
    assert "45 of a list's 50 items" in str(outcome.notes)


@pytest.mark.parametrize("address", [BLOB % "application/pdf", "'data:application/pdf,%25PDF'"])
@pytest.mark.parametrize(("tag", "name"), [("iframe", "src"), ("embed", "src"), ("object", "data")])
def test_a_file_that_the_page_makes_and_shows_is_said_to_be_lacking(chain, address, tag, name):
    source = f"const viewer = document.createElement('{tag}'); viewer.{name} = {address}; out.append(viewer)"
    url = serve(chain, f"shown {tag} {len(address)}", f"{INTRO}{SHOW}<script>{source}</script>")
    assert re.search("Not read: .* no URL", chain.convert(url).text)

"""Redirects are followed to the end, files come back as bytes, and failures are called failures."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import base64

import pytest

from tests.support.chain import Chain, find_chromium
from tests.support.rendering import INTRO, LATE, MENUS, NEVER, SHOW, ask, render, render_cases, serve
from tests.support.site import Reply, redirect

END = f"{INTRO}<p>{LATE}</p>"
CHECKING = "<title>Just a moment...</title><p>Checking your browser before you go on.</p>"


def clears_itself(status):
    check = f"{CHECKING}<script>setTimeout(() => {{ document.cookie = 'ok=1'; location.reload() }}, 3000)</script>"
    return {"/end": lambda seen: Reply(END) if "cookie" in seen.headers else Reply(check, status)}


NEVER_READY = {
    "empty with a script": "<div id=root></div><script>window.app = {}</script>",
    "loading": "<p>Loading…</p><script>fetch('/a')</script>",
    "spinner among menus": f"{MENUS}<main><h1>Reports</h1><div class=spinner style='height:40px'></div></main>"
    "<footer>Copyright Acme Corporation. All rights are reserved, here and everywhere else.</footer><script>0</script>",
    "spinner with no script": f"{MENUS}<main><div class=spinner></div>Loading…</main>",
    "menus around nothing": f"{MENUS}<div id=content></div><script>0</script>",
    "menus around a loading frame": {
        "/": f"{MENUS}<iframe src=/app></iframe>",
        "/app": "<p>Loading…</p><script>0</script>",
    },
    "no answer": Reply(delay=NEVER),
}
UNFINISHED = {
    "text and a stuck section": {
        "/": f"{INTRO}<p>Loading comments…</p><script>fetch('/a')</script>",
        "/a": Reply(delay=NEVER),
    },
}
REDIRECTS = {
    "challenge with 503": clears_itself(503),
    "challenge with 200": clears_itself(200),
    "http redirect": {"/": redirect("/end"), "/end": END},
    "script redirect": {"/": "<script>location.replace('/end')</script>", "/end": Reply(END, delay=0.5)},
    "late script redirect": {
        "/": f"{INTRO}<script>setTimeout(() => location = '/end', 700)</script>",
        "/end": END,
    },
    "meta refresh": {
        "/": "<meta http-equiv=refresh content='2; URL=/end'><p>This page has moved to a new home.",
        "/end": END,
    },
    "refresh header": {"/": Reply("Moved", headers={"Refresh": "0; url=/end"}), "/end": END},
    "app behind a 404": {"/": Reply("<script>location.replace('/end')</script>", 404), "/end": END},
    "single sign-on": {
        "/": redirect("https://idp.test/sso"),
        "https://idp.test/sso": "<body onload='document.forms[0].submit()'><form method=post"
        " action=https://single-sign-on.test/acs><input type=hidden name=SAMLResponse value=ok></form>",
        "/acs": lambda seen: redirect("/end", 303) if seen.body == b"SAMLResponse=ok" else Reply(status=400),
        "/end": END,
    },
}
FILES = {
    "text": Reply("plain <b> words", type="text/plain"),
    "markdown": Reply("# Notes", type="text/markdown"),
    "json": Reply('{"a": 1}', type="application/json"),
    "xml": Reply("<a>1</a>", type="application/xml"),
    "csv": Reply("a,b\n1,2\n", type="text/csv"),
    "pdf": Reply("%PDF-1.7", type="application/pdf"),
    "archive": Reply("PK\x03\x04", type="application/zip"),
    "untyped": Reply("\x00\x01", type=""),
    "attached page": Reply(INTRO, headers={"Content-Disposition": "attachment; filename=a.html"}),
}
AT_ONCE = {
    "finished and empty": Reply("<title>Nothing</title>"),
    "not found": Reply("<h1>Not found</h1><script>setInterval(() => {}, 50)</script>", 404),
    "error with no body": Reply(status=500),
    "error as json": Reply({"error": 1}, 403),
    "no content": Reply(status=204),
    "password prompt": Reply("No", 401, headers={"WWW-Authenticate": "Basic realm=x"}),
    "lasting challenge": Reply(CHECKING, 403),
}
DOWNLOADERS = {
    "starts a download": {
        "/": f"{END}<script>setTimeout(() => location = '/file', 100)</script>",
        "/file": FILES["archive"],
    },
    "saves a blob": f"{INTRO}{SHOW}<script>const url = URL.createObjectURL(new Blob(['x'], {{ type: 'application/zip' }}));"
    "Object.assign(document.createElement('a'), { href: url, download: 'a.zip' }).click();"
    "location = url; setTimeout(show, 300)</script>",
    "download in a frame": {"/": f"{END}<iframe hidden src=/file></iframe>", "/file": FILES["archive"]},
}


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(chain, {**NEVER_READY, **UNFINISHED, **REDIRECTS, **FILES, **AT_ONCE, **DOWNLOADERS})


@pytest.mark.parametrize("name", NEVER_READY)
def test_a_page_with_no_content_times_out(outcomes, name):
    assert outcomes[name].error.startswith("tab_timeout")


def test_real_text_at_the_deadline_is_returned_with_a_note(outcomes):
    outcome = outcomes["text and a stuck section"]
    assert "orchard" in outcome.text
    assert "may be incomplete" in outcome.notes[0]


@pytest.mark.parametrize("name", REDIRECTS)
def test_a_redirect_is_followed_to_the_end(outcomes, name):
    outcome = outcomes[name]
    assert LATE in outcome.text
    assert (outcome.status, outcome.url.rpartition("/")[2]) == (200, "end")


@pytest.mark.parametrize("name", FILES)
def test_a_file_comes_back_as_bytes(outcomes, name):
    assert base64.b64decode(outcomes[name].base64).decode() == FILES[name].body
    assert outcomes[name].headers.get("content-type", "") == FILES[name].type


@pytest.mark.parametrize("name", AT_ONCE)
def test_a_final_answer_is_returned_with_its_status(outcomes, name):
    assert (outcomes[name].error, outcomes[name].status) == ("", AT_ONCE[name].status)
    assert outcomes[name].seconds < 4  # the slowest needs about 1.5; waiting for content takes 15


@pytest.mark.parametrize("name", DOWNLOADERS)
def test_a_page_that_starts_a_download_is_read(outcomes, name):
    assert LATE in outcomes[name].text


def test_nothing_was_downloaded(chain, outcomes):
    assert list(chain.folder.glob("Downloads/*")) == []


def test_a_revalidated_page_is_still_a_page(chain):
    def cached(seen):
        unchanged = "if-none-match" in seen.headers
        headers = {"ETag": '"1"', "Cache-Control": "no-cache"}
        return Reply(status=304, type="", headers=headers) if unchanged else Reply(END, headers=headers)

    url = chain.site.route("http://revalidated.test/", cached)
    assert [LATE in render(chain, url).text for _ in range(2)] == [True, True]
    assert "if-none-match" in chain.site.seen(url)[-1].headers


@pytest.mark.parametrize("op", ["render", "fetch"])
def test_network_failures_name_their_cause(chain, op):
    loop = serve(chain, "loop", {"/": redirect("/")})
    missing, looping = ask(chain, [{"op": op, "url": url} for url in ("https://no.invalid/", loop)])
    assert missing.error == "network_error: no.invalid was not found (ERR_NAME_NOT_RESOLVED)"
    assert "redirects in a loop" in looping.error


def test_a_redirect_to_another_program_is_refused(chain):
    outcome = render(chain, serve(chain, "meeting", {"/": redirect("meet://join")}))
    assert outcome.error == "invalid_url: meeting.test redirects to a meet: address"


def test_a_body_past_the_limit_is_refused(chain):
    url = serve(chain, "huge", {"/": lambda seen: Reply(iter([b"x" * 2**20] * 41), type="text/plain")})
    assert render(chain, url).error.startswith("too_large")


def test_fetch_sends_what_it_is_given(chain):
    url = serve(chain, "echo", {"/": lambda seen: Reply(seen.body, headers={"Set-Cookie": "a=1"})})
    body = "長" * 600_000  # crosses to the extension in pieces
    request = {"op": "fetch", "url": url, "method": "POST", "headers": {"x-probe": "1"}, "body": body}
    replies = ask(chain, [{**request, "cookies": cookies} for cookies in (True, True, False)], at_once=1)
    assert base64.b64decode(replies[0].base64).decode() == body
    sent = [(seen.headers["x-probe"], seen.headers.get("cookie")) for seen in chain.site.seen(url)]
    assert sent == [("1", None), ("1", "a=1"), ("1", None)]


def test_an_untrusted_certificate(chromium, tmp_path, monkeypatch):
    launcher = tmp_path / "strict-chromium"
    launcher.write_text(
        '#!/bin/sh\nfor a; do shift; [ "$a" = --ignore-certificate-errors ] || set -- "$@" "$a"; done\n'
        f'exec "{find_chromium()}" "$@"\n'
    )
    launcher.chmod(0o755)
    monkeypatch.setenv("CHROMIUM", str(launcher))
    with Chain(tmp_path) as strict:
        url = serve(strict, "untrusted", END)
        for outcome in ask(strict, [{"op": op, "url": url} for op in ("render", "fetch")]):
            assert outcome.error.startswith("certificate_error")

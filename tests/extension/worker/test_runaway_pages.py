"""A page that would take the browser's time or memory costs no other page, and is given up early."""

import zlib

import pytest

from tests.support.rendering import INTRO, LATE, render, serve
from tests.support.site import Reply

LOOP = "() => { for (;;); }"
HANGS = {
    "pagehide": f"<script>addEventListener('pagehide', {LOOP})</script>",
    "unload": f"<script>addEventListener('unload', {LOOP})</script>",
    "beforeunload": f"<script>onbeforeunload = {LOOP}</script>",
    "freeze": f"<script>document.onfreeze = {LOOP}</script>",
    "frame": f'<iframe srcdoc="<p>Aside</p><script>onpagehide = {LOOP}</script>"></iframe>',
}


@pytest.mark.parametrize("name", HANGS)
def test_a_page_that_hangs_as_it_is_left_does_not_fail_the_next(chain, name):
    page = Reply(INTRO + HANGS[name], headers={"Permissions-Policy": "unload=*"})
    url = serve(chain, f"hangs in {name}", {"/": page, "/next": f"<p>{LATE}</p>"})
    assert "orchard" in render(chain, url).text
    assert LATE in render(chain, url + "next").text
    assert len(chain.site.seen(url + "next")) == 1


def test_a_page_hears_once_that_it_is_left(chain):
    counts = "<script>onpagehide = () => localStorage.left = Number(localStorage.left ?? 0) + 1</script>"
    tells = "<script>document.write(`<p>Left ${localStorage.left} time.</p>`)</script>"
    url = serve(chain, "hears pagehide", {"/": INTRO + counts, "/next": INTRO + tells})
    render(chain, url)
    assert "Left 1 time." in render(chain, url + "next").text


def gzipped(start, unit, megabytes, end=""):
    packer = zlib.compressobj(1, wbits=31)
    block = (unit * (2**20 // len(unit))).encode()
    parts = [start.encode(), *[block] * megabytes, end.encode()]
    return Reply(
        b"".join([*map(packer.compress, parts), packer.flush()]), headers={"Content-Encoding": "gzip"}
    )


BOMBS = {
    "paragraphs": (INTRO, "<p>" + "Prune the orchard in winter. " * 10 + "</p>\n"),
    "one text": (INTRO, "Prune the orchard in winter. "),
    "tags": (INTRO, "<p>"),  # bare, so that a slow machine too parses enough of them in time
    "comment": (INTRO + "<!--", "Prune the orchard in winter. "),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_page_that_unpacks_to_300_megabytes_is_too_large(chain, name):
    assert render(chain, serve(chain, f"bomb of {name}", gzipped(*BOMBS[name], 300))).error.startswith(
        "too_large"
    )


def test_such_a_frame_is_left_out_with_a_note(chain):
    pages = {"/": f"{INTRO}<iframe src=/frame></iframe>", "/frame": gzipped(*BOMBS["paragraphs"], 300)}
    outcome = render(chain, serve(chain, "bomb in frame", pages))
    assert "orchard" in outcome.text
    assert "Prune the orchard" not in outcome.text
    assert "frame" in " ".join(outcome.notes)


def test_a_short_page_with_a_large_script_is_read(chain):
    page = gzipped(f"{INTRO}<script type=application/json>", "1234567,", 45, f"</script><p>{LATE}</p>")
    assert LATE in render(chain, serve(chain, "large script", page)).text

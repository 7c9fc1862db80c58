"""The dashboard, over a real history."""

import json

import pytest

from tests.support.chain import Chain, wait_until
from tests.support.devtools import Page
from web2md.convert import convert_html
from web2md.document import Document
from web2md.history import History
from web2md.keeping import keep


@pytest.fixture(scope="module")
def chain(chromium, tmp_path_factory):
    """Apart from the other tests' chain, whose history must not be cleared."""
    with Chain(tmp_path_factory.mktemp("dashboard")) as running:
        yield running


@pytest.fixture(autouse=True)
def history(home, chain, monkeypatch):
    monkeypatch.setenv("WEB2MD_HOME", str(chain.home))
    History().clear()
    return History()


def store(title, markdown="Apples are picked in autumn.", url="https://a.test/"):
    return keep(Document(markdown, title, url, via="tab"), True).document.id


def read_first(page):
    page.click("#entries .open")
    page.wait("!document.getElementById('reader').hidden")


def scroll_down_until(page, box, selector, text):
    def has_arrived():
        page.js(f"document.getElementById('{box}').scrollTop = 1e9")
        return text in page.js(f"document.querySelector('{selector}').textContent.slice(-2000)")

    wait_until(has_arrived, 30)


def test_the_newest_come_first_and_more_load_on_scrolling(chain):
    for number in range(90):
        store(f"Page {number}.")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text("#count", "90")
        assert len(wait_until(lambda: page.texts(".open"))) == 40
        scroll_down_until(page, "scroller", "#entries", "Page 0.")
        assert page.texts(".open") == [f"Page {number}." for number in reversed(range(90))]


def test_search_tags_and_who_wrote_them(chain, history):
    history.annotate(store("Orchard"), "All about apples.", ["fruit"])
    store("議事録", "来週の会議で予算を決めます。")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text(".open", "Orchard")
        assert page.texts("#entries .origin") == ["Extracted", "AI-written"]
        page.click(".tag.ai")
        wait_until(lambda: page.texts(".open") == ["Orchard"])
        page.click("#filter")
        page.press("/")
        page.type("予算")
        wait_until(lambda: page.texts(".open") == ["議事録"])
        assert page.texts("mark") == ["予算"]
        page.type(' "(nothing')
        page.wait_for_text("#empty", "No page matches")


def test_reading_and_deleting_by_keyboard(chain, history):
    for title in ("Old", "New"):
        store(title)
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text(".open", "Old")
        for title in ("New", "Old"):
            page.press("ArrowDown")
            page.wait_for_text("#title", title)
        page.press("Delete")
        page.press("Enter")  # Cancel has the focus
        page.wait("!document.querySelector('dialog').open")
        assert history.count() == 2
        page.press("Delete")
        page.click("dialog .danger")
        page.wait_for_text("#title", "New")
        assert page.texts(".open") == [entry.title for entry in history.search()] == ["New"]


def test_copy_download_export_clear_and_the_switch(chain, history, tmp_path):
    page_id = store("Orchard")
    with Page.dashboard(chain.browser) as page, chain.settings(parallel=3):
        read_first(page)
        page.click("#copy")
        page.wait_for_text("#copy", "Copied")
        assert page.clipboard() == chain.cli("history", "--show", page_id).stdout.rstrip()
        assert page.download(tmp_path).name == f"orchard-{page_id}.md"
        page.click("#export")
        page.wait_for_text("#toast", "Exported to")
        assert "Apples" in (chain.home / "exports" / "history" / f"orchard-{page_id}.md").read_text()
        page.click("#saving")
        page.wait_for_text("#off", "History is off")
        assert json.loads((chain.home / "config.json").read_text()) == {"parallel": 3, "history": False}
        page.click("#clear")
        page.click("dialog .danger")
        page.wait_for_text("#empty", "No pages yet")
        assert history.count() == 0 and not page.texts("#reader")


def test_the_reading_view_draws_what_the_converter_wrote(chain):
    html = (
        "<h2>Care</h2><p>A <strong>bold <em>and</em> plain</strong> <del>old</del> <code>a`b</code> "
        "*star* snake_case [1] 10<sup>3</sup><br>next</p>"
        '<ol><li value="3"><p>Three</p><ul><li><p>Inner</p></li></ul></li></ol>'
        "<blockquote><p>Said</p><pre><code>if a &lt; b:\n  ```\n</code></pre></blockquote><hr>"
        '<div class="table"><table><tr><th>A</th><th>B</th></tr><tr><td>x|y</td><td>2</td></tr></table></div>'
        '<p><a href="https://b.test/a_(b)" target="_blank" rel="noopener noreferrer">Link</a></p>'
    )
    store("Orchard", convert_html(html.replace("<ol>", "<ol start=3>"), "", full=True).markdown)
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        assert page.js("document.getElementById('text').innerHTML").replace(' class=""', "") == html


def test_page_text_stays_text_and_nothing_remote_loads(chain):
    markup = "<img src=https://remote.test/a onerror=alert(1)><script>alert(1)</script>"
    links = "[a](javascript:alert(1)) [b](/ui/popup.html) ![c](https://remote.test/c.png)"
    store(markup, f"{markup}\n\n{links}", "javascript:alert(1)")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        assert page.texts("#title") == page.texts("#text p")[:1] == [markup]
        assert page.js("[...document.links].map(link => link.href)") == ["https://remote.test/c.png"]
        assert page.js("document.querySelectorAll('main img, main script').length") == 0
        assert page.js("fetch('https://remote.test/').then(() => 'sent', () => 'refused')") == "refused"
    assert not chain.site.seen("https://remote.test")


@pytest.mark.parametrize(
    "markdown",
    [
        "果樹園の剪定は冬に行います。" * 100_000,
        "| A | B |\n|---|---|\n" + f"| {'cell ' * 100} | 2 |\n" * 4000,
        "[*`_$(" * 50_000 + "\n\n" + "> " * 5000,
    ],
    ids=["one-paragraph", "one-table", "unclosed-marks"],
)
def test_a_huge_page_opens_and_can_be_read_to_its_end(chain, markdown):
    store("Huge", f"{markdown}\n\nThe very end.")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        scroll_down_until(page, "reader", "#text", "The very end.")

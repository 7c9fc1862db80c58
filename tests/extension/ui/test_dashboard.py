"""The dashboard, over a real history."""

import json
import random
import re
from html import unescape

import pytest

from tests.support.chain import wait_until
from tests.support.devtools import Page
from tests.support.generators import paragraph
from tests.support.history import save
from web2md.convert.html import convert_html

pytestmark = pytest.mark.usefixtures("history")


def store(title, markdown="Apples are picked in autumn.", url=""):
    return save(markdown, title, url, via="tab").document.id


def read_first(page):
    page.click("#entries .open")
    page.wait("!document.getElementById('reader').hidden")


def scroll_down_until(page, box, selector, text):
    def has_arrived():
        page.js(f"document.getElementById('{box}').scrollTop = 1e9")
        return text in page.js(f"document.querySelector('{selector}').textContent.slice(-2000)")

    wait_until(has_arrived, 180)


def hold(page, name):
    """Keeps back the answers to one kind of call, until the page's `release()`."""
    page.js(f"""{{
      const send = chrome.runtime.sendMessage.bind(chrome.runtime), gate = Promise.withResolvers();
      window.release = gate.resolve;
      chrome.runtime.sendMessage = (message) => send(message).then((answer) =>
        message.name == "{name}" ? ((window.isHeld = true), gate.promise.then(() => answer)) : answer);
    }}""")


def delete_by_keyboard(page):
    page.press("Delete")
    page.click("dialog .danger")


def drawn(page, markdown):
    script = f"""import("./markdown.js").then(({{ drawMarkdown }}) => {{
      const box = document.createElement("div");
      [...drawMarkdown({json.dumps(markdown)}, box)];
      return box.innerHTML;
    }})"""
    return re.sub(' target="_blank" rel="noopener noreferrer"| data-places="[^"]*"', "", page.js(script))


def test_the_newest_come_first_and_more_load_on_scrolling(chain):
    for number in range(90):
        store(f"Page {number}.")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text("#count", "90")
        assert len(wait_until(lambda: page.texts(".open"))) == 40
        scroll_down_until(page, "scroller", "#entries", "Page 0.")
        assert page.texts(".open") == [f"Page {number}." for number in reversed(range(90))]


def test_a_summary_of_an_earlier_version_says_so(chain, history):
    history.annotate(store("Plums", "Old", "https://a.test/"), "Mine.", None)
    store("Plums", "New", "https://a.test/")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text(".open", "Plums")
        assert page.texts("#entries .origin") == ["AI-written for an earlier version"]


def test_search_tags_and_who_wrote_them(chain, history):
    history.annotate(store("Orchard"), "All about apples.", ["fruit"])
    store("議事録", "来週の会議で予算を決めます。")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text(".open", "Orchard")
        assert page.texts("#entries .origin") == ["Extracted", "AI-written"]
        page.click(".tag.ai")
        wait_until(lambda: page.texts(".open") == ["Orchard"])
        page.click("#filter")
        assert page.js("document.activeElement.id") == "search"
        page.js("document.activeElement.blur()")
        page.press("/")
        page.type("予算")
        wait_until(lambda: page.texts(".open") == ["議事録"])
        assert page.texts("mark") == ["予算"]
        page.js("document.activeElement.select()")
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
        delete_by_keyboard(page)
        page.wait_for_text("#title", "New")
        assert page.texts(".open") == [entry.title for entry in history.search()] == ["New"]


def test_enter_opens_a_result_of_what_was_just_typed(chain):
    store("Plums", "Plums are picked in summer.")
    store("Apples")
    with Page.dashboard(chain.browser) as page:
        page.wait_for_text(".open", "Apples")
        hold(page, "search")
        page.type("plums")
        page.press("Enter")
        page.wait("window.isHeld")
        page.js("release()")
        assert wait_until(lambda: page.texts("#title")) == ["Plums"]


def test_a_slow_deletion_leaves_alone_the_page_opened_meanwhile(chain):
    first, *_ = [store(title) for title in ("First", "Second", "Third")]
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        hold(page, "delete")
        delete_by_keyboard(page)
        page.wait("window.isHeld")
        page.click(f"[data-id='{first}'] .open")
        page.wait_for_text("#title", "First")
        page.js("release()")
        page.wait_for_text("#count", "2")
        assert page.texts("#title") == page.texts("[aria-current] .open") == ["First"]


def test_scrolling_during_a_deletion_skips_no_entry(chain):
    for number in range(50):
        store(f"Page {number}.")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        hold(page, "delete")
        delete_by_keyboard(page)
        page.wait("window.isHeld")
        page.js("""new Promise((resolve) => {
          document.getElementById("scroller").scrollTop = 1e9;
          new IntersectionObserver(() => setTimeout(resolve)).observe(document.getElementById("list-end"));
        }).then(release)""")
        page.wait_for_text("#count", "49")
        scroll_down_until(page, "scroller", "#entries", "Page 0.")
        assert page.texts(".open") == [f"Page {number}." for number in reversed(range(49))]


def test_a_page_that_was_deleted_elsewhere_can_be_deleted_here(chain, history):
    page_id = store("Orchard")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        hold(page, "overview")
        page.wait("window.isHeld")
        history.delete(page_id)
        delete_by_keyboard(page)
        page.wait_for_text("#empty", "No pages yet")
        assert not page.texts("#problem, #reader") and page.js("document.activeElement.id") == "search"


def test_in_a_narrow_window_the_focus_follows_the_page(chain):
    store("Orchard")
    with Page.dashboard(chain.browser) as page:
        page.resize(500, 800)
        page.wait_for_text(".open", "Orchard")
        page.press("Enter")
        page.wait("document.activeElement.id == 'reader'")
        page.press("Escape")
        assert page.texts(":focus") == ["Orchard"]


def test_copy_download_export_clear_and_the_switch(chain, history, tmp_path):
    page_id = store("Orchard")
    with Page.dashboard(chain.browser) as page, chain.settings(parallel=3):
        read_first(page)
        page.js("window.setTimeout = () => 0")  # or a slow machine could miss the passing messages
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
        assert re.sub(' class=""| data-places="[^"]*"', "", page.js("text.innerHTML")) == html


def test_text_that_looks_like_markup_survives_the_converter_and_the_reading_view(chain):
    link = '<a href="https://b.test/">b</a>'
    pages = [
        "<ul><li><p>a</p></li></ul><ul><li><p>b</p></li></ul>",
        f"<p>a {'~' * 13} b{'*' * 40} c</p>",
        "<p>$$</p><h2>Menu</h2><p>$$</p>",
        f"<p>$$ {link} $$, $a <strong>or</strong> b$</p>",
        "<p>`<code>a</code> b</p>",
        f"<p><code>{'log ' * 2000}end</code></p>",
        f"<p>{' '.join([link] * 900)}</p>",
        '<p><a href="https://b.test/?a&amp;amp;b">b</a></p>',
    ]
    with Page.dashboard(chain.browser) as page:
        for html in pages:
            assert drawn(page, convert_html(html, "", full=True).markdown) == html
        for seed in range(300):
            html, text = paragraph(random.Random(seed), depth=2)
            shown = drawn(page, convert_html(html, "", full=True).markdown)
            assert "".join(unescape(re.sub("<[^>]*>", "", shown)).split()) == "".join(text.split()), seed


def test_formulas_addresses_and_the_markdown_that_sites_pass_on(chain):
    expected = {
        r"$a_1 \{ b^* \$ c^* \}$ $$x_{*}y_{*}$$": r"<p>$a_1 \{ b^* \$ c^* \}$ $$x_{*}y_{*}$$</p>",
        "$$\na\n+ b\n$$": "<pre><code>a\n+ b\n</code></pre>",
        "<ann@b.test> a &lt; b": "<p><span>ann@b.test</span> a &lt; b</p>",
        "Trace:\n\n    a *b*\n      c\n\nEnd": "<p>Trace:</p><pre><code>a *b*\n  c\n</code></pre><p>End</p>",
        "- a\n\t- b": "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li></ul>",
    }
    with Page.dashboard(chain.browser) as page:
        assert {markdown: drawn(page, markdown) for markdown in expected} == expected


def test_page_text_stays_text_and_nothing_remote_loads(chain):
    markup = "<img src=https://remote.test/a onerror=alert(1)><script>alert(1)</script>"
    links = "[a](javascript:alert(1)) [b](/ui/popup.html) ![c](https://remote.test/c.png)"
    store(markup, f"{markup}\n\n{links}", "javascript:alert(1)")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        assert page.texts("#title") == page.texts("#text p")[:1] == [markup]
        assert page.js("[...document.links].map(link => link.href)") == [
            "https://remote.test/a",  # a bare address, in the text of the tag
            "https://remote.test/c.png",
        ]
        assert page.js("document.querySelectorAll('main img, main script').length") == 0
        assert page.js("fetch('https://remote.test/').then(() => 'sent', () => 'refused')") == "refused"
    assert not chain.site.seen("https://remote.test")


@pytest.mark.parametrize(
    "markdown",
    [
        "果樹園の剪定は冬に行います。" * 100_000,
        "| A | B |\n|---|---|\n" + f"| {'cell ' * 100} | 2 |\n" * 4000,
        "[*`_$(" * 50_000 + "\n\n" + "> " * 5000,
        "```json\n" + '{"a":"果樹園 b"},' * 100_000 + "\n```",
        "| A |\n|---|\n| " + "果樹園の剪定。" * 50_000 + " |",
    ],
    ids=["one-paragraph", "one-table", "unclosed-marks", "one-line-of-code", "one-cell"],
)
def test_a_huge_page_opens_and_can_be_read_to_its_end(chain, markdown):
    store("Huge", f"{markdown}\n\nThe very end.")
    with Page.dashboard(chain.browser) as page:
        read_first(page)
        scroll_down_until(page, "reader", "#text", "The very end.")

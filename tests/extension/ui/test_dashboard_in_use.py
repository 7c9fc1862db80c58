"""The dashboard in a narrow window, while agents work, and with versions, crawls and long pages."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.extension.ui.test_dashboard import hold, read_first, scroll_down_until, store
from tests.support.chain import wait_until
from tests.support.devtools import Page
from tests.support.history import save

pytestmark = pytest.mark.usefixtures("history")

DOCS = "https://docs.test/guide/"
FILLER = "The orchard is pruned in winter, and picked in autumn.\n\n"
# The words of the current match, if they are really what is seen at their place on the screen.
MATCH_IN_VIEW = """(() => {
  const [match] = CSS.highlights.get("current-match") ?? [], range = new Range();
  if (!match) return;
  range.setStart(match.startContainer, match.startOffset);
  range.setEnd(match.endContainer, match.endOffset);
  const { x, y } = range.getBoundingClientRect(), holder = match.startContainer.parentElement;
  const isSeen = holder.contains(document.elementFromPoint(x + 2, y + 5));
  return isSeen && `${range}: ${holder.textContent.slice(0, 60)}`;
})()"""


@pytest.fixture
def dashboard(chain):
    pages = []
    yield lambda: pages.append(Page.dashboard(chain.browser)) or pages[-1]
    for page in pages:
        page.__exit__()


def wait_for_titles(page, titles):
    wait_until(lambda: page.texts(".open") == titles, what=f"the list {titles}")


def crawl(count):
    for number in range(count):
        save(f"Chapter {number} is about plums.", f"Chapter {number}", f"{DOCS}{number}", crawl=DOCS)


@pytest.mark.parametrize("width", [500, 800])
def test_a_wide_japanese_table_scrolls_sideways(dashboard, width):
    store("表", "\n".join("|" + f"{cell}|" * 8 for cell in ("都道府県名", "---", "東京都千代田区")))
    page = dashboard()
    page.resize(width, 800)
    read_first(page)
    assert page.js("document.querySelector('td').offsetHeight") < 45  # one line
    assert page.js("(box => box.scrollWidth > box.clientWidth)(document.querySelector('.table'))")
    assert page.js("reader.scrollWidth == reader.clientWidth")


def test_a_narrow_window_works_by_keyboard(dashboard, history):
    for number in range(4):
        history.annotate(store(f"Apples {number}"), None, [f"tag{number}"])
    page = dashboard()
    page.resize(500, 800)
    page.type("apples")
    for _ in range(3):
        page.press("ArrowDown")
    wait_until(lambda: page.texts(":focus") == page.texts(".open")[2:3] != [])
    (third,) = page.texts(":focus")
    page.press("Tab")
    assert page.texts(":focus") == [f"tag{third[-1]}"]
    page.press("Enter")
    wait_for_titles(page, [third])
    for leave in ("/", "Enter"):
        page.press("Enter")
        page.wait("document.activeElement.id == 'reader'")
        page.js("document.querySelector('#about .tag').focus()")
        page.press(leave)
        wait_for_titles(page, [third])
        assert page.js("document.activeElement.id") == "search"


def test_what_agents_save_appears_and_moves_nothing(dashboard, history):
    page = dashboard()
    page.wait_for_text("#count", "Pages saved: 0")
    ids = [store(f"Page {number}.", FILLER * 200) for number in range(60)]
    page.wait_for_text("#count", "60")
    scroll_down_until(page, "scroller", "#entries", "Page 0.")
    page.click(f"[data-id='{ids[12]}'] .open")
    page.wait_for_text("#title", "Page 12.")
    page.js("reader.scrollTop = 900")
    tops = "[document.activeElement.closest('li').nextSibling, text].map(n => n.getBoundingClientRect().top)"
    before = page.js(tops)
    for number in range(10):
        store(f"Later {number}")
    history.annotate(ids[12], "What the agent made of it.", None)
    page.wait_for_text("#about .summary", "What the agent")
    page.wait_for_text("[aria-current]", "What the agent")
    page.wait_for_text(".open", "Later 9")
    assert page.texts(":focus") == ["Page 12."] and page.js(tops) == pytest.approx(before, abs=2)
    history.delete(ids[12])
    page.wait("reader.hidden")


def test_a_reload_keeps_the_search_and_the_open_page(dashboard):
    store("Plums", "Plums are picked in summer.")
    store("Apples")
    page = dashboard()
    page.type("summer")
    page.press("Enter")
    page.wait_for_text("#title", "Plums")
    page.reload()
    page.wait_for_text("#title", "Plums")
    store("Cherries", "Cherries come in summer.")
    store("Pears")
    page.wait_for_text("#count", "2 of 4")
    assert sorted(page.texts(".open")) == ["Cherries", "Plums"] and page.js("search.value") == "summer"


def test_a_hidden_tab_asks_nothing_and_catches_up(dashboard, chain):
    page = dashboard()
    page.wait_for_text("#count", "0")
    other = chain.browser.open_tab("about:blank")
    page.wait("document.hidden")
    time.sleep(0.5)  # for a call that had begun
    page.js("""const send = chrome.runtime.sendMessage; window.calls = 0;
      chrome.runtime.sendMessage = (message) => (calls++, send(message))""")
    store("Plums")
    time.sleep(2.5)
    assert page.js("calls") == 0
    page.send("Page.bringToFront")
    wait_for_titles(page, ["Plums"])
    chain.browser.close_tab(other)


def test_a_locked_history_leaves_the_switch_true_and_recovers(dashboard, chain):
    store("Plums")
    with closing(sqlite3.connect(chain.home / "history.db")) as database:
        database.execute("BEGIN EXCLUSIVE")
        page = dashboard()
        assert page.js("saving.checked || !saving.checkVisibility()")
        page.wait_for_text("#problem", "locked")
        page.wait("saving.checked && saving.checkVisibility()")
    wait_for_titles(page, ["Plums"])
    page.wait("problem.hidden")


def test_an_error_stays_until_the_action_succeeds(dashboard, chain):
    store("Plums")
    (obstacle := chain.home / "exports").write_text("")
    page = dashboard()
    page.click("#export")
    page.wait("!problem.hidden")
    store("Apples")
    page.wait_for_text("#count", "2")
    assert page.texts("#problem")
    obstacle.unlink()
    page.click("#export")
    page.wait("problem.hidden")


def test_part_of_a_word_matches_and_a_composition_waits(dashboard):
    store("Cluster", f"{FILLER * 50}| Tool | Use |\n|---|---|\n| kubectl | Starts pods |")
    store("議事録", "来週の会議で、" * 30 + "予算を決めます。")
    page = dashboard()
    page.type("starts ku")
    page.wait_for_text("#count", "Matches: 1 of 2")
    assert page.texts("mark") == ["kubectl", "Starts"] and "|" not in page.texts(".summary-line")[0]
    page.js("search.select()")
    page.send("Input.imeSetComposition", text="よさn", selectionStart=3, selectionEnd=3)
    time.sleep(0.6)
    assert page.texts(".open") == ["Cluster"]
    page.type("予算")
    wait_for_titles(page, ["議事録"])
    assert page.js("""(mark => mark.getBoundingClientRect().bottom <=
      mark.parentElement.getBoundingClientRect().bottom)(document.querySelector("mark"))""")


@pytest.mark.parametrize(
    ("opening", "line", "closing", "holder"),
    [
        ("", FILLER + "{}\n\n", "", "p"),
        ("| A | B |\n|---|---|\n", "| {} | pruned in winter |\n", "", "td"),
        ("```\n", "# pruned\n\n{}\n", "```", "pre code"),
    ],
    ids=["prose", "table", "code"],
)
def test_the_reading_view_goes_from_match_to_match(dashboard, opening, line, closing, holder):
    gap = line.format("nothing") * 25_000
    store("Long", opening + "".join(gap + line.format(f"Quinces {n}") for n in ("one", "two")) + closing)
    page = dashboard()
    page.type("quince")
    page.press("Enter")
    page.wait_for_text(".summary-line mark", "Quince")
    for number in (1, 2, 1) if "Quinces one" in page.texts(".summary-line")[0] else (2, 1, 2):
        page.wait_for_text("#match-number", f"Match {number} of 2")
        assert page.wait(MATCH_IN_VIEW).startswith("Quinces: ") and page.texts("#earlier")
        assert any(f"Quinces {('one', 'two')[number - 1]}" in text for text in page.texts(f"#text {holder}"))
        page.press("n")
    page.click("#copy")
    wait_until(lambda: page.clipboard().count("nothing") == 50_000)


def test_the_best_match_comes_first_and_a_link_target_is_none(dashboard):
    store("Fruit", f"[A](https://a.test/jam) jam\n\n{FILLER * 99}Quince jam sets.\n\n{FILLER * 99}A quince.")
    page = dashboard()
    page.type("quince jam")
    page.press("Enter")
    page.wait_for_text("#match-number", "Match 2 of 4")
    assert page.js(MATCH_IN_VIEW) == "Quince: Quince jam sets."
    assert page.js("CSS.highlights.get('match').size") == 4


def test_a_result_opens_at_the_passage_that_the_list_shows(dashboard):
    common = "A handler may rotate a log.\n\n"
    store(
        "Logs", f"{common * 9}{FILLER * 99}Roll over at **midnight**, if no time is given.\n\n{FILLER * 99}"
    )
    for number in range(5):
        store(f"Other {number}", common)
    page = dashboard()
    page.type("rotate log midnight")
    page.press("Enter")
    page.wait_for_text("[aria-current]", "midnight")
    assert page.wait(MATCH_IN_VIEW) == "midnight: midnight"


def test_versions_open_and_show_their_changes(dashboard):
    old = store(
        "Prices",
        "## Plums\n\nA [box](https://b.test/) costs 10 euros.\n\nSold <b>out</b>.",
        "https://a.test/",
    )
    page = dashboard()
    read_first(page)
    assert not page.texts("#versions")
    store("Prices", "## Plums\n\nA [box](https://b.test/) costs 12 euros.\n\n## Pears", "https://a.test/")
    page.wait_for_text("#other-version", "not the page’s current version")
    page.wait_for_text("[aria-current]", "2 versions")
    assert "10 euros" in page.texts("#text")[0]
    page.click("#open-current")
    page.wait_for_text("#text", "12 euros")
    page.click("#comparing")
    page.wait_for_text("#changes h4", "Plums")
    assert page.texts(".gone") == ["A box costs 10 euros.", "Sold <b>out</b>."] and not page.texts("#text")
    assert page.texts(".line.new") == ["A box costs 12 euros.", "## Pears"]
    page.js("version.focus()")
    page.press("ArrowDown")
    page.wait_for_text("#changes", "nothing to compare")
    page.click("#comparing")
    page.wait_for_text("#text", "10 euros")
    assert old in page.texts("#about")[0]


def test_changed_rows_are_a_table_whose_cells_stay_text(dashboard):
    for price in (10, 12):
        row = f"| [Plums](https://b.test/a_(b)) | {price} | <img src=x> |"
        store("Prices", f"| Fruit | Price | Note |\n| --- | --- | --- |\n{row}", "https://a.test/")
    page = dashboard()
    read_first(page)
    page.click("#comparing")
    page.wait_for_text("#changes th", "Price")
    assert page.texts(".new td") == ["Plums", "12", "<img src=x>"]
    assert page.texts("#changes mark") == ["10", "12"]


def test_a_link_jumps_to_a_heading_that_is_not_yet_fetched_or_is_before_the_drawing(dashboard, chain):
    store("Long", f"[Down](#start-1)\n\n## Start\n\n{FILLER * 9000}## *Start*\n\nQuinces [Up](#start)")
    page = dashboard()
    read_first(page)
    hold(page, "text")
    page.click("#text a")
    page.js("release()")
    page.wait("document.activeElement.matches('h2:has(em)')")
    page.press("/")
    page.type("quinces")
    page.press("Enter")
    page.wait_for_text("#earlier", "earlier")
    page.click("#text a[href$='#start']")
    page.wait("document.activeElement.matches('h2:not(:has(em))')")
    assert not chain.site.seen("https://a.test")
    page.js("text.querySelector('a').hash = 'nowhere'")
    page.click("#text a")
    (tab,) = wait_until(lambda: [tab for tab in chain.tabs() if tab["url"].endswith("#nowhere")])
    chain.browser.close_tab(tab)


def test_a_crawl_is_one_row_that_opens_and_is_searched(dashboard):
    store("Before", "Chapter 7 of another book.")
    crawl(90)
    store("After")
    page = dashboard()
    wait_for_titles(page, ["After", "Crawldocs.test/guide/", "Before"])
    page.click(".crawl .open")
    page.wait_for_text("#count", "Pages: 90")
    scroll_down_until(page, "scroller", "#entries", "Chapter 0")
    assert len(page.texts(".open")) == 90
    page.type("another book")
    page.wait_for_text("#count", "Matches: 0 of 90")
    page.click("#leave-crawl")
    wait_until(lambda: page.texts(":focus") == ["Crawldocs.test/guide/"])


def test_deleting_a_crawl_spares_what_was_also_read_alone_or_annotated(dashboard, history, chain):
    store("Chapter 0", "Chapter 0 is about plums.", f"{DOCS}0")  # as the crawl will find it
    crawl(6)
    store("Read after", url=f"{DOCS}1")
    history.annotate(history.search(f"{DOCS}2")[0].id, "Mine.", None)
    page = dashboard()
    page.click(".crawl .open")
    page.click("#delete-crawl")
    page.wait_for_text("#consequence", "Pages to delete: 3.")
    assert page.texts("#consequence")[0].endswith("annotated: 3.")
    page.click("dialog .danger")
    page.wait_for_text("#count", "Pages saved: 3")
    assert sorted(hit.url for hit in history.search()) == [f"{DOCS}{number}" for number in range(3)]
    assert not page.texts(".crawl") and b"Chapter 4" not in (chain.home / "history.db").read_bytes()


def test_the_pages_of_a_pdf_can_be_jumped_to(dashboard):
    store("Report", "".join(f"<!-- page {number} -->\n\n{FILLER * 40}" for number in range(1, 301)))
    page = dashboard()
    read_first(page)
    page.wait_for_text("#last-page", "300")
    assert "<!--" not in page.texts("#text")[0]
    for number in (3, 280, 2):
        page.js("document.getElementById('page-number').select()")
        page.type(str(number))
        page.press("Enter")
        assert (
            50
            < page.js(f"""document.querySelector('[aria-label="Page {number}"]')
          .getBoundingClientRect().top""")
            < 250
        )


def test_what_was_not_read_stands_out(dashboard):
    save(FILLER, "Report", notes=["It is old.", "Not read: what a chart or diagram shows. Pass pictures."])
    page = dashboard()
    read_first(page)
    assert page.texts(".lacks p") == ["Not read: what a chart or diagram shows. Open the page to see it."]
    assert page.texts("#about .note") == ["It is old."]

import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.history import save
from tests.support.shared import ROOT
from web2md.convert.options import Options
from web2md.core.document import Document, Span
from web2md.core.errors import BridgeError
from web2md.core.urls import page_key
from web2md.history import History, Search, texts
from web2md.history.held import HeldPages
from web2md.history.listing import describe
from web2md.host import history_views
from web2md.service.changes import page_changes
from web2md.service.keeping import keep, view_of

URL = "https://a.test/guide"
GUIDE = (
    "## Install\n\nRun the installer, and then wait until it has finished its work.\n\n## Use\n\nViews: {}"
)


def read(markdown, url=URL, view=None, **fields):
    return keep(Document(markdown, "Guide", url, **fields), True, view=view).document


def standing(document):
    return " ".join(document.standing)


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("HTTPS://A.test:443/p?utm_source=x&q=1&fbclid=2#part", "https://a.test/p?q=1"),
        ("https://a.test/p.pdf#page=5&zoom=50", "https://a.test/p.pdf"),
        ("https://a.test/#:~:text=a/b", "https://a.test/"),
        ("https://a.test/#/", "https://a.test/"),
        ("https://a.test/#/guide?id=set-up", "https://a.test/#/guide"),
        *(
            (f"https://a.test/#{route}",) * 2
            for route in ("/a", "!a", "inbox/12", "gid=7", "/o?id=17", "/l?a=1&page=2")
        ),
    ],
)
def test_a_page_has_one_key(url, key):
    assert page_key(url) == key


def test_a_fragment_or_tracking_alone_changes_neither_entry_nor_id():
    first, *others = (read("Same", URL + end) for end in ("#a", "#b", "?utm_medium=mail", ""))
    assert first.standing == [] and History().count() == 1
    assert all(each.id == first.id and standing(each).startswith("Unchanged since 2") for each in others)


def test_a_text_that_comes_back_is_a_change_again():
    a, b, again = (read(GUIDE.format(views)) for views in (1, 2, 1))
    assert again.id == a.id and standing(again).startswith("Changed since 2")
    assert [version.id for version in History().versions(b.id)] == [a.id, b.id, a.id]
    assert [(entry.id, entry.versions) for entry in History().search()] == [(a.id, 3)]
    assert "Under: Use\n```diff\n- Views: 2\n+ Views: 1\n```" in page_changes(History(), a.id).markdown
    older = History().read(b.id)[1]
    assert older.markdown == b.markdown and f"A newer version exists: Id {a.id}" in standing(older)


def test_changes_say_when_there_is_nothing_to_compare():
    assert "no earlier version that" in page_changes(History(), read("One").id).markdown
    assert "No changes" in page_changes(History(), read("One").id).markdown


@pytest.mark.parametrize(
    "way",
    [
        *({"view": view_of(Options(**{name: True}))} for name in ("full", "expand", "pictures")),
        {"view": view_of(Options(selector="p"))},
        {"view": view_of(Options(language="ja"))},
        {"view": view_of(Options(), is_browser=False)},
        {"view": view_of(Options(), is_open_tab=True)},
        {"profile": "work"},
        {"via": "fetch"},
        {"url": f"{URL}#page=40"},
        {"url": f"{URL}#gid=7"},
    ],
)
def test_another_way_of_reading_is_no_change_and_a_scrap_hides_nothing(way):
    whole = read(GUIDE.format(1))
    assert read("Scrap", **way).standing == []
    assert [entry.id for entry in History().search("installer")] == [whole.id]
    assert standing(read(GUIDE.format(1))).startswith("Unchanged")
    is_tab = way.get("view", {}).get("open_tab")
    assert standing(read("Other scrap", **way)).startswith("Not as the tab" if is_tab else "Changed")


def test_the_tabs_filters_are_blamed_only_if_both_reads_were_of_the_tab():
    tab = view_of(Options(), is_open_tab=True)
    read(GUIDE.format(1))
    read(GUIDE.format(2))
    for number, is_blamed in ((2, False), (3, True)):
        page_id = read(GUIDE.format(number), view=tab).id
        assert ("the user's tab" in page_changes(History(), page_id).markdown) == is_blamed
        assert ("open_tab" in history_views.changes(page_id)["doubts"]) == is_blamed


def test_a_long_pdfs_continuation_is_found_too():
    read("Opening pages")
    rest = read("Closing remarks", f"{URL}#page=900")
    assert [entry.id for entry in History().search("remarks")] == [rest.id]


@pytest.mark.parametrize("names", [("#/a", "#/b"), ("#inbox", "#sent"), ("#/o?id=inbox", "#/o?id=sent")])
def test_two_screens_of_an_app_are_two_pages(names):
    shared = " ".join(f"word{n}" for n in range(200))
    reads = [read(f"# {heading}\n\n{shared}", URL + name) for heading, name in zip(("Inbox", "Sent"), names)]
    assert [each.standing for each in reads] == [[], []] and History().count() == 2


def test_a_screen_is_not_a_version_of_the_apps_start():
    read("Welcome to the app\n\n## Sent\n\nThree letters went out this week.")
    assert read("# Sent\n\nNo mail", f"{URL}#sent").standing == []


@pytest.mark.parametrize("ends", [("#install", "#use"), ("", "#gone"), ("#gone", "?gclid=1")])
def test_a_changed_page_is_known_under_another_anchor(ends):
    read(GUIDE.format(1), URL + ends[0])
    assert standing(read(GUIDE.format(2), URL + ends[1])).startswith("Changed")


def test_an_anchor_is_known_by_the_heading_that_it_points_to():
    read(GUIDE.format(1), f"{URL}#s1", span=Span(0, 9))
    assert standing(read(GUIDE.format(2), f"{URL}#s2", span=Span(GUIDE.index("## Use"), 99))).startswith(
        "Changed"
    )
    screens = [
        read(f"# Mail\n\n{name} mail", f"{URL}/app#{name}", span=Span(0, 9)) for name in ("new", "sent")
    ]
    assert [each.standing for each in screens] == [[], []]


def test_what_an_agent_wrote_carries_over():
    History().annotate(read("Old words").id, "My gist", ["mine"])
    new = read("New words")
    (entry,) = History().search("gist", "mine")
    assert entry.id == new.id and "Summary (AI-written for an earlier version): My gist" in describe(entry)
    assert History().search("old") == []
    History().annotate(new.id, "Fresh", None)
    assert "Summary (AI-written): Fresh" in describe(History().search()[0])


def test_deleting_by_any_id_removes_every_version(home):
    other = save("Another page").document
    versions = [read(f"secret{n} " * 12_000) for n in range(4)]
    held = HeldPages(pages=5)
    held.update(unstored := keep(Document("secret9", url=f"{URL}#x"), False).document, False)
    History().delete(versions[1].id)
    content = b"".join(path.read_bytes() for path in home.iterdir() if path.is_file())
    assert b"secret" not in content and b"/guide" not in content and held.get(unstored.id) is None
    for each in versions:
        with pytest.raises(BridgeError, match="no stored page"):
            History().read(each.id)
    assert History().read(other.id)[1] == other


def test_any_stretch_of_a_text_is_read_alone(monkeypatch):
    monkeypatch.setattr(texts, "PIECE_CHARS", 7)
    generator = random.Random(1)
    whole = read("".join(generator.choices("ab \0日😀", k=70)))
    for _ in range(100):
        start, end = generator.randrange(80), generator.randrange(80)
        stretch = History().read(whole.id, start, end)[1]
        assert (stretch.markdown, stretch.length) == (whole.markdown[start:end], whole.length)


def test_unknown_details_pass(home):
    page = read("Text")
    with closing(sqlite3.connect(home / "history.db", isolation_level=None)) as database:
        database.execute("""UPDATE texts SET details = '{"author": "Ann", "later": 1}'""")
    assert History().read(page.id)[1].author == "Ann"


def test_entries_are_grouped_by_crawl_and_the_stamp_tells_of_each_change():
    history = History()
    stamps = [history.stamp()]
    for change in (
        lambda: read("One", crawl=URL),
        lambda: read("Two"),
        lambda: save("Alone"),
        lambda: history.annotate(history.find(Search(crawl=URL)).hits[0].id, "Mine", None),
    ):
        change()
        stamps.append(history.stamp())
    assert [crawl[:2] for crawl in history.crawls()] == [(URL, 1)] and history.stamp() == stamps[-1]
    assert {hit.summary for hit in history.find(Search(crawl="")).hits} == {"Alone", "Mine"}
    assert len(set(stamps)) == 5


def test_the_command_lists_versions_and_shows_changes():
    def history(*arguments):
        return subprocess.check_output(
            [sys.executable, ROOT / "web2md_bridge.py", "history", *arguments], encoding="utf-8"
        )

    old, new = read(GUIDE.format(1)), read(GUIDE.format(2))
    assert [line.split()[1] for line in history("--versions", old.id).splitlines()] == [new.id, old.id]
    changes = history("--show", new.id, "--changes")
    assert "\nChanged since" in changes and "+ Views: 2" in changes and "installer" not in changes
    record = json.loads(history("--show", old.id, "--json"))
    assert (record["id"], record["markdown"]) == (old.id, old.markdown) and new.id in record["standing"][0]


def read_in_tab(markdown, fragment):
    span = Span(at := markdown.find(f"**{fragment}**"), at + 1) if f"**{fragment}**" in markdown else None
    return keep(
        Document(markdown, "Manual", f"https://a.test/m#{fragment}", via="tab", span=span), True
    ).document


MANUAL_ENTRIES = "\n\n".join(f"**call{n}**\n\nReturns value{n} for key{n}." for n in range(60))


def test_two_entries_of_a_manual_are_one_page_though_a_counter_moves():
    read_in_tab(f"{MANUAL_ENTRIES}\n\nViews: 1", "call3")
    assert read_in_tab(f"{MANUAL_ENTRIES}\n\nViews: 2", "call40").standing[0].startswith("Changed since")
    assert History().count() == 1


def test_the_bare_address_finds_an_entry_that_an_anchor_began():
    read_in_tab(MANUAL_ENTRIES, "call3")
    read_in_tab(MANUAL_ENTRIES, "")
    assert read_in_tab("All of it has been rewritten.", "").standing[0].startswith("Changed since")
    assert History().count() == 1

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.history import WRITER, save, writer
from tests.support.shared import ROOT
from web2md.core.document import Document
from web2md.history import History, Search, catching_up, database
from web2md.service.changes import page_changes
from web2md.service.keeping import keep

URL = "https://b.test/notes"
TEXT = "## Plan\n\nThe orchard is to be planted in spring, with pears along the wall.\n\nViews: {}"


def old_history(home, rows):
    """Each row is an id, a URL and a text, then perhaps an agent's summary and tags. None is indexed."""
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "history.db")) as stored, stored:
        stored.executescript((ROOT / "tests/history/format-1.sql").read_text("utf-8"))
        stored.execute("PRAGMA user_version = 1")
        for number, (page_id, url, text, *own) in enumerate(rows, 2):
            summary, tags = own or ("", [])
            by = "AI-written" if own else "extracted"
            values = (
                number,
                page_id,
                number,
                url,
                "Title",
                len(text.split()),
                summary,
                by,
                json.dumps(tags),
                by,
            )
            stored.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
            stored.execute("INSERT INTO texts VALUES (?, '{}', ?)", (number, text))


def many(count):
    return [(f"id{n}", f"{URL}/{n // 2}", f"Text number{n} " * 20) for n in range(count)]


def format_of(home):
    with closing(sqlite3.connect(home / "history.db")) as stored:
        assert stored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return stored.execute("PRAGMA user_version").fetchone()[0]


def test_rows_of_one_page_merge_and_lose_nothing(home):
    rows = [
        ("first", f"{URL}#plan", TEXT.format(1), "Early gist", ["one"]),
        ("second", f"{URL}?utm_source=x", TEXT.format(2), "Later gist", ["two"]),
        ("third", f"{URL}#plan", TEXT.format(3)),
        ("scrap", f"{URL}#plan", "Views: 3"),
        ("screen", f"{URL}#settings", "Quite another screen"),
    ]
    old_history(home, rows)
    history = History()
    assert [history.read(row[0])[1].markdown for row in rows] == [row[2] for row in rows]
    (entry,) = history.search("orchard")
    assert (entry.id, entry.summary, entry.tags) == (
        "third",
        "Later gist Earlier: Early gist",
        ["two", "one"],
    )
    assert history.count() == 3 and "- Views: 1\n+ Views: 2" in page_changes(history, "second").markdown
    assert "third" in history.read("first")[1].standing[0]
    history.delete("first")
    assert b"orchard" not in (home / "history.db").read_bytes()


@pytest.mark.parametrize(("views", "standing"), [(1, "Unchanged since"), (2, "Changed since")])
def test_a_new_read_is_compared_with_an_old_one(home, views, standing):
    old_history(home, [("first", f"{URL}#plan", TEXT.format(1))])
    document = save(TEXT.format(views), url=URL).document
    assert document.standing[0].startswith(standing) and (document.id == "first") == (views == 1)


def test_clearing_an_upgraded_history_changes_its_stamp(home):
    old_history(home, [])
    before = History().stamp()
    assert History().clear() == 1 and History().stamp() != before


def test_indexing_goes_on_where_it_stopped(home, monkeypatch):
    monkeypatch.setattr(catching_up, "_PAGES_A_TURN", 3)
    long = "Long text. " * 20_000
    old_history(home, [("long", URL, long), *many(20)])
    hurried = History(indexing_seconds=0)
    assert (hurried.search("number1"), hurried.unindexed()) == ([], 12)
    catching_up._take_turn(home / "history.db")
    hurried.delete("id2")
    assert (len(hurried.search("number19")), hurried.unindexed()) == (1, 8)
    assert (len(History().search("number1")), hurried.unindexed()) == (1, 0)
    assert (
        hurried.read("long")[1].markdown == long
        and hurried.read("long", 99_000, 99_004)[1].markdown == "Long"
    )


def test_a_kill_at_any_point_loses_nothing(home):
    rows = many(3000)
    old_history(home, rows)
    script = "from web2md.history import History; print(flush=True); History().search('text')"
    for attempt in range(10):
        with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(0.005 * 1.7**attempt)
            process.kill()
        assert format_of(home) in (1, 2)
    assert len(History().search("text")) == 1500
    assert all(History().read(page_id)[1].markdown == text for page_id, _, text in rows[::7])
    assert not (home / "history.db-upgrading").exists()


def test_several_processes_upgrade_at_once_and_each_saves(home):
    old_history(home, many(3000))
    ids = [process.communicate()[0].strip() for process in [writer(f"w{n}", 1) for n in range(3)]]
    assert all(History().read(page_id) for page_id in ids) and History().count() == 1504


def test_a_save_waits_out_a_slow_upgrade(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    old_history(home, many(2))
    script = """
import time
from web2md.history import History, database
upgrade = database.upgrade
database.upgrade = lambda file: (print(flush=True), time.sleep(1), upgrade(file))
History().count()
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert save("Meanwhile").is_stored


@pytest.mark.posix("a limit on file size")
def test_a_full_disk_leaves_format_1_as_it_was(home):
    old_history(home, many(500))
    before = (home / "history.db").read_bytes()
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before)},) * 2)"
    output = subprocess.check_output([sys.executable, "-B", "-c", limit + WRITER, "full", "1"], cwd=ROOT)
    assert b"Not saved to history" in output and format_of(home) == 1
    assert (home / "history.db").read_bytes() == before and History().count() == 251


def test_a_file_of_format_2_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.db")) as stored:
        stored.executescript((ROOT / "tests/history/format-2.sql").read_text("utf-8"))
    history = History()
    (entry,) = history.search("berry", "garden")
    assert (
        [each.id for each in history.search("果樹園")]
        == [each.id for each in history.find(Search(crawl="https://a.test/")).hits]
        == [entry.id]
    )
    scrap, new, old = (history.read(version.id)[1] for version in history.versions(entry.id))
    assert (scrap.markdown, new.id, old.author) == ("Rows: 2", entry.id, "Ann")
    assert (old.markdown, entry.summary, entry.summary_for) == (
        "## Beds\n\nBerries and 果樹園.\n\nRows: 1",
        "Mine",
        old.id,
    )
    assert "- Rows: 1\n+ Rows: 2" in page_changes(history, new.id).markdown
    again = save(new.markdown, "Garden", "https://a.test/", via="tab").document
    assert again.id == new.id and again.standing[0].startswith("Unchanged")
    history.delete(old.id)
    assert b"berr" not in (home / "history.db").read_bytes().lower()


def test_a_text_that_format_1_has_under_two_ids_is_unchanged(home):
    page_id = keep(Document(TEXT, "Title", URL), False).document.id
    old_history(home, [(page_id, URL, TEXT), ("other", URL, TEXT + "0"), ("again", f"{URL}#plan", TEXT)])
    assert save(TEXT, url=URL).document.standing[0].startswith("Unchanged since")


@pytest.mark.parametrize("views", [1, 2])
def test_shorter_links_to_the_page_itself_are_no_change(home, views):
    old_history(home, [("first", URL, f"[Up]({URL}#plan)\n\n{TEXT.format(1)}")])
    document = save(f"[Up](#plan)\n\n{TEXT.format(views)}", url=URL).document
    assert document.standing[0].startswith("Unchanged" if views == 1 else "Changed")
    assert History().read(document.id)[1].markdown == document.markdown
    assert "[Up]" not in page_changes(History(), document.id).markdown

import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.shared import ROOT
from web2md.document import Document
from web2md.errors import BridgeError
from web2md.history import History, database
from web2md.keeping import keep

WRITER = """
import sys
from web2md.document import Document
from web2md.keeping import keep
for n in range(int(sys.argv[2])):
    text = f"Page {n} " + "filler words here " * 3000
    kept = keep(Document(text, url=f"https://{sys.argv[1]}.test/{n}"), True)
    print(kept.document.id if kept.is_stored else kept.warnings, flush=True)
"""


def save(markdown, title="Title", url="https://a.test/", **fields):
    return keep(Document(markdown, title, url, **fields), True)


def titles(*arguments, **options):
    return [entry.title for entry in History().search(*arguments, **options)]


def writer(name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(count)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )


def test_a_page_comes_back_whole_from_an_owner_only_file(home):
    kept = save("Text\0 \ud800 日本語", author="Ann", notes=["A note."], via="tab")
    assert History().read(kept.document.id)[1] == kept.document
    assert (home / "history.db").stat().st_mode & 0o777 == 0o600


def test_reading_an_absent_history_creates_nothing(home):
    assert titles("anything") == []
    assert not home.exists()


def test_the_same_text_is_stored_once_and_changed_text_again():
    first = save("One").document.id
    History().annotate(first, "Mine", None)
    save("Two")
    assert save("One").document.id == first
    assert [entry.summary for entry in History().search()] == ["Mine", "Two"]


def test_search_is_ranked_and_forgiving():
    save("Berries are mentioned once, near a café.", "Passing")
    save("A berry, and one more berry.", "Berry growing")
    save("冬に果樹を剪定する。", "剪定")
    save("Nothing of the kind.", "Other", "https://other.test/release-notes")
    assert titles("BERRIES") == ["Berry growing", "Passing"]
    assert titles("berry cafe") == ["Passing"]
    assert titles("果樹") == titles("冬") == ["剪定"]
    assert titles("release") == ["Other"]
    assert titles(limit=2, offset=1) == ["剪定", "Berry growing"]
    assert "near a café" in History().search("cafe")[0].snippet


@pytest.mark.parametrize("query", ['"berry', "berry*", "-berry", "(berry) OR", "'; berry --", "%berry_"])
def test_search_syntax_stays_text(query):
    save("A berry.", "Found")
    save("A plum.", "Not this")
    assert titles(query) == ["Found"]
    assert titles("%") == []


@pytest.mark.parametrize(
    ("query", "title"),
    [("C", "One"), ("c++", "Two"), ("cpp", "Two"), ("C#", "Three"), ("\uff23\uff03", "Three")],
)
def test_languages_that_differ_by_a_sign_are_told_apart(query, title):
    save("Pointers in C, as in doc#1.", "One")
    save("Templates in C++17.", "Two")
    save("これはC#の本です。", "Three")
    assert titles(query) == [title]


def test_the_summary_of_a_table_has_no_markup():
    save("|Fruit|Price|\n|---|--:|\n|Plum \\| damson|3|", "Prices")
    assert History().search()[0].summary == "Fruit Price Plum | damson 3"


def test_summaries_and_tags_say_who_wrote_them():
    text = "## A\n\nThe [orchard](https://x.test) is pruned in late winter, while trees rest. It is old."
    page_id = save(text, "Pruning").document.id
    (entry,) = History().search()
    assert entry.summary == "The orchard is pruned in late winter, while trees rest."
    assert (entry.tags[0], entry.summary_by, entry.tags_by) == ("pruning", "extracted", "extracted")
    entry = History().annotate(page_id, None, ["#Fruit Trees", "fruit trees", '"q"'])
    assert (entry.tags, entry.summary_by, entry.tags_by) == (
        ["fruit trees", '"q"'],
        "extracted",
        "AI-written",
    )
    assert titles(tag="Fruit Trees") == titles("fruit") == titles("winter", '"q"') == ["Pruning"]
    assert titles(tag="fruit") == []


def test_deleted_text_leaves_every_file(home):
    doomed = save("zebraphrase " * 5000, "Zebratitle", "https://zebrahost.test/").document.id
    History().annotate(doomed, "zebrasummary", ["zebratag"])
    for n in range(30):
        save(f"Stays {n}")
    with pytest.raises(BridgeError, match="Unknown page"):
        History().delete(doomed, "nosuchid")
    History().delete(doomed)
    assert b"zebra" not in b"".join(path.read_bytes() for path in home.iterdir()).lower()
    assert (titles("zebraphrase"), History().clear()) == ([], 30)
    assert b"Stays" not in (home / "history.db").read_bytes()


def test_no_scrap_of_deleted_text_stays_after_long_use(home, monkeypatch):
    """Rows that grow and shrink are moved between SQLite's pages, which leaves copies behind."""
    connect = sqlite3.connect

    def without_waiting_for_the_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_waiting_for_the_disk)
    generator, ids = random.Random(1), {}
    for number in range(600):
        mark = f"zq{number:04}x"
        ids[mark] = save(f"{mark} " * generator.choice([3, 30, 100, 900]), mark).document.id
        mark = generator.choice(list(ids))
        History().annotate(ids[mark], f"{mark} " * generator.randint(1, 90), [mark])
    for _ in range(5):
        History().delete(*(ids.pop(mark) for mark in generator.sample(list(ids), 80)))
        assert set(re.findall(r"zq\d{4}x", (home / "history.db").read_text("latin-1"))) == set(ids)


def test_damage_anywhere_in_the_file_never_fails_a_conversion(home):
    page_id = save("Earlier words", notes=["A note."]).document.id
    path = home / "history.db"
    whole = path.read_bytes()
    for spot in (b"TABLE texts", b'["', b'{"author', b"Earlier"):
        path.write_bytes(whole.replace(spot, b"\xff" * len(spot)))
        assert save("Later").document.markdown == "Later"
        with pytest.raises(BridgeError, match="History unavailable"):
            History().read(page_id)


def test_a_snippet_shows_the_word_itself():
    save("Start at [the shop](https://a.test/art).\n\nWomen in the arts.\n\n設定でパスワードを変更します。")
    assert [History().search(query)[0].snippet for query in ("art", "woman")] == ["Women in the arts."] * 2
    assert titles("パスワードを変更するには？") == ["Title"]


def test_several_processes_write_at_once():
    outputs = [process.communicate()[0].split() for process in [writer(f"w{n}", 15) for n in range(4)]]
    assert sorted(entry.id for entry in History().search()) == sorted(each for ids in outputs for each in ids)
    assert History().count() == 60


def test_a_kill_in_mid_write_loses_no_earlier_entry():
    saved = []
    for attempt in range(6):
        with writer(f"k{attempt}", 10_000) as process:
            saved += [process.stdout.readline().strip() for _ in range(3)]
            time.sleep(attempt * 0.0013)
            process.kill()
    assert all(History().read(page_id)[1].markdown.endswith("here ") for page_id in saved)


@pytest.mark.parametrize("trouble", ["damaged", "newer", "locked"])
def test_an_unusable_file_is_left_alone_and_the_page_survives(home, monkeypatch, trouble):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    save("Earlier")
    path = home / "history.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        if trouble == "damaged":
            path.write_bytes(b"junk" * 100 + path.read_bytes()[400:])
        else:
            other.execute("PRAGMA user_version = 2" if trouble == "newer" else "BEGIN EXCLUSIVE")
        before = path.read_bytes()
        kept = save("Later")
        with pytest.raises(BridgeError, match="History unavailable"):
            History().clear()
    assert (kept.is_stored, kept.document.markdown, path.read_bytes()) == (False, "Later", before)
    assert kept.warnings[0].startswith("Not saved to history")


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_full_disk_costs_only_the_saving(home):
    earlier = save("Earlier").document.id
    size = (home / "history.db").stat().st_size
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", limit + WRITER, "full", "1"], cwd=ROOT, text=True
    )
    assert "Not saved to history" in output
    assert [entry.id for entry in History().search()] == [earlier]


def test_a_file_of_format_1_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.db")) as stored:
        stored.executescript((ROOT / "tests" / "history-format-1.sql").read_text("utf-8"))
    (entry,) = History().search("berry 果樹", "garden")
    document = History().read(entry.id)[1]
    assert (document.markdown, document.author, entry.summary) == ("Berries and 果樹園.", "Ann", "Mine")


def test_the_command_lists_shows_exports_and_deletes(cli, tmp_path):
    first, _ = save("About plums.", "Plums").document.id, save("About pears.", "Pears")
    assert [json.loads(line)["title"] for line in cli("history", "--json").stdout.splitlines()] == [
        "Pears",
        "Plums",
    ]
    assert "Pears" not in cli("history", "plum").stdout
    assert cli("history", "--show", first).stdout.endswith("About plums.\n")
    cli("history", "--export", "out")
    assert 'summary_by: "extracted"' in (tmp_path / "out" / f"plums-{first}.md").read_text()
    assert cli("history", "plum", "--clear").returncode == 1
    assert cli("history", "--delete", first).returncode == 0
    assert titles() == ["Pears"]
    assert cli("history", "--clear").stdout == "Deleted 1.\n"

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

from tests.support.shared import ROOT, has_mode
from web2md.core.document import Document
from web2md.core.errors import BridgeError
from web2md.history import History, database, index, scraps
from web2md.history.export import export
from web2md.service.keeping import keep

WRITER = """
import sys
from web2md.core.document import Document
from web2md.service.keeping import keep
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
    assert has_mode(home / "history.db", 0o600)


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


@pytest.fixture
def quick_disk(monkeypatch):
    connect = sqlite3.connect

    def without_waiting_for_the_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_waiting_for_the_disk)


def test_no_scrap_of_deleted_text_stays_after_long_use(home, quick_disk):
    """Rows that grow and shrink are moved between SQLite's pages, which leaves copies behind."""
    generator, ids = random.Random(1), {}
    for number in range(600):
        mark = f"zq{number:04}x"
        ids[mark] = save(f"{mark} " * generator.choice([3, 30, 100, 900]), mark).document.id
        mark = generator.choice(list(ids))
        History().annotate(ids[mark], f"{mark} " * generator.randint(1, 90), [mark])
    for _ in range(5):
        History().delete(*(ids.pop(mark) for mark in generator.sample(list(ids), 80)))
        assert set(re.findall(r"zq\d{4}x", (home / "history.db").read_text("latin-1"))) == set(ids)


@pytest.mark.parametrize("seed", [1, 2])
def test_deleting_one_entry_leaves_none_of_its_terms_and_harms_no_other(home, quick_disk, seed):
    """Each page has words of its own, as has each summary that it ever had."""
    generator, marks = random.Random(seed), {}

    def text(name, most):
        return " ".join(f"{name}x{n}" for n in range(generator.randint(1, most)))

    def marks_of(words):
        rows = index.rows_for(words, "").values()
        return [words.split()[0].encode(), *(bytes(r[n : n + 5]) for r in rows for n in range(0, len(r), 6))]

    for number in range(180):
        words = text(f"page{number}", generator.choice([5, 200, 600]))
        page_id = save(words).document.id
        marks[page_id] = [page_id.encode(), *marks_of(words)]
        page_id, words = generator.choice(list(marks)), text(f"summary{number}", 40)
        History().annotate(page_id, words, None)
        marks[page_id] += marks_of(words)
    path = home / "history.db"
    for page_id in [next(iter(marks)), *generator.sample(list(marks)[1:], 90)]:
        History().delete(page_id)
        content = path.read_bytes()
        assert [mark for mark in marks.pop(page_id) if mark in content] == []
    with closing(sqlite3.connect(path)) as stored:
        assert stored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    for page_id in marks:
        first_word = History().read(page_id)[1].markdown.split()[0]
        assert [entry.id for entry in History().search(first_word)] == [page_id]


def test_a_deletion_rewrites_little_of_the_file(home, quick_disk):
    ids = [save(" ".join(f"w{n}x{m}" for m in range(600))).document.id for n in range(150)]
    before = (home / "history.db").read_bytes()
    History().delete(ids[20])
    after = (home / "history.db").read_bytes()
    changed = [before[n : n + 4096] != after[n : n + 4096] for n in range(0, len(before), 4096)]
    assert sum(changed) < len(changed) / 4


def test_a_deletion_on_a_slow_disk_makes_way_for_saves(monkeypatch):
    doomed = save("Doomed").document.id
    monkeypatch.setattr(database, "_WIPE_TURN_SECONDS", 0.05)
    gaps, pauses, sleep = scraps._gaps, [], time.sleep

    def slow_until_cached(*arguments):
        sleep(0 if pauses else 0.1)
        return gaps(*arguments)

    monkeypatch.setattr(scraps, "_gaps", slow_until_cached)
    monkeypatch.setattr(time, "sleep", lambda seconds: pauses.append(save("Meanwhile").is_stored))
    History().delete(doomed)
    assert pauses and all(pauses)


def test_deletions_lose_no_save_of_other_processes(home):
    doomed = [save(f"Doomed {n}").document.id for n in range(25)]
    writers = [writer(f"w{n}", 25) for n in range(2)]
    saved = [process.stdout.readline().strip() for process in writers]
    for page_id in doomed:
        History().delete(page_id)
    for process in writers:
        with process:
            saved += process.stdout.read().split()
    assert sorted(entry.id for entry in History().search("filler")) == sorted(saved)
    assert History().count() == 50
    with closing(sqlite3.connect(home / "history.db")) as stored:
        assert stored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_clearing_leaves_a_file_like_a_new_one(home):
    History().clear()
    path = home / "history.db"
    new = path.stat()
    for n in range(20):
        save(f"zebra{n} " * 3000)
    assert History().clear() == 20
    assert (path.stat().st_size, path.stat().st_mode) == (new.st_size, new.st_mode)
    assert b"zebra" not in b"".join(each.read_bytes() for each in home.iterdir())
    assert (save("Later").is_stored, titles("later")) == (True, ["Title"])


def test_emptying_a_locked_file_gives_up(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    save("Earlier")
    with closing(sqlite3.connect(home / "history.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BridgeError, match="Another program holds it"):
            database.empty(home / "history.db")
    assert History().count() == 1


def test_a_damaged_page_is_not_wiped(home):
    doomed, *_ = (save(f"Stays {n} " * 150).document.id for n in range(12))
    path = home / "history.db"
    content = bytearray(path.read_bytes())
    page = content.rindex(b"Stays 9 " * 100) // 4096 * 4096
    content[page + 5 : page + 7] = (4096).to_bytes(2, "big")  # now its rows seem to be unused space
    path.write_bytes(content)
    with pytest.raises(BridgeError, match=r"deleted, but scraps .* malformed"):
        History().delete(doomed)
    assert path.read_bytes()[page : page + 4096] == content[page : page + 4096]


def test_an_export_survives_a_deletion(tmp_path):
    ids = [save(f"Text {n}", f"Page {n}").document.id for n in range(3)]

    class DeletedMeanwhile(History):
        def read(self, page_id):
            if page_id == ids[2]:
                History().delete(ids[1])
            return super().read(page_id)

    assert export(DeletedMeanwhile(), tmp_path / "out") == 2
    assert sorted(path.name[:6] for path in (tmp_path / "out").iterdir()) == ["page-0", "page-2"]


def test_a_save_that_waited_its_turn_obeys_the_switch(home, monkeypatch):
    save("Earlier")
    rows_for = index.rows_for

    def switched_off_meanwhile(*arguments):
        (home / "config.json").write_text('{"history": false}')
        return rows_for(*arguments)

    monkeypatch.setattr(index, "rows_for", switched_off_meanwhile)
    assert (save("Later").is_stored, History().count()) == (False, 1)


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
        stored.executescript((ROOT / "tests" / "history/format-1.sql").read_text("utf-8"))
    (entry,) = History().search("berry 果樹", "garden")
    document = History().read(entry.id)[1]
    assert (document.markdown, document.author, entry.summary) == ("Berries and 果樹園.", "Ann", "Mine")
    History().delete(entry.id)
    content = (home / "history.db").read_bytes()
    assert b"Berries" not in content and bytes.fromhex("8B657BDC4B") not in content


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

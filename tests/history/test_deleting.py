import random
import re
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.history import save, titles, writer
from web2md.core.errors import BridgeError
from web2md.history import History, database, index, scraps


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
        return [
            words.split()[0].encode(),
            *(term for row in rows for term in re.findall(rb"\xff\w+x\d+\0", bytes(row))),
        ]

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

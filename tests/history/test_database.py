import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.history import WRITER, save, titles, writer
from tests.support.shared import ROOT
from web2md.core.errors import BridgeError
from web2md.history import History, database


def test_reading_an_absent_history_creates_nothing(home):
    assert titles("anything") == []
    assert not home.exists()


def test_emptying_a_locked_file_gives_up(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    save("Earlier")
    with closing(sqlite3.connect(home / "history.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BridgeError, match="Another program holds it"):
            database.empty(home / "history.db")
    assert History().count() == 1


def test_damage_anywhere_in_the_file_never_fails_a_conversion(home):
    page_id = save("Earlier words", notes=["A note."]).document.id
    path = home / "history.db"
    whole = path.read_bytes()
    for spot in (b"TABLE texts", b'["', b'{"author', b"Earlier"):
        path.write_bytes(whole.replace(spot, b"\xff" * len(spot)))
        assert save("Later").document.markdown == "Later"
        with pytest.raises(BridgeError, match="History unavailable"):
            History().read(page_id)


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
            other.execute("PRAGMA user_version = 3" if trouble == "newer" else "BEGIN EXCLUSIVE")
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

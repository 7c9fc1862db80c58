"""`doctor` changes nothing, so it must not upgrade a history that an older release still uses."""

import sqlite3
from contextlib import closing

from tests.support.shared import ROOT
from web2md.doctor.user_files import check_history


def test_a_history_of_format_1_is_left_as_it_is(home):
    home.mkdir()
    path = home / "history.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((ROOT / "tests/history/format-1.sql").read_text("utf-8"))
    before = path.read_bytes()
    (finding,) = check_history()
    assert finding.level == "ok" and "format 1" in str(finding)
    assert path.read_bytes() == before

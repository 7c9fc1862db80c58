import time

from web2md.config.pause import is_paused, set_paused


def test_a_choice_that_arrives_late_does_not_lift_a_newer_pause(tmp_path, monkeypatch):
    monkeypatch.setenv("WEB2MD_HOME", str(tmp_path))
    now = time.time()
    set_paused(True, now - 10)
    set_paused(False, now - 20)
    assert is_paused()
    set_paused(False, now - 5)
    assert not is_paused()


def test_a_pause_dated_by_a_wrong_clock_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setenv("WEB2MD_HOME", str(tmp_path))
    set_paused(True, time.time() + 3600)
    set_paused(False, time.time())
    assert not is_paused()

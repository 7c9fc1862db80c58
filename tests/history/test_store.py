from tests.support.history import save
from tests.support.shared import has_mode
from web2md.history import History, index


def test_a_page_comes_back_whole_from_an_owner_only_file(home):
    kept = save("Text\0 \ud800 日本語", author="Ann", notes=["A note."], via="tab")
    assert History().read(kept.document.id)[1] == kept.document
    assert has_mode(home / "history.db", 0o600)


def test_the_same_text_is_stored_once_and_moves_to_the_top():
    first = save("One").document.id
    History().annotate(first, "Mine", None)
    save("Two")
    assert save("One").document.id == first
    assert [entry.summary for entry in History().search()] == ["Mine", "Two"]


def test_a_save_that_waited_its_turn_obeys_the_switch(home, monkeypatch):
    save("Earlier")
    find_terms = index.TextTerms

    def switched_off_meanwhile(*arguments):
        (home / "config.json").write_text('{"history": false}')
        return find_terms(*arguments)

    monkeypatch.setattr(index, "TextTerms", switched_off_meanwhile)
    assert (save("Later").is_stored, History().count()) == (False, 1)

import pytest

from tests.support.history import save, titles
from web2md.history import History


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

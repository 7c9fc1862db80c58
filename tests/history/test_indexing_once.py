"""A text's terms are found no more often than needed, and never while other saves are locked out."""

import pytest

from tests.support.history import save, titles
from web2md.history import History, database, index

LONG = "Pears ripen late in the orchard.\n\n" * 3000
URL = "https://a.test/pears"


@pytest.fixture
def was_locked(monkeypatch):
    """For each time that a text's terms were found."""
    find_terms, times = index.TextTerms, []

    def recorded(markdown):
        times.append(database._WRITER.locked())
        return find_terms(markdown)

    monkeypatch.setattr(index, "TextTerms", recorded)
    return times


@pytest.mark.parametrize("text", [LONG, LONG[:100]], ids=["long", "short"])
def test_an_unchanged_page_is_not_indexed_again(was_locked, text):
    save(text, url=URL)
    save(text, url=URL)
    assert was_locked == [False]
    assert titles("pears orchard") == ["Title"]


def test_annotating_and_reading_an_annotated_page_lock_no_one_out(was_locked):
    History().annotate(save(LONG, url=URL).document.id, "Quinces", None)
    save(LONG, url=URL)
    save(LONG + "Plums", url=URL)
    save(LONG + "Plums", url=URL + "?utm_source=medlar")
    assert was_locked == [False] * 4
    assert titles("quinces") == titles("plums") == titles("medlar") == ["Title"]


def test_a_version_saved_during_an_annotation_stays_indexed(monkeypatch):
    first, find_terms = save("Pears", url=URL).document.id, index.TextTerms

    def overtaken(markdown):
        monkeypatch.setattr(index, "TextTerms", find_terms)
        save("Plums", url=URL)
        return find_terms(markdown)

    monkeypatch.setattr(index, "TextTerms", overtaken)
    History().annotate(first, "Quinces", None)
    assert titles("plums") == titles("quinces") == ["Title"]

"""Asking the history: questions, addresses, and words still being typed."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.history import save, titles
from web2md.history import History, Search, candidates, texts
from web2md.history.listing import listing
from web2md.text.question import words_of


def find(query, **options):
    return History().find(Search(query, **options))


def test_a_question_finds_the_passage_and_no_unrelated_page():
    save("Desks are shared.\n\n## Expenses\n\nSend **travel** receipts within [30 days](/d).", "Handbook")
    save("Days are short in winter.", "Weather")
    save("経費の精算は月末までに申請してください。", "経費")
    results = find("How many days do I have to hand in my travel receipts?")
    assert [hit.passages for hit in results.hits] == [["Expenses: Send travel receipts within 30 days."]]
    assert "Match: Expenses: Send" in listing(results, 5000)
    assert "hand" not in results.hits[0].snippet
    assert titles("経費はいつまでに申請すればいいですか") == ["経費"]
    assert titles("which telescope shows the rings of Saturn in winter") == []
    assert find("travel receipts zeppelin").absent == ["zeppelin"]


def test_pages_are_ranked_by_their_best_passage():
    save("Backup plans.\n\nRestore order.\n\nA database.\n\n" * 9, "Apart")
    save("Other things.\n\n" * 30 + "To restore a database backup, run this.", "Together")
    assert titles("restore database backup") == ["Together", "Apart"]


def test_words_are_found_within_longer_ones_but_not_in_pieces():
    save("We run postgresql.", "One")
    save("これはPython3の本です。", "Two")
    save("データとベースの話。", "Three")
    save("データベースの話。Kubernetes と category。", "Four")
    save("A cat.", "Five")
    queries = ("postgres", "python", "データベース", "kube", "cat")
    assert [titles(query) for query in queries] == [["One"], ["Two"], ["Four"], ["Four"], ["Five"]]


def test_an_id_is_one_term():
    save(
        "| Order | Status |\n| --- | --- |\n" + "".join(f"| ORD-{n:03} | paid |\n" for n in range(99)), "Has"
    )
    save("ORD-170 has the status 017.", "Lacks")
    (hit,) = find("status of ORD-017").hits
    assert (hit.title, hit.snippet) == ("Has", "Order: ORD-017 · Status: paid")
    assert len(hit.passages) == 1
    assert titles("ORD-500") == titles("status of ORD-500") == titles("order status ORD-500") == []


@pytest.mark.parametrize(
    ("query", "site", "wanted"),
    [
        ("https://docs.a.test/guide/one?utm_source=x#top", "", "1"),
        ("docs.a.test/guide/one/", "", "1"),
        ("https://docs.a.test/absent", "", ""),
        ("plum site:docs.a.test/guide", "", "1"),
        ("plum on https://b.test/.", "", "4"),
        ("plum a.test", "", "12"),
        ("plum", "a.test", "12"),
        ("", "https://docs.a.test/guide/index.html", "1"),
        ("plum", "absent.test", ""),
        ("plum", "not a site", ""),
        ("plum b.test", "a.test", ""),
        ("os.path", "", "3"),
    ],
)
def test_an_address_finds_a_page_or_says_where_to_look(query, site, wanted):
    save("A plum.", "1", "https://docs.a.test/guide/one")
    save("A plum.", "2", "https://docs.a.test/guidelines")
    save("A plum in os.path.", "3", "https://nota.test/a.test")
    save("A plum.", "4", "http://www.b.test/")
    assert "".join(sorted(hit.title for hit in find(query, site=site).hits)) == wanted


def test_every_start_of_a_word_matches_while_it_is_typed():
    for number in range(3):
        save(f"Keep Rotating the logs, {number}.", "Logs")
    save("Carrots.", "Other")
    for length in range(1, 9):
        results = find("rotating"[:length], is_typing=True, limit=2)
        assert (results.total, [hit.marks for hit in results.hits]) == (3, [["Rotating"]] * 2)


def test_a_long_page_is_read_only_where_it_answers(monkeypatch):
    filler = "Other things are said here, at some length.\n\n" * 20_000
    save(f"{filler}## Fruit\n\nThe quince is ripe.\n\n{filler}")
    read, sizes = texts.read, []
    monkeypatch.setattr(texts, "read", lambda *given: sizes.append(len(text := read(*given))) or text)
    assert find("ripe quinces").hits[0].passages == ["Fruit: The quince is ripe."]
    assert 0 < sum(sizes) < 300_000


def test_in_a_large_history_the_rarest_words_choose_and_the_rest_rank(monkeypatch):
    monkeypatch.setattr(candidates, "_MOST_ROWS", 30)
    for number in range(12):
        save(f"Trees grow in soil, {number}.", "Common")
    save("A quince.", "Bare")
    save("Quince trees grow in soil.", "Best")
    results = find("trees grow soil quince")
    assert (results.hits[0].title, results.is_total_exact) == ("Best", False)


def test_results_come_in_pages_without_repeats():
    for number in range(30):
        save("Plum. " * (number + 1), str(number))
    pages = [title for offset in range(0, 30, 7) for title in titles("plum", limit=7, offset=offset)]
    assert pages == titles("plum")
    assert len(set(pages)) == 30


def test_a_passage_takes_the_place_of_the_extracted_summary_and_tags():
    save("Desks are shared, and desks are booked.\n\n" * 9 + "Receipts are due in May.", "Handbook")
    assert listing(find("receipts"), 5000).splitlines()[2:] == ["  Match: Receipts are due in May."]
    assert "Summary (extracted): Desks" in listing(find(""), 5000)


def test_a_word_that_long_pages_have_once_is_rarer_than_one_that_they_have_throughout():
    for title in ("One", "Two"):
        save("Mount it.\n\n" * 2000 + "The vfat kind.", title)
    with closing(sqlite3.connect(os.environ["WEB2MD_HOME"] + "/history.db")) as database:
        common, rare = candidates.Candidates(database, words_of("mount vfat"), None).rarities
    assert rare > 1.5 * common


def test_more_passages_are_shown_if_they_are_short():
    def shown(filler):
        History().clear()
        save("\n\n".join(f"## Step {n}\n\nPrune pear {n}. {filler}" for n in range(50)))
        return find("prune pear").hits[0].passages

    short, long = shown(""), shown("It grows well. " * 20)
    assert len(long) < 15 < 25 < len(short) < 40
    assert len("".join(long)) < 4000


def test_in_a_named_site_one_word_will_do_if_no_page_has_more():
    save("A disconnect ends the client's request.", "Requests", "https://a.test/requests")
    save("Templates are rendered.", "Templates", "https://a.test/templates")
    question = "can I tell that the client has gone away"
    assert titles(question) == []
    results = find(question, site="a.test")
    assert [hit.title for hit in results.hits] == ["Requests"]
    assert "gone" in results.absent
    assert find("client ORD-017", site="a.test").hits == []


def test_the_best_passage_is_shown_at_length():
    text = f"To prune a pear, wait. {'The tree must be at rest. ' * 22}Then cut above a bud."
    save(text)
    assert find("prune pear").hits[0].passages == [text]


@pytest.mark.parametrize(
    "question", ["what is the best way to feed a quokka", "機械翻訳装置", "データベース", "xqzzy plugh"]
)
def test_in_a_named_site_a_way_of_asking_or_part_of_a_word_is_no_match(question):
    save("This is the way it is printed.\n\nこの装置を点検します。データを集め、ベースを弾きます。")
    assert find(question, site="a.test").hits == []


def test_in_a_named_site_one_whole_compound_will_do():
    save("機械翻訳装置を置きます。", "翻訳")
    save("この装置を点検します。", "点検")
    question = "機械翻訳装置 quokka wombat numbat bilby dingo koala wallaby"
    assert [hit.title for hit in find(question, site="a.test").hits] == ["翻訳"]

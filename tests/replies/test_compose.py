import random
import re

import pytest

from tests.support.replies import page
from web2md.core.errors import BridgeError
from web2md.replies.compose import batch_reply
from web2md.text.markdown import with_fences
from web2md.text.size import size_of


@pytest.mark.parametrize("budget", [5000, 30000])
@pytest.mark.parametrize("query", [None, "word"])
def test_a_batch_gives_every_url_its_status_within_the_budget(budget, query):
    generator = random.Random(budget)
    urls = [f"https://a.test/{n}/" + "x" * generator.choice([0, 3000]) for n in range(50)]
    outcomes = [
        page(
            "word 語 " * generator.choice([2, 9000]),
            id=f"id{n:06}",
            url=url,
            title="題" * generator.choice([2, 500]),
        )
        for n, url in enumerate(urls)
    ]
    outcomes[3], outcomes[4] = BridgeError("http_error", "404 " * 500), None
    text = batch_reply(urls, outcomes, budget, query)
    assert size_of(text) <= budget
    numbers = list(map(int, re.findall(r"Id: id0*(\d+)", text)))
    assert (sorted(numbers) if query else numbers) == [n for n in range(50) if n not in (3, 4)]
    assert "[http_error]" in text
    assert "48 of 50 converted, 1 failed. Time ran out for 1" in text


def test_what_short_pages_leave_goes_equally_to_long_ones():
    long = "\n\n".join(["word " * 40] * 500)
    text = batch_reply(
        ["a", "b", "c", "late.test"], [page(long), page("Short."), page(long), None], 30000, None
    )
    first, short, second, _, summary = text.split("\n\n---\n\n")
    assert short.endswith("Short.")
    assert abs(len(first) - len(second)) < 100
    assert 30000 - size_of(text) < 2 * len("word " * 40)  # no room for one more paragraph each
    assert first.endswith('More: read_page(id="abcdefgh")')
    assert summary.endswith("ask again for:\nlate.test")


def batch_of(kept, budget=30000, query=None):
    text = batch_reply([kept.document.url] * 50, [kept] * 50, budget, query)
    assert size_of(text) <= budget
    return text


@pytest.mark.parametrize("query", [None, "word"])
def test_notes_on_what_is_missing_survive_a_full_batch(query):
    notes = ["200 of 950 comments were read; the site would not send more.", "One frame could not be read."]
    kept = page("word " * 9000, title="Long title " * 30, url="https://a.test/" + "x/" * 200, notes=notes)
    assert [batch_of(kept, query=query).count(f"Note: {note}\n") for note in notes] == [50, 50]
    assert batch_of(kept, 5000, query).count("has notes") == 50
    kept.document.notes = notes * 20
    assert batch_of(kept, query=query).count("Note: more are left out") == 50


def test_a_small_share_shows_the_match_and_not_the_start_of_its_passage():
    kept = page("Other things are said first. " * 45 + "The quince is ripe. Then more.")
    assert batch_of(kept, query="quince").count("The quince is ripe.") == 50


def test_a_share_is_filled_and_leaves_no_code_open():
    assert batch_of(page("## A\n\n" + "word " * 80)).count("word") == 50 * 80
    for budget in range(12000, 24000, 1000):
        text = batch_of(page("```" + "language" * 4 + "\n" + "call()\n" * 500 + "```"), budget)
        assert not any(opening for line, opening in with_fences(text.split("\n")) if line.startswith("More"))

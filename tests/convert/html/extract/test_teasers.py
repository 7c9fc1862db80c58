"""Runs of teasers beside a story. The chances are given, so that a refit cannot hide the rule."""

import pytest

from tests.support.sample_pages import NEWS, PUBLISHED, choice_of, prose
from web2md.convert.html.extract.teasers import drop_teaser_runs

DATED = PUBLISHED + '<meta property="article:published_time" content="2024-02-01">'
ROUND_UP = NEWS + '<script type="application/ld+json">{"@type": "ItemList"}</script>'
HEADLINE = "<h1>Pruning pears</h1>"
BODY = f"<div>{prose(0, 3)}</div>"


def teasers(count):
    card = "<div class=card><h3><a href=/{0}>Elsewhere, orchard {0} has a record year</a></h3></div>"
    return f"<div>{''.join(map(card.format, range(count)))}</div>"


def teasers_kept(body, head=NEWS, chance=0.4):
    choice = choice_of(
        f"<head>{head}</head><body>{body}", lambda text: chance if "Elsewhere" in text else 0.95
    )
    drop_teaser_runs(choice)
    is_teaser = ["Elsewhere" in block.text for block in choice.page.blocks]
    assert all(kept or teaser for kept, teaser in zip(choice.keep, is_teaser))
    return sum(kept and teaser for kept, teaser in zip(choice.keep, is_teaser))


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (HEADLINE + BODY + teasers(30), NEWS),
        (HEADLINE + teasers(5) + BODY, DATED),
        (f"{HEADLINE}<div itemprop=articleBody>{prose(0, 3)}</div>{teasers(5)}", PUBLISHED),
    ],
)
def test_a_story_loses_the_teasers_outside_its_body(body, head):
    assert teasers_kept(body, head) == 0


@pytest.mark.parametrize("head", ["", PUBLISHED, ROUND_UP])
def test_a_listing_keeps_its_entries(head):
    assert teasers_kept(HEADLINE + BODY + teasers(5), head) == 5


def test_links_inside_the_body_stay():
    assert teasers_kept(f"{HEADLINE}<div>{prose(0, 2)}{teasers(4)}{prose(2, 2)}</div>") == 4


def test_a_page_with_no_body_below_its_headline_keeps_them():
    assert teasers_kept(HEADLINE + teasers(5)) == 5
    assert teasers_kept(BODY + HEADLINE + teasers(5)) == 5


def test_a_run_longer_than_the_body_gets_the_benefit_of_the_doubt():
    assert teasers_kept(HEADLINE + BODY + teasers(5), chance=0.6) == 0
    assert teasers_kept(HEADLINE + BODY + teasers(30), chance=0.6) == 30


def test_a_run_that_is_nearly_as_likely_as_the_body_stays():
    assert teasers_kept(HEADLINE + BODY + teasers(5), chance=0.85) == 5

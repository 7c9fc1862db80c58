"""What a crawl's question reads first, and how its reply spends its room."""

import pytest

from tests.support.replies import page
from web2md.replies.best_passages import BestPassages
from web2md.text.passages import passages_of
from web2md.text.relevance import likelihood


def best_of(markdown, query):
    best = BestPassages(query)
    best.add(page(markdown).document)
    return best.text(5000)


def test_a_dotted_name_leads_to_the_page_of_its_module():
    assert likelihood("json.dumps", "json.dumps") > likelihood("json.dumps", "The json module") > 0
    assert likelihood("1.2.3", "Chapter 2") == 0


def test_a_word_that_only_makes_the_question_leads_less_than_its_subject():
    assert likelihood("get holiday", "Holiday") > likelihood("get holiday", "Getting there") > 0


@pytest.mark.parametrize("label", ["Note", "警告"])
def test_a_note_does_not_head_the_rest_of_its_section(label):
    markdown = f"## Logging\n\n### What to log\n\nFirst.\n\n### {label}\n\nTake care.\n\nLast."
    passages = list(passages_of(markdown))
    assert [each.text for each in passages] == ["First.", f"**{label}**\n\nTake care.", "Last."]
    assert {each.headings for each in passages} == {("Logging", "What to log")}


def test_a_bold_caption_comes_with_the_text_under_it():
    text = best_of("Intro.\n\n**Tool for watching plums**\n\nIt is called Orchard.\n\nOther.", "plums")
    assert "**Tool for watching plums**\n\nIt is called Orchard." in text
    assert "Other." not in text


def test_a_heading_that_is_the_title_is_not_given_twice():
    text = best_of("Intro.\n\n## T\n\nRed plums.\n\n## Trees\n\nRed plums grow here too.", "red plums")
    assert "## T\n" not in text
    assert "Red plums.\n\n## Trees\n\nRed plums grow here too." in text


def test_a_signature_loses_the_target_of_its_source_link():
    text = best_of("**pick(plum)[[source]](https://a.test/_modules/plum.html)**  \nPicks it.", "pick")
    assert "**pick(plum)[source]**" in text


def test_a_comment_under_a_caption_keeps_its_own_author():
    *_, last = passages_of("- Alice\n\n  Yes.\n\n**Later replies**\n\n- Bob\n\n  No.")
    assert (last.lead, last.text) == ("- Bob\n\n", "  No.")

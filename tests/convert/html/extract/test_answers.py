"""The model's verdict is given here, since which answers it rejects changes with each fit."""

import pytest

from tests.convert.html.extract.test_pages import prose
from web2md.convert.html import parse
from web2md.convert.html.extract import candidates_of, choose

ANSWER = "Prune pears in late winter, while the trees are dormant and bare."


@pytest.mark.parametrize(
    ("heading", "below", "stays"),
    [
        ("When do I prune?", ANSWER, True),
        ("いつ剪定しますか？", ANSWER, True),
        ("From our partners", ANSWER, False),
        ("Want more?", f"<a href=/more>{ANSWER}</a>", False),
    ],
)
def test_a_kept_question_keeps_its_answer(heading, below, stays):
    head = "<meta name=description content=Pears><link rel=canonical href=/pears>"
    body = f"<div><h1>Pears</h1>{prose(0, 45)}</div><div><h3>{heading}</h3><div><p>{below}</p></div></div>"
    page = candidates_of(parse(head + body))
    keep = choose(page, [0.99] * (len(page.blocks) - 1) + [0.01], None)
    assert keep[-2:] == [True, stays]

"""Problems reported against other converters, or met in applications. The cases are in ../shared/data."""

import json

from tests.support.rendering import serve
from tests.support.shared import shared_file
from web2md.convert.html import convert_html


def cases(*, rendered):
    every = json.loads(shared_file("data/open-cases.json").read_text(encoding="utf-8"))
    return [case for case in every if case["note"].startswith("Needs a rendered page") == rendered]


def faults(cases, replies):
    """By case, the texts that are missing and those that should not be there."""
    found = {
        case["id"]: [f"lacks {text!r}" for text in case["expect"] if text not in reply]
        + [f"has {text!r}" for text in case["reject"] if text in reply]
        for case, reply in zip(cases, replies)
    }
    assert len(found) == len(cases) > 0
    return {name: texts for name, texts in found.items() if texts}


def test_cases_in_markup():
    chosen = cases(rendered=False)
    assert faults(chosen, [convert_html(case["html"]).markdown for case in chosen]) == {}


def test_cases_that_need_a_rendered_page(chain):
    chosen = cases(rendered=True)
    records = chain.read(*(serve(chain, case["id"], case["html"]) for case in chosen))
    replies = ["\n".join([record.get("markdown", ""), *record.get("notes", [])]) for record in records]
    assert faults(chosen, replies) == {}

import html
import json
import random
import re

import pytest

from tests.bench import roundtrip
from tests.support import generators
from tests.support.shared import shared_file
from web2md.convert.html import convert_html


@pytest.mark.parametrize("full", [True, False])
def test_no_input_raises_and_output_is_valid_unicode(full):
    for seed in range(600):
        page, _ = generators.tag_soup(random.Random(seed), generators.FRAGMENTS)
        markdown = convert_html(page, "https://a.test/", full=full).markdown
        assert not re.search("[\0\ud800-\udfff]", markdown), seed


def test_full_conversion_loses_no_visible_word():
    for seed in range(1000):
        page, words = generators.tag_soup(random.Random(seed))
        markdown = convert_html(page, full=True).markdown
        assert [word for word in words if word not in markdown] == [], seed


def test_rendered_markdown_shows_the_same_characters():
    pytest.importorskip("cmarkgfm")
    for seed in range(1500):
        page, text = generators.paragraph(random.Random(seed), depth=2)
        rendered = roundtrip.render(convert_html(page, full=True).markdown)
        assert "".join(html.unescape(re.sub("<[^>]*>", "", rendered)).split()) == "".join(text.split()), seed


def test_gfm_examples_survive_the_round_trip():
    pytest.importorskip("cmarkgfm")
    examples = json.loads(shared_file(roundtrip.EXAMPLES).read_text(encoding="utf-8"))
    assert len(roundtrip.failures(roundtrip.ours, examples)) <= len(examples) // 100


@pytest.mark.parametrize("full", [True, False])
def test_reported_conversion_problems(full):
    cases = json.loads(shared_file("data/conversion-cases.json").read_text(encoding="utf-8"))
    for case in cases:
        if case["id"] in ("late-reveal", "stylesheet-hidden") or (full and case["kind"] == "extraction"):
            continue  # the first two need a browser
        markdown = convert_html(case["html"], full=full).markdown
        assert [text for text in case["expect"] if text not in markdown] == [], case["id"]
        assert [text for text in case["reject"] if text in markdown] == [], case["id"]

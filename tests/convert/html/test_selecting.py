import random

import pytest

from web2md.convert.html import compile_selector, convert_html, parse, select
from web2md.core.errors import BridgeError

PAGE = """<div id=a class="x md:y"><p id=b lang=en-GB><span id=c data-k="one, two"></span></p>
<div id=d><span id=e class=xx></span></div></div><span id=f></span>"""


@pytest.mark.parametrize(
    ("css", "ids"),
    [
        ("SPAN", "cef"),
        (".x", "a"),
        ("div.md\\:y#a", "a"),
        ("div span", "ce"),
        ("div>span", "e"),
        ("#a > * > span", "ce"),
        ("html > body > span", "f"),
        ("#f, p , #f", "bf"),
        ("[data-k]", "c"),
        ('[data-k="one, two"]', "c"),
        ("[data-k~=two][data-k^=on][data-k$='wo'][data-k*='E, ' i]", "c"),
        ("[lang|=en]", "b"),
        ("p div", ""),
    ],
)
def test_selects_in_document_order(css, ids):
    assert "".join(element.attrs["id"] for element in select(parse(PAGE), css)) == ids


@pytest.mark.parametrize("css", ["", "a,", "> a", "a:hover", "a + b", "[a", "a..b", "//div"])
def test_unsupported_selector_is_refused(css):
    with pytest.raises(BridgeError) as refusal:
        compile_selector(css)
    assert refusal.value.code == "invalid_selector"


def test_nested_matches_are_converted_once():
    assert convert_html("x<i>a<i>b</i></i><i>c</i>", selector="i").markdown == "*ab*\n\n*c*"


def test_selected_rows_are_still_a_table():
    html = "<table><tr class=r><th>a<th>b<tr><td>x<td>x<tr class=r><td>1<td>2</table>"
    assert convert_html(html, selector=".r").markdown == "| a | b |\n| --- | --- |\n| 1 | 2 |"


def test_no_match_is_an_error():
    with pytest.raises(BridgeError) as refusal:
        convert_html(PAGE, selector="main")
    assert refusal.value.code == "selector_no_match"


def test_truncated_and_random_selectors_match_or_are_refused():
    generator, root, outcomes = random.Random(4), parse(PAGE), set()
    sound = "div.md\\:y#a > p[lang|='en' i], * span[data-k]"
    pieces = [*"div#.[]=~^$*|>,+:()'\"\\ \n\0é\ud800", "span", "\\110000 ", "\\d800", "[id=c]"]
    noise = ("".join(generator.choices(pieces, k=generator.randint(1, 8))) for _ in range(5000))
    for css in [*(sound[:end] for end in range(len(sound))), *(sound[start:] for start in range(40)), *noise]:
        try:
            outcomes.add(bool(select(root, css)))
        except BridgeError as error:
            outcomes.add(error.code)
    assert outcomes == {True, False, "invalid_selector"}

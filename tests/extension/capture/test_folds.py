"""Text that a control beside it unfolds is kept or named, and other hidden text stays out."""

import pytest

from tests.support.rendering import INTRO, render_cases
from web2md.convert.html.parser import parse
from web2md.convert.html.tree import text_of

TEXT = "Folded words"
PROSE = f"{TEXT} that go on for long enough to be more than a message which waits for its moment."
SHUT = "style='display: none'"
TOGGLE = "<a href=# onclick='toggle(this)'>Costs</a>"
ARROW = "<span onclick=\"toggleFolder('0')\">+</span>"
CLOSED = "<span role=button aria-expanded=false><a>Expand</a></span>"
RADIOS = "".join(f"<input type=radio name=g id=r{n} hidden><label for=r{n}>Tool {n}</label>" for n in (1, 2))
BLOCKS = f"<div><div class=sh>One</div><div class=js hidden>{TEXT}</div></div>"
CODE = f"<pre>{{}}<code><span hidden>{TEXT}\n</span>let a = 1;</code></pre>"


def rows(control):
    folded = f"<tr {SHUT}><td>First<tr class='of QErrorDialog' {SHUT}><td>{TEXT}"
    return f"<table><tr><td>{control} Group{folded}</table>"


# Those that the markup alone decides, and so a fetched page too.
KEPT_BY_BOTH = {
    "body-of-details": f"<details><summary>Costs</summary><div {SHUT}>{TEXT}</div></details>",
    "past-a-twin": f"{TOGGLE}<a href=# {SHUT}>Hide</a><div {SHUT}>{TEXT}</div>",
    "past-an-empty-box": f"<div onclick='toggle(this)'>Costs</div><div></div><div {SHUT}>{TEXT}</div>",
    "rows": rows(ARROW),
    "items": f"<ul><li>{ARROW} Group<li {SHUT}>First<li {SHUT}>{TEXT}</ul>",
}
KEPT = {
    **KEPT_BY_BOTH,
    "radio-bar": f"<div><div>{RADIOS}</div>{BLOCKS}</div>",
    "rows-by-state": rows(CLOSED),
    "rows-under-caption": f"<table><caption>{CLOSED}</caption><tr hidden><th>A<tr hidden><td>{TEXT}</table>",
    "named-by-handler": f"<div id=a hidden>{TEXT}</div><p>See <u onclick=\"show('a')\">why</u>.</p>",
    "lines-of-code": CODE.format("<button aria-label='Show hidden lines'></button>"),
}
LEFT_OUT = {
    "no-control": f"<p>Costs</p><div {SHUT}>{PROSE}</div>",
    "hidden-control": f"<p>Costs</p><a href=# onclick='toggle()' {SHUT}>Open</a><div {SHUT}>{PROSE}</div>",
    "second-block": f"{TOGGLE}<div {SHUT}>First</div><div {SHUT}>{PROSE}</div>",
    "within-details": f"<details><summary>Costs</summary><p>Few.</p><div {SHUT}>{TEXT}</div></details>",
    "rows-with-no-control": rows(""),
    "rows-after-another-button": rows("<button onclick='star()'>Star</button>"),
    "blocks-with-no-radios": f"<div><div>Tools</div>{BLOCKS}</div>",
    "code-with-a-copy-button": CODE.format("<button aria-label=Copy></button>"),
    "menu": f"{TOGGLE}<div class=dropdown {SHUT}>{PROSE}</div>",
    "form": f"{TOGGLE}<div {SHUT}>{PROSE}<input></div>",
    "message": f"<button onclick=\"show('a')\">Save</button><div id=a {SHUT}>{PROSE}</div>",
    "off-screen": f"{TOGGLE}<div style='position:absolute;left:-9999px'>{PROSE}</div>",
}
DOUBTED = f"<button>Solution</button><div {SHUT}>{PROSE}</div>"
PAGES = {
    name: f"<main>{INTRO}{body}</main>" for name, body in {**KEPT, **LEFT_OUT, "doubted": DOUBTED}.items()
}


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(chain, PAGES)


@pytest.mark.parametrize("name", [*KEPT, *LEFT_OUT])
def test_a_tab_keeps_what_a_control_unfolds_and_nothing_else(outcomes, name):
    assert (TEXT in outcomes[name].text) == (name in KEPT)
    assert not outcomes[name].notes


def test_prose_after_a_button_that_does_not_say_what_it_does_is_named(outcomes):
    assert TEXT not in outcomes["doubted"].text
    assert "Not read: hidden text that a control beside it may open." in outcomes["doubted"].notes[0]


@pytest.mark.parametrize("name", [*KEPT_BY_BOTH, *LEFT_OUT])
def test_a_fetched_page_agrees(name):
    assert (TEXT in text_of(parse(PAGES[name]))) == (name in KEPT)

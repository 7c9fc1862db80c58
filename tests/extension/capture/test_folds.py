"""Text that a control beside it unfolds is kept or named, and other hidden text stays out."""

import pytest

from tests.support.rendering import INTRO, render_cases
from web2md.convert.html.parser import parse
from web2md.convert.html.tree import text_of

TEXT = "Folded words"
PROSE = f"{TEXT} that go on for long enough to be more than a message which waits for its moment."
SHUT = "style='display: none'"
HEADING = "<h2 style=cursor:pointer>Bindings</h2>"
TOGGLE = "<a href=# onclick='toggle(this)'>Costs</a>"
ARROW = "<span onclick=\"toggleFolder('0')\">+</span>"
CLOSED = "<span role=button aria-expanded=false><a>Expand</a></span>"
RADIOS = "".join(f"<input type=radio name=g id=r{n} hidden><label for=r{n}>Tool {n}</label>" for n in (1, 2))
BLOCKS = f"<div><div class=sh>One</div><div class=js hidden>{TEXT}</div></div>"
PLUS = "<button class=expand>+</button>"
EYE = "<input><button class=toggle-password>Show</button>"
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
    "nested-groups": f"<table><tr><td>{PLUS}<tr {SHUT}><td style=padding-left:2em>{PLUS}{TEXT}</table>",
    "row-that-is-a-control": f"<table><tr><td>{PLUS}<tr onclick='toggle(this)' {SHUT}><td>{TEXT}</table>",
    "under-a-search-box": f"<input><p onclick='toggle()'>When is the best time?</p><p {SHUT}>{TEXT}</p>",
    "more-in-a-question": f"<p onclick='toggle(this)'>Is there more than one?</p><div {SHUT}>{TEXT}</div>",
    "menu-word-within-a-name": f"<div class=research>{TOGGLE}<div class=shared {SHUT}>{TEXT}</div></div>",
    "references": f"{TOGGLE}<ul {SHUT}><li><a href=/a>{TEXT} and their history</a></ul>",
}
KEPT = {
    **KEPT_BY_BOTH,
    "section-with-a-form": f"{HEADING}<div {SHUT}><table><tr><td>{TEXT}</table><form><input></form></div>",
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
    "after-a-field": f"{EYE}<div {SHUT}>{PROSE}</div>",
    "after-a-group-of-fields": f"<div>{EYE}</div><div {SHUT}>{PROSE}</div>",
    "shown-after-acting": f"<button onclick=\"show('a')\">Subscribe</button><p id=a {SHUT}>{PROSE}</p>",
    "only-ever-hidden": f"<p id=a {SHUT}>{PROSE}</p><u onclick=\"$('#a')[0].style.display='none'\">Go</u>",
    "pop-up": f"<u onclick=\"Lightbox.toggle('a')\">Score</u><div id=a {SHUT}>{PROSE}</div>",
    "after-an-action": f"<button>Add to cart</button><div {SHUT}>{PROSE}</div>",
    "after-a-theme-switch": f"<button class=theme-toggle>Dark</button><div {SHUT}>{PROSE}</div>",
    "after-a-jump": f"<a href=#text>Skip to content</a><div {SHUT}>{PROSE}</div>",
    "in-a-card": f"<div style=cursor:pointer><h3>Story</h3><div {SHUT}>{TEXT}</div></div>",
    "after-a-card": f"<h3 style=cursor:pointer><a href=/a>Story</a></h3><div {SHUT}>{PROSE}</div>",
    "rows-after-a-switch": rows("<button class=toggle-star aria-pressed=false>Star</button>"),
    "rows-after-sorting": rows("<button class=sort-toggle>Name</button>"),
    "row-for-no-results": f"<table><tr><td>{PLUS}<tr class=no-results {SHUT}><td>{TEXT}</table>",
}
LEFT_OUT_OF_A_TAB = {
    **LEFT_OUT,
    "filtered-rows": f"<table><tr><td>{PLUS}<tr {SHUT}><td>{PLUS}{TEXT}<tr {SHUT}><td>{TEXT}</table>",
    "menu-of-links": f"{TOGGLE}<ul {SHUT}><li><a href=/a>{TEXT}</a></ul>",
    "menu-in-details": f"<details><summary>Me</summary><div class=dropdown {SHUT}>{TEXT}</div></details>",
}
DOUBTED = {
    "doubted": f"<button>Solution</button><div {SHUT}>{PROSE}</div>",
    "section-with-a-password": f"{HEADING}<div {SHUT}>{TEXT}<input type=password></div>",
    "doubted-in-a-form": f"<form><button type=button>Learn more</button><div {SHUT}>{PROSE}</div></form>",
}
PAGES = {
    name: f"<main>{INTRO}{body}</main>" for name, body in {**KEPT, **LEFT_OUT_OF_A_TAB, **DOUBTED}.items()
}


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(chain, PAGES)


@pytest.mark.parametrize("name", [*KEPT, *LEFT_OUT_OF_A_TAB])
def test_a_tab_keeps_what_a_control_unfolds_and_nothing_else(outcomes, name):
    assert (TEXT in outcomes[name].text) == (name in KEPT)
    assert not outcomes[name].notes


@pytest.mark.parametrize("name", DOUBTED)
def test_prose_after_a_button_that_does_not_say_what_it_does_is_named(outcomes, name):
    assert TEXT not in outcomes[name].text
    assert "Not read: hidden text that a control beside it may open." in outcomes[name].notes[0]


@pytest.mark.parametrize("name", [*KEPT_BY_BOTH, *LEFT_OUT])
def test_a_fetched_page_agrees(name):
    assert (TEXT in text_of(parse(PAGES[name]))) == (name in KEPT)

"""Controls that hide nothing of the reply get no line, and their look-alikes that do keep theirs."""

import pytest

from tests.support.rendering import INTRO, PROSE, ask, serve

STORY = f"<h1>Pruning</h1>{PROSE * 15}"
MORE = "<button>Show more</button>"
CODE = "<pre>let ferry = 1;</pre>"
TABS = (
    "<div role=tablist><button role=tab aria-selected=true>Author</button>"
    "<button role=tab aria-selected=false>{}</button></div>"
)
TABLE = INTRO + "<div><table><tr><td>1<td>2</table><button class='next {}'>›</button></div>"
PAINT = """<script>const pen = document.querySelector('canvas').getContext('2d');
pen.fillRect(20, 20, 90, 90); pen.fillText('x7Kq', 150, 60)</script>"""
PAGER = (
    f"{INTRO}<div><table><tr><td>1<td>2</table>"
    "<ul class=pagination><li><a {}>1</a><li class=next><a>Next</a></ul></div>"
)
SIGN = (
    "<style>@keyframes turn {{ to {{ rotate: 1turn }} }}</style><p>Osaka <span role=img aria-label=loading>"
    "<i class=loading__arrow><svg width=16 height=16 style='{}'><path d='M0 0h9v9z'/></svg></i></span>"
)
NEEDLESS = {
    "last of linked pages": PAGER.format("href=?p=1"),
    "count of a state": f"{INTRO}<div>Preparing (0)</div>",
    "still arrow": INTRO + SIGN.format(""),
    "under an editor": f"{INTRO}<div><div><div role=textbox>{CODE}</div></div><div></div>{MORE}</div>",
    "teasers": f"<article>{STORY}{TABS.format('Recent Posts')}</article>",
    "site tabs": f"<nav>{TABS.format('API')}</nav><main><article>{PROSE * 15}</article></main>",
    "captcha": f"{INTRO}<canvas class=captcha></canvas>{PAINT}",
    "unclosed anchor": f'{INTRO}<h2><a id="tips"/>Tips</h2><p>See more tips in the wiki.</p>',
    "loader entry": f'{INTRO}<dl><dt id=find_loader>find_loader()<a href="#find_loader">¶</a><dd>Old.</dl>',
    "label of a section": f"{INTRO}<div>Ferries <span id=loading-cars></span><h2>Cars</h2></div>{PROSE}",
    "named next": f'{INTRO}<div><table><tr><td>1<td>2</table><a href="#it"><code>next()</code></a></div>',
    "sliding columns": TABLE.format("scroll-right"),
}
NEEDED = {
    "pager of bare anchors": PAGER.format(""),
    "under a log": f"{INTRO}<div>{CODE}{MORE}</div>",
    "bare anchor": f"{INTRO}<style>a {{ cursor: pointer }}</style><p><a id=rest>See more tips</a></p>",
    "after a feed": f"<main><div><h1>News</h1>{f'<article>{PROSE}</article>' * 15}</div>{MORE}</main>",
    "tabs of an article": f"<article>{STORY}{TABS.format('Prices')}</article>",
    "pager": TABLE.format(""),
}


@pytest.fixture(scope="module")
def notes(chain):
    cases = {**NEEDLESS, **NEEDED, "turning sign": INTRO + SIGN.format("animation: turn 1s infinite")}
    urls = [serve(chain, f"needless {name}", html) for name, html in cases.items()]
    outcomes = ask(chain, [{"op": "render", "url": url, "waitFor": None} for url in urls])
    return {name: outcome.notes for name, outcome in zip(cases, outcomes)}


@pytest.mark.parametrize("name", NEEDLESS)
def test_a_control_that_hides_no_content_gets_no_line(notes, name):
    assert notes[name] == []


@pytest.mark.parametrize("name", NEEDED)
def test_one_that_may_hide_some_keeps_its_line(notes, name):
    (note,) = notes[name]
    assert "loads on a click" in note


def test_an_icon_labelled_as_loading_counts_if_it_moves(notes):
    (note,) = notes["turning sign"]
    assert "loading sign" in note

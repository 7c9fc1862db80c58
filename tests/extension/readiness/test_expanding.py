"""Closed content: read if it is loaded, named if it is not, and opened by `expand`."""

import re

import pytest

from tests.support.rendering import INTRO, PROSE, ask, serve

ANSWER = "says that the ferry runs all winter, whatever the weather."
HIDE = "<style>.off{display:none} .hand{cursor:pointer}</style>"


def each(template, numbers=(0, 1, 2)):
    return "".join(template.format(n=n, off="off" if n else "", text=f"Point{n} {ANSWER}") for n in numbers)


TURNS = each("<p class='q {off}'>{text}</p>")
LOADED = {
    "deck": f"<div class=slides>{each('<section class={off}>{text}</section>')}</div><button>Next</button>",
    "looping carousel": "<div style=overflow:hidden><div class=slick-track "
    "style='display:flex;translate:-200%'>"
    + each("<p class='slide clone' style='flex:0 0 100%'>{text}</p>", [2])
    + each("<p class=slide style='flex:0 0 100%'>{text}</p>")
    + "</div></div>",
    "unnamed carousel": f"<div>{TURNS}</div><button>Next</button>",
    "unnamed tabs": f"<ul>{each('<li class=hand>Part {n}')}</ul><div>{TURNS}</div>",
    "unnamed accordion": each("<div><h3 class=hand>Topic {n}</h3><div class=off>{text}</div></div>"),
    "accordion in a closed tab": "<div role=tabpanel hidden>"
    + each("<div><h3 class=hand>Topic {n}</h3><div class=off>{text}</div></div>")
    + "</div>",
    "clipped text": f"<div style=height:20px;overflow:hidden>{each('<p>{text}</p>')}</div><button>Show "
    "more</button>",
}
UNSEEN = {
    "no control": f"<div>{TURNS.replace('q ', 'q off ')}<p class=q>Plain</p></div>",
    "after headings": each("<div><h3>Topic {n}</h3><div class=off>{text}</div></div>"),
    "after a lone button": each("<button>Copy</button><div class=off>{text}</div>", [0]),
    "popups": each("<div><b class=hand>Help</b><div class=off style=position:absolute>{text}</div></div>"),
    "menus": "<button aria-expanded=false aria-haspopup=menu>File</button><button aria-expanded=false>"
    "Share</button>"
    "<nav><button aria-expanded=false>Guides</button></nav><button aria-expanded=false><svg></svg></button>",
    "beside an article": f"<article><h1>Pruning</h1>{PROSE * 15}</article><button>Show more stories</button>",
    "links": "<table><tr><td>1</table><a href=?page=2>Next</a> <a href=/more>Read more</a>",
}
TEXT = f"<script>const text = (n) => `Point${{n}} {ANSWER}`; let at = 0</script>"
ON_A_CLICK = {
    "tabs": "<div role=tablist>"
    + each("<button role=tab onclick='pick({n})'>Part {n}</button>")
    + """</div><p id=out></p><script>const pick = (n) => { out.textContent = text(n);
    document.querySelectorAll('[role=tab]').forEach((tab, i) => tab.ariaSelected = i == n) };
    pick(0)</script>""",
    "tabs in a web component": "<x-tabs id=host>"
    + each("<button role=tab onclick='pick({n})'>Part {n}</button>")
    + each("<p role=tabpanel>{text}</p>")
    + """</x-tabs><script>const root = host.attachShadow({mode: 'open', slotAssignment: 'manual'});
    root.innerHTML = '<div role=tablist><slot></slot></div><slot></slot>';
    const tabs = [...host.querySelectorAll('button')]; root.querySelector('slot').assign(...tabs);
    const pick = (n) => { root.lastChild.assign(host.querySelectorAll('p')[n]);
    tabs.forEach((tab, i) => tab.ariaSelected = i == n) }; pick(0)</script>""",
    "tabs with no roles": "<div class=tab-container>"
    + each("<div class=tab onclick='pick({n})'>Part {n}</div>")
    + """</div><p id=out></p><script>const pick = (n) => { out.textContent = text(n);
    document.querySelectorAll('.tab').forEach((tab, i) => tab.classList.toggle('selected', i == n)) };
    pick(0)</script>""",
    "accordion": each(
        "<h3><button aria-expanded=false onclick='pick({n})'>Topic {n}</button></h3><p class=a></p>"
    )
    + """<script>const pick = (n) => document.querySelectorAll('.a').forEach((panel, i) => {
    panel.textContent = i == n ? text(n) : '';
    panel.previousSibling.firstChild.ariaExpanded = i == n })</script>""",
    "tree": """<div role=tree id=tree></div><script>const add = () => {
    const node = tree.appendChild(document.createElement('div')); node.role = 'treeitem';
    node.innerHTML = '<i class=toggle></i>' + text(at); if (++at < 3) node.ariaExpanded = false;
    node.firstChild.onclick = () => { node.ariaExpanded = true; add() } }; add()</script>""",
    "show more": """<div id=out></div><button onclick="fetch('/').then(() => {
    out.append(text(at++) + ' '); this.hidden = at == 3 })">Load more</button>""",
    "pager": """<div><table><thead><tr><th>Note<tbody id=rows></table><div class=pager>
    <button id=on onclick=turn()>Next</button></div></div><script>
    const turn = () => { rows.innerHTML = '<tr><td>' + text(at++); on.disabled = at == 3 };
    turn()</script>""",
}
CLICKED = "onclick=\"fetch('/clicked')\""
NEVER_CLICKED = f"""<form><button aria-expanded=false {CLICKED}>Billing details</button></form>
<button aria-expanded=false {CLICKED}>Delete this project and its files</button>
<button {CLICKED}>Show all and mark as read</button>
    <a href=/other aria-expanded=false {CLICKED}>Other page</a>
<button {CLICKED}>Frobnicate</button>
    <button aria-expanded=false onclick="location = '/other'">Elsewhere</button>"""
STRAYS = """<button aria-expanded=false
onclick="history.pushState(0, '', '/other');
    document.body.textContent = 'Another page of the application'">Go</button>"""


def read(chain, cases, expand=False):
    urls = [
        serve(chain, f"closed {name} {expand}", INTRO + HIDE + TEXT + html) for name, html in cases.items()
    ]
    requests = [{"op": "render", "url": url, "waitFor": None, "expand": expand} for url in urls]
    return dict(zip(cases, ask(chain, requests)))


def points(outcome):
    return re.findall(r"Point(\d)", outcome.text)


@pytest.fixture(scope="module")
def plain(chain):
    return read(chain, {**LOADED, **UNSEEN, **ON_A_CLICK})


@pytest.fixture(scope="module")
def expanded(chain):
    endless = "<p id=out></p><button onclick='out.append(text(at++))'>Show more</button>"
    return read(
        chain, {**ON_A_CLICK, "acts": NEVER_CLICKED, "strays": STRAYS, "endless": endless}, expand=True
    )


@pytest.mark.parametrize("name", LOADED)
def test_what_a_reader_can_open_is_read_once(plain, name):
    assert (points(plain[name]), plain[name].notes) == (["0", "1", "2"], [])


@pytest.mark.parametrize("name", UNSEEN)
def test_other_hidden_text_stays_out_and_menus_get_no_note(plain, name):
    assert (points(plain[name]), plain[name].notes) == ([], [])


@pytest.mark.parametrize("name", ON_A_CLICK)
def test_a_plain_read_never_clicks_and_points_to_expand(plain, name):
    assert "Point1" not in plain[name].text
    (note,) = plain[name].notes
    assert note.startswith("Not read:") and "Pass expand" in note


@pytest.mark.parametrize("name", ON_A_CLICK)
def test_expand_gets_all_of_it_in_order(expanded, name):
    assert (points(expanded[name]), expanded[name].notes) == (["0", "1", "2"], [])


def test_pages_join_into_one_table(expanded):
    assert (expanded["pager"].html.count("<table"), expanded["pager"].html.count("<th>")) == (1, 1)


def test_a_table_that_opens_on_its_last_page_says_so(chain):
    html = "<table><tr><td>Boat</table><p class=pager><button>1</button><button aria-current=page>2</button>"
    (outcome,) = read(chain, {"last page": html}, expand=True).values()
    assert "earlier pages" in outcome.notes[0]


def test_expand_leaves_alone_what_acts_or_leaves(chain, expanded):
    assert {seen.path for seen in chain.site.seen("https://closed-acts-true.test")} <= {"/", "/favicon.ico"}
    assert "could not open them safely" in expanded["acts"].notes[0]


def test_a_click_that_replaces_the_page_gives_the_page_as_it_was(expanded):
    assert "orchard" in expanded["strays"].text
    assert expanded["strays"].notes[0].startswith("Not read:")


def test_expand_is_bounded(expanded):
    assert any("reached its limit" in note for note in expanded["endless"].notes)


def test_expand_needs_a_browser(chain):
    result = chain.cli("convert", "--direct", "--expand", "https://closed.test/")
    assert result.returncode and "--expand clicks in a browser tab" in result.stderr

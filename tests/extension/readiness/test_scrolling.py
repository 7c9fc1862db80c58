"""Virtualised lists are collected whole, in order and once; feeds are read to their end or a bound."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import re

import pytest

from tests.support.rendering import INTRO, PROSE, render_cases
from tests.support.site import Reply

ROWS = 400
BOX = "<div id=box style='height:300px;overflow:auto'><div id=list style='position:relative'></div></div>"
SETUP = f"""
const ROWS = {ROWS}, HEIGHT = 30, label = n => `Row ${{n}} of the list`;
const range = (top, size) => Array.from({{ length: size }}, (_, i) => Math.floor(top / HEIGHT) + i).filter(n => n >= 0 && n < ROWS);
const placed = (n, text = label(n)) => `<div style="position:absolute;top:${{n * HEIGHT}}px;height:30px">${{text}}</div>`;
list.style.height = ROWS * HEIGHT + 'px';
"""
REDRAW = "const draw = () => list.innerHTML = range(box.scrollTop, 12).map(n => placed(n)).join('');"


def virtual(source, body=BOX):
    return f"{INTRO}{body}<p>After the list.</p><script>{SETUP}{source}; draw()</script>"


def feed(pages, trigger):
    source = f"""
    let page = 0, busy = false;
    async function more() {{
      if (busy || page >= {pages}) return;
      busy = true;
      await fetch('/more?page=' + page);
      for (let i = 0; i < 10; i++) list.insertAdjacentHTML('beforeend', `<p style="height:90px">Row ${{page * 10 + i}} of the feed</p>`);
      page++; busy = false; added();
    }}
    let added = () => {{}};
    {trigger}; more()"""
    return {
        "/": f"{INTRO}<div id=list></div><div id=end></div><script>{source}</script>",
        "/more": Reply(delay=0.03),
    }


BY_MARKER = "new IntersectionObserver(([e]) => e.isIntersecting && more()).observe(end)"
BY_SCROLL = "onscroll = () => scrollY + innerHeight > document.documentElement.scrollHeight - 100 && more()"
BY_LAST_ITEM = (
    "const seen = new IntersectionObserver(([e]) => { if (e.isIntersecting) { seen.disconnect(); more() } });"
    "added = () => seen.observe(list.lastChild)"
)

REDRAW_TABLE = (
    "const draw = () => { const rows = range(box.scrollTop, 12);"
    "list.innerHTML = `<div style='height:${rows[0] * HEIGHT}px'></div><table cellspacing=0>` +"
    "rows.map(n => `<tr style='height:30px'><td>${label(n)}<td>cell`).join('') + '</table>' };"
)

LISTS = {
    "redrawn": virtual(f"{REDRAW} box.onscroll = draw"),
    "drawn in a frame": virtual(
        f"{REDRAW} box.addEventListener('scroll', () => requestAnimationFrame(draw))"
    ),
    "debounced": virtual(
        f"{REDRAW} let t; box.onscroll = () => {{ clearTimeout(t); t = setTimeout(draw, 40) }}"
    ),
    "recycled": virtual(
        "list.innerHTML = range(0, 14).map(n => placed(n)).join('');"
        "const draw = () => range(box.scrollTop, 14).forEach(n => { const row = list.children[n % 14];"
        "row.style.top = n * HEIGHT + 'px'; row.firstChild.data = label(n) }); box.onscroll = draw"
    ),
    "table with spacers": virtual(f"{REDRAW_TABLE} box.onscroll = draw"),
    "table drawn anew afterwards": virtual(f"{REDRAW_TABLE} box.onscroll = window.onscroll = draw"),
    "replaced afterwards": virtual(
        f"{REDRAW_TABLE} box.onscroll = draw; window.onscroll = () => list.replaceWith(list.cloneNode(true))"
    ),
    "scrolled by the window": virtual(
        "const draw = () => list.innerHTML = range(-list.getBoundingClientRect().top, 25).map(n => placed(n)).join('');"
        "addEventListener('scroll', draw)",
        "<div id=list style='position:relative'></div>",
    ),
    "scrolled by the window, through the body": virtual(
        "const draw = () => list.innerHTML = range(-list.getBoundingClientRect().top, 25).map(n => placed(n)).join('');"
        "addEventListener('scroll', draw)",
        "<style>html, body { height: 100% } body { overflow: auto }</style><div id=list style='position:relative'></div>",
    ),
    "heights learned on the way": virtual(
        "const sizes = Array(ROWS).fill(90); const draw = () => { let top = 0, html = '';"
        "sizes.forEach((size, n) => { if (top + size > box.scrollTop && top < box.scrollTop + 300) {"
        "size = sizes[n] = 20 + n % 3 * 15;"
        "html += `<div style='position:absolute;top:${top}px;height:${size}px'>${label(n)}</div>` } top += size });"
        "list.innerHTML = html; list.style.height = top + 'px' }; box.onscroll = draw"
    ),
    "sticky heading": virtual(
        REDRAW.replace("= range", "= '<div style=\"position:sticky;top:0\">Heading</div>' + range")
        + "box.onscroll = draw"
    ),
    "redrawn by the page's scrolling too": virtual(f"{REDRAW} box.onscroll = window.onscroll = draw"),
    "redrawn by another list's scrolling": virtual(
        f"{REDRAW} box.onscroll = other.onscroll = draw",
        f"<div id=other style='height:200px;overflow:auto'>{PROSE * 40}</div>{BOX}",
    ),
    "in a box that grows": virtual(
        f"{REDRAW} box.onscroll = () => {{ if (box.scrollTop > 5000) box.style.height = '340px'; draw() }}"
    ),
    "placeholders first": virtual(
        "let t; const paint = text => list.innerHTML = range(box.scrollTop, 12).map(n => placed(n, text)).join('');"
        "const draw = () => { paint('Loading…'); clearTimeout(t); t = setTimeout(paint, 30) }; box.onscroll = draw"
    ),
}
FEEDS = {
    "by marker": feed(8, BY_MARKER),
    "by scroll": feed(8, BY_SCROLL),
    "by last item": feed(8, BY_LAST_ITEM),
}
ENDLESS = {"endless by marker": feed(1e9, BY_MARKER), "endless by scroll": feed(1e9, BY_SCROLL)}
ALIKE = {
    "rows alike": virtual(REDRAW.replace("placed(n)", "placed(n, 'Same words')") + "box.onscroll = draw")
}
SHORT = {"short": LISTS["redrawn"].replace(f"ROWS = {ROWS}", "ROWS = 22")}


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(chain, {**LISTS, **FEEDS, **ENDLESS, **ALIKE, **SHORT})


def numbers(outcome):
    return [int(n) for n in re.findall(r"Row (\d+) of", outcome.text)]


@pytest.mark.parametrize("name", LISTS)
def test_a_virtual_list_is_whole_in_order_and_in_place(outcomes, name):
    outcome = outcomes[name]
    assert numbers(outcome) == list(range(ROWS))
    assert outcome.text.split()[-3:] == ["After", "the", "list."]
    assert "Loading" not in outcome.text
    assert outcome.text.count("Heading") == (name == "sticky heading")
    assert outcome.notes == []


def test_a_list_of_two_screens_is_whole(outcomes):
    assert numbers(outcomes["short"]) == list(range(22))


def test_rows_with_the_same_text_are_all_kept(outcomes):
    assert outcomes["rows alike"].text.count("Same words") == ROWS


@pytest.mark.parametrize("name", FEEDS)
def test_a_finite_feed_is_read_to_its_end(outcomes, name):
    assert numbers(outcomes[name]) == list(range(80))
    assert outcomes[name].notes == []


@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_feed_stops_and_says_so(outcomes, name):
    rows = numbers(outcomes[name])
    assert rows == list(range(len(rows)))
    assert 20 < len(rows) < 500
    assert "keeps loading more" in outcomes[name].notes[0]

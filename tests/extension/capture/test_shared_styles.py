"""In a large page, elements that are alike share one reading of their style. One that only seems alike must not."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import pytest

from tests.support.capture_worlds import capture_scripts, evaluate, open_worlds
from tests.support.devtools import Page
from tests.support.rendering import INTRO, render, serve
from tests.support.site import Reply

ODD = 700
WHITE = "{ color: white }"
SHADOW = "<template shadowrootmode=closed><style>{}</style><slot></slot></template>"
# For each way to hide one row: the page's head, and that row. Most are ways that `checkVisibility` does not see.
HIDING = {
    "class": (f"<style>.x {WHITE}</style>", "<tr class=x><td><span>SECRET"),
    "inline": ("", "<tr><td style='font-size:0'><span>SECRET"),
    "attribute": ("", "<tr hidden><td><span>SECRET"),
    "old attribute": ("", "<tr bgcolor=black><td><span>SECRET"),
    "position": (f"<style>tr:nth-child(701) span {WHITE}</style>", None),
    "id": (f"<style>#r700 {WHITE}</style>", None),
    "escaped id": (f"<style>#\\72 700 {WHITE}</style>", None),
    "data": (f"<style>[data-n='a,700)'] td {WHITE}</style>", None),
    "sibling": (f"<style>#r699 + tr {WHITE}</style>", None),
    "child": (f"<style>td:has(i) {WHITE}</style>", "<tr id=r data-n><td><span>SECRET<i></i>"),
    "weight": (f"<style>tr, #r700 {WHITE} tbody tr {{ color: black }}</style>", None),
    "nested": (f"<style>tbody {{ @media screen {{ & > #r700 {{ td {WHITE} }} }} }}</style>", None),
    "layer": (f"<style>@layer a {{ @supports (color: red) {{ #r700 {WHITE} }} }}</style>", None),
    "scope": (f"<style>@scope (#r700) {{ td {WHITE} }}</style>", None),
    "import": ("<style>@import '/hide.css';</style>", None),
    "other site": ("<link rel=stylesheet href=https://sheets.test/hide.css>", None),
    "counted": ("<style>tr { font-size: min(16px, abs(sibling-index() - 701) * 16px) }</style>", None),
    "read from an attribute": (
        "<style>tr { color: attr(data-n type(<color>), black) }</style>",
        "<tr id=r data-n=white><td><span>SECRET",
    ),
    "container": (
        f"<style>td {{ display: block; container-type: inline-size }} tr {{ display: flex }} td {{ flex: 1 }}"
        f"table {{ width: 900px }} @container (width < 500px) {{ span {WHITE} }}</style>",
        "<tr id=r data-n><td><span>SECRET</span><td>",
    ),
    "host": ("", f"<tr id=r data-n><td><span>{SHADOW.format(':host ' + WHITE)}SECRET"),
    "adopted": (
        f"<script>const sheet = new CSSStyleSheet(); sheet.replaceSync('#r700 {WHITE}');"
        "document.adoptedStyleSheets = [sheet]</script>",
        None,
    ),
    "animated": (
        "<script>onload = () => r700.animate({ color: ['white', 'white'] }, { duration: 9, iterations: Infinity })"
        "</script>",
        None,
    ),
}
EFFECTS = [
    "clip-path: inset(50%)",
    "-webkit-clip-path: circle(0)",
    "color: red; filter: opacity(0)",
    "opacity: 0.01",
    "mask: linear-gradient(#0000, #0000)",
    "zoom: 0.01",
    "position: relative; left: -9999px",
    *(
        f"display: block; {each}"
        for each in [
            "transform: scale(0)",
            "scale: 0",
            "translate: -9999px",
            "height: 0; overflow-y: hidden",
            "height: 0; contain: paint",
            "content-visibility: hidden",
        ]
    ),
]
HIDING.update({each: (f"<style>.x {{ {each} }}</style>", "<tr><td><span class=x>SECRET") for each in EFFECTS})
HIDING["inline effect"] = ("", "<tr><td><span style='clip-path:inset(50%)'>SECRET")


def table(head="", odd=None, count=1000):
    def row(n):
        return f"<tr id=r{n} data-n='a,{n})'><td><span>{'SECRET' if n == ODD else f'crate {n};'}"

    return f"{INTRO}{head}<table>{''.join(odd if odd and n == ODD else row(n) for n in range(count))}</table>"


@pytest.mark.parametrize("name", HIDING)
def test_one_hidden_row_among_many_stays_hidden(chain, name):
    sheet = Reply(f"#r700 {WHITE}", type="text/css")
    pages = {"/": table(*HIDING[name]), "/hide.css": sheet, "https://sheets.test/hide.css": sheet}
    text = render(chain, serve(chain, f"one row by {name}", pages)).text
    assert text.count("crate") == 999
    assert "SECRET" not in text


def test_one_hidden_row_among_20000_stays_hidden(chain):
    text = render(chain, serve(chain, "20000 rows", table(*HIDING["position"], count=20_000))).text
    assert text.count("crate") == 19_999
    assert "SECRET" not in text


def test_styles_are_read_for_each_kind_and_not_for_each_element(chain):
    url = serve(chain, "counted reads", table("<style>tr:nth-child(odd) { background: #eee }</style>"))
    count = """let reads = 0; const read = getComputedStyle;
        globalThis.getComputedStyle = (...given) => (reads++, read(...given));
        new Capture().page().includes('SECRET') && reads"""
    with Page.dashboard(chain.browser) as page:
        (world,) = open_worlds(page, url, [capture_scripts(None)])
        assert 0 < evaluate(page, world, count) < 400  # of 3,000 elements


def test_a_run_is_written_as_it_would_be_with_no_sharing(chain):
    texts = [
        "word",
        "a<b",
        "12",
        "Name",
        "two\nlines",
        "  deep",
        " ",
        "",
        "…",
        "loading…",
        "x<!---->y",
        "<b>z</b>",
    ]
    kinds = [
        "",
        "class=n",
        "class=spinner",
        "class=icon",
        "class=apart",
        "class=n aria-hidden=true",
        "title=TEXT",
    ]
    spans = [
        f"<span {kind.replace('TEXT', str(n))}>{text}</span>"
        for kind in kinds
        for n, text in enumerate(texts)
    ]
    lines = "".join(f"<div>{span}{span}</div>" for span in spans * 2)
    sheet = ".icon { font-family: 'Material Icons' } .apart { display: inline-block; margin: 4px } .n { user-select: none }"
    body = f"<style>{sheet}</style><pre>{lines}</pre><div id=menu>{lines}</div><div id=text>{lines}</div>"
    written = "{ const c = new Capture(); JSON.stringify([c.page(), c.meter.mark(), c.branchMarks.size]) }"
    scripts = capture_scripts(None)
    with Page.dashboard(chain.browser) as page:
        worlds = open_worlds(
            page, serve(chain, "runs", body), [scripts, [*scripts, "Selectors.survey = () => null"]]
        )
        assert evaluate(page, worlds[0], "Selectors.survey() !== null && document.all.length > 1000")
        shared, alone = (evaluate(page, world, written) for world in worlds)
    assert shared == alone

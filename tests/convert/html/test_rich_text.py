"""Lists and tasks as editors write them, icons that tell a state, dates and drawn formulas."""

import json

import pytest

from tests.support.rendering import INTRO, render_cases
from tests.support.shared import shared_file
from web2md.convert.html import convert_html, fragment_to_markdown


def word(level, marker, text):
    bullet = f"<span><span style='mso-list:Ignore'>{marker}<span>&nbsp;</span></span></span>"
    return f"<p style='mso-list:l0 level{level} lfo1'>{bullet}{text}</p>\n"


def mjx(tag, *parts):
    return f"<mjx-{tag}>{''.join(parts)}</mjx-{tag}>"


X, TWO, K = (mjx("mi", f"<mjx-c class='mjx-c{code}'></mjx-c>") for code in ("1D465", "32", "6B"))
LISTS = [
    (word(1, "3.", "a") + word(2, "o", "b") + word(2, "(b)", "c") + "<p>d", "3. a\n   - b\n   - (b) c\n\nd"),
    ("<ol type=I start=4><li>a<ol type=a><li>b<li><li>c</ol></ol>", "- IV. a\n  - a. b\n  - c. c"),
    ("<ol><li data-list=ordered>a<li data-list=bullet class=ql-indent-1>b<li>c</ol>", "1. a\n   - b\n2. c"),
    ("<ol><li data-list=checked>a<li data-list=unchecked>b</ol>", "- [x] a\n- [ ] b"),
    ("<ul><li>a<li aria-level=2>b<li aria-level=1>c</ul>", "- a\n  - b\n- c"),
    ("<ul><li value=1>a<li value=2><ul><li>b</ul></ul>", "- a\n  - b"),
    (
        "<ul><li role=checkbox aria-checked=true>a<li role=checkbox aria-checked=false>b</ul>",
        "- [x] a\n- [ ] b",
    ),
    (
        "<ul><li data-checked=true><label><input type=checkbox checked aria-label=b></label><p>a</ul>",
        "- [x] a",
    ),
    ("<ul class=todo-list><li class=completed>a<li>b</ul>", "- [x] a\n- [ ] b"),
    ("<ul class=checklist><li>a<li>b</ul>", "- a\n- b"),
    ("<div><button role=switch aria-checked=true></button><p>a</div>", "[x] a"),
    ("<div><div role=checkbox aria-checked=mixed aria-label=All></div></div>", "[-] All"),
    ("<textarea class=ce-code__textarea>a\n  b</textarea>", "```\na\n  b\n```"),
]
ICONS = [
    (
        "<div><i class='fa fa-check'></i><div>a</div></div><div><i class='fa fa-times'></i>b</div>",
        "✓ a\n\n✗ b",
    ),
    ("<div><div>a</div><span class='dot status-failed'></span></div><div>b</div>", "a\n\n✗\n\nb"),
    (
        "<p><svg><title>Failed</title></svg>a<p><svg aria-label=Failed></svg> b failed",
        "(Failed) a\n\nb failed",
    ),
    ("<p><svg class=status><use href='/s.svg#icon-running'/></svg>a", "(running) a"),
    ("<p><i class=material-icons>done</i>a<p><i class=material-icons>error</i>b", "✓ a\n\n✗ b"),
    ("<p><i class=material-icons>home</i>a", "a"),
    ("<p><img width=16 src=/i.png alt='(error)'> a", "(error) a"),
    ("<ul><li><i class='fa fa-check'></i>a<li><i class='fa fa-check'></i>b</ul>", "- a\n- b"),
    ("<p><i class='fa-x-twitter red'></i>a<button><svg class='red octicon-x'></svg></button>", "a"),
]
DATES = [
    ("<time datetime='2027-01-02T10:14:36.5+09:00'>3分前</time>", "2027-01-02 10:14 +09:00"),
    ("<span title='Jan 2, 2027 10:14'>3 minutes ago</span>", "Jan 2, 2027 10:14"),
    ("<span title=2027-01-02><a href=/c>1 day ago</a></span>", "[1 day ago](/c) (2027-01-02)"),
    ("<time datetime=2027-01-02>Saturday</time>", "Saturday (2027-01-02)"),
    ("<time datetime=2027-01-02>2 Jan 2027</time> <span title=Soon>now</span>", "2 Jan 2027 now"),
]
FORMULAS = [
    (mjx("container", mjx("math", mjx("msubsup", X, mjx("script", TWO, mjx("spacer"), K)))), "$x_{k}^{2}$"),
    (mjx("container", mjx("math", mjx("mroot", mjx("root", K), mjx("sqrt", X)))), "$\\sqrt[k]{x}$"),
]
OPEN_CASES = [
    "word-list-paragraphs",
    "lettered-clauses",
    "icon-only-cells",
    "zero-font-banner",
    "event-cards-repeat-dates",
    "confluence-export-tasks",
    "mathjax-chtml-only",
    "relative-time",
    "status-icon",
]


@pytest.mark.parametrize(("html", "markdown"), LISTS + ICONS + DATES + FORMULAS)
def test_rendering(html, markdown):
    assert fragment_to_markdown(html) == markdown


@pytest.mark.parametrize("name", OPEN_CASES)
def test_cases_from_other_converters(name):
    case = next(c for c in json.loads(shared_file("data/open-cases.json").read_bytes()) if c["id"] == name)
    markdown = convert_html(case["html"]).markdown
    assert [text for text in case["expect"] if text not in markdown] == []
    assert [text for text in case["reject"] if text in f"{markdown}\n"] == []


def test_a_capture_keeps_what_names_lists_and_icons(chain):
    page = (
        f"{INTRO}<style>ol {{list-style: lower-alpha}}</style><ol><li>Fees<li>Dinghies</ol>"
        f"{word(1, '·', 'Timber')}{word(2, 'o', 'Oak')}"
        "<svg hidden><symbol id=icon-x><circle r=6 /></symbol></svg>"
        "<p><svg class=status width=16 height=16><use href=#icon-x /></svg> unit"
        "<p><svg width=16 height=16><title>Passed</title><circle r=6 /></svg> lint"
    )
    markdown = convert_html(render_cases(chain, {"rich": page})["rich"].html, full=True).markdown
    for text in ("- b. Dinghies", "Timber\n  - Oak", "✗ unit", "(Passed) lint"):
        assert text in markdown

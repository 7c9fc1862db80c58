"""A page that is read in a tab and one that is fetched agree on panels and on loading signs."""

import pytest

from tests.support.rendering import INTRO, LATE, render_cases
from web2md.convert.blockers import phrases
from web2md.convert.html.parser import parse
from web2md.convert.html.tree import text_of

PANELS = {
    "tab-pane": True,
    "tabs__pane": True,
    "faq-answer": True,
    "spoiler_body": True,
    "accordion-collapse": True,
    "ant-collapse-content": True,
    "border-collapse": False,
    "table-content": False,
}
SIGNS = {
    "Bitte warten": True,
    "Fetching your reports…": True,
    "Die Seite wird geladen…": True,
    "请稍候": True,
    "ロード中": True,
    "Loading docks of the world": False,
}


def with_panel(name, role=""):
    return f"{INTRO}<div><div class={name}>One</div><div class={name} role='{role}' hidden>{LATE}</div></div>"


PAGES = {**{name: with_panel(name) for name in PANELS}, "menu": with_panel("tab-pane", "menu")}


@pytest.fixture(scope="module")
def outcomes(chain):
    signs = {f"sign {n}": f"<meta charset=utf-8>{INTRO}<div>{text}</div>" for n, text in enumerate(SIGNS)}
    return render_cases(chain, {**PAGES, **signs})


@pytest.mark.parametrize("name", PAGES)
def test_both_sides_open_the_same_panels(outcomes, name):
    in_python = LATE in text_of(parse(PAGES[name]))
    assert in_python == (LATE in outcomes[name].text) == PANELS.get(name, False)


@pytest.mark.parametrize(("n", "text"), list(enumerate(SIGNS)))
def test_both_sides_know_the_same_loading_signs(outcomes, n, text):
    in_browser = any("loading sign" in note for note in outcomes[f"sign {n}"].notes)
    assert in_browser == phrases.PLACEHOLDER.are_in([text.lower()]) == SIGNS[text]

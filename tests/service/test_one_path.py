"""Every page goes down one path, and is parsed once."""

import asyncio

import pytest

from tests.support.replay import Replay
from tests.support.site import article
from web2md.config.home import ensure_home
from web2md.config.pause import set_paused
from web2md.config.settings import Settings
from web2md.convert import formats, webpage
from web2md.convert.converters import Unconverted
from web2md.convert.options import Options
from web2md.core.http import Response
from web2md.service.current_tab import read_screen
from web2md.sources.open_tab import Screen

TOPIC = "https://github.com/ann/orchard/issues/1"
CANVAS = "https://docs.google.com/document/d/abc/edit"


def count_calls(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a, **k: calls.append(1) or function(*a, **k))
    return calls


@pytest.mark.parametrize("options", [{}, {"full": True}, {"selector": "p"}])
def test_a_long_page_is_parsed_and_converted_once(monkeypatch, options):
    parsed = count_calls(monkeypatch, formats, "parse")
    converted = count_calls(monkeypatch, webpage, "convert_tree")
    web = Replay()
    html = "<main>" + "".join(f"<p>Pears of kind {n} ripen late, and keep well.</p>" for n in range(1000))
    assert "kind 999" in web.read(web.page("https://a.test/", html), **options).markdown
    assert len(parsed) == len(converted) == 1


def test_a_pdf_is_a_result_judged_by_its_bytes():
    web = Replay(is_browser=False)
    page = web.read(web.page("https://a.test/page.html", b"%PDF-1.7\n"))
    assert isinstance(page, Unconverted) and page.kind == "pdf"


def read_tab(web, url, **settings):
    web.profile = ""
    tab = Response(url, 200, {}, captured=article("Pears"), is_from_browser=True)
    return asyncio.run(
        read_screen(web, Screen(tab, "", "content"), Options(), Settings(history=False, **settings))
    ).kept


@pytest.mark.parametrize(("url", "is_fetched"), [(TOPIC, False), (CANVAS, True)])
def test_the_users_tab_is_never_loaded_again_and_only_a_canvas_is_fetched(url, is_fetched):
    web = Replay()
    assert read_tab(web, url).document.title == "Pears"
    assert bool(web.sent) == is_fetched and web.tabs == []


@pytest.mark.parametrize("is_denied", [True, False])
def test_nothing_is_requested_for_a_tab_that_is_denied_or_paused(is_denied):
    web = Replay()
    ensure_home()
    set_paused(not is_denied)
    kept = read_tab(web, CANVAS, deny=("docs.google.com",) * is_denied)
    assert (kept.document.title, kept.document.notes, web.sent) == ("Pears", [], [])

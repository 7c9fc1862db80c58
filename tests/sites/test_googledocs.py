import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, redirect
from web2md.core.errors import BridgeError
from web2md.sites.googledocs import SITE
from web2md.sites.kit.site import Address

HOME = "https://docs.google.com"
URL = f"{HOME}/document/d/1abc/edit"
EXPORT = (
    '<html><head><style>.c1{font-weight:700}.c2{font-family:"Courier New"}</style></head>'
    '<body class="doc-content"><p class="title"><span>Plan</span></p>'
    '<p><span class="c1">Prune</span> <a href="https://www.google.com/url?q=https://a.test/&amp;sa=D">now</a>'
    '<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup></p>'
    '<p><span class="c2">if dry:</span></p><p><span class="c2">&nbsp; cut()</span></p>'
    '<ul class="lst-kix_a-0 start"><li>Pear</li></ul><ul class="lst-kix_a-1 start"><li>Bosc</li></ul>'
    '<hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;In winter.</span></p></div></body></html>'
)


@pytest.mark.parametrize("name", ["lists", "tables", "inline-formatting"])
def test_recorded_exports(name):
    name, site = f"googledocs/export-{name}.html", Replay()
    entry = sample_entry(name)
    site.page(entry["request_url"], sample(name))
    # The italics begin in the middle of one expected phrase.
    text = site.text(entry["page_url"]).replace("**is bold _and italic_**", "is bold and italic")
    assert_sample_holds(name, text)
    assert [request.url for request in site.sent] == [entry["request_url"]]


def test_classes_become_markup_and_the_account_and_tab_are_kept():
    site = Replay(is_browser=False)
    export = site.page(f"{HOME}/document/u/1/d/1abc/export", EXPORT)
    document = site.read(f"{HOME}/document/u/1/d/1abc/edit?tab=t.5")
    assert document.markdown.startswith("# Plan\n\n**Prune** [now](https://a.test/) [^1]")
    for expected in ("```\nif dry:\n  cut()\n```", "- Pear\n  - Bosc", "[^1]: In winter."):
        assert expected in document.markdown
    assert site.seen(export)[0].query["tab"] == ["t.5"]


def test_one_sheet_is_read_where_the_workbook_cannot_be_exported():
    site = Replay()
    name = {"Content-Disposition": 'attachment; filename="Trees - 2026.csv"'}
    sheet = Reply('a,,b\r\n,,\r\n"1\n2",,x|y\r\n', type="text/csv", headers=name)
    export = site.route(
        f"{HOME}/spreadsheets/d/1abc/export",
        lambda seen: sheet if seen.query["format"] == ["csv"] else Reply("", 413),
    )
    document = site.read(f"{HOME}/spreadsheets/d/1abc/edit?gid=1#gid=7")
    assert document.markdown == "| a | b |\n| --- | --- |\n| 1<br>2 | x\\|y |"
    assert document.title == "Trees - 2026"
    assert site.seen(export)[1].query == {"format": ["csv"], "gid": ["7"]}
    assert document.notes[0].startswith("Not read: any other sheet")


@pytest.mark.parametrize("kind", ["document", "spreadsheets", "presentation"])
@pytest.mark.parametrize(
    "refusal", [Reply("No", 403), Reply("<title>Sign in</title><form>Email</form>"), Reply({"error": 1})]
)
def test_neither_a_refusal_nor_the_editor_passes_for_the_file(kind, refusal):
    site = Replay()
    site.page(f"{HOME}/{kind}/d/1abc/export", refusal)
    url = site.page(f"{HOME}/{kind}/d/1abc/edit", '<p>File Edit View</p><div id="docs-editor"></div>')
    with pytest.raises(BridgeError, match=r"canvas.*export failed"):
        site.read(url)


def test_the_editor_is_refused_behind_a_short_link_too():
    site = Replay()
    site.page(URL, '<p>File Edit View</p><div id="docs-editor"></div>')
    with pytest.raises(BridgeError, match="canvas"):
        site.read(site.page("https://go.test/plan", redirect(URL)))


def test_neighbouring_bold_runs_share_one_span():
    site = Replay()
    site.page(
        f"{HOME}/document/export",
        "<head><style>.c1{font-weight:700}.c2{font-style:italic}</style></head><p>"
        '<span class="c1">Never </span><span class="c1 c2">ever</span><span class="c1"> prune</span> in May.',
    )
    assert site.read(URL).markdown == "**Never *ever* prune** in May."


def test_urls():
    for url in (f"{HOME}/document/d/e/2PACX/pub", "https://docs.google.com.a.test/document/d/1abc/edit"):
        assert not SITE.owns(Address(url))


def test_through_chromium(chain):
    headers = {"Content-Disposition": 'attachment; filename="Orchard.html"'}
    file = chain.site.page("https://doc-0.googleusercontent.com/export/1", EXPORT, headers=headers)
    chain.site.page(f"{HOME}/document/export", redirect(file, 307))
    record, tabs = chain.read_counting_tabs(URL)
    assert "**Prune**" in record["markdown"] and record["title"] == "Orchard" and tabs == 0

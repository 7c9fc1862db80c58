import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.kit.site import Address
from web2md.sites.notion import SITE

ID = "01234567-89ab-cdef-0123-456789abcdef"
URL = f"https://www.notion.so/Plan-{ID.replace('-', '')}"
API, OLD_API = "https://app.notion.com/api/v3/", "https://www.notion.so/api/v3/"


def block(kind, title="", *content, marks=(), **more):
    properties = {"title": [[title, list(marks)]], **more.pop("properties", {})}
    return {"type": kind, "properties": properties, "content": list(content), **more}


def reply(blocks, stack=(), **tables):
    nested = {
        name: {key: {"value": {"value": value, "role": "reader"}} for key, value in records.items()}
        for name, records in {"block": blocks, **tables}.items()
    }
    return {"recordMap": {"__version__": 3, **nested}, "cursor": {"stack": list(stack)}}


def serve_toggles(site):
    hidden = {"b": block("toggle", "Inner", "c"), "c": block("bulleted_list", "Secret <b>")}
    site.page(
        API + "loadCachedPageChunk",
        reply({ID: block("page", "Plan", "a"), "a": block("toggle", "Outer", "b")}),
    )
    site.route(
        API + "syncRecordValuesMain",
        lambda seen: Reply(reply({r["id"]: hidden[r["id"]] for r in json.loads(seen.body)["requests"]})),
    )
    return site


def test_the_page_is_used_when_it_shows_rows_that_the_api_refused():
    site = Replay()
    blocks = {
        ID: block("page", "Plan", "a", "b"),
        "a": block("text", "Trees"),
        "b": block("collection_view", view_ids=["v"]),
    }
    site.page(API + "loadCachedPageChunk", reply(blocks))
    assert site.read(URL).via == "Notion API"
    site.page(
        URL, '<div class="notion-page-content"><p>Trees</p><p>Bosc, Comice and Anjou, by the wall</p></div>'
    )
    document = site.read(URL)
    assert document.via == "Notion page" and "Comice" in document.markdown


@pytest.mark.parametrize("name", ["headings", "database"])
def test_recorded_pages(name):
    name, site = f"notion/page-chunk-{name}.json", Replay()
    entry = sample_entry(name)
    site.page(entry["request_url"], sample(name))
    assert_sample_holds(name, site.text(entry["page_url"]))


def test_toggles_are_opened_level_by_level():
    assert (
        serve_toggles(Replay(is_browser=False)).read(URL).markdown == "- Outer\n  - Inner\n    - Secret \\<b>"
    )


def test_a_failed_follow_up_keeps_the_rest():
    site = serve_toggles(Replay())
    site.page(API + "syncRecordValuesMain", "", status=500)
    document = site.read(URL)
    assert document.markdown == "- Outer" and "1 of the page's blocks" in document.notes[-1]


def test_paging_ends_when_the_cursor_repeats():
    site = Replay()
    chunks = [
        {ID: block("page", "Plan", "a", "b"), "a": block("text", "One")},
        {"b": block("text", "Two", "b")},
    ]
    url = site.route(
        API + "loadPageChunk", lambda seen: Reply(reply(chunks[json.loads(seen.body)["chunkNumber"]], [[1]]))
    )
    assert site.read(URL).markdown == "One\n\nTwo" and len(site.seen(url)) == 2


def test_kinds_of_block():
    blocks = {
        "a": block("to_do", "Done", properties={"checked": [["Yes"]]}),
        "b": block("code", "x < 1\n  y", properties={"language": [["Python"]]}),
        "c": block("equation", "e^x"),
        "d": block("callout", "Mind", format={"page_icon": "💡"}),
        "e": block("page", "Child", "unread"),
        "f": block("collection_view", collection_id="trees", view_ids=["view"]),
        "g": block("text", "⁍", marks=[["e", "a_1"]]),
    }
    schema = {"title": {"name": "Name"}, "k": {"name": "Age"}}
    site = Replay()
    site.page(
        API + "loadCachedPageChunk",
        reply({ID: block("page", "Plan", *blocks), **blocks}, collection={"trees": {"schema": schema}}),
    )
    result = {"reducerResults": {"collection_group_results": {"blockIds": ["r"], "hasMore": True}}}
    site.page(
        API + "queryCollection",
        {**reply({"r": block("page", "Pear", properties={"k": [["7"]]})}), "result": result},
    )
    document = site.read(URL)
    assert document.markdown.split("\n\n") == [
        "- [x] Done",
        "```python\nx < 1\n  y\n```",
        "$$e^x$$",
        "> 💡 Mind",
        "[Child](https://app.notion.com/e)",
        "| Name | Age |\n| --- | --- |\n| [Pear](https://app.notion.com/r) | 7 |",
        "$a_1$",
    ]
    assert document.notes == ["Not read: a database's rows after the first 1."]


def test_a_private_page_is_read_from_the_tab():
    def div(kind, text, inside=""):
        leaf = f'<div data-content-editable-leaf="true">{text}</div>'
        return f'<div class="notion-selectable notion-{kind}-block"><div>{leaf}{inside}</div></div>'

    site = Replay()
    site.page(API + "loadCachedPageChunk", {"recordMap": {"block": {ID: {"role": "none"}}}})
    content = div("header", "Trees") + div("numbered_list", "Pear", div("bulleted_list", "Bosc"))
    content += div("numbered_list", "Fig") + div(
        "toggle", "More", '<div role="button" aria-expanded="false"></div>'
    )
    document = site.read(
        site.page(URL, f'<title>Plan</title><div class="notion-page-content">{content}</div>')
    )
    assert document.markdown == "## Trees\n\n1. Pear\n   - Bosc\n2. Fig\n\n- More"
    assert "private" in document.notes[0] and "closed toggles" in document.notes[1]


@pytest.mark.parametrize(("signed_in", "signed_out"), [(API, OLD_API), (OLD_API, API)])
@pytest.mark.parametrize("refusal", [Reply({}, 401), Reply({"recordMap": {"block": {ID: {"role": "none"}}}})])
def test_an_old_link_is_read_on_the_host_that_has_the_session(signed_in, signed_out, refusal):
    site = Replay()
    site.page(signed_out + "loadCachedPageChunk", refusal)
    site.page(
        signed_in + "loadCachedPageChunk", reply({ID: block("page", "Plan", "a"), "a": block("text", "One")})
    )
    document = site.read(URL)
    assert (document.markdown, document.notes, site.tabs) == ("One", [], [])
    assert site.requests[0].host == "app.notion.com"


def test_a_published_site_is_asked_on_its_own_host():
    site = Replay()
    site.page(
        "https://farm.notion.site/api/v3/loadCachedPageChunk",
        reply({ID: block("page", "Plan", "a"), "a": block("text", "One")}),
    )
    assert site.read(f"https://farm.notion.site/{ID}").markdown == "One"
    assert {seen.host for seen in site.requests} == {"farm.notion.site"}


def serve_database(site):
    def query(seen):
        if seen.headers.get("x-notion-space-id") != "farm":
            return Reply({}, 400)
        return Reply({**reply({"r": block("page", "Pear")}), "result": {"blockIds": ["r"]}})

    page = block("collection_view_page", "Trees", collection_id="trees", view_ids=["v"], space_id="farm")
    trees = {"schema": {"title": {"name": "Name"}}}
    site.page(API + "loadCachedPageChunk", reply({ID: page}, collection={"trees": trees}))
    site.route(API + "queryCollection", query)
    return site


def test_a_database_query_names_its_workspace():
    assert "[Pear]" in serve_database(Replay()).read(URL).markdown


def test_the_workspace_header_passes_through_chromium(chain):
    serve_database(chain.site)
    record, tabs = chain.read_counting_tabs(URL)
    assert "[Pear]" in record["markdown"] and tabs == 0


def test_urls():
    for url in (f"app.notion.com/p/{ID}", f"team.notion.site/board?p={ID}"):
        assert SITE.owns(Address(f"https://{url}"))
    for url in (f"mynotion.so/{ID}", "www.notion.so/pricing"):
        assert not SITE.owns(Address(f"https://{url}"))


def test_through_chromium(chain):
    serve_toggles(chain.site)
    record, tabs = chain.read_counting_tabs(URL)
    assert "    - Secret" in record["markdown"] and tabs == 0

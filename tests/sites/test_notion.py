import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.notion import SITE
from web2md.sites.site import Address

ID = "01234567-89ab-cdef-0123-456789abcdef"
URL = f"https://www.notion.so/Plan-{ID.replace('-', '')}"
API = "https://www.notion.so/api/v3/"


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
        "[Child](https://www.notion.so/e)",
        "| Name | Age |\n| --- | --- |\n| [Pear](https://www.notion.so/r) | 7 |",
        "$a_1$",
    ]
    assert document.notes == ["A database has more rows than the 1 that were read."]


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
    assert "private" in document.notes[0] and "Closed toggles" in document.notes[1]


def test_urls():
    for url in (f"app.notion.com/p/{ID}", f"team.notion.site/board?p={ID}"):
        assert SITE.owns(Address(f"https://{url}"))
    for url in (f"mynotion.so/{ID}", "www.notion.so/pricing"):
        assert not SITE.owns(Address(f"https://{url}"))


def test_through_chromium(chain):
    serve_toggles(chain.site)
    record, tabs = chain.read_counting_tabs(URL)
    assert "    - Secret" in record["markdown"] and tabs == 0

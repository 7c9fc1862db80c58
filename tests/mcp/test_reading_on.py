"""Going on from a first reply, and reading a page again, as an agent does."""

import json
import random
import re

import pytest

from web2md.core.document import Document
from web2md.core.fragments import anchor_of
from web2md.history import History, texts
from web2md.replies.fragments import from_offset
from web2md.replies.parts import part_reply
from web2md.service.keeping import keep
from web2md.service.stretches import open_page

TABLE = "| Row | Fruit |\n| --- | --- |\n" + "\n".join(f"| item{n} | plum and pear |" for n in range(12_000))
CODE = "```py\n" + "\n".join(f"item{n} = 'plum and pear'" for n in range(12_000, 24_000)) + "\n```"
LONG = f"# Stock\n\n{TABLE}\n\n{CODE}"


def id_in(text):
    return re.search(r"Id: (\w+)", text)[1]


def items_in(text):
    return [int(number) for number in re.findall(r"item(\d+)", text)]


def guide(seed):
    letters = random.Random(seed)
    text = " ".join("".join(letters.choices("abcdefgh", k=6)) for _ in range(80))
    sections = "".join(f"<h2 id={name}>About {name}</h2><p>{name}{seed} {text}.</p>" for name in "abc")
    return f"<title>Guide</title><main><h1>Guide</h1>{sections}</main>"


@pytest.mark.parametrize("ending", ["#nosuchanchor", "?utm_source=" + "Aa1" * 40])
def test_parts_join_whatever_address_the_page_is_read_under(mcp, site, ending):
    url = site.page(site.local("/rows.md"), TABLE[:50_000].rpartition("\n")[0], type="text/markdown")
    first = mcp.call("convert_url", url=url + ending).text
    assert ("was not found" in first) == ("#" in ending)
    mcp.call("convert_url", url=url)
    seen = items_in(first + mcp.call("read_page", id=id_in(first), part=2).text)
    assert seen == list(range(len(seen)))


@pytest.mark.parametrize("budget", [30_000, 9000], ids=["as it was saved", "another size of reply"])
def test_a_long_page_is_read_a_stretch_at_a_time(monkeypatch, budget):
    page_id = keep(Document(LONG, "Stock", "https://a.test/stock"), True).document.id
    if budget != 30_000:
        open_page(History(), page_id, budget)
    read, sizes = texts.read, []
    monkeypatch.setattr(texts, "read", lambda *given: sizes.append(len(text := read(*given))) or text)
    document, reader = open_page(History(), page_id, budget)

    parts = [part_reply(document, 1, budget, read=reader)]
    while "Next: " in parts[-1]:
        parts.append(part_reply(document, len(parts) + 1, budget, read=reader))
    onward = [from_offset(document, len("# Stock\n\n"), budget, reader)]
    while call := re.search(r"Next: .*start=(\d+)", onward[-1]):
        onward.append(from_offset(document, int(call[1]), budget, reader))

    assert max(sizes) < 3 * budget
    for replies in (parts, onward):
        assert items_in("".join(replies)) == list(range(24_000))
        for reply in replies:
            assert ("| item" in reply) == ("| Row | Fruit |\n| --- | --- |\n| item" in reply)
            assert reply.count("```") == 2 * (" = '" in reply)


def test_direct_reads_are_one_entry_however_much_the_page_changes(mcp, site, cli, home):
    endings = ["#b", "", "#nosuchanchor", "#top", "#L3", "?utm_source=x", "#a"]
    for seed, ending in enumerate(endings):
        url = site.page(site.local("/guide"), guide(seed))
        text = mcp.call("convert_url", url=url + ending).text
        assert ("Changed since" in text) == bool(seed)
        if not seed:
            mcp.call("annotate_page", id=id_in(text), summary="Quinces.", tags=["fruit"])
        assert "Unchanged since" in mcp.call("convert_url", url=url + endings[seed - 1]).text
    (entry,) = History().search()
    assert (entry.versions, entry.summary, entry.tags) == (len(endings), "Quinces.", ["fruit"])
    History().delete(entry.id)
    assert not any(b"About" in path.read_bytes() for path in home.glob("history*"))


@pytest.mark.parametrize(
    ("fragment", "anchor"),
    {
        "sent": "sent",
        "/a?id=x": "x",
        "/a": "",
        "Top": "",
        "L3-L9": "",
        "page=1": "",
        "page=5": "page=5",
    }.items(),
)
def test_what_may_name_a_screen(fragment, anchor):
    assert anchor_of(f"https://a.test/#{fragment}") == anchor


def test_json_and_files_have_the_whole_page(site, cli, tmp_path):
    url = site.page(site.local("/guide"), guide(0)) + "#b"
    record = json.loads(cli("convert", "--direct", "--json", url).stdout)
    section = record["fragment"]
    assert re.findall(r"\b([abc])0", record["markdown"]) == ["a", "b", "c"] and not record["notes"]
    assert section["markdown"] == record["markdown"][section["start"] : section["end"]].rstrip()
    assert re.findall(r"\b([abc])0", section["markdown"]) == ["b"]
    assert "Not read" not in cli("convert", "--direct", "--out", "saved", url).stdout
    assert all(f"{name}0" in next((tmp_path / "saved").glob("*.md")).read_text("utf-8") for name in "abc")
    assert "Not read: the rest of the page" in cli("convert", "--direct", url).stdout

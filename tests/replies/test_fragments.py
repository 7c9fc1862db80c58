"""A #fragment starts the reply there, and links to the page itself are no more than one."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import pdf_files
from tests.support.replay import Replay
from web2md.convert.html import convert_html
from web2md.core.document import Document, Kept
from web2md.history.page_files import page_file
from web2md.replies.compose import batch_reply
from web2md.replies.fragments import Excerpt, at_fragment, from_offset
from web2md.replies.header import body_under_header
from web2md.text.size import size_of

URL = "https://a.test/page"
PROSE = "<p>" + "The orchard is pruned in late winter, while the trees are dormant. " * 4 + "</p>"


def page(middle):
    top = "<title>T</title><nav id=menu><a href=/>Home</a></nav>"
    return f"{top}<main><h1>T</h1>{PROSE}{middle}<h2>Last</h2>{PROSE}</main>"


def shown(body, fragment, url=URL, **options):
    web = Replay(is_browser=False)
    web.page(options.pop("raw", url), body, **options)
    document = web.read(f"{url}#{fragment}")
    assert document.markdown == web.read(url).markdown
    result = at_fragment(Kept(document), fragment)
    if isinstance(result, Excerpt):
        return result.printed(fragment)
    return replace(document, notes=[result.note, *document.notes]) if result.note else document


@pytest.mark.parametrize(
    ("opening", "fragment"),
    [
        ("<h2 id=x>Pears</h2>", "x"),
        ("<section id=x><h2>Pears</h2>", "x"),
        ("<a name=x></a><h2>Pears</h2>", "x"),
        ("<h2>Pears<span id=x></span></h2>", "x"),
        ("<div><h2>Pears</h2><a id=user-content-x href=#x></a></div>", "x"),
        ("<h2 id=梨>Pears</h2>", "%E6%A2%A8"),
        ("<h2 id=%e6%a2%a8>Pears</h2>", "%E6%A2%A8"),
        ("<h2 id=x>Pears</h2>", "/guide?id=x"),
        ("<h2 id=x>Pears</h2>", "/guide#x"),
        ("<h2 id=tag/pears>Pears</h2>", "tag/pears"),
        ("<h2>Pears</h2>", "pears"),
        ("<h2>Pears</h2>", ":~:text=pears,-Sweet"),
        ("<h2 id=x>Pears</h2>", "x:~:text=absent"),
    ],
)
def test_a_section(opening, fragment):
    document = shown(page(f"{opening}<p>Sweet.<h3>Kinds</h3><p>Many.</p></section>"), fragment)
    assert document.markdown == "## Pears\n\nSweet.\n\n### Kinds\n\nMany."
    assert re.match(r"Not read: \d+ words, before #.*where this starts", document.notes[0])
    assert document.notes[1].startswith("Not read: the rest of the page, after this. To go on")


def test_an_entry_of_an_api_ends_with_its_description():
    terms = "<dl><dt id=a>a()<dd>One.<dt id=b>b()<dt>b(x)<dd><p>Two.<p>More.<dt id=c>c()<dd>Three.</dl>"
    assert re.findall(r"\w+", shown(page(terms), "b").markdown) == ["b", "b", "x", "Two", "More"]


def test_a_row_keeps_its_header_and_a_line_its_fence():
    table = "<table><tr><th>K<th>V<tr><td>a<td>1<tr id=x><td>b<td>2</table>"
    assert re.findall(r"\w", shown(page(table), "x").markdown) == list("KVb2")
    assert shown(page("<pre>one\n<span id=x>two</span></pre>"), "x").markdown == "```\ntwo\n```"


@pytest.mark.parametrize(
    ("fragment", "note"),
    [
        ("absent", "not found"),
        (":~:text=rchard", "not found"),
        ("menu", "left out"),
        ("/route", ""),
        ("/", ""),
        ("top", ""),
        ("gid=0", ""),
    ],
)
def test_what_names_no_place_gives_the_whole_page(fragment, note):
    document = shown(page(""), fragment)
    assert document.markdown.startswith("# T") and document.markdown.count("orchard") == 8
    assert note in document.notes[0] if note else not document.notes


@pytest.mark.parametrize("fragment", ["L120-L122", "L120-122", "L120C3-L122C9", "L122-L120"])
@pytest.mark.parametrize("name", ["a.py", "a.md"])
def test_lines_of_a_source_file(fragment, name):
    source = "\n\n" + "".join(f"    line {n}\r\n" for n in range(3, 200))
    raw = f"https://github.com/o/r/raw/main/{name}"
    for url in (f"https://github.com/o/r/blob/main/{name}", f"https://a.test/{name}"):
        text = shown(source, fragment, url, raw=raw if "github" in url else url, type="text/plain").markdown
        assert re.findall(r"    line (\d+)", text) == ["120", "121", "122"] and text.count("```") in (0, 2)
    assert "not found" in shown(source, "L200", type="text/plain").notes[0]


@pytest.mark.parametrize(
    ("fragment", "word"),
    [("use-os", "one"), ("use-os-1", "two"), ("own", "three"), ("%E6%A2%A8", "four"), ("old", "five")],
)
def test_a_heading_of_a_markdown_file(fragment, word):
    source = (
        "Top\n\n```\n# Use os\n```\n## Use `os`!\none\n## Use os\ntwo\n## X {#own}\nthree\n\n梨\n---\nfour\n"
    )
    source += '## Y\n<a name="old"></a>\n## Z\nfive'
    assert shown(source, fragment, type="text/markdown; charset=utf-8").markdown.split()[-1] == word


def test_a_page_of_a_pdf():
    book = pdf_files.with_table(pdf_files.objects_of([pdf_files.text(word) for word in ("Figs", "Limes")]))
    assert shown(book, "page=2&zoom=50", type="application/pdf").markdown == "<!-- page 2 -->\n\nLimes"


@pytest.mark.parametrize("seed", range(8))
def test_going_on_gives_every_word_once_within_the_budget(seed):
    chance, numbers = random.Random(seed), iter(range(10**6))

    def words(most):
        return " ".join(f"w{next(numbers)}" for _ in range(chance.randint(1, most)))

    def lines(form):
        return "\n".join(form.format(words(5)) for _ in range(chance.randint(1, 90)))

    kinds = [
        lambda: f"## {words(3)}",
        lambda: words(700),
        lambda: f"```py\n{lines('    {}')}\n```",
        lambda: f"| K |\n|---|\n{lines('| {} |')}",
        lambda: f"- a\n  - b\n{lines('    - {}')}",
    ]
    markdown = "\n\n".join(["Top", "## Here", *(chance.choice(kinds)() for _ in range(25))])
    document, budget = Document(markdown, "T", URL, id="abc"), chance.choice([2000, 5000])
    replies = [at_fragment(Kept(document), "here").reply(budget)]
    while call := re.search(r'\nNext: read_page\(id="abc", start=(\d+)\)$', replies[-1]):
        replies.append(from_offset(document, int(call[1]), budget))
    assert re.findall(r"w\d+", " ".join(replies)) == re.findall(r"w\d+", markdown)
    assert all(size_of(reply) <= budget and reply.count("```") % 2 == 0 for reply in replies)


def test_a_batch_never_offers_a_way_on_that_skips_text():
    document = Document("Top\n\n## A\n\n" + "Words here.\n\n" * 200 + "## B\n\nEnd", "T", URL, id="abc")
    kept = at_fragment(Kept(document), "a").in_batch()
    assert re.findall(r"start=(\d+)", batch_reply([URL], [kept], 1000, None)) == ["5"]
    assert re.findall(r"start=(\d+)", batch_reply([URL], [kept], 9000, None)) == [
        str(document.markdown.index("## B"))
    ]


def test_the_tools_store_the_whole_page_and_go_on(mcp, site):
    url = site.page(site.local("/"), page("<h2 id=x>Pears</h2><p>Sweet."))
    text = mcp.call("convert_url", url=f"{url}#x").text
    page_id, start = re.search(r'Next: read_page\(id="(\w+)", start=(\d+)', text).groups()
    assert "Sweet" in text and "orchard" not in text
    assert mcp.call("read_page", id=page_id, start=int(start)).text.split("\n\n")[2] == "## Last"
    assert mcp.call("read_page", id=page_id).text.count("orchard") == 8
    assert mcp.call("read_page", id=page_id, start=10**6).is_error
    assert mcp.call("read_page", id=page_id, start=1, part=2).is_error


def test_the_command_line_prints_the_section_and_writes_the_page(cli, tmp_path):
    (tmp_path / "C#.html").write_text(page("<h2 id=x>Pears</h2><p>Sweet."))
    printed = cli("convert", "C#.html#x").stdout
    assert printed.endswith("\n\n## Pears\n\nSweet.\n") and "orchard" not in printed
    assert cli("convert", "C#.html" + re.search(r"#:~:\S+", printed)[0]).stdout.split("\n\n")[2] == "## Last"
    written = cli("convert", "C#.html#x", "--out", tmp_path).stdout.strip()
    assert Path(written).read_text("utf-8").count("orchard") == 8


@pytest.mark.parametrize(
    ("own", "link", "target"),
    [
        ("", "#x", "#x"),
        ("#y", "/page#x", "#x"),
        ("", "/page", "#"),
        ("", "/page2#x", f"{URL}2#x"),
        ("", "?a=1#x", f"{URL}?a=1#x"),
        ("", "#/other", f"{URL}#/other"),
        ("#/guide", "#/guide?id=x", "#/guide?id=x"),
        ("#/guide", "#/other?id=x", f"{URL}#/other?id=x"),
        ("#/guide", "/page", URL),
    ],
)
def test_a_link_to_the_page_itself(own, link, target):
    document = convert_html(f"<p>See <a href='{link}'>that part</a>, or <code>[a](#b)</code>.", URL + own)
    assert document.markdown == f"See [that part]({target}), or `[a](#b)`."
    in_full = (URL + target).rstrip("#") if target[0] == "#" else target
    assert page_file(document).endswith(f"See [that part]({in_full}), or `[a](#b)`.\n")


def test_under_another_base_a_fragment_is_another_page():
    assert (
        "(https://a.test/v2/#x)" in convert_html("<base href=/v2/><p>See <a href=#x>that</a>.", URL).markdown
    )


@pytest.mark.parametrize(
    ("heading", "title", "body"),
    [
        ("[`os`](#os) — *Misc*", "os — Misc", "Text"),
        ("`__main__`", "__main__ | Python", "Text"),
        ("Pears", "Orchard - Pears", "Text"),
        ("[Pears](https://b.test/)", "Pears", "The title links to <https://b.test/>\n\nText"),
        ("Pears and figs", "Pears", "# Pears and figs\n\nText"),
        ("~~Pears~~", "Pears", "# ~~Pears~~\n\nText"),
    ],
)
def test_a_title_is_not_given_twice(heading, title, body):
    assert body_under_header(Document(f"# {heading}\n\nText", title)) == body


CODE = ["", "one", "", "  two", "three", "four"]
COLUMN = "".join(f"<span id={n}>{n}</span>\n" for n in range(1, 7))
BESIDE = f"<div><pre class=line-numbers>{COLUMN}</pre><pre><code>{chr(10).join(CODE)}</code></pre></div>"
ROWS = "".join(
    f"<div class=line data-web2md-code><a id=l0{n}></a><span class=lineno>{n}</span>{line or ' '}</div>"
    for n, line in enumerate(CODE, 1)
)


@pytest.mark.parametrize(
    ("listing", "fragment", "lines"),
    [
        (BESIDE, "4-5", "  two\nthree"),
        (BESIDE, "5", "three\nfour"),
        (f"<div>{ROWS}</div>", "l05", "three\nfour"),
    ],
)
def test_lines_of_a_listing_whose_numbers_are_its_anchors(listing, fragment, lines):
    assert shown(page(listing), fragment).markdown == f"```\n{lines}\n```"


def test_a_heading_after_a_label_has_its_subsections():
    entry = "<section id=x><div>Since 1.0</div><h3>insert</h3></section><p>Adds.<h4>Example</h4><p>Try."
    assert shown(page(f"{entry}<h3>remove</h3><p>Takes."), "x").markdown.endswith("Example\n\nTry.")


def test_a_section_in_a_list_ends_at_the_next():
    members = "".join(f"<li><section id={name}><h3>{name}</h3><p>Does it.</section>" for name in "abc")
    text = shown(page(f"<ul>{members}</ul>"), "b").markdown
    assert re.findall(r"\w+", text) == ["b", "Does", "it"]

"""Markdown that people wrote, in the dashboard's reading view, and the files that the dashboard gives."""

import json

import pytest

from tests.support.devtools import Page
from tests.support.history import save
from web2md.history import History

pytestmark = pytest.mark.usefixtures("history")

URL = "https://a.test/docs/README.md"
IMAGE = 'class="image" data-kind="Image"'
DRAWN = {
    "One\n===\nTwo\n---\n## Three ##": "<h1>One</h1><h2>Two</h2><h2>Three</h2>",
    "[a][X] [x][] [x] [y]\n\n[x]:\n  /b 'Title'": "<p>"
    + '<a href="https://a.test/b">a</a> <a href="https://a.test/b">x</a> <a href="https://a.test/b">x</a>'
    + " [y]</p>",
    "[x]\n```\n[x]: /b\n```": "<p>[x]</p><pre><code>[x]: /b\n</code></pre>",
    "[![CI][i]](ci)\n\n[i]: i.svg": f'<p><a href="https://a.test/docs/ci"><a {IMAGE}>CI</a></a></p>',
    "(https://b.test/a_b_).": '<p>(<a href="https://b.test/a_b">https://b.test/a_b</a>_).</p>',
    "www.b.test。": '<p><a href="http://www.b.test/">www.b.test</a>。</p>',
    "---\ntitle: A\n---\nText": "<pre><code>title: A\n</code></pre><p>Text</p>",
    '<p align="center"><img src="/l.png" alt="Logo"><br><b>A</b></p>': '<p class="center">'
    + f'<a href="https://a.test/l.png" {IMAGE}>Logo</a><br><strong>A</strong></p>',
    '<a href="/b">\n<h2>A</h2>\n</a>': '<h2><a href="https://a.test/b">A</a></h2>\n',
    "<details><summary>A</summary>\n\n*b*\n\n</details>\n\nc": '<details open=""><summary>A</summary>'
    + "<p><em>b</em></p></details><p>c</p>",
    "<!-- a\n\nb -->\nc <!-- d --> List<T>": "<p>c  List&lt;T&gt;</p>",
    "1.  a\nb\n    - c": '<ol><li value="1"><p>a\nb</p><ul><li><p>c</p></li></ul></li></ol>',
    "&copy; &yuml; &#x1F600; &#9999999; &nothing;": "<p>© ÿ 😀 \ufffd &amp;nothing;</p>",
    '<div id="title" style="color: red"><a href="javascript:x">a</a></div>': "<div><span>a</span></div>",
}
AWKWARD = [
    *["[", "[a]", "[a][", "[a](", "[a]( ", "![", "[a]: b\n", "[a]:\n", "<!--", "<!--\n\n", "<a ", "<a b='"],
    *["<b>", "<div>", "<div>\n\n", "<pre>\n", "</p>", "http://", "www.a(", "www..", "&a", "# a\n", "a\n=\n"],
    *["> a\nb\n", "- a\nb\n", "- ", " ", "\t", "# #", "#", "-", "```\n", "[http://a", "<a href=a><p>"],
]


def after_drawing(page, markdown, result):
    """Both are JavaScript."""
    return page.js(f"""import("./markdown.js").then(({{ drawMarkdown }}) => {{
      const box = document.createElement("div"), start = performance.now();
      [...drawMarkdown({markdown}, box, "{URL}")];
      return {result};
    }})""")


def test_what_readmes_use_is_drawn(chain):
    plumbing = ' target="_blank" rel="noopener noreferrer"| data-(places|own)="[^"]*"'
    result = f"box.innerHTML.replace(/{plumbing}/g, '')"
    with Page.dashboard(chain.browser) as page:
        assert {markdown: after_drawing(page, json.dumps(markdown), result) for markdown in DRAWN} == DRAWN


@pytest.mark.parametrize("piece", AWKWARD)
def test_awkward_text_takes_linear_time(chain, piece):
    def milliseconds(chars):
        markdown = f"'[z]: z\\n\\n' + {json.dumps(piece)}.repeat({chars // len(piece)}) + 'a'"
        return after_drawing(page, markdown, "performance.now() - start")

    with Page.dashboard(chain.browser) as page:
        assert any(milliseconds(240_000) < 24 * milliseconds(30_000) + 300 for _ in range(3))


def test_a_link_jumps_to_a_heading_that_is_not_yet_drawn(chain):
    filler = f"{'Words and words. ' * 50}\n\n" * 160
    save(
        f"[Go](#使い方-api-1) [Next](b.md)\n\n## 使い方: API\n\n{filler}## 使い方: `API`\n\n{filler}", url=URL
    )
    with Page.dashboard(chain.browser) as page:
        page.click("#entries .open")
        page.wait_for_text("#text a", "Go")
        assert page.js("document.querySelectorAll('#text a')[1].href") == "https://a.test/docs/b.md"
        assert len(page.texts("#text h2")) == 1
        page.click("#text a")
        page.wait("document.activeElement.matches('h2:has(code)')")
        assert 0 <= page.js("document.activeElement.getBoundingClientRect().top") < 300
    assert not chain.site.seen("https://a.test")


def test_download_gives_the_exported_file_and_export_names_an_edited_one(chain, tmp_path):
    History().annotate(save("Old.", "Plums", URL).document.id, "Mine.", ["fruit"])
    save("New.", "Damsons", URL)
    with Page.dashboard(chain.browser) as page:
        page.click("#entries .open")
        page.wait_for_text("#text", "New.")
        downloaded = page.download(tmp_path)
        page.click("#export")
        page.wait_for_text("#toast", "Exported to")
        exported = chain.home / "exports" / "history" / downloaded.name
        assert exported.read_bytes() == downloaded.read_bytes() and 'tags: ["fruit"]' in exported.read_text()
        exported.write_text("My notes.")
        page.click("#export")
        page.wait_for_text("#toast", exported.name)
        assert exported.read_text() == "My notes."

"""Code in rows, and diffs, from markup alone."""

import pytest

from web2md.convert.html import convert_html, fragment_to_markdown

DIFF = "```diff\n def f():\n-    a = 1\n+    a = 2\n```"
LINES = [("", "def f():"), ("-", "    a = 1"), ("+", "    a = 2")]


def rows(template, added, removed):
    names = {"+": added, "-": removed, "": ""}
    return "".join(template.format(kind=names[sign], sign=sign or " ", text=text) for sign, text in LINES)


def side(kind, text):
    return f"<td class=blob-num></td><td class='blob-code {kind}'>{text}</td>"


GITHUB = rows(
    f"<tr><td class=blob-num></td>{side('{kind}', '{text}')}", "blob-code-addition", "blob-code-deletion"
)
DIFFS = {
    "github": f"<table>{GITHUB}</table>",
    "github-split": f"<table><tr>{side('', 'def f():') * 2}"
    f"<tr>{side('blob-code-deletion', '    a = 1')}{side('blob-code-addition', '    a = 2')}</table>",
    "github-react": "<table>"
    + rows(
        "<tr><td>7<td class=diff-text-cell><code class='diff-text {kind}'>"
        "<span class=diff-text-marker>{sign}</span><div class=diff-text-inner>{text}</div></code>",
        "addition",
        "deletion",
    )
    + "</table>",
    "gitlab": rows(
        "<div class=line_holder><div class=diff-grid-left><div class=diff-line-num><a></a></div>"
        "<div class='diff-td line_content {kind}'><span class=line>{text}</span>\n</div></div></div>",
        "new",
        "old",
    ),
    "signs-in-the-text": "<table>" + rows(f"<tr>{side('{kind}', '{sign}{text}')}", "add", "del") + "</table>",
    "two-tables": f"<div><div><table><tr>{side('', 'def f():')}<tr>{side('del', '    a = 1')}<tr><td></table>"
    f"</div><div><table><tr>{side('', 'def f():')}<tr><td><tr>{side('ins', '    a = 2')}</table></div></div>",
    "shiki": "<pre><code>"
    + rows("<span class='line {kind}'>{text}</span>\n", "diff add", "diff remove")
    + "</code></pre>",
    "nested-lines": "<pre>"
    + rows("<div class='ec-line {kind}'><div class=code>{text}</div></div>", "ins", "del")
    + "</pre>",
    "compared": "<div data-web2md-compare><pre>def f():\n    a = 1</pre><pre>def f():\n    a = 2</pre></div>",
}


@pytest.mark.parametrize("name", DIFFS)
def test_a_diff_is_a_diff_block(name):
    assert fragment_to_markdown(DIFFS[name]) == DIFF


def test_hunks_and_comments_keep_their_places():
    html = (
        f"<h1>Review</h1><table><tr><td colspan=3>@@ -1,2 +1,2 @@{GITHUB}"
        f"<tr><td colspan=3><p>Why two, when one was enough for every gauge that we have?</p>{GITHUB}</table>"
    )
    first = DIFF.replace("diff\n", "diff\n@@ -1,2 +1,2 @@\n")
    assert (
        f"{first}\n\nWhy two, when one was enough for every gauge that we have?\n\n{DIFF}"
        in convert_html(html).markdown
    )


def test_a_deleted_file_and_an_added_one_stay_apart():
    html = "".join(
        f"<div><h2>{kind}.py</h2><table>{f'<tr>{side(kind, kind)}' * 2}</table></div>"
        for kind in ("del", "add")
    )
    assert "-del\n```\n\n## add.py\n\n```diff\n+add" in fragment_to_markdown(html)


def test_a_removed_list_keeps_its_dashes():
    row = "<tr class=del-code><td><span data-type-marker=-></span><td class=lines-code><code>- a</code>"
    assert fragment_to_markdown(f"<table>{row * 2}</table>") == "```diff\n-- a\n-- a\n```"


def test_a_line_of_many_tokens_keeps_its_sign():
    html = f"<table>{GITHUB}<tr>{side('blob-code-deletion', '<span>x</span>' * 3000)}</table>"
    assert f"\n-{'x' * 3000}\n" in fragment_to_markdown(html)


def test_a_code_element_for_each_line():
    assert fragment_to_markdown("<pre><code>a</code><code> b</code></pre>") == "```\na\n b\n```"


def test_a_search_hit_does_not_split_its_word():
    assert fragment_to_markdown("Timed<span class=highlighted>Rotating</span>") == "TimedRotating"


@pytest.mark.parametrize(
    "html",
    [
        "<tr><td>404<td><pre>missing</pre><tr><td>500<td><pre>broken</pre>",
        "<tr><th>Count<th>Unit<th>Name<tr><td>404<td>-<td><pre>a</pre><tr><td>500<td>-<td><pre>b</pre>",
        "<tr><td class=gutter>1<td><pre>a</pre><td>404<tr><td class=gutter>2<td><pre>b</pre><td>500",
    ],
)
def test_numbers_that_are_data_stay(html):
    markdown = fragment_to_markdown(f"<table>{html}</table>")
    assert "404" in markdown and "500" in markdown and "diff" not in markdown

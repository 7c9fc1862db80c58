"""Editors, and code whose lines and changes only styles show, through the real chain."""

import pytest

from tests.support.rendering import INTRO, render_cases
from web2md.convert.html import convert_html

TEXT = "\n".join(f"\tline  <{n}>" for n in range(2000))
SOURCE = "const text = Array.from({length: 2000}, (_, n) => `\\tline  <${n}>`).join('\\n');"
BLOCK = f"```\n{TEXT}\n```"
DIFF = "```diff\n def f():\n-    retries = 3\n+    retries = 10\n```"
MONO = "<style>.m {font-family: monospace; white-space: pre} [data-m]::before {content: attr(data-m)}</style>"
MONACO = "<div class=monaco-editor data-uri=a><div class=view-lines><div class=view-line>x</div></div></div>"
ATTACH = (
    "window.kept = [...document.querySelectorAll('.monaco-editor')].map((node, n) => {"
    "const editor = {getDomNode: () => node, getModel: () => ({getValue: () => texts[n]})};"
    "editor._modelData = null; return editor})"
)


def page(body, script=""):
    return f"{INTRO}{MONO}{body}<script>{SOURCE}const e = document.getElementById('e');{script}</script>"


def lines(template, marks):
    texts = ("def f():", "    retries = 3", "    retries = 10")
    return "".join(template.format(n=n + 1, mark=marks[n], text=text) for n, text in enumerate(texts))


PLAIN = "```\ndef f():\n    retries = 3\n    retries = 10\n```"
TINTED = "<div style='display:flex;background:{mark}'><span>{n}</span><span class=m>{text}</span></div>"
CASES = {
    "monaco": (page(MONACO, f"const texts = [text];{ATTACH}"), BLOCK),
    "monaco diff": (
        page(
            f"<div class=monaco-diff-editor>{MONACO * 2}</div>", f"const texts = ['a\\nb', 'a\\nc'];{ATTACH}"
        ),
        "```diff\n a\n-b\n+c\n```",
    ),
    "codemirror 5": (
        page(
            "<div class=CodeMirror id=e><div class=CodeMirror-linewidget>Why this line?</div></div>",
            "e.CodeMirror = {getValue: () => text, getMode: () => ({})}",
        ),
        f"{BLOCK}\n\nWhy this line?",
    ),
    "codemirror 6": (
        page(
            "<div class=cm-editor><div class=cm-content id=e>x</div></div>",
            "e.cmView = {view: {state: {doc: text}}}",
        ),
        BLOCK,
    ),
    "ace": (
        page(
            "<div class=ace_editor id=e>x</div>",
            "e.env = {editor: {session: {getValue: () => text, getMode: () => ({})}}}",
        ),
        BLOCK,
    ),
    "terminal": (
        page(
            "<div class=xterm id=e>x</div>",
            "const get = (n) => ({isWrapped: n === 1, translateToString: () => 'abc'[n]});"
            "window.kept = {element: e, buffer: {lines: {length: 3, get}}}; kept._helperContainer = e",
        ),
        "```\nab\nc\n```",
    ),
    "signs in css": (
        page(
            "<table>"
            + lines("<tr><td><span data-m='{mark}'></span><td><code class=m>{text}</code>", " -+")
            + "</table>"
        ),
        DIFF,
    ),
    "colours": (page(f"<div>{lines(TINTED, ('none', '#ffebe9', '#e6ffec'))}</div>"), DIFF),
    "one coloured line": (page(f"<div>{lines(TINTED, ('none', '#ffebe9', 'none'))}</div>"), PLAIN),
    "list": (page(f"<ol class=m>{lines('<li>{text}</li>', '   ')}</ol>"), PLAIN),
    "tokens in boxes": (
        page(
            "<pre>"
            + lines("<div style=display:flex><i style=width:3em>{n}</i><b>{text}</b><b></b></div>", "   ")
            + "</pre>"
        ),
        PLAIN,
    ),
    "log": (
        page("<div role=log style=font-family:monospace><div>a&nbsp;&nbsp;b</div><div>c</div></div>"),
        "```\na  b\nc\n```",
    ),
    "words": (
        page("<p>get<span class=a>User</span> and status<span class=a style=margin-left:9px>Open</span></p>"),
        "getUser and status Open",
    ),
}
OUT_OF_REACH = page(
    "<div class=monaco-editor data-uri=a style=height:40px>"
    "<div class=view-lines style=height:900px;position:relative>"
    "<div class=view-line style=position:absolute;top:20px>second</div>"
    "<div class=view-line style=position:absolute;top:0>first</div></div></div>"
)


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(
        chain, {"out of reach": OUT_OF_REACH, **{name: case[0] for name, case in CASES.items()}}
    )


@pytest.mark.parametrize("name", CASES)
def test_code_is_whole(outcomes, name):
    assert CASES[name][1] in convert_html(outcomes[name].html).markdown
    assert not outcomes[name].notes


def test_an_editor_whose_text_is_out_of_reach_says_so(outcomes):
    outcome = outcomes["out of reach"]
    assert "```\nfirst\nsecond\n```" in convert_html(outcome.html).markdown
    assert any(note.startswith("Not read: an editor's lines") for note in outcome.notes)

"""Markup that the generators of manuals write."""

import pytest

from web2md.convert.html import convert_html


def markdown_of(html):
    return convert_html(f"<main><h1>Manual</h1>{html}</main>", "https://a.test/").markdown


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("collections.", "Counter", "collections.Counter"),
        ("xml.etree.ElementTree.", "Element", "xml.etree.ElementTree.Element"),
        ("Saved.", "Undo", "Saved. Undo"),
        ("It is saved.", "Undo", "It is saved. Undo"),
    ],
)
def test_spans_that_touch_stay_joined_in_a_dotted_name(first, second, expected):
    assert expected in markdown_of(f'<p><span class="a">{first}</span><span class="b">{second}</span></p>')


def test_a_note_that_a_table_lays_out_beside_its_icon_is_no_table():
    markdown = markdown_of(
        '<table><tr><td rowspan="2"><img alt="[Tip]" src="tip.png"></td><th>Tip</th></tr>'
        "<tr><td><p>Back up first.</p></td></tr></table>"
    )
    assert "Back up first." in markdown
    assert "|" not in markdown


def test_a_member_keeps_the_description_that_the_summary_repeats():
    says = "Returns a function that always gives back its own input argument."
    markdown = markdown_of(
        f"<section><h2>Summary</h2><div class=row><div>{says}</div></div></section>"
        f"<section id=identity><h3>identity</h3><div>static identity()</div><div>{says}</div></section>"
    )
    assert markdown.count(says) == 2


def test_a_column_of_line_numbers_in_spans_is_left_out():
    numbers = "".join(f"<span>{number}</span>\n" for number in (1, 2))
    markdown = markdown_of(f"<div><pre class=line-numbers>{numbers}</pre><pre>a\nb</pre></div>")
    assert markdown == "# Manual\n\n```\na\nb\n```"


@pytest.mark.parametrize(("state", "is_kept"), [("", True), ("open", False)])
def test_closed_details_that_also_hide_their_body(state, is_kept):
    html = f'<details {state}><summary>More</summary><div style="display:none"><p>Folded.</p></div></details>'
    assert ("Folded." in markdown_of(html)) is is_kept


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Pears - Orchard", "Pears - Orchard"),
        ("fruit:pears [Orchard]", "fruit:pears [Orchard]"),
        ("Farm - Orchard", "Orchard"),
    ],
)
def test_a_banner_is_not_the_title(title, expected):
    html = f"<title>{title}</title><h1>Orchard</h1><main><h2>Pears</h2><p>Sweet.</p></main>"
    assert convert_html(html).title == expected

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

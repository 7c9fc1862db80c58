"""Embedded files and drawings in HTML that no browser has rendered."""

import pytest

from web2md.convert.html import convert_html

PROSE = "<p>This report is kept by the platform team, and is read every day by those who are on call.</p>"
LABELS = "".join(f"<text>{tick}</text>" for tick in (0, 50, 100, 150))


def convert(part):
    return convert_html(f"<main><h1>Report</h1>{PROSE}{part}{PROSE}</main>", "https://a.test/")


@pytest.mark.parametrize(
    "part",
    [
        "<embed src=q3.pdf>",
        "<object data=q3.pdf><embed src=q3.pdf></object>",
        "<div><embed src=/q3.pdf></div>",
    ],
)
def test_an_embedded_file_is_linked_once_and_said(part):
    document = convert(part)
    assert document.markdown.count("[Embedded file](https://a.test/q3.pdf)") == 1
    assert [note[:24] for note in document.notes] == ["Not read: files embedded"]


@pytest.mark.parametrize(
    "part", ["<canvas id=salesChart></canvas>", "<canvas width=600></canvas>", f"<svg>{LABELS}</svg>"]
)
def test_a_drawing_is_said(part):
    assert [note[:22] for note in convert(part).notes] == ["Not read: what a chart"]


@pytest.mark.parametrize(
    "part",
    [
        "<canvas id=confetti></canvas>",
        "<object data=icon.svg width=16></object>",
        "<svg><text>Acme</text></svg>",
        "<div hidden><embed src=q3.pdf></div>",
    ],
)
def test_decoration_is_not(part):
    assert convert(part).notes == []

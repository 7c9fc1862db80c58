"""OpenDocument text and EPUB books."""

import pytest

from tests.support.drawings import packed
from tests.support.texts import converted, epub_parts, odt_parts
from web2md.convert.formats import Content
from web2md.convert.office import epub, odt
from web2md.convert.options import Options
from web2md.core.errors import BridgeError
from web2md.core.http import Response


def text(body, styles=""):
    return converted(packed(odt_parts(body, styles)), "a.odt")


def book(chapters, files=None):
    return converted(packed(epub_parts(chapters, files)), "a.epub")


def cell(content, settings=""):
    content = content if "<" in content else f"<text:p>{content}</text:p>"
    return f"<table:table-cell {settings}>{content}</table:table-cell>"


def test_headings_and_lists_are_numbered():
    level = 'text:level="1" style:num-format='
    styles = (
        f'<text:outline-style><text:outline-level-style {level}"一, 二, 三, ..." style:num-prefix="第" '
        f'style:num-suffix="章"/></text:outline-style><text:list-style style:name="L">'
        f'<text:list-level-style-number {level}"1" style:num-suffix="."/></text:list-style>'
    )
    item = "<text:list-item><text:p>a</text:p></text:list-item></text:list>"
    body = f'<text:list text:style-name="L">{item}<text:h text:outline-level="1">総則</text:h>'
    body += f'<text:list text:style-name="L" text:continue-numbering="true">{item}'
    assert text(body, styles).markdown == "1. a\n\n# 第一章 総則\n\n2. a"


def test_hidden_and_deleted_text_stays_out_and_notes_follow():
    hiding = '<style:text-properties text:display="none"/>'
    styles = f'<style:style style:family="text" style:name="H">{hiding}</style:style>'
    document = text(
        "<text:tracked-changes><text:changed-region><text:p>old</text:p></text:changed-region></text:tracked-changes>"
        '<text:section text:display="none"><text:p>no</text:p></text:section>'
        '<text:p>a<text:s text:c="99999999"/><text:span text:style-name="H">no</text:span>b<text:note>'
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>c</text:p></text:note-body>"
        "</text:note></text:p>",
        styles,
    )
    assert document.markdown == "a b[^1]\n\n[^1]: c" and "Tracked changes" in document.notes[0]


def test_symbol_fonts_are_translated_and_arrows_reported():
    styles = (
        '<style:font-face style:name="S1" svg:font-family="Symbol"/><style:style style:family="text" '
        'style:name="T"><style:text-properties style:font-name="S1"/></style:style>'
        '<style:style style:name="G" style:family="graphic">'
        '<style:graphic-properties draw:marker-end="a"/></style:style>'
    )
    body = '<text:span text:style-name="T">\uf0b3</text:span>5<draw:line draw:style-name="G"/>'
    document = text(f"<text:p>{body}</text:p>", styles)
    assert document.markdown == "≥5" and "arrows between shapes (1)" in document.notes[0]


def test_merged_and_repeated_cells():
    rows = (
        cell("h", 'table:number-columns-repeated="2"'),
        cell("a", 'table:number-rows-spanned="2"') + cell("1"),
        "<table:covered-table-cell/>" + cell("2") + cell("", 'table:number-columns-repeated="99999999"'),
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    assert (
        text(f"<table:table>{body}</table:table>").markdown
        == "| h | h |\n| --- | --- |\n| a | 1 |\n| a | 2 |"
    )


def test_repeats_that_multiply_are_cut_with_a_note(monkeypatch):
    monkeypatch.setattr("web2md.convert.office.opendocument.text._REPEATED_CELLS", 500)
    body = "x"
    for _ in range(20):
        row = f'<table:table-row table:number-rows-repeated="3">{cell(body)}</table:table-row>'
        body = f"<table:table>{row}</table:table>"
    document = text(body)
    assert document.markdown.count("x") <= 501 and "repeats of table rows" in document.notes[0]


@pytest.mark.parametrize(
    ("reader", "parts", "named"),
    [
        (
            odt,
            odt_parts("", files={"META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"}),
            "password",
        ),
        (
            epub,
            epub_parts({"a": "x"}, {"META-INF/encryption.xml": '<e><CipherReference URI="b/a"/></e>'}),
            "DRM",
        ),
    ],
)
def test_protection_is_named(reader, parts, named):
    with pytest.raises(BridgeError, match=named):
        reader.convert(Content(Response("a", 200, {}, packed(parts)), ""), Options())


def test_chapters_follow_the_spine_and_notes_cross_them():
    document = book(
        {
            "z.xhtml": '<head><title/></head><p>One<a epub:type="noteref" id="r" href="n.xhtml#a">1</a>, '
            '<a href="n.xhtml">on</a></p>',
            "gone.xhtml": "",
            "n.xhtml": '<aside id="a"><p><a href="z.xhtml#r">1</a> Source</p></aside>',
        }
    )
    assert (document.title, document.markdown) == ("Tales", "One[^1], on\n\n[^1]: Source")
    assert "missing chapters (1)" in document.notes[0]


def test_style_sheets_hide_and_emphasise():
    sheet = (
        "p.a {display: block} .a, .b {display: none} @media print {p {display: none}} .i {font-style: italic}"
    )
    chapter = (
        '<link rel="stylesheet" href="s.css"/><p class="a">x <span class="i">y</span></p><p class="b">no</p>'
    )
    assert book({"c.xhtml": chapter}, {"b/s.css": sheet}).markdown == "x *y*"

"""Text documents give what a reader sees: no text that blends in, and forms with their values."""

import pytest

from tests.support.drawings import packed
from tests.support.texts import converted, odt_parts, paragraph, run, word

WHITE = '<w:color w:val="FFFFFF"/>'
NAVY = '<w:shd w:val="clear" w:fill="000080"/>'
STYLES = (
    f'<w:style w:styleId="Pale"><w:rPr>{WHITE}</w:rPr></w:style>'
    '<w:style w:styleId="Heir"><w:basedOn w:val="Pale"/></w:style>'
    f'<w:style w:styleId="Band"><w:pPr>{NAVY}</w:pPr></w:style>'
    f'<w:style w:styleId="Grid"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr></w:style>'
)
PALE = paragraph(run("probe", WHITE))


def cell(content, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content if '<w:p>' in content else paragraph(content)}</w:tc>"


def table(*rows, settings=""):
    return f"<w:tbl><w:tblPr>{settings}</w:tblPr>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


@pytest.mark.parametrize(
    ("body", "is_seen"),
    [
        (PALE, False),
        (paragraph(run("probe", '<w:color w:val="fefefe"/>')), False),
        (paragraph("probe", '<w:pStyle w:val="Heir"/>'), False),
        (paragraph(run("probe", '<w:rStyle w:val="Pale"/>')), False),
        (paragraph(run("probe", '<w:color w:val="000000"/><w:highlight w:val="black"/>')), False),
        (table(cell(PALE)), False),
        (table(cell(paragraph(run("probe", '<w:color w:val="000080"/>')), NAVY)), False),
        (paragraph(run("probe", '<w:color w:val="auto"/>'), '<w:pStyle w:val="Pale"/>'), True),
        (paragraph(run("probe", WHITE + NAVY)), True),
        (paragraph(run("probe", WHITE + '<w:highlight w:val="red"/>')), True),
        (paragraph(run("probe", WHITE + "<w:outline/>")), True),
        (paragraph(run("probe", WHITE), '<w:pStyle w:val="Band"/>'), True),
        (table(cell(PALE, NAVY)), True),
        (table(cell(PALE), settings='<w:tblStyle w:val="Grid"/>'), True),
        (paragraph(f"<w:r><w:pict><w:txbxContent>{PALE}</w:txbxContent></w:pict></w:r>"), True),
        (paragraph('<w:r><w:drawing><wp:anchor behindDoc="1"/></w:drawing></w:r>') + PALE, True),
    ],
)
def test_word_text_in_the_colour_of_its_background_stays_out(body, is_seen):
    document = word(paragraph("Plain") + body, styles=STYLES)
    assert ("probe" in document.markdown) == is_seen
    assert ("colour of their background (1)" in "".join(document.notes)) != is_seen


def test_opendocument_text_in_the_colour_of_its_background_stays_out():
    styles = (
        '<style:style style:family="text" style:name="W"><style:text-properties fo:color="#ffffff"/>'
        '</style:style><style:style style:family="paragraph" style:name="B">'
        '<style:paragraph-properties fo:background-color="#000080"/></style:style>'
    )
    white = '<text:span text:style-name="W">white</text:span>'
    body = f'<text:p>a {white} b</text:p><text:p text:style-name="B">{white}</text:p>'
    assert converted(packed(odt_parts(body, styles)), "a.odt").markdown == "a b\n\nwhite"


def test_opendocument_controls_show_their_values():
    controls = (
        '<form:text form:id="0" form:value="Type here" form:current-value="Aiko"/>'
        '<form:checkbox form:id="1" form:label="Agreed" form:current-state="checked"/>'
        '<form:listbox form:id="2"><form:option form:label="S"/>'
        '<form:option form:label="M" form:current-selected="true"/></form:listbox>'
        '<form:password form:id="3" form:value="secret"/><form:grid form:id="4"/>'
    )
    places = "".join(f'<draw:control draw:control="{n}"/>' for n in range(5))
    body = (
        f'<office:forms xmlns:form="urn:oasis:names:tc:opendocument:xmlns:form:1.0">{controls}</office:forms>'
    )
    document = converted(packed(odt_parts(f"{body}<text:p>Name:{places}</text:p>")), "a.odt")
    assert document.markdown == "Name: Aiko ☒ Agreed M"
    assert "form controls (1)" in document.notes[0]


@pytest.mark.parametrize("label", [cell("Name:"), cell(run("Name", "<w:b/>")), cell("Name", NAVY)])
def test_a_form_has_no_header_row(label):
    assert word(table(label + cell("Aiko"), label + cell("Ben"))).markdown.startswith("| | |\n")
    assert word(table(label + label, label + cell("Ben"))).markdown.count("\n") == 2


def test_a_span_adds_no_cells_beyond_the_header():
    rows = cell("a") + cell("b"), cell("c") + cell("d", '<w:gridSpan w:val="3"/>')
    assert word(table(*rows)).markdown == "| a | b |\n| --- | --- |\n| c | d |"


def test_an_opendocument_list_level_with_no_number_has_no_bullet():
    level = '<text:list-level-style-number text:level="1" style:num-format=""/>'
    body = (
        '<text:list text:style-name="L"><text:list-item><text:p>Intro</text:p></text:list-item></text:list>'
    )
    parts = odt_parts(body, f'<text:list-style style:name="L">{level}</text:list-style>')
    assert converted(packed(parts), "a.odt").markdown == "Intro"


def test_an_opendocument_form_with_shaded_labels_has_no_header_row():
    shading = '<style:table-cell-properties fo:background-color="#dddddd"/>'
    row = (
        '<table:table-row><table:table-cell table:style-name="L"><text:p>Name</text:p></table:table-cell>'
        "<table:table-cell><text:p>Aiko</text:p></table:table-cell></table:table-row>"
    )
    styles = f'<style:style style:family="table-cell" style:name="L">{shading}</style:style>'
    parts = odt_parts(f"<table:table>{row * 2}</table:table>", styles)
    assert converted(packed(parts), "a.odt").markdown.startswith("| | |\n")

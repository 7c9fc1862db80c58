"""Excel and OpenDocument workbooks."""

import pytest

from tests.support.drawings import CHART, converted, relationships, survives_mutations
from tests.support.shared import shared_file
from web2md.convert import converters
from web2md.convert.formats import Content
from web2md.convert.office.excel import portion
from web2md.convert.options import Options
from web2md.core.http import Response

STYLES = """<x:styleSheet><x:numFmts><x:numFmt numFmtId="164" formatCode="&quot;¥&quot;#,##0"/></x:numFmts>
<x:fonts><x:font><x:charset val="128"/></x:font><x:font><x:strike/></x:font></x:fonts><x:cellXfs>
<x:xf/><x:xf numFmtId="164"/><x:xf numFmtId="58"/><x:xf fontId="1"/></x:cellXfs></x:styleSheet>"""
STRINGS = "<x:sst><x:si><x:t>東京_x000D_</x:t><x:rPh><x:t>トウキョウ</x:t></x:rPh></x:si></x:sst>"
DRAWING = """<xdr:wsDr><xdr:twoCellAnchor>
<xdr:sp><xdr:nvSpPr><xdr:cNvPr id="1"/></xdr:nvSpPr><xdr:txBody><a:p><a:r><a:t>Start</a:t></a:r></a:p>
</xdr:txBody></xdr:sp>
<xdr:sp><xdr:nvSpPr><xdr:cNvPr id="2"/></xdr:nvSpPr><xdr:txBody><a:p><a:r><a:t>End</a:t></a:r></a:p>
</xdr:txBody></xdr:sp>
<xdr:cxnSp><a:stCxn id="1"/><a:endCxn id="2"/><a:tailEnd type="triangle"/></xdr:cxnSp><xdr:pic/>
<xdr:graphicFrame><a:graphic><a:graphicData><c:chart r:id="r1"/></a:graphicData></a:graphic>
</xdr:graphicFrame></xdr:twoCellAnchor></xdr:wsDr>"""
BOX = """<xml><v:shape id="1"><v:textbox style="x"><font>Agreed<br></font></v:textbox>
<x:ClientData ObjectType="Checkbox"><x:Anchor>2, 0, 1, 0, 3, 0, 2, 0</x:Anchor><x:Checked>1</x:Checked>"""


def rows_of(*rows):
    """A cell is markup, or text. An empty row is a gap."""

    def cell(text):
        return text if text[:1] == "<" else f'<x:c t="inlineStr"><x:is><x:t>{text}</x:t></x:is></x:c>'

    return "".join(f"<x:row>{''.join(map(cell, row))}</x:row>" for row in rows)


def merged(*areas):
    return "".join(f'<x:mergeCell ref="{area}"/>' for area in areas)


def workbook(rows, after="", settings=""):
    return {
        "_rels/.rels": relationships(r1=("officeDocument", "book.xml")),
        "book.xml": f'<x:workbook>{settings}<x:sheets><x:sheet name="Data" r:id="r1"/>'
        '<x:sheet name="Pay" state="hidden" r:id="r2"/></x:sheets></x:workbook>',
        "_rels/book.xml.rels": relationships(
            r1=("worksheet", "1.xml"),
            r2=("worksheet", "2.xml"),
            r3=("styles", "styles.xml"),
            r4=("sharedStrings", "strings.xml"),
        ),
        "1.xml": f"<x:worksheet><x:sheetData>{rows}</x:sheetData>{after}</x:worksheet>",
        "2.xml": f"<x:worksheet><x:sheetData>{rows_of(['salary'])}</x:sheetData></x:worksheet>",
        "styles.xml": STYLES,
        "strings.xml": STRINGS,
    }


def body(rows, after=""):
    return converted("xlsx", workbook(rows, after)).markdown.removeprefix("## Data\n\n")


RICH = {
    **workbook(
        rows_of(
            ["City", "Price", "Day", "Old"],
            ['<x:c t="s"><x:v>0</x:v></x:c>', '<x:c r="B2" s="1"><x:v>1500</x:v></x:c>'],
            ["a|*b*", "", '<x:c s="2"><x:v>45000</x:v></x:c>', '<x:c s="3" t="b"><x:v>1</x:v></x:c>'],
        ),
        '<x:hyperlink ref="A2" r:id="r1"/><x:col min="9" max="9" hidden="1"/>' + merged("D1:E1"),
    ),
    "_rels/1.xml.rels": relationships(
        r1=("hyperlink", "https://example.com/"),
        r2=("comments", "notes.xml"),
        r3=("drawing", "drawing.xml"),
        r4=("vmlDrawing", "box.vml"),
    ),
    "notes.xml": '<x:comments><x:author>Ann</x:author><x:comment ref="B1" authorId="0">'
    "<x:text><x:t>Ann: with tax</x:t></x:text></x:comment></x:comments>",
    "drawing.xml": DRAWING,
    "_rels/drawing.xml.rels": relationships(r1=("chart", "chart.xml")),
    "chart.xml": CHART,
    "box.vml": BOX,
}
OPEN = {
    "content.xml": """<office:document-content><office:automatic-styles><style:style style:name="h">
<style:table-properties table:display="false"/></style:style></office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Data">
<table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>
<table:table-header-rows><table:table-row>
<table:table-cell table:number-columns-repeated="3"><text:p>a<text:s/>b</text:p></table:table-cell>
</table:table-row></table:table-header-rows><table:table-row table:number-rows-repeated="2">
<table:table-cell office:value="0.5"><text:p>50%</text:p>
<office:annotation><text:p>Check</text:p></office:annotation></table:table-cell>
<table:table-cell><text:p><text:a xlink:href="https://example.com/">site</text:a></text:p></table:table-cell>
</table:table-row><table:table-row table:number-rows-repeated="1048000">
<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>
<table:table table:name="Pay" table:style-name="h"><table:table-row>
<table:table-cell><text:p>salary</text:p></table:table-cell></table:table-row></table:table>
</office:spreadsheet></office:body></office:document-content>"""
}


def test_cells_are_shown_as_excel_shows_them():
    lines = converted("xlsx", RICH).markdown.splitlines()
    assert lines[4:6] == [
        "| [東京](https://example.com/) | ¥1,500 | ☑ Agreed | |",
        "| a\\|\\*b\\* | | 令和5年3月15日 | ~~TRUE~~ |",
    ]


def test_what_lies_over_a_sheet_is_read_or_named():
    document = converted("xlsx", RICH)
    for text in ("- Start → End", "| Q2 | 25% |", "- B1 (City: Price), Ann: with tax"):
        assert text in document.markdown
    assert document.notes[-1].startswith('Not read: pictures (1) on sheet "Data"')


@pytest.mark.parametrize(("kind", "parts"), [("xlsx", RICH), ("ods", OPEN)])
def test_a_hidden_sheet_is_named_and_read_on_request(kind, parts):
    document = converted(kind, parts)
    assert "salary" not in document.markdown
    assert any(note.startswith('Not read: hidden sheets: "Pay"') for note in document.notes)
    assert "## Pay (hidden sheet)\n\nsalary" in converted(kind, parts, full=True).markdown


def test_hidden_rows_and_columns_are_left_out_and_said():
    hidden = rows_of(["gone"]).replace("<x:row>", '<x:row hidden="1">')
    rows = rows_of(["a", "gone", "b"]) + hidden * 2 + rows_of(["c", "gone", "d"])
    document = converted("xlsx", workbook(rows, '<x:col min="2" max="2" hidden="1"/>'))
    assert document.markdown.endswith("| a | b |\n| --- | --- |\n| c | d |")
    assert "rows (2 to 3) and columns (B)" in document.notes[0]


@pytest.mark.parametrize("stored", ["", "<x:v/>", "<x:v>0</x:v>"])
def test_a_formula_with_no_result_is_not_passed_off_as_empty_or_zero(stored):
    rows = rows_of([f"<x:c><x:f>SUM(B1:B2)</x:f>{stored}</x:c>"])
    document = converted("xlsx", workbook(rows, settings='<x:calcPr fullCalcOnLoad="1"/>'))
    assert document.markdown.endswith("=SUM(B1:B2)")
    assert document.notes[0].startswith("Not read: the results of formulas (1)")


def test_a_title_stands_apart_and_merged_headings_name_their_columns():
    rows = rows_of(["Report"], ["Area", "Sales"], ["", "Plan", "Real"], ["East", "1", "2"], ["", "3", "4"])
    assert body(rows, merged("A2:A3", "B2:C2", "A4:A5")) == (
        "Report\n\n| Area | Sales Plan | Sales Real |\n| --- | --- | --- |\n"
        "| East | 1 | 2 |\n| East | 3 | 4 |"
    )


def test_a_table_goes_on_past_a_gap_until_a_new_header():
    rows = rows_of(["Item", "Cost"], ["Tea", "1"], [], ["Total", "1"], [], ["Name", "Age"], ["Ann", "30"])
    assert "| Tea | 1 |\n| Total | 1 |\n\n| Name | Age |" in body(rows)


def test_a_form_on_graph_paper_is_read_line_by_line():
    rows = rows_of(["氏名", "", "山田"], ["", "住所", "", "", "東京"], ["", "", "", "電話", "", "03"])
    assert body(rows, merged("A1:B1", "B2:D2", "D3:E3")) == "氏名 | 山田\n\n住所 | 東京\n\n電話 | 03"


def test_a_long_sheet_is_whole_and_a_cut_one_keeps_its_start():
    parts = workbook(rows_of(*([f"row {n}", "x"] for n in range(3000))))
    assert converted("xlsx", parts).markdown.count("| row ") == 3000
    document = converted("xlsx", {**parts, "1.xml": parts["1.xml"][:-5000]})
    assert "| row 2000 |" in document.markdown
    assert document.notes[-1].startswith('Not read: damaged parts (1) on sheet "Data"')


def test_a_workbook_past_the_limit_says_where_it_stopped(monkeypatch):
    monkeypatch.setattr(portion, "MAX_WORKBOOK_CELLS", 5)
    for kind, parts in (("xlsx", workbook(rows_of(*["abc"] * 9))), ("ods", OPEN)):
        assert 'Not read: sheet "Data" after row 2' in converted(kind, parts).notes[-1]


def test_an_opendocument_sheet_has_its_repeats_links_and_notes():
    document = converted("ods", OPEN)
    assert (
        "| a b | a b |\n| --- | --- |\n" + "| 50% | [site](https://example.com/) |\n" * 2 in document.markdown
    )
    assert "- A2 (50%): Check" in document.markdown
    assert "columns (C)" in document.notes[0]


@pytest.mark.parametrize(("kind", "parts"), [("xlsx", RICH), ("ods", OPEN)])
def test_mutated_workbooks(kind, parts, monkeypatch):
    monkeypatch.setattr(portion, "MAX_WORKBOOK_CELLS", 1000)
    assert survives_mutations(kind, parts)


def test_one_real_workbook_reads_the_same_in_both_formats():
    paths = [shared_file(f"data/documents/office-features/anydoc-sheet.{kind}") for kind in ("xlsx", "ods")]
    excel, twin = (
        converters.convert(
            Content(Response("f", 200, {}, it.read_bytes()), it.suffix[1:]), Options()
        ).markdown
        for it in paths
    )
    assert excel == twin
    assert "| Duration | 26:30:15 |" in excel


def test_a_form_with_one_full_row_far_down_does_not_repeat_its_boxes():
    rows = rows_of(*[["□", "first line"], ["", "second line"]] * 3, list("abcdef"))
    assert body(rows, merged("A1:A2", "A3:A4", "A5:A6")).count("□") == 3

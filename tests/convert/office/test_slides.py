"""PowerPoint and OpenDocument presentations."""

import pytest

from tests.support.drawings import DIAGRAM, converted, relationships, survives_mutations


def shape(text, x=0, y=0, placeholder="", attributes=""):
    place = f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="100" cy="20"/></a:xfrm>' if x else ""
    paragraphs = text if text[:1] == "<" else f"<a:p><a:r><a:t>{text}</a:t></a:r></a:p>"
    return (
        f"<p:sp><p:nvSpPr><p:cNvPr {attributes}/><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>"
        f"<p:spPr>{place}</p:spPr><p:txBody>{paragraphs}</p:txBody></p:sp>"
    )


def slide(*shapes, attributes="", after=""):
    return f"<p:sld {attributes}><p:cSld><p:spTree>{''.join(shapes)}</p:spTree></p:cSld>{after}</p:sld>"


def framed(inner):
    return f"<p:graphicFrame><a:graphic><a:graphicData>{inner}</a:graphicData></a:graphic></p:graphicFrame>"


def cell(text, attributes=""):
    return f"<a:tc {attributes}><a:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></a:txBody></a:tc>"


BODY = '<p:ph idx="1"/>'
POINTS = """<a:p><a:r><a:t>Point</a:t></a:r></a:p><a:p><a:pPr lvl="1"><a:buAutoNum startAt="3"/></a:pPr>
<a:r><a:rPr><a:hlinkClick r:id="r3"/></a:rPr><a:t>Detail</a:t></a:r></a:p>"""
TABLE = (
    f"<a:tbl><a:tr>{cell('Area')}{cell('Sum')}</a:tr>"
    f"<a:tr>{cell('East', 'rowSpan=' + repr('2'))}{cell(1)}</a:tr>"
    f"<a:tr>{cell('covered', 'vMerge=' + repr('1'))}{cell(2)}</a:tr></a:tbl>"
)
DECK = {
    "_rels/.rels": relationships(r1=("officeDocument", "deck.xml")),
    "deck.xml": '<p:presentation><p:sldIdLst><p:sldId r:id="r2"/><p:sldId r:id="r1"/></p:sldIdLst>'
    "</p:presentation>",
    "_rels/deck.xml.rels": relationships(r1=("slide", "a.xml"), r2=("slide", "b.xml")),
    "b.xml": slide(
        shape(POINTS, placeholder=BODY),
        shape("Right text", 200, 35),
        shape("Right", 200, 10),
        shape("Left text", 10, 35),
        shape("Left", 10, 10),
        shape("unseen", attributes='hidden="1"'),
        shape("7", placeholder='<p:ph type="sldNum"/>'),
        shape("Plan", placeholder='<p:ph type="title"/>'),
    ),
    "_rels/b.xml.rels": relationships(
        r1=("slideLayout", "layout.xml"),
        r2=("notesSlide", "notes.xml"),
        r3=("hyperlink", "https://example.com/"),
    ),
    "layout.xml": slide(shape("Click to edit", 10, 300, BODY)),
    "_rels/layout.xml.rels": relationships(r1=("slideMaster", "master.xml")),
    "master.xml": slide(
        after="<p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar/></a:lvl1pPr></p:bodyStyle></p:txStyles>"
    ),
    "notes.xml": slide(shape("Speak slowly", placeholder='<p:ph type="body"/>')),
    "a.xml": slide(
        f"<p:grpSp>{shape('Grouped')}<p:pic/></p:grpSp>",
        framed(TABLE),
        framed('<dgm:relIds r:dm="r1"/>'),
        attributes='show="0"',
    ),
    "_rels/a.xml.rels": relationships(r1=("diagramData", "diagram.xml"), r2=("comments", "comments.xml")),
    "diagram.xml": DIAGRAM,
    "comments.xml": "<p:cmLst><p:cm><p:text>Too long</p:text></p:cm></p:cmLst>",
}
OPEN = {
    "content.xml": """<office:document-content><office:body><office:presentation><draw:page>
<draw:g><draw:rect draw:id="b" svg:x="1cm" svg:y="2in" svg:width="2cm" svg:height="1cm"><text:p>Below</text:p>
</draw:rect></draw:g>
<draw:rect draw:id="a" svg:x="1cm" svg:y="3cm" svg:width="2cm" svg:height="1cm"><text:p>Above</text:p>
</draw:rect><draw:connector draw:start-shape="a" draw:end-shape="b"><text:p>yes</text:p></draw:connector>
<draw:frame presentation:class="title"><draw:text-box><text:p>Plan</text:p></draw:text-box></draw:frame>
<presentation:notes><draw:frame><draw:text-box><text:p>Speak</text:p></draw:text-box></draw:frame>
</presentation:notes></draw:page></office:presentation></office:body></office:document-content>"""
}


def test_a_slide_is_read_title_first_then_by_place_with_what_it_inherits():
    assert converted("pptx", DECK).markdown.partition("<!-- page 2 -->")[0].strip().split("\n\n") == [
        "<!-- page 1 -->",
        "## Plan",
        *("Left", "Left text", "Right", "Right text"),
        "- Point",
        "  3. [Detail](https://example.com/)",
        "> Speaker notes:\n>\n> Speak slowly",
    ]


def test_groups_tables_smartart_and_comments_are_read_and_pictures_named():
    document = converted("pptx", DECK)
    for text in ("## Slide 2 (hidden slide)", "Grouped", "| East | 2 |", "  - Sales", "> Comment: Too long"):
        assert text in document.markdown
    assert document.notes == ["Not read: pictures (1) on slide 2. Open the file to see them."]


def test_a_damaged_slide_costs_no_other():
    document = converted("pptx", {**DECK, "b.xml": "<p:sld>"})
    assert "Grouped" in document.markdown
    assert document.notes[0].startswith("Not read: damaged parts (1) on slide 1")


def test_an_opendocument_slide_is_read_in_the_same_order():
    assert converted("odp", OPEN).markdown.strip().split("\n\n")[1:] == [
        *("## Plan", "Above", "Below", "Connections:", "- Above — Below (yes)"),
        "> Speaker notes:\n>\n> Speak",
    ]


@pytest.mark.parametrize(("kind", "parts"), [("pptx", DECK), ("odp", OPEN)])
def test_mutated_presentations(kind, parts):
    assert survives_mutations(kind, parts)

"""Word documents read as Word shows them."""

import base64
import io
import struct
import zipfile
from collections import Counter

import pytest

from tests.support.drawings import CHART, DIAGRAM, packed
from tests.support.shared import shared_file
from tests.support.texts import converted, paragraph, run, word, word_parts
from web2md.convert.office.numerals import numeral


def level(depth, form, pattern, more=""):
    settings = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{settings}{more}</w:lvl>'


def lists(*levels):
    """Lists 1 and 2 share their counts, and list 3 starts again at 7."""
    use = '<w:abstractNumId w:val="0"/>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    instances = (f'<w:num w:numId="{n}">{use}{restart * (n == 3)}</w:num>' for n in (1, 2, 3))
    return f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>{"".join(instances)}'


def item(text, depth=0, list_id=1, more=""):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>{more}')


def step(kind, inside=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'


def field(instruction, result=None, form=""):
    if "<" not in instruction:
        instruction = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return step("begin", form) + instruction + (step("separate") + result if result else "") + step("end")


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>"


def cell(text, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{text if '<' in text else paragraph(text)}</w:tc>"


def drawing(inside):
    return paragraph(f"<w:r><w:drawing>{inside}</w:drawing></w:r>")


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("aiueoFullWidth", "ア イ シ ヌ"),
        ("iroha", "ｲ ﾛ ｦ ﾑ"),
        ("decimalEnclosedCircle", "① ② ⑫ 23"),
        ("decimalFullWidth", "１ ２ １２ ２３"),
        ("japaneseCounting", "一 二 十二 二十三"),
        ("ideographDigital", "一 二 一二 二三"),
        ("ideographTraditional", "甲 乙 12 23"),
        ("upperRoman", "I II XII XXIII"),
        ("ordinal", "1st 2nd 12th 23rd"),
        ("ordinalText", "First Second Twelfth Twenty-third"),
        ("chicago", "* † §§§ ‡‡‡‡‡‡"),
    ],
)
def test_numerals(form, expected):
    assert " ".join(numeral(number, form) for number in (1, 2, 12, 23)) == expected


def test_numbers_continue_restart_and_nest():
    body = item("a") + item("b", 1) + item("c", 1) + paragraph("aside") + item("d", 0, 2) + item("e", 1)
    body += item("plain", 0, 0) + item("f", 0, 3) + item("g", 0, 3)
    numbering = lists(level(0, "decimal", "%1."), level(1, "aiueoFullWidth", "%1(%2)"))
    assert word(body, numbering=numbering).markdown == (
        "1. a\n   - 1(ア) b\n   - 1(イ) c\n\naside\n\n2. d\n   - 2(ア) e\n\nplain\n\n7. f\n8. g"
    )


def test_headings_are_found_by_name_and_numbered_through_their_style():
    styles = (
        '<w:style w:styleId="a3"><w:name w:val="heading 2"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr>'
        '</w:pPr></w:style><w:style w:styleId="mine"><w:basedOn w:val="a3"/></w:style>'
    )
    numbering = lists(level(0, "none", ""), level(1, "japaneseCounting", "第%2条", '<w:pStyle w:val="a3"/>'))
    body = paragraph("目的", '<w:pStyle w:val="a3"/>') + paragraph("定義", '<w:pStyle w:val="mine"/>')
    body += item("付則", 0, 0, '<w:pStyle w:val="a3"/>') + paragraph("Top", '<w:outlineLvl w:val="0"/>')
    markdown = word(body, styles=styles, numbering=numbering).markdown
    assert markdown == "## 第一条 目的\n\n## 第二条 定義\n\n## 付則\n\n# Top"


def test_tracked_changes_are_accepted_with_a_note():
    body = item(f"<w:del>{run('gone')}</w:del>", more="<w:rPr><w:del/></w:rPr>")
    body += item(run("Pay ") + f"<w:moveFrom>{run('9')}</w:moveFrom>", more="<w:rPr><w:del/></w:rPr>")
    body += item(f"<w:ins>{run('5')}</w:ins>") + table(["<w:trPr><w:del/></w:trPr>", cell("row")])
    document = word(body, numbering=lists(level(0, "decimal", "%1.")))
    assert document.markdown == "1. Pay 5"
    assert document.notes == ["Tracked changes are shown as if accepted."]


def test_hidden_runs_stay_out_however_they_are_hidden():
    styles = '<w:style w:styleId="h"><w:rPr><w:vanish/></w:rPr></w:style>'
    hidden = run("1", "<w:vanish/>") + run("2", '<w:rStyle w:val="h"/>') + run("3", '<w:sz w:val="2"/>')
    body = paragraph(run("a") + hidden + run("b", "<w:webHidden/>"))
    body += paragraph(run("4") + run("c", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="h"/>')
    body += drawing(
        f'<wp:anchor><wp:docPr hidden="1"/><w:txbxContent>{paragraph("5")}</w:txbxContent></wp:anchor>'
    )
    assert word(body, styles=styles).markdown == "ab\n\nc"


def test_split_runs_share_their_emphasis_and_text_stays_text():
    body = paragraph(run("to", "<w:b/>") + run("tal", "<w:b/>") + run(" *2* &lt;b>"))
    assert word(body).markdown == r"**total** \*2\* \<b>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (field(r'HYPERLINK "https://a.test/" \l "b" \o "tip"', run("x")), "[x](https://a.test/#b)"),
        (field('HYPERLINK "javascript:go()"', run("x")), "x"),
        (field(field("MERGEFIELD a", run("inner")), run("outer")), "outer"),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(かんじ),漢字)"), "漢字"),
        (field("FORMCHECKBOX", form="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"), "☒"),
        (f"<w:r><w:ruby><w:rt>{run('あ')}</w:rt><w:rubyBase>{run('亜')}</w:rubyBase></w:ruby></w:r>", "亜"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "≥☑"),
        (run("5 \uf06dm", '<w:rFonts w:ascii="Symbol"/>'), "5 μm"),
        (f"<w:sdt><w:sdtContent><w:smartTag>{run('x')}</w:smartTag></w:sdtContent></w:sdt>", "x"),
    ],
)
def test_fields_and_special_runs(content, expected):
    assert word(paragraph(content)).markdown == expected


def test_a_field_that_never_ends_is_reported():
    document = word(paragraph(run("a") + step("begin")) + paragraph("b"))
    assert "damaged field" in document.notes[0]


def test_merged_cells_keep_values_under_their_columns():
    down, more, wide = '<w:vMerge w:val="restart"/>', "<w:vMerge/>", '<w:gridSpan w:val="2"/>'
    body = table(
        [cell("Area", down), cell("Sales", wide)],
        [cell("", more), cell("2023"), cell("2024")],
        [cell("East", down), cell("1"), cell("2")],
        [cell("", more), cell("3"), cell(table([cell("a"), cell("b")], [cell("c"), cell("d")]))],
        ['<w:trPr><w:gridBefore w:val="2"/></w:trPr>', cell("5")],
    )
    assert word(body).markdown.splitlines() == [
        "| Area | Sales 2023 | Sales 2024 |",
        "| --- | --- | --- |",
        "| East | 1 | 2 |",
        "| East | 3 | a / b<br>c / d |",
        "| | | 5 |",
    ]


def test_notes_and_comments_follow_the_text():
    marks = '<w:r><w:footnoteReference w:id="8"/><w:commentReference w:id="0"/></w:r>'
    document = word(
        paragraph(run("Claim") + marks),
        footnotes=f'<w:footnote w:id="8">{paragraph("Source")}</w:footnote>',
        comments=f'<w:comment w:id="0" w:author="Ann">{paragraph("Sure?")}</w:comment><w:comment w:id="1"/>',
    )
    assert document.markdown == "Claim[^1][^c1]\n\n[^1]: Source\n\n[^c1]: Comment by Ann: Sure?"
    assert "comments on no visible text (1)" in document.notes[0]


def test_over_a_thousand_endnotes_keep_their_marks():
    body = "".join(paragraph(f'<w:r><w:endnoteReference w:id="{n}"/></w:r>') for n in range(1002))
    notes = "".join(f'<w:endnote w:id="{n}">{paragraph(f"note {n}")}</w:endnote>' for n in range(1002))
    markdown = word(body, endnotes=notes).markdown
    assert markdown.count("[^") == 2004


def test_page_headers_come_once_without_page_numbers():
    section = '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>'
    footer = paragraph(run("Page ") + field("PAGE", run("2")))
    document = word(paragraph("a", section) + section, header=paragraph("Secret"), footer=footer)
    assert document.markdown == "a\n\n---\n\nPage header: Secret"


def test_a_text_box_is_read_once_and_arrows_are_reported():
    box = f"<w:txbxContent>{paragraph('boxed')}</w:txbxContent><a:ln><a:tailEnd type='arrow'/></a:ln>"
    branches = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    branches += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    document = word(paragraph(f"<w:r><mc:AlternateContent>{branches}</mc:AlternateContent></w:r>" + run("a")))
    assert document.markdown == "a\n\nboxed" and "arrows between shapes (1)" in document.notes[0]


def test_charts_diagrams_and_inserted_files():
    body = drawing('<c:chart r:id="c"/>') + drawing('<dgm:relIds r:dm="d"/>')
    body += '<w:altChunk r:id="h"/><w:altChunk r:id="r"/>' + paragraph("<w:r><w:object/></w:r>")
    links = {"c": ("chart", "c.xml"), "d": ("data", "d.xml"), "h": ("in", "h.html"), "r": ("in", "r.rtf")}
    files = {"c.xml": CHART, "d.xml": DIAGRAM, "h.html": "<h2>Merged</h2>", "r.rtf": r"{\rtf1 x}"}
    document = word(body, links=links, files=files)
    assert all(text in document.markdown for text in ("| Q2 | 25% |", "- Board", "## Merged"))
    assert document.notes == [
        "Not read: the document's inserted files (1), embedded objects (1). Open the file."
    ]


def test_pictures_are_reported_or_returned():
    body = drawing('<wp:docPr descr="Floor plan"/><a:blip r:embed="p"/>')
    archive = io.BytesIO(packed(word_parts(body, links={"p": ("image", "p.png")})))
    with zipfile.ZipFile(archive, "a") as writer:
        writer.writestr(
            "text/p.png", base64.b64decode("iVBORw0KGgoAAAANSUhEUg==") + struct.pack(">II", 99, 99)
        )
    document = converted(archive.getvalue())
    assert document.markdown == "![Floor plan]()" and "pictures (1). Pass `pictures`" in document.notes[0]
    document = converted(archive.getvalue(), pictures=True)
    assert [picture.label for picture in document.drawn] == ["Floor plan"] and not document.notes


def part(name, text):
    return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (f"<m:f>{part('num', '1')}{part('den', '2')}</m:f>", r"$\frac{1}{2}$"),
        (f"<m:sSup>{part('e', 'a+b')}{part('sup', '2')}</m:sSup>", "${a+b}^{2}$"),
        (f"<m:rad>{part('deg', '3')}{part('e', 'x')}</m:rad>", r"$\sqrt[3]{x}$"),
        (f"<m:nary>{part('sub', '0')}<m:sup/>{part('e', 'x')}</m:nary>", r"$\int_{0}{x}$"),
        (f"<m:d>{part('e', 'a')}{part('e', '5%')}</m:d>", r"$\left(a|5\%\right)$"),
        (f"<m:m><m:mr>{part('e', '1')}{part('e', '2')}</m:mr></m:m>", r"$\begin{matrix}1 & 2\end{matrix}$"),
        (f"{part('e', 'a')}</m:oMath><m:oMath>{part('e', 'b')}<w:del>{part('e', 'c')}</w:del>", "$a$ $b$"),
    ],
)
def test_equations_are_tex(equation, expected):
    assert word(paragraph(f"<m:oMath>{equation}</m:oMath>")).markdown == expected


def test_a_real_contract_has_the_words_of_its_publishers_markdown():
    path = shared_file("data/documents/contracts/meti-1.docx")
    texts = converted(path.read_bytes()).markdown, path.with_suffix(".md").read_text("utf-8")
    ours, theirs = (Counter(letter for letter in text if "ぁ" <= letter <= "鿿") for text in texts)
    assert sum((ours & theirs).values()) > 0.97 * sum((ours | theirs).values())

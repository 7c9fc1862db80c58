"""A tagged file is read by its tags, unless they are worse than its looks."""

import random

from tests.support.pdf_files import document_of, objects_of, text, with_table
from web2md.convert.html import to_markdown
from web2md.convert.pdf.content import PageReader
from web2md.convert.pdf.file import PdfFile
from web2md.convert.pdf.tags import tagged_tree


def marked(*strings):
    """Each is the arguments of `text`, and is marked with its index."""
    return b"".join(
        b"/P <</MCID %d>> BDC %s EMC " % (mark, text(*string)) for mark, string in enumerate(strings)
    )


def tag(role, *children, page=1, more=""):
    return f"<< /S /{role} /Pg {8 + 2 * page} 0 R {more} /K [{' '.join(map(str, children))}] >>"


def file_of(contents, *tags):
    root = f"/StructTreeRoot << /RoleMap << /Chapter /H2 >> /K [{' '.join(tags)}] >>"
    return with_table(objects_of(contents, root.encode()))


def blocks_of(contents, *tags):
    return document_of(file_of(contents, *tags)).markdown.strip().split("\n\n")


def uses_tags(content, *tags):
    file = PdfFile(file_of([content], *tags))
    return tagged_tree(file, [PageReader(file).read(0)], []) is not None


def test_tags_give_order_headings_lists_and_descriptions():
    content = marked(("Drawn first.", 700), ("Plain heading", 600), ("Apples", 500), ("Pears", 486))
    items = tag("L", tag("LI", tag("LBody", 2)), tag("LI", tag("LBody", tag("P", 3))))
    blocks = blocks_of(
        [content], tag("Chapter", 1), tag("P", tag("Span", 0)), items, tag("Figure", more="/Alt (A duck)")
    )
    assert blocks == [
        "<!-- page 1 -->",
        "## Plain heading",
        "Drawn first.",
        "- Apples\n- Pears",
        "![A duck]()",
    ]


def test_a_cell_left_out_of_the_tags_does_not_shift_its_row():
    cells = [
        ("A", 700, 12, 72),
        ("B", 700, 12, 172),
        ("C", 700, 12, 272),
        ("1", 680, 12, 72),
        ("3", 680, 12, 272),
    ]
    wide = tag("TD", 5, more="/A << /O /Table /ColSpan 2 >>")
    rows = [[tag("TH", n) for n in range(3)], [tag("TD", 3), tag("TD", 4)], [wide, tag("TD", 6)]]
    table = tag("Table", *(tag("TR", *row) for row in rows))
    blocks = blocks_of([marked(*cells, ("both", 660), ("9", 660, 12, 272))], table)
    assert blocks[1].splitlines() == ["| A | B | C |", "| --- | --- | --- |", "| 1 | | 3 |", "| both | | 9 |"]


def test_a_running_header_comes_once_and_page_numbers_never():
    body = "The body of the page, which is much longer than its header."
    pages = [
        b"/Artifact BMC %s%s EMC " % (text("Acme", 770), text(str(number), 30)) + marked((body,))
        for number in (1, 2)
    ]
    blocks = blocks_of(pages, tag("P", 0), tag("P", 0, page=2))
    assert blocks == ["<!-- page 1 -->", "Acme", body, "<!-- page 2 -->", body]


def test_tags_that_miss_text_are_not_used():
    content = marked(("One.", 700), ("Two.", 600))
    assert uses_tags(content, tag("P", 0), tag("P", 1))
    assert not uses_tags(content, tag("P", 0))


def test_tags_that_make_each_line_a_paragraph_are_not_used():
    content = marked(
        *[("and the sentence runs on from one line to the next", 700 - 14 * n) for n in range(8)]
    )
    assert uses_tags(content, tag("P", *range(8)))
    assert not uses_tags(content, *[tag("P", n) for n in range(8)])


def test_any_nesting_of_roles_keeps_every_word():
    chance = random.Random(13)
    roles = ["P", "H", "H2", "L", "LI", "Lbl", "Table", "TR", "TD", "TH", "Figure", "Note", "Span", "Sect"]
    extras = ["", "", "/Alt (seen)", "/A << /RowSpan 2 >>", "/A << /ColSpan 3 >>"]

    def grown(marks, role=""):
        if len(marks) == 1 and chance.random() < 0.6:
            return marks[0]
        cut = chance.randint(1, len(marks))
        likely = {"Table": "TR", "TR": "TD", "L": "LI"}.get(role)
        role = likely if likely and chance.random() < 0.8 else chance.choice(roles)
        children = [grown(part, role) for part in (marks[:cut], marks[cut:]) if part]
        return tag(role, *children, more=chance.choice(extras))

    content = marked(*[(f"Word{n}x", 700 - 20 * (n // 3), 12, 72 + 99 * (n % 3)) for n in range(12)])
    for _ in range(300):
        file = PdfFile(file_of([content], grown(list(range(12)))))
        markdown = to_markdown(tagged_tree(file, [PageReader(file).read(0)], []))
        assert all(f"Word{n}x" in markdown for n in range(12))


def test_rows_come_under_their_own_page_with_the_header():
    first = marked(("Name", 700), ("Count", 700, 12, 200), ("Ann", 680), ("1", 680, 12, 200))
    second = marked(("Bo", 700), ("2", 700, 12, 200)) + b"/Artifact BMC %s EMC" % text("Name", 720)
    rows = [
        tag("TR", tag(role, mark, page=page), tag(role, mark + 1, page=page))
        for role, mark, page in (("TH", 0, 1), ("TD", 2, 1), ("TD", 0, 2))
    ]
    head = "| Name | Count |\n| --- | --- |\n"
    blocks = blocks_of([first, second], tag("Table", *rows))
    assert blocks[1:] == [head + "| Ann | 1 |", "<!-- page 2 -->", head + "| Bo | 2 |"]


def test_a_heading_set_by_hand_is_above_smaller_tagged_ones():
    body = "Some words that make up a sentence of ordinary length."
    content = marked(("Scope", 700, 15), (body, 680), ("2 Figures", 600, 22), (body, 580))
    blocks = blocks_of([content], tag("H2", 0), tag("P", 1), tag("P", 2), tag("P", 3))
    assert [block for block in blocks if block[0] == "#"] == ["## Scope", "# 2 Figures"]

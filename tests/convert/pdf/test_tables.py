"""Tables are found from the places of words, rules and shading."""

import random

import pytest

from web2md.convert.html import to_markdown
from web2md.convert.html.tree import new_element, text_of
from web2md.convert.pdf.page import Box, Page, Style, Word
from web2md.convert.pdf.tables import carry_header, find_tables

STYLE = Style("Serif", 10)
SALES = ["Region|Units|Price", "North|12|3.50", "South|7|4.25", "Far East||9.00", "West|31|1.75"]
PROSE = "and so the words of this column run on"


def write(page, text, x, y):
    for part in text.split():
        page.words.append(Word(part, x, y - 8, x + 5 * len(part), y + 2, y, STYLE))
        page.words[-1].follows_space = True
        x += 5 * len(part) + 2.5


def page_of(rows, columns=(50, 150, 250, 350, 450), across=(), down=()):
    """Rows are 14 points apart. Rules lie above the rows, and left of the columns, with these numbers."""
    page = Page(1, 600, 800)
    for number, row in enumerate(rows):
        for x, text in zip(columns, row.split("|")):
            write(page, text, x + 3, 110 + 14 * number)
    right = columns[max(row.count("|") for row in rows) + 1]
    page.rules += [Box(columns[0], 100 + 14 * n, right, 100 + 14 * n) for n in across]
    page.rules += [Box(columns[n], 100, columns[n], 100 + 14 * len(rows)) for n in down]
    return page


def rows_of(element):
    lines = to_markdown(new_element("div", element)).strip().splitlines()
    return ["|".join(cell.strip() for cell in line[1:-1].split("|")) for line in lines if "---" not in line]


def tables(page):
    return [rows_of(block.element) for block in find_tables(page)[0]]


@pytest.mark.parametrize(
    ("across", "down"),
    [(range(6), range(4)), ((0, 1, 5), range(4)), (range(6), (1, 2)), ((0, 1, 5), ()), ((), ())],
)
def test_a_table_reads_the_same_however_it_is_ruled(across, down):
    assert tables(page_of(SALES, across=across, down=down)) == [SALES]


def test_shading_marks_a_table_of_words():
    rows = ["Name|Role", "Ann|Editor", "Bob|Author", "Cy|Reader", "Di|Printer"]
    page = page_of(rows)
    page.fills = [Box(50, 100 + 14 * n, 250, 114 + 14 * n) for n in (0, 2, 4)]
    assert tables(page) == [rows]


@pytest.mark.parametrize(("across", "down"), [((0, 1, 3, 4, 5), range(4)), ((), ())])
def test_a_wrapped_cell_stays_in_its_row(across, down):
    rows = ["Item|Units|Price", "Nuts and|12|3.50", "bolts||", "Nails|7|4.25", "Glue|1|2.00"]
    assert tables(page_of(rows, across=across, down=down))[0][1:3] == [
        "Nuts and bolts|12|3.50",
        "Nails|7|4.25",
    ]


def test_a_heading_names_each_column_over_its_rule():
    page = page_of(["||", *SALES], across=(0, 2, 6))
    write(page, "Sales", 200, 110)
    page.rules.append(Box(150, 114, 350, 114))
    assert tables(page)[0][:2] == ["Region|Sales Units|Sales Price", "North|12|3.50"]


def test_a_cell_merged_down_labels_each_of_its_rows():
    page = page_of(
        ["Region|Year|Units", "North|2020|1", "|2021|2", "South|2020|3"], across=(0, 1, 3, 4), down=range(4)
    )
    page.rules.append(Box(150, 128, 350, 128))
    assert tables(page)[0][1:3] == ["North|2020|1", "North|2021|2"]


def test_rows_of_words_above_the_first_figures_are_not_header():
    rows = ["Part|Left|Right", "Colour|Red|Blue", "Shape|Round|Flat", "Width|3|4", "Height|5|6", "Depth|7|8"]
    assert tables(page_of(rows)) == [rows]


def test_labelled_fields_have_no_header():
    rows = ["Order:|17", "Units:|4", "Total:|2"]
    assert tables(page_of(rows, across=range(4), down=range(3))) == [["|", *rows]]


def test_prose_beside_a_table_stays_out():
    page = page_of([f"{PROSE}|{row}" for row in SALES], columns=(20, 260, 340, 420, 500))
    assert tables(page) == [SALES]
    assert len(find_tables(page)[1]) == 5 * len(PROSE.split())


@pytest.mark.parametrize(
    "rows",
    [
        [f"{PROSE}|{PROSE}"] * 6,
        ["1.|Open the lid", "2.|Pour", "3.|Close the lid", "4.|Wait"],
        ["Preface|1", "Methods|4", "Results|19", "Index|40"],
        ["a = b|(1)", "b = c|(2)", "c = d|(3)"],
    ],
    ids=["prose", "list", "contents", "equations"],
)
def test_aligned_text_is_not_always_a_table(rows):
    assert tables(page_of(rows, columns=(50, 300, 550))) == []


def test_a_framed_box_is_not_a_table():
    assert tables(page_of(["Note", PROSE, PROSE], columns=(50, 300), across=(0, 1, 3), down=(0, 1))) == []


def test_labels_on_a_drawing_are_not_a_table():
    page = page_of(SALES)
    page.pictures.append(Box(100, 100, 220, 170))
    assert tables(page) == []


@pytest.mark.parametrize(
    ("following", "added"),
    [
        ([SALES[0], "Isles|2|8.00"], ["Isles|2|8.00"]),
        (["Isles|2|8.00", "Hills|3|7.00"], ["Isles|2|8.00", "Hills|3|7.00"]),
        (["Town|Age|Height", "Ely|2|8.00"], []),
    ],
)
def test_a_table_continues_unless_it_has_another_header(following, added):
    first, second = (
        find_tables(page_of(rows, across=range(len(rows) + 1), down=range(4)))[0][0].element
        for rows in (SALES, following)
    )
    carry_header(first, second)
    assert rows_of(first) == SALES
    assert rows_of(second) == ([SALES[0], *added] if added else following)


def test_every_word_comes_out_once():
    found = 0
    for seed in range(300):
        chance = random.Random(seed)
        names = (f"{chance.choice(['w', 'W', '', ''])}{number}" for number in range(1000, 2000))
        rows = [
            "|".join(
                " ".join(next(names) for _ in range(chance.choice([0, 1, 1, 1, 2, 5]))) for _ in range(4)
            )
            for _ in range(chance.randint(1, 9))
        ]
        page = page_of(
            rows,
            across=chance.sample(range(10), chance.randint(0, 9)),
            down=chance.sample(range(5), chance.randint(0, 5)),
        )
        for _ in range(chance.randint(0, 4)):
            x, y, length = chance.randrange(50, 450), chance.randrange(100, 220), chance.randrange(200)
            page.rules.append(chance.choice([Box(x, y, x + length, y), Box(x, y, x, y + length)]))
        blocks, left_over = find_tables(page)
        found += len(blocks)
        text = " ".join([*(text_of(block.element) for block in blocks), *(word.text for word in left_over)])
        written = " ".join(
            [*(" ".join(rows_of(block.element)) for block in blocks), *(w.text for w in left_over)]
        )
        assert all(text.count(word.text) == 1 and word.text in written for word in page.words), seed
    assert found > 100


def test_figures_on_bars_are_not_a_table():
    page = page_of(["2|2|1", "5|2|1", "21|13|13"], across=(0, 1, 3))
    page.fills = [Box(x, 100, x + 30, 200) for x in (50, 150, 250)]
    assert tables(page) == []


def test_a_header_above_the_first_rule_belongs_to_the_table():
    page = page_of(["|Units|Price of", "Region|sold|each", *SALES[1:]], across=(2, 6))
    assert tables(page) == [["Region|Units sold|Price of each", *SALES[1:]]]


def test_a_heading_beside_a_missing_rule_keeps_its_column():
    page = page_of(["|Units|Price", *SALES[1:]], across=range(6), down=(0, 2, 3))
    page.rules.append(Box(150, 114, 150, 170))
    assert tables(page)[0][0] == "|Units|Price"


@pytest.mark.parametrize(("columns", "joins"), [((50, 150, 250, 350), True), ((50, 190, 300, 400), False)])
def test_an_unruled_table_continues_where_its_columns_line_up(columns, joins):
    following = ["Outer Hebrides|2|8.00", "Hills|3|7.00", "Vale|4|1.00", "Coast|1|2.00"]
    first, second = (
        find_tables(page)[0][0].element for page in (page_of(SALES), page_of(following, columns))
    )
    carry_header(first, second)
    assert rows_of(second) == SALES[:1] * joins + following


def test_a_passage_beside_several_rows_is_written_once():
    rows = ["Name|Age|Remarks", "Ann|31|glue the", "Bo|42|photo in", "Cy|27|this box", "Di|55|and sign"]
    page = page_of(rows, across=(0, 1, 5), down=range(4))
    page.rules += [Box(50, 100 + 14 * n, 250, 100 + 14 * n) for n in (2, 3, 4)]
    assert tables(page)[0][1:3] == ["Ann|31|glue the photo in this box and sign", "Bo|42|"]


def test_code_with_numbered_lines_is_not_a_table():
    page = page_of([f"{101 + n}|x{n}={n}|#{n}" for n in range(6)])
    assert tables(page)
    for word in page.words:
        word.style = STYLE._replace(is_monospace=not word.text.isdecimal())
    assert tables(page) == []

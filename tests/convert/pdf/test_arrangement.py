"""Meaning that lies only in where things stand: fractions, neighbouring tables, notes and accents."""

import pytest

from web2md.convert.pdf.page import Box, Page, Style

from .test_layout import FULL, line, lines, read

SMALL = Style("Serif", 8)
RAISED = Style("Serif", 6)


def ruled(words, *rules):
    return read(Page(1, 600, 800, words, [Box(left, y, right, y) for left, right, y in rules]))


def test_a_stacked_fraction_is_written_as_a_division():
    words = line("pay =", 70, 303) + line("base + bonus", 100, 296) + line("hours", 117, 311)
    assert "pay = ((base + bonus) / hours) + 5" in ruled(words + line("+ 5", 165, 303), (100, 160, 300))


def test_a_power_in_a_fraction_stays_a_power():
    words = line("y =", 80, 303) + line("x", 101, 296) + line("2", 106, 292.5, RAISED) + line("3", 102, 311)
    assert "y = ((x^(2)) / 3)" in ruled(words, (100, 110, 300))


def test_drawn_brackets_and_a_bar_that_is_askew_are_read():
    words = line("a +", 80, 303) + line("b", 102, 296) + line("c", 102, 311) + line("* 2", 122, 303)
    drawings = [Box(72, 285, 77, 315), Box(100, 299.5, 110, 300.5), Box(113, 285, 118, 315)]
    assert "(a + (b / c))" in read(Page(1, 600, 800, words, pictures=drawings))


def test_the_rule_over_a_total_is_no_fraction():
    words = line("+", 85, 297) + line("1200", 100, 297) + line("3400", 100, 311)
    assert "/" not in ruled(words, (100, 120, 300))


def placed(rows, lefts):
    return [
        word
        for number, row in enumerate(rows)
        for text, left in zip(row, lefts)
        for word in line(text, left, 300 + 14 * number)
    ]


def test_tables_side_by_side_stay_apart():
    rows = [
        ("Customer", "Detail", "Vehicle", "Detail"),
        ("Name", "Ann Lee", "Year", "2022"),
        ("Phone", "555-1234", "Make", "Jeep"),
        ("Email", "ann@example.com", "Trim", "Limited"),
        ("", "", "Colour", "White"),
        ("Order", "77", "Doors", "4"),
    ]
    markdown = ruled(placed(rows, (50, 130, 300, 380)), (50, 240, 304), (300, 480, 304))
    assert "\n| Phone | 555-1234 |\n| Email | " in markdown
    assert "\n| Trim | Limited |\n| Colour | White |\n" in markdown


def test_groups_of_columns_stay_one_table():
    rows = [("Town", "Men", "Women", "All"), *[(town, "10", "20", "30") for town in ("Ayr", "Ely", "Rye")]]
    assert "| Ely | 10 | 20 | 30 |" in ruled(
        placed(rows, (50, 130, 300, 380)), (50, 240, 304), (300, 480, 304)
    )


def test_fields_stay_beside_their_values():
    rows = [("Name:", "Acme Films"), ("Category:", "Distributor"), ("Code:", "Premium")]
    assert "| Category: | Distributor |" in read(placed(rows, (50, 150)))


def test_two_rows_of_figures_under_headings_are_a_table():
    rows = [
        ("Month", "Shows", "Gross", "Net"),
        ("December", "48", "125", "112"),
        ("Total", "48", "125", "112"),
    ]
    assert "| December | 48 | 125 | 112 |" in read(placed(rows, (50, 150, 250, 350)))


def test_counts_of_days_between_two_rules_are_rows():
    rows = [("Hours", "Days"), ("Nine", "134日"), ("Eight", "105日"), ("Seven", "85日")]
    across = [Box(45, y, 200, y) for y in (288, 304, 348)]
    down = [Box(x, 288, x, 348) for x in (45, 120, 200)]
    words = placed([*rows, (), ("All", "324日")], (50, 130))
    frame = [Box(45, 376, 200, 376), *[box._replace(bottom=376) for box in down]]
    assert "| Eight | 105日 |" in read(Page(1, 600, 800, words, across + frame))


CITING = lines([FULL] * 2, 50, 176) + line("the rent rose", 50, 200) + line("1", 115, 196, RAISED)
CITING += line("and fell.", 122, 200) + line("2", 167, 196, RAISED)


@pytest.mark.parametrize(
    "notes",
    [
        lines([f"1See {FULL}", FULL, f"2Also {FULL}", FULL], 50, 600, SMALL),
        lines([f"1 See {FULL}", FULL, f"2 Also {FULL}", FULL], 50, 600, SMALL),
        line("1", 50, 596, RAISED)
        + line(f"See {FULL}", 53, 600)
        + line("2", 50, 608, RAISED)
        + line(f"Also {FULL}", 53, 612),
    ],
    ids=["touching", "spaced", "raised"],
)
def test_notes_are_linked_though_they_outnumber_the_text(notes):
    markdown = read(CITING + notes)
    assert "rose[^1] and fell.[^2]" in markdown
    assert "[^1]: See some" in markdown
    assert "[^2]: Also some" in markdown


def test_an_accent_before_a_dotless_i_is_put_on_it():
    assert "a naïve plan" in read(line("a na¨\u0131ve plan", 50, 300))

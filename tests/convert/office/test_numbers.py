"""Values as Excel shows them."""

import random

import pytest

from web2md.convert.office.numbers import builtin_code, number_formatter, serial_of, text_formatter

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
CASES = [
    ("General", 0.1 + 0.2, "0.3"),
    ("General", 123456789012345, "123456789012345"),
    ('General"人"', 12, "12人"),
    ("0.00", 2.675, "2.68"),
    ("0", 0.5, "1"),
    ("0.0", -0.01, "0.0"),
    ("#,##0", -1234567, "-1,234,567"),
    ("#.##", 0.5, ".5"),
    ("0.0%", 0.1234, "12.3%"),
    ('#,##0.0,,"M"', 1234567890, "1,234.6M"),
    ("00000", 123, "00123"),
    ("000-0000", 600001, "060-0001"),
    ("(000) 000-0000", 5551234567, "(555) 123-4567"),
    ('"¥"#,##0;[Red]"¥"\\-#,##0', -1500, "¥-1,500"),
    ('#,##0;"▲ "#,##0', -1500, "▲ 1,500"),
    ("#,##0;[Red]#,##0", -1500, "-1,500"),
    ("#,##0.00\\ [$€-407]", 9.5, "9.50 €"),
    (ACCOUNTING, -5, "$(5.00)"),
    (ACCOUNTING, 0, "$-"),
    (";;;", 5, ""),
    (";;;", -5, ""),
    ('[>=1000]0.0,"k";0', 1500, "1.5k"),
    ('[>=1000]0.0,"k";0', -15, "-15"),
    ("0.00E+00", 99999, "1.00E+05"),
    ("##0.0E+0", 0.00012345, "123.5E-6"),
    ("# ?/?", 1.75, "1 3/4"),
    ("# ?/8", 0.5, "4/8"),
    ("@", 12.5, "12.5"),
    ('0 "days"', 3, "3 days"),
    ("0.00 EUR", 3, "3.00 EUR"),
    ("yyyy/m/d h:mm", 45000.75, "2023/3/15 18:00"),
    ("dddd, mmmm d, yyyy", 45000, "Wednesday, March 15, 2023"),
    ("h:mm AM/PM", 0.5, "12:00 PM"),
    ("[h]:mm:ss", 1.5, "36:00:00"),
    ("mm:ss.00", 61.25 / 86400, "01:01.25"),
    ("yyyy-mm-dd", 59, "1900-02-28"),
    ("yyyy-mm-dd", 60, "1900-02-29"),
    ("yyyy-mm-dd", 61, "1900-03-01"),
    ("yyyy-mm-dd", -5, "-5"),
    ("yyyy-mm-dd", 1e12, "1000000000000"),
    ('[$-411]ggge"年"m"月"d"日"(aaa)', 43585, "平成31年4月30日(火)"),
    ('[$-ja-JP-x-gannen]ggge"年"', 43586, "令和元年"),
    (builtin_code(57, True), 45000, "R5.3.15"),
    (builtin_code(57, False), 45000, "2023-03-15"),
]


@pytest.mark.parametrize(("code", "value", "shown"), CASES)
def test_a_number_is_shown_by_its_format(code, value, shown):
    assert number_formatter(code)(float(value)) == shown


def test_both_calendars_read_back_the_date_that_they_were_given():
    assert serial_of("1904-01-02", True) == 1
    for starts_1904 in (False, True):
        serial = serial_of("2024-02-29T06:30:00", starts_1904)
        assert number_formatter("yyyy-mm-dd hh:mm", starts_1904)(serial) == "2024-02-29 06:30"


def test_text_takes_the_last_section():
    assert text_formatter('@" 様"')("山田") == "山田 様"
    assert text_formatter(";;;")("secret") == ""
    assert text_formatter("0.00") is None


def test_any_code_writes_any_number():
    rng = random.Random(1)
    pieces = [*'0#?.,%/@;"\\_*[]{}ymdhsge 1', "E+", "AM/PM", "[h]", "[<5]", "General", "aaa"]
    for _ in range(3000):
        code = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        for value in (0.0, -1.5, 45000.999999, 1e308, 5e-324, float("nan"), float("inf")):
            assert isinstance(number_formatter(code)(value), str), code

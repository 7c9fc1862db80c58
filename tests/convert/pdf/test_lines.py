"""Words become lines, and lines running text."""

import random

import pytest

from web2md.convert.html import to_markdown
from web2md.convert.html.tree import new_element
from web2md.convert.pdf.lines import inline, lines_of, upright
from web2md.convert.pdf.page import Box, Page, Style, Word


def word(text, left, baseline=100, size=10, turn=0, link="", **looks):
    width = sum(
        size if letter >= "\u3000" and not "\ufb00" <= letter < "\uff00" else size / 2 for letter in text
    )
    made = Word(
        text,
        left,
        baseline - 0.8 * size,
        left + width,
        baseline + 0.2 * size,
        baseline,
        Style("F", size, **looks),
    )
    made.turn, made.link = turn, link
    return made


def row(text, left=0, baseline=100, gap=3, **looks):
    words = []
    for part in text.split():
        words.append(word(part, left, baseline, **looks))
        left = words[-1].right + gap
    return words


def column(parts, middle, top=100, size=10):
    """Upright characters, each placed by itself."""
    words = [word(part, 0, top + size * index, size) for index, part in enumerate(parts)]
    for each in words:
        each.left, each.right = middle - each.right / 2, middle + each.right / 2
    return words


def texts(words):
    return [line.text for line in lines_of(words)]


def markdown(words):
    return to_markdown(new_element("div", new_element("p", *inline(lines_of(words))))).strip()


def prepared(words):
    page = Page(1, 600, 800, words)
    upright(page)
    return page


def test_close_columns_are_separate_lines():
    left = row("aa bb") + row("cc dd", baseline=112)
    right = row("ee ff", 32) + row("gg hh", 32, 112)
    assert texts(left + right) == ["aa bb", "ee ff", "cc dd", "gg hh"]


def test_justified_text_and_a_marker_span_wide_gaps():
    assert texts(row("very loose line", gap=22)) == ["very loose line"]
    assert texts(row("1. Item", gap=25)) == ["1. Item"]
    assert texts(row("10 20 30", gap=22)) == ["10", "20", "30"]


def test_scripts_stay_in_their_line():
    words = [word("10", 0), word("3", 10, 96, 7), word("H", 17), word("2", 22, 102, 7), word("O", 25.5)]
    assert markdown(words) == "10<sup>3</sup> H<sub>2</sub>O"


def test_emphasis_and_links_run_over_lines():
    looks = {"is_bold": True, "link": "https://example.com/"}
    words = [word("See", 0), *row("the whole", 18, **looks), *row("story", 0, 112, **looks)]
    assert markdown(words) == "See [**the whole story**](https://example.com/)"


def test_fixed_width_is_code_only_beside_other_text():
    assert markdown([word("Run", 0), word("ls", 18, is_monospace=True)]) == "Run `ls`"
    assert markdown(row("typed letter", is_monospace=True)) == "typed letter"
    assert markdown([word("A", 0), word("本文", 5, is_monospace=True)]) == "A本文"


@pytest.mark.parametrize(
    ("above", "below", "whole"),
    [
        ("an exam-", "ple", "an example"),
        ("an exam\xad", "ple", "an example"),
        ("self-", "made", "self-made"),
        ("web-", "based", "web-based"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("COVID-", "19", "COVID-19"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("co-op or co-", "op", "co-op or co-op"),
        ("a -", "b", "a - b"),
        ("10–", "20", "10–20"),
        ("https://a.example/one-", "two", "https://a.example/one-two"),
        ("https://a.example.", "Next", "https://a.example. Next"),
        ("出張に関", "する", "出張に関する"),
        ("한국어", "문장", "한국어 문장"),
    ],
)
def test_wrapped_lines_are_joined(above, below, whole):
    assert "".join(inline(lines_of(row(above) + row(below, baseline=112)))) == whole


def test_a_drop_cap_starts_its_word():
    words = [word("O", 0, 124, 40), *row("nce upon", 22), *row("a time", 22, 112), *row("there was", 22, 124)]
    assert texts(prepared(words).words) == ["Once upon", "a time", "there was"]


def test_an_accent_joins_the_letter_under_it():
    assert texts([word("na¨", 0), word("ıve", 10)]) == ["naïve"]
    assert texts([word("cafe", 0), word("´", 15, 99)]) == ["café"]
    assert texts([word("a^", 0), word("e", 10)]) == ["a^e"]


def test_letter_spacing_is_not_word_spacing():
    assert texts(row("O U R", gap=3) + row("W O R K", 29, gap=3)) == ["OUR WORK"]
    assert texts(row("目 次", gap=20)) == ["目次"]
    assert texts(row("第１条 目的", gap=10)) == ["第１条 目的"]
    assert texts(row("これは PDF です", gap=2.5)) == ["これはPDFです"]


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("םלוע 12.5 םולש", "שלום 12.5 עולם"),
        ("(םלוע) my PC םולש", "שלום my PC (עולם)"),
        ("he said םלוע םולש to them", "he said שלום עולם to them"),
        ("\ufee1\ufefc\ufeb3", "سلام"),
    ],
)
def test_right_to_left_text_is_in_the_order_read(seen, read):
    assert texts(row(seen)) == [read]


def test_a_sideways_page_is_turned_with_its_rules():
    words = [
        Word("first", 100, 670, 110, 700, 700, Style("F", 10)),
        Word("second", 112, 670, 122, 700, 700, Style("F", 10)),
    ]
    for each in words:
        each.turn = 270
    page = Page(1, 600, 800, words, rules=[Box(111, 600, 111, 700)])
    upright(page)
    assert texts(page.words) == ["first", "second"]
    assert (page.width, page.rules) == (800, [Box(100, 111, 200, 111)])


def test_characters_placed_in_columns_are_read_down_and_from_the_right():
    page = prepared(
        column(["令", "和", "12", "年", "に", "定", "め"], 500) + column("る", 482) + row("p.1", 300, 700)
    )
    assert texts(page.words) == ["令和12年に定め", "る", "p.1"]


def test_a_vertical_label_on_a_level_page_is_one_line():
    words = column("連絡先", 20) + row("電話番号と住所を書いてください", 40)
    assert texts(prepared(words).words) == ["電話番号と住所を書いてください", "連絡先"]


def test_rows_of_one_character_are_not_a_column():
    words = [word(letter, 0, 100 + 15 * index) for index, letter in enumerate("月火水")]
    assert texts(prepared(words).words) == ["月", "火", "水"]


def test_ruby_is_kept_out_of_the_line():
    page = prepared([word("この漢字を読む", 0), word("かんじ", 22.5, 90.5, 5)])
    assert texts(page.words) == ["この漢字を読む"]
    assert page.readings == ["漢字(かんじ)"]


def test_every_word_lands_in_one_line_wherever_it_lies():
    chance = random.Random(1)
    for _ in range(200):
        words = [
            word(
                chance.choice(["a", "B", "漢", "字", "。", "12", "´", "x-", "של", "("]),
                chance.randrange(0, 60, 5),
                chance.randrange(0, 60, 5),
                chance.choice([0, 5, 10, 10, 30]),
                chance.choice([0, 0, 0, 90, 180, 270]),
            )
            for _ in range(chance.randrange(30))
        ]
        page = prepared(words)
        lines = lines_of(page.words)
        inline(lines)
        assert sorted(id(each) for line in lines for each in line.words) == sorted(map(id, page.words))


def test_a_vertical_block_on_a_level_page_is_read_from_the_right():
    words = row("横書きの本文のほうが長いページ", 0, 50) + column("右の行から", 60) + column("左の行へ", 43)
    assert texts(prepared(words).words)[1:] == ["右の行から左の行へ"]


def test_japanese_lines_that_did_not_wrap_are_kept_apart():
    assert markdown([word("氏名", 0), word("山田太郎", 60)]) == "氏名 山田太郎"
    assert markdown([word("住所", 0), word("東京都千代田区千代田", 0, 112)]) == "住所 東京都千代田区千代田"


def test_underlined_spaces_are_a_blank_within_the_line():
    words = [word("採用から", 0), word("週間以内", 80)]
    words[1].follows_space = True
    page = Page(1, 600, 800, words, rules=[Box(40, 101, 80, 101)])
    upright(page)
    assert texts(page.words) == ["採用から＿＿週間以内"]

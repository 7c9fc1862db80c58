"""Pages of placed words, read as a document."""

import random
import re

from web2md.convert.html import to_markdown
from web2md.convert.pdf.layout import document_tree
from web2md.convert.pdf.page import Box, Page, Style, Word

BODY = Style("Serif", 10)
BOLD = Style("Serif-Bold", 10, is_bold=True)
CODE = Style("Mono", 10, is_monospace=True)
FULL = "some plain words that fill the whole line"


def line(text, left, baseline, style=BODY):
    words, pitch = [], style.size / 2
    for found in re.finditer(r"\S+", text):
        start, end = left + found.start() * pitch, left + found.end() * pitch
        top, bottom = baseline - 0.8 * style.size, baseline + 0.2 * style.size
        words.append(Word(found[0], start, top, end, bottom, baseline, style))
        words[-1].follows_space = found.start() > 0
    return words


def lines(texts, left, baseline, style=BODY):
    return [word for row, text in enumerate(texts) for word in line(text, left, baseline + 12 * row, style)]


def prose(baseline, left=50):
    return lines([FULL.capitalize(), FULL, FULL, "and end."], left, baseline)


def read(*pages, outline=()):
    pages = [page if isinstance(page, Page) else Page(n, 600, 800, page) for n, page in enumerate(pages, 1)]
    return to_markdown(document_tree(pages, outline))


def headings(markdown):
    return re.findall(r"(?m)^#.*", markdown)


def test_a_paragraph_runs_on_in_the_next_column_whatever_the_order_of_drawing():
    left = lines(["First " + FULL[5:], FULL, FULL, FULL], 50, 200)
    right = lines(["second" + FULL[6:], FULL, FULL, "the end."], 320, 200)
    by_rows = sorted(left + right, key=lambda word: word.baseline)
    for words in (left + right, right + left, by_rows):
        assert re.fullmatch(r"<!-- page 1 -->\n\nFirst [^\n]* second[^\n]* the end\.\s*", read(words))


def test_an_indent_starts_a_paragraph():
    words = lines([FULL, FULL + ".", "   Next " + FULL[7:], FULL], 50, 200)
    assert "line.\n\nNext" in read(words)


def test_levels_hold_over_pages():
    first = line("Report", 50, 150, Style("Serif", 20)) + line("1 Aims", 50, 190, BOLD) + prose(210)
    second = line("1.1 Scope", 50, 150, BOLD) + prose(170) + line("2 Means", 50, 250, BOLD) + prose(270)
    assert headings(read(first, second)) == ["# Report", "## 1 Aims", "### 1.1 Scope", "## 2 Means"]


def test_the_outline_names_headings_that_look_like_text():
    words = line("Aims", 50, 150) + prose(170) + line("Scope", 50, 250) + prose(270)
    assert headings(read(words)) == []
    assert headings(read(words, outline=[(1, "Aims", 1), (2, "Scope", 1)])) == ["# Aims", "## Scope"]


def test_a_caption_is_no_heading():
    assert headings(read(line("Figure 2: Sales", 50, 150, BOLD) + prose(170))) == []


def test_lists_nest_and_keep_their_numbers():
    words = lines(["3. Mix", "    • flour", "    • salt", "4. Bake"], 50, 200)
    assert "3. Mix\n   - flour\n   - salt\n4. Bake" in read(words)


def test_code_keeps_its_indents():
    words = prose(150) + lines(["if ready:", "    go()"], 50, 220, CODE)
    assert "```\nif ready:\n    go()\n```" in read(words)


def test_a_footnote_is_paired_with_its_mark():
    words = (
        prose(150) + line("7", 90, 182, Style("Serif", 6)) + line("7 See below.", 50, 740, Style("Serif", 8))
    )
    markdown = read(words)
    assert "end.[^7]" in markdown
    assert "[^7]: See below." in markdown


def test_running_lines_appear_once_but_lines_that_differ_stay():
    pages = [
        line("Acme report", 50, 40)
        + prose(200)
        + line(f"Total {total}", 50, 730)
        + line(f"Page {n}", 50, 770)
        for n, total in enumerate((45, 90, 12), 1)
    ]
    markdown = read(*pages)
    assert markdown.count("Acme report") == markdown.count("Page ") == 1
    assert re.findall(r"Total (\d+)", markdown) == ["45", "90", "12"]
    assert re.findall(r"<!-- page (\d) -->", markdown) == ["1", "2", "3"]


def test_a_table_that_runs_on_has_its_header_and_rows_under_each_page():
    def page(number, top, rows):
        words = [
            w
            for n, row in enumerate(rows)
            for x, text in zip((55, 205), row)
            for w in line(text, x, top + 14 + 20 * n)
        ]
        rules = [Box(50, y, 350, y) for y in range(top, top + 61, 20)]
        return Page(number, 600, 800, words, rules + [Box(x, top, x, top + 60) for x in (50, 200, 350)])

    head = ("Name", "Count")
    for top in ([head], [("e", "5")]):
        markdown = read(
            page(1, 680, [head, ("a", "1"), ("b", "2")]), page(2, 60, [*top, ("c", "3"), ("d", "4")])
        )
        second = markdown.partition("<!-- page 2 -->\n\n")[2]
        assert second.startswith("| Name | Count |\n") and "| c | 3 |" in second
        assert markdown.count("Name") == 2


def test_comments_follow_their_page():
    assert "> Comment: Check this" in read(Page(1, 600, 800, prose(200), comments=["Check this"]))


def test_no_word_is_lost_or_repeated():
    for seed in range(60):
        rng, words, count = random.Random(seed), [], 0
        for _ in range(rng.randrange(40)):
            size = rng.randrange(1, 9)
            text = rng.choice(["", "", "• ", "2. "]) + " ".join(f"w{count + n}x" for n in range(size))
            style = rng.choice([BODY, BODY, BOLD, CODE, Style("Serif", 18), Style("Serif", 7)])
            words += line(text, rng.choice([50, 70, 320]), 12 * rng.randrange(2, 66), style)
            count += size
        assert sorted(map(int, re.findall(r"w(\d+)x", read(words)))) == list(range(count)), seed


def test_notes_set_closely_stay_apart():
    notes = lines(["1 Own estimate", "2 Own estimate"], 50, 600, Style("Serif", 9))
    assert "1 Own estimate\n\n2 Own estimate" in read(prose(150) + notes)


def test_a_bullet_drawn_as_a_shape_makes_an_item():
    dots = [Box(50, y - 5, 53, y - 2) for y in (200, 212)]
    assert "- one\n- two" in read(Page(1, 600, 800, lines(["one", "two"], 60, 200), pictures=dots))


def test_contents_entries_stay_apart_and_are_no_headings():
    entries = [
        line(text, 50, y, BOLD) + line("4", 500, y, BOLD) for text, y in (("Part 1", 200), ("Part 2", 212))
    ]
    markdown = read(line("Contents", 50, 150, Style("Serif", 18)) + entries[0] + entries[1])
    assert headings(markdown) == ["# Contents"]
    assert not re.search("Part 1.*Part 2", markdown)


def test_pages_that_say_only_one_thing_all_keep_it():
    assert read(*(line("Left blank", 50, 40) for _ in range(3))).count("Left blank") == 3


def test_code_is_found_where_there_is_more_of_it_than_of_prose():
    assert "```\nprint(" in read(prose(150) + lines([f"print('{FULL}')"] * 9, 50, 220, CODE))


def test_a_chart_label_is_no_heading():
    words = prose(150) + line("56%", 300, 300) + line("STRONGLY AGREE", 300, 330, BOLD) + prose(400)
    assert headings(read(words)) == []


def test_capitals_or_a_section_number_are_enough_over_prose():
    words = line("DISCUSSION", 50, 150) + prose(175) + line("2.1 Recall period", 50, 250) + prose(275)
    assert headings(read(words)) == ["# DISCUSSION", "## 2.1 Recall period"]


def test_readings_are_no_comment():
    assert "\n> Readings (ruby): 字(じ)" in read(Page(1, 600, 800, prose(200), readings=["字(じ)"] * 2))


def test_an_address_keeps_its_lines_and_prose_does_not():
    address = ["Acme Holdings Ltd", "12 Long Street", "London EC1A 1AA"]
    assert "  \n".join(address) in read(lines(address, 50, 200))
    assert "  \n" not in read(prose(200))


def test_a_full_width_label_starts_a_paragraph():
    words = lines(["労働者に負担をさせることに関する事項", "（４） 安全衛生関係"], 50, 200)
    assert "事項\n\n（４）" in read(words)


def test_a_cover_gives_only_its_title():
    cover = line("Report", 50, 200, Style("Serif", 30)) + line("Acme Holdings", 50, 400, Style("Serif", 20))
    assert headings(read(cover, line("Aims", 50, 150, Style("Serif", 14)) + prose(170))) == [
        "# Report",
        "## Aims",
    ]


def test_contents_that_go_on_over_a_page_hold_no_headings():
    entries = lines(["Aims ........ 3", "Means ........ 4"], 50, 200)
    first = line("Contents", 50, 150, BOLD) + entries
    second = line("Part 2 Findings", 50, 150, BOLD) + lines(["Costs ........ 5", "Gains ........ 6"], 50, 200)
    third = line("Part 1 Plans", 50, 150, BOLD) + prose(170) + prose(240)
    assert headings(read(first, second, third)) == ["# Contents", "# Part 1 Plans"]

from web2md.text.markdown import (
    blocks_of,
    cells_of,
    closing_line,
    items_of,
    lines_outside_code,
    plain_text,
    quotable_text,
)
from web2md.text.words import count_words


def test_a_links_address_and_title_are_not_words():
    link = '[Home](https://a.test/x_(y) "The \\"start\\" page") now'
    assert (plain_text(link), count_words(link)) == ("Home now", 2)
    assert count_words("](a" * 300_000) == 1  # takes minutes if each bracket is scanned to the end


def test_blocks_keep_code_whole_and_set_headings_apart():
    code = "````sh\n# a comment\n\n```\n````"
    assert list(blocks_of(f"One\ntwo\n## Title\n{code}\n\n\nEnd")) == ["One\ntwo", "## Title", code, "End"]
    assert lines_outside_code(f"One\n\n{code}\nEnd") == ["One", "End"]


def test_a_fence_is_closed_inside_its_own_quote_and_item():
    assert closing_line("> 1. ~~~~py") == ">    ~~~~"


def test_items_keep_what_is_nested_in_them():
    assert items_of("- a\n  - b\n2) c\n-d") == ["- a\n  - b", "2) c\n-d"]


def test_cells_part_only_at_unescaped_bars():
    assert (cells_of(r"| a \| b | | c |"), cells_of("|:--|--:|")) == ([r"a \| b", "c"], [])


def test_a_quotation_keeps_the_signs_that_are_not_markup():
    assert quotable_text('> **Bad** [query](/q): count(*) in ["a"]') == 'Bad query: count(*) in ["a"]'

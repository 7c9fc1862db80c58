"""Real Japanese PDFs, through the whole reader."""

from tests.bench.japanese import WITH_SIGNS, spaces, text_of
from tests.support.shared import shared_file


def test_every_encoding_gives_the_exact_paragraph():
    paths = list(shared_file("data/documents/japanese-fonts").glob("*.pdf"))
    assert len(paths) == 13
    for path in paths:
        assert text_of(path) == path.with_suffix(".md").read_text("utf-8").strip(), path.name


def test_wrapped_lines_of_a_contract_gain_no_spaces():
    assert spaces(text_of(shared_file("data/documents/contracts/meti-3.pdf")), WITH_SIGNS) < 3

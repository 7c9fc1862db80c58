import asyncio
import contextvars
import re
import time
from contextlib import closing
from functools import partial

import pytest

from tests.support.pdf_files import document_of, objects_of, stream, text, with_table
from tests.support.replay import Replay
from web2md.convert import pdf
from web2md.core import clock, deadline, limits
from web2md.core.errors import BridgeError
from web2md.service.workers import Remote

FRUIT = ["Apples", "Pears", "Plums", "Figs", "Limes"]
CONTENTS = [text(f"{fruit} are ripe.", 400) for fruit in FRUIT]
BOOK = with_table(objects_of(CONTENTS))


def fruit_in(document):
    return re.findall("|".join(FRUIT), document.markdown)


def in_seconds(seconds, work):
    context = contextvars.copy_context()
    context.run(deadline.set_seconds_left, seconds)
    return context.run(work)


def test_pages_are_marked_and_nothing_is_lacking():
    document = document_of(BOOK)
    assert re.findall(r"<!-- page (\d) -->\s+(\w+)", document.markdown) == list(zip("12345", FRUIT))
    assert (document.title, document.notes) == ("report.pdf", [])


@pytest.mark.parametrize(
    ("given", "title"),
    [(b"Harvest", "Harvest"), (b"Microsoft Word - a.doc", "report.pdf"), (b"Untitled-1", "report.pdf")],
)
def test_properties(given, title):
    info = b"<< /Title (%s) /Author (Ann) /CreationDate (D:20240229101500Z) >>" % given
    document = document_of(with_table({**objects_of(CONTENTS), 4: info}))
    assert (document.title, document.author, document.date) == (title, "Ann", "2024-02-29")


@pytest.mark.parametrize(
    "change", [{12: b"7"}, {13: b"null"}, {13: stream(b"x\x9c\xff\xff", b"/Filter /FlateDecode")}]
)
def test_a_broken_page_costs_no_other(change):
    document = document_of(with_table({**objects_of(CONTENTS), **change}))
    assert fruit_in(document) == ["Apples", "Plums", "Figs", "Limes"]
    assert document.notes == ["Not read: some or all of page 2, where the file is damaged."]


def test_a_download_that_was_cut_says_which_pages_it_lost():
    document = document_of(BOOK[: BOOK.index(b"16 0 obj")])
    assert fruit_in(document) == FRUIT[:3] and "pages 4-5" in document.notes[0]


def test_a_page_that_cannot_be_arranged_keeps_its_words(monkeypatch):
    arrange = pdf.document_tree
    monkeypatch.setattr(
        pdf,
        "document_tree",
        lambda pages, outline: 1 / all(page.number != 3 for page in pages) and arrange(pages, outline),
    )
    document = document_of(BOOK)
    assert fruit_in(document) == FRUIT and "the layout of page 3." in document.notes[0]


def test_scanned_pages_are_named():
    scan = b"612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    assert (
        "pages 1-2, 4: scanned"
        in document_of(with_table(objects_of([scan, scan, CONTENTS[0], scan]))).notes[0]
    )
    assert "page 1: scanned" in document_of(with_table(objects_of([scan]))).notes[0]


@pytest.mark.parametrize(("more", "named"), [(b"", "attached files"), (b"/Collection <<>>", "portfolio")])
def test_files_inside_are_named(more, named):
    names = b"/Names << /EmbeddedFiles << /Kids [<< /Names [(a) << /F (prices.xlsx) >>] >>] >> >>"
    (note,) = document_of(with_table(objects_of(CONTENTS, names + more))).notes
    assert note.startswith("Not read: ") and named in note and "prices.xlsx" in note


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\nnothing", "damaged PDF"),
        (with_table(objects_of([text("Please wait...")], b"/NeedsRendering true")), "XFA"),
        (BOOK.replace(b"/Root", b"/Encrypt << /Filter /Adobe.PubSec >> /Root"), "needs a certificate"),
    ],
    ids=["damaged", "form", "certificate"],
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(BridgeError, match=cause):
        document_of(data)


@pytest.mark.parametrize(("limit", "value"), [("MAX_PDF_PAGES", 2), ("MAX_PDF_WORDS", 6)])
def test_following_the_notes_gives_each_page_once(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    parts = [document_of(BOOK)]
    while onward := re.search(r"ending in (#page=\d+)", " ".join(parts[-1].notes)):
        parts.append(document_of(BOOK, "report.pdf" + onward[1]))
    assert [fruit_in(part) for part in parts] == [FRUIT[:2], FRUIT[2:4], FRUIT[4:]]


def test_an_address_with_a_page_says_what_it_left_out(monkeypatch):
    web = Replay(is_browser=False)
    assert fruit_in(web.read(web.page("https://a.test/report.pdf#page=4", BOOK))) == FRUIT  # it is kept whole
    monkeypatch.setattr(limits, "MAX_PDF_PAGES", 4)
    document = document_of(BOOK, "report.pdf#page=4&zoom=50")
    assert fruit_in(document) == FRUIT[3:] and document.notes[0].startswith("Not read: pages 1-3 of 5")
    with pytest.raises(BridgeError, match="its last is 5"):
        document_of(BOOK, "report.pdf#page=6")


def test_a_worker_knows_how_long_its_caller_will_wait():
    async def ask():
        with closing(Remote(partial, deadline.seconds_left)) as remote:
            return await remote.call("__call__")

    assert 0 < asyncio.run(clock.within(30, ask())) <= 30 < asyncio.run(ask())


def test_the_command_line_goes_on_from_a_page(cli, tmp_path):
    (tmp_path / "report.pdf").write_bytes(BOOK)
    printed = cli("convert", f"{tmp_path / 'report.pdf'}#page=5").stdout
    assert printed.startswith("# report.pdf\n") and "Limes" in printed and "Figs" not in printed


@pytest.mark.parametrize(("endless", "onward"), [(2, "#page=3"), (0, "#page=2")])
def test_an_endless_page_ends_the_reading_in_time(monkeypatch, endless, onward):
    read = pdf.PageReader.read

    def slowly(reader, index):
        while index == endless:
            time.sleep(0.01)
        return read(reader, index)

    document_of(BOOK)  # loads what is loaded once
    monkeypatch.setattr(pdf.PageReader, "read", slowly)
    document = in_seconds(2, lambda: document_of(BOOK))
    assert fruit_in(document) == FRUIT[:endless] and document.notes[0].endswith(onward)


def test_the_browser_fetches_a_pdf_and_goes_on_from_a_page(chain):
    for path in ("report.pdf", "download"):
        url = chain.site.page(f"https://books.test/{path}", BOOK, type="application/pdf")
        record, _ = chain.read_counting_tabs(url + "#page=5")
        assert re.findall("|".join(FRUIT), record["markdown"]) == ["Limes"]
        assert record["notes"][0].startswith("Not read: pages 1-4 of 5")


def test_the_pen_keeps_its_place_between_level_and_vertical_fonts():
    column = b"<%s>" % (b"2422" * 12)
    objects = objects_of(
        [b"BT 50 700 Td /F1 48 Tf (Apples) Tj /F2 48 Tf %s Tj /F1 9 Tf (Figs) Tj ET" % column]
    )
    objects[2] = objects[2].replace(
        b"3 0 R", b"3 0 R /F2 << /Subtype /Type0 /Encoding /V /DescendantFonts [<<>>] >>"
    )
    assert sorted(fruit_in(document_of(with_table(objects)))) == ["Apples", "Figs"]


def test_an_endless_layout_ends_the_reading_before_its_page(monkeypatch):
    arrange = pdf.document_tree

    def slowly(pages, outline):
        while any(page.number == 3 for page in pages):
            time.sleep(0.01)
        return arrange(pages, outline)

    document_of(BOOK)
    monkeypatch.setattr(pdf, "document_tree", slowly)
    document = in_seconds(2, lambda: document_of(BOOK))
    assert fruit_in(document) == FRUIT[:2] and [note[-7:] for note in document.notes] == ["#page=3"]


def test_only_an_opening_heading_stands_in_for_the_title():
    prose = b"".join(
        text("The fruit is picked by hand, and sold at the gate.", y) for y in range(600, 500, -14)
    )
    pages = [prose, text("Prices", 650, size=24) + prose]
    titles = [document_of(with_table(objects_of(order))).title for order in (pages, pages[::-1])]
    assert titles == ["report.pdf", "Prices"]

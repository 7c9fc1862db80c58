"""Seeded mutations of our own files: each gives a document or a BridgeError."""

import random
import re

import pytest

from tests.support.pdf_files import document_of, objects_of, stream, text, with_streams, with_table
from web2md.core.errors import BridgeError

TOKEN = re.compile(rb"\d+ 0 R|/\w+|-?[\d.]+|\([^()]*\)|<\w*>|\[[^\[\]]*\]|<<[^<>]*>>|\w+")
VALUES = [
    *b"0 -1 0.0001 65536 99999999999999999999 null true".split(),
    *b"() <FEFFD800> /A [] [[]] [0] <<>> [<<>>] [ << ( >>".split(),
    *(b"%d 0 R" % number for number in (1, 2, 3, 10, 11, 20, 30, 999)),
]


def sample():
    grid = b"".join(b"%d %d 90 20 re S\n" % (x, y) for x in (72, 162) for y in (500, 520, 540))
    cells = b"".join(text(f"{x}.{y}", y + 5, x=x + 5) for x in (72, 162) for y in (500, 520, 540))
    prose = b"".join(
        text("1. Some words that wrap at the mar-", y, x=x) for x in (72, 320) for y in (400, 386, 372)
    )
    heading = b"/H1 <</MCID 0>> BDC " + text("Heading", size=20) + b"EMC /P <</MCID 1>> BDC "
    wide = b"q 1 0 0 1 5 5 cm /X Do BT /F2 9 Tf 2 Tc 90 Tz 1 0 0 1 500 300 Tm [<0001> -50 <0002>] TJ ET Q"
    objects = objects_of(
        [heading + grid + cells + prose + b"EMC", prose + wide],
        b"/Outlines << /First 24 0 R >> /StructTreeRoot << /K [25 0 R] >> /MarkInfo << /Marked true >> "
        b"/AcroForm << /Fields [23 0 R] >> /Names << /EmbeddedFiles << /Names [(a) << /F (a.txt) >>] >> >>",
        b"/Rotate 0 /Annots [22 0 R 23 0 R]",
    )
    objects[2] = objects[2].replace(b"3 0 R >>", b"3 0 R /F2 20 0 R >> /XObject << /X 30 0 R >>")
    return {
        **objects,
        3: b"<< /Subtype /Type1 /BaseFont /Helvetica /FirstChar 32 /Widths [278 278] "
        b"/Encoding << /Differences [1 /bullet] >> /FontDescriptor << /Flags 32 >> >>",
        4: b"<< /Title (A title) /CreationDate (D:20240101) >>",
        20: b"<< /Subtype /Type0 /Encoding /Identity-V /ToUnicode 21 0 R /DescendantFonts [<< /DW 1000 "
        b"/W [1 [500] 2 3 600] /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) >> >>] >>",
        21: stream(
            b"1 begincodespacerange <0000> <FFFF> endcodespacerange "
            b"1 beginbfrange <0001> <0002> <3042> endbfrange"
        ),
        22: b"<< /Subtype /Link /Rect [72 395 200 410] /A << /S /URI /URI (https://a.test/) >> >>",
        23: b"<< /Subtype /Widget /FT /Tx /T (name) /V (Ann) /Rect [72 100 200 120] >>",
        24: b"<< /Title (Heading) /Dest [10 0 R /Fit] >>",
        25: b"<< /S /Document /Pg 10 0 R /K [<< /S /H1 /K 0 >> << /S /P /K [1] >>] >>",
        30: stream(text("In a form", 200), b"/Subtype /Form /BBox [0 0 612 792] /Matrix [1 0 0 1 0 0]"),
    }


def mutated(seed):
    chance, objects = random.Random(seed), sample()
    for number in chance.choices(list(objects), k=chance.randint(1, 6)):
        objects[number] = with_token_changed(objects[number], chance)
    data = chance.choice([with_table, with_streams])(objects)
    for _ in range(chance.choice([0, 0, 1, 4])):
        at = chance.randrange(len(data))
        cut = data[:at] + chance.randbytes(chance.randrange(4)) + data[at + chance.choice([1, 9, 9999]) :]
        data = chance.choice([cut, with_token_changed(data, chance)]) or data
    return data


def with_token_changed(data, chance):
    tokens = list(TOKEN.finditer(data))
    start, end = chance.choice(tokens).span() if tokens else (0, 0)
    return data[:start] + b" " + chance.choice(VALUES) + b" " + data[end:]


def test_the_sample_is_whole():
    markdown = document_of(with_table(sample())).markdown
    assert all(part in markdown for part in ("Heading", "162.540", "In a form", "あ", "https://a.test/"))


@pytest.mark.parametrize("batch", range(3))
def test_mutations(batch):
    outcomes = []
    for seed in range(batch * 80, batch * 80 + 80):
        try:
            outcomes.append("Some words" in document_of(mutated(seed)).markdown)
        except BridgeError as error:
            assert error.code in ("extraction_failed", "unsupported_type"), seed
    assert sum(outcomes) > 30

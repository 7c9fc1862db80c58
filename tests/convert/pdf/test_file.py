import base64
import zlib

import pytest

from tests.support.pdf_files import objects_of, stream, with_streams, with_table
from tests.support.shared import shared_file
from web2md.convert.pdf import ciphers, filters
from web2md.convert.pdf.file import PdfFile
from web2md.convert.pdf.syntax import Damaged, Locked, Ref, parse, text_string
from web2md.core import limits

PAGES = [b"one", b"two", b"three"]


def contents(data):
    file = PdfFile(data)
    return [file.data(page["Contents"]).strip() for page in file.pages]


def test_objects_are_plain_values():
    source = rb"<</A#20B[1 -.5 +2. 3 0 R true]%note" b"\n" rb"/S(a(b)\)\101\n)/H<4 14>/N null/D<</E/F>>>>"
    expected = {"A B": [1, -0.5, 2.0, Ref(3), True], "S": b"a(b))A\n", "H": b"A@", "D": {"E": "F"}}
    assert parse(source) == (expected, len(source))


@pytest.mark.parametrize("source", [b"[" * 5000, b"(open", b"<< /A 1 endobj", b""])
def test_an_unfinished_object_is_damage(source):
    with pytest.raises(Damaged):
        parse(source)


def test_text_strings_have_three_encodings():
    strings = (b"\xa0\x84", "\ufeff€—".encode("utf-16-be"), "\ufeff€—".encode())
    assert [text_string(string) for string in strings] == ["€—"] * 3


@pytest.mark.parametrize(
    ("name", "packed", "parameters", "plain"),
    [
        ("LZWDecode", bytes.fromhex("800B6050220C0C8501"), {}, b"-----A---B"),
        ("A85", base64.a85encode(b"\0\0\0\0hello", wrapcol=4) + b"~>", {}, b"\0\0\0\0hello"),
        ("AHx", b"68 69>", {}, b"hi"),
        ("RL", b"\x01hi\xfe!\x80", {}, b"hi!!!"),
        ("Fl", zlib.compress(b"hi")[:-4], {}, b"hi"),
        ("Fl", zlib.compress(b"\1\1\1\1"), {"Predictor": 2, "Columns": 2}, b"\1\2\1\2"),
        (
            "Fl",
            zlib.compress(b"\1\1\1\2\1\1\3\1\1\4\1\1"),
            {"Predictor": 12, "Columns": 2},
            b"\1\2\2\3\2\3\3\4",
        ),
    ],
)
def test_filters(name, packed, parameters, plain):
    assert filters.decode(packed, name, parameters) == plain


def test_a_stream_may_not_unpack_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_STREAM_BYTES", limits.MIB)
    with pytest.raises(Damaged, match="over 1 MiB"):
        filters.decode(zlib.compress(bytes(2 * limits.MIB)), "Fl", {})


@pytest.mark.parametrize("store", [with_table, with_streams])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data,
        lambda data: b"junk before the header\n" + data,
        lambda data: data.replace(b"\n", b"\n% moves every offset\n", 1),
        lambda data: data[: data.rindex(b"startxref")],
        lambda data: data.replace(b"/Length 3 ", b"/Length 9 "),
        lambda data: data.replace(b"/Root", b"/Lost"),
    ],
)
def test_pages_are_found_whatever_the_state_of_the_index(store, damage):
    assert contents(damage(store(objects_of(PAGES)))) == PAGES


def test_the_newest_update_wins_with_or_without_an_index():
    data = with_table({13: stream(b"new")}, with_table(objects_of(PAGES)))
    assert contents(data) == contents(data.replace(b"startxref", b"")) == [b"one", b"new", b"three"]


def test_a_repair_keeps_what_the_index_has_right():
    attached = stream(with_table(objects_of([b"another file"])))
    data = with_table({**objects_of(PAGES), 50: attached}).replace(b"13 0 obj\n", b"\t13 0obj\n")
    file = PdfFile(data.replace(b"4 0 obj", b"4 0 xxx"))
    assert file.get(file.trailer, "Info") is None and file.is_repaired
    assert file.data(file.pages[0]["Contents"]) == b"one"


def test_loops_end():
    objects = {**objects_of(PAGES), 5: b"6 0 R", 6: b"5 0 R"}
    objects[2] = objects[2].replace(b"/Kids [", b"/Kids [2 0 R ")
    file = PdfFile(with_table(objects))
    assert file.resolve(Ref(5)) is None
    assert (len(file.pages), file.page_number(Ref(12)), file.pages[2]["MediaBox"][3]) == (3, 2, 792)


def test_ciphers_match_their_published_examples():
    plain, key = bytes(range(0, 256, 17)), bytes(range(32))
    for size, secret in ((16, "69c4e0d86a7b0430d8cdb78070b4c55a"), (32, "8ea2b7ca516745bfeafc49904b496089")):
        assert ciphers.aes_encrypt(key[:size], bytes(16), plain).hex() == secret
        assert ciphers.aes_decrypt(key[:size], bytes(16), bytes.fromhex(secret)) == plain
    assert ciphers.rc4(b"Key", b"Plaintext").hex() == "bbf316e8d940af0ad3"


def test_every_revision_opens_unless_it_has_a_password():
    folder = shared_file("data/documents/encrypted")
    plain = contents((folder / "pypdf-unencrypted.pdf").read_bytes())
    for path in folder.glob("*.pdf"):
        if "user" in path.name or "both" in path.name:
            with pytest.raises(Locked, match="password"):
                PdfFile(path.read_bytes())
        else:
            assert contents(path.read_bytes()) == plain, path.name


def test_pages_are_gathered_when_their_tree_is_lost():
    data = with_table({**objects_of(PAGES), 2: b"7"})
    assert contents(data) == PAGES and PdfFile(data).is_order_lost

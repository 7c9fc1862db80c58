"""From a font's codes to characters and widths."""

import random
import string
import struct

import pytest

from tests.support.pdf_files import document_of, objects_of, stream, with_table
from tests.support.shared import shared_file
from web2md.convert.pdf.file import PdfFile
from web2md.convert.pdf.fonts import load_font
from web2md.convert.pdf.fonts.characters import plain, private_text, text_of_name
from web2md.convert.pdf.fonts.tables import table
from web2md.convert.pdf.syntax import Ref

PANGRAM = "The quick brown fox jumps over the lazy dog"


def pdf_of(entries, *streams, content=b""):
    """The streams are objects 5, 6 and so on."""
    fonts = {3: f"<< /Type /Font {entries} >>".encode()} | dict(enumerate(map(stream, streams), 5))
    return with_table(objects_of([content]) | fonts)


def font_of(entries, *streams):
    file = PdfFile(pdf_of(entries, *streams))
    return load_font(file, file.resolve(Ref(3)))


def read(font, data):
    return "".join("?" if glyph.text is None else glyph.text for glyph in font.glyphs(data))


def composite(encoding="/Identity-H", ordering="Identity", face="", font=""):
    descendant = f"<< /CIDSystemInfo << /Ordering ({ordering}) >> {face} >>"
    return f"/Subtype /Type0 /Encoding {encoding} /DescendantFonts [{descendant}] {font}"


def embedded(key):
    return f"/FontDescriptor << /Flags 4 /{key} 5 0 R >>"


def two_bytes(*numbers):
    return struct.pack(f">{len(numbers)}H", *numbers)


def width_of(letter):
    return table("standard-fonts")["widths"]["Times-Bold"].get(letter, 250)


def widths(by_code):
    return f"/FirstChar 0 /Widths [{' '.join(str(by_code.get(code, 0)) for code in range(256))}]"


def true_type(**parts):
    start, records = 12 + 16 * len(parts), b""
    for tag, body in parts.items():
        records += struct.pack(">4sLLL", tag.encode(), 0, start, len(body))
        start += len(body)
    return two_bytes(1, 0, len(parts), 0, 0, 0) + records + b"".join(parts.values())


def cmap_table(platform, encoding, subtable):
    return two_bytes(0, 1, platform, encoding, 0, 12) + subtable


def cff_index(*items):
    ends = [1 + sum(map(len, items[:count])) for count in range(len(items) + 1)]
    return two_bytes(len(items)) + b"\1" + bytes(ends) + b"".join(items)


def cff(settings=b"", string=b"alpha"):
    """Code 1 is glyph 1, named by its own string; code 2 is glyph 2, named `A` by a standard one."""
    top = b"\x1c\0\x50\x0f\x1c\0\x55\x10\x1c\0\x59\x11" + settings
    head = b"\1\0\4\1" + cff_index(b"F") + cff_index(top) + cff_index(string)
    return head.ljust(0x50, b"\0") + b"\0" + two_bytes(391, 34) + b"\0\2\1\2" + cff_index(b"", b"", b"")


TO_UNICODE = b"""1 begincodespacerange <0000> <FFFF> endcodespacerange
4 beginbfchar <0001> <00660069> <0002> <D842 DFB7> % a note
<0008> <> <0009> <E000> endbfchar
2 beginbfrange <0003> <0004> [<0058> <2F47>] <0005> <0007> <0061> endbfrange"""
# U+3042 and U+3043 are glyphs 1 and 2.
SEGMENTS = cmap_table(3, 1, two_bytes(4, 0, 0, 2, 0, 0, 0, 0x3043, 0, 0x3042, 0x10001 - 0x3042, 0))
GROUPS = cmap_table(3, 10, struct.pack(">HHLLL3L", 12, 0, 0, 0, 1, 0x20BB7, 0x20BB8, 1))
NAMES = two_bytes(2).ljust(32, b"\0") + two_bytes(3, 0, 36, 258) + b"\3f_i"
TYPE1 = b"/Encoding 256 array dup 1 /summationdisplay put dup 8#2 /lscript put currentfile eexec"
CUT_LIGATURE = b"beginbfchar <01> <0069> <02> <0069> endbfchar"
OWN_CMAP = b"/90ms-RKSJ-H usecmap 1 begincidrange <41> <42> 843 endcidrange"

CASES = {
    "ToUnicode": (composite(font="/ToUnicode 5 0 R"), TO_UNICODE, two_bytes(*range(1, 10)), "fi𠮷X日abc?"),
    "partial ToUnicode": ("/BaseFont /Helvetica /ToUnicode 5 0 R", TO_UNICODE, b"\5z", "az"),
    "cut ligature": ("/Encoding << /Differences [1 /f_i] >> /ToUnicode 5 0 R", CUT_LIGATURE, b"\1", "fi"),
    "standard": ("/BaseFont /Times-Roman", b"", b"\xae'", "fi’"),
    "Windows": ("/Encoding /WinAnsiEncoding", b"", b"\x80\xe9\x95", "€é•"),
    "Mac": ("/Encoding /MacRomanEncoding", b"", b"\x8e", "é"),
    "differences": ("/Encoding << /Differences [65 /eacute /g7] >>", b"", b"ABC", "é?C"),
    "Symbol": ("/BaseFont /Symbol", b"", b"a\xb7\xb3", "α•≥"),
    "Zapf": ("/BaseFont /ZapfDingbats", b"", b"4l", "✔●"),
    "Wingdings": ("/BaseFont /Wingdings-Regular /Encoding /WinAnsiEncoding", b"", b"l\xfc\xfeW", "●✓☑?"),
    "bullet": ("/BaseFont /OpenSymbol /ToUnicode 5 0 R", b"beginbfchar <01> <F06E> end", b"\1", "■"),
    "icon": (composite(face="/BaseFont /FontAwesome"), b"", b"\0\7", ""),
    "publisher's maths": (
        "/BaseFont /AdvP4C4E74 /Encoding << /Differences [1 /C0 /thorn] >>",
        b"",
        b"\1\2",
        "−+",
    ),
    "Type 1": (embedded("FontFile"), TYPE1, b"\1\2A", "∑ℓ?"),
    "CFF": (embedded("FontFile3"), cff(), b"\1\2B", "αA?"),
    "CFF by glyph": (composite(face=embedded("FontFile3")), cff(), two_bytes(2, 1), "Aα"),
    "CFF collection": (
        composite(face=embedded("FontFile3")),
        cff(b"\x0c\x1e", b"Japan1"),
        two_bytes(843),
        "あ",
    ),
    "segments": (
        composite(face=embedded("FontFile2")),
        true_type(cmap=SEGMENTS),
        two_bytes(2, 1, 65),
        "ぃあ?",
    ),
    "groups": (composite(face=embedded("FontFile2")), true_type(cmap=GROUPS), two_bytes(1), "𠮷"),
    "names": (composite(face=embedded("FontFile2")), true_type(post=NAMES), two_bytes(1, 2), "Afi"),
    "blank": (
        composite(face=embedded("FontFile2")),
        true_type(loca=two_bytes(0, 4, 4, 9)),
        two_bytes(1, 2),
        " ?",
    ),
    "Shift JIS": (composite("/90ms-RKSJ-H"), b"", "A日ｱ①".encode("cp932"), "A日ｱ①"),
    "EUC": (composite("/EUC-V"), b"", "「日」、".encode("euc_jp"), "「日」、"),
    "UTF-16": (composite("/UniJIS-UTF16-H"), b"", "a𠮷野".encode("utf-16-be"), "a𠮷野"),
    "GBK": (composite("/GBK-EUC-H"), b"", "汉字".encode("gbk"), "汉字"),
    "Big5": (composite("/ETen-B5-H"), b"", "漢字".encode("big5"), "漢字"),
    "Korean": (composite("/KSCms-UHC-H"), b"", "한글".encode("cp949"), "한글"),
    "own CMap": (composite("5 0 R"), OWN_CMAP, b"A\x93\xfa", "あ日"),
    "collection": (composite(ordering="Japan1"), b"", two_bytes(1125, 1481, 0, 60000), "亜葛??"),
    "unknown CMap": (composite("/..#2Fglyph-list"), b"", b"\0A", "?"),
}


@pytest.mark.parametrize("case", CASES)
def test_codes_become_their_characters(case):
    entries, program, codes, expected = CASES[case]
    assert read(font_of(entries, program), codes) == expected


def test_glyph_names():
    names = ["uni00410042", "u1F600", "f_f_l", "a.sc", "Asmall", "parenleftBigg", ".notdef", "uniD800", "g12"]
    assert list(map(text_of_name, names)) == ["AB", "😀", "ffl", "a", "A", "(", None, None, None]


def test_shapes_fold_to_what_a_search_would_type_and_meanings_stay():
    assert plain("⽇⻑⻄ﬃ葛\U000e0100︒﹁") == "日長西ffi葛。「"
    assert plain("①²Ａｱ㈱") == "①²Ａｱ㈱"


def test_widths():
    def advances(entries, data):
        return [round(glyph.advance, 3) for glyph in font_of(entries).glyphs(data)]

    assert advances("/BaseFont /Helvetica", b"iW") == [0.222, 0.944]
    assert advances("/FirstChar 65 /Widths [700] /FontDescriptor << /MissingWidth 300 >>", b"AB") == [
        0.7,
        0.3,
    ]
    assert advances(composite(face="/DW 900 /W [1 [100 200] 3 4 300]"), two_bytes(2, 4, 5)) == [0.2, 0.3, 0.9]
    assert advances(composite("/Identity-V", face="/W2 [1 [-500 0 0]]"), two_bytes(1, 2)) == [0.5, 1]
    assert advances(composite("/90ms-RKSJ-H", face="/W [231 389 500]"), b"A\x93\xfa") == [0.5, 1]
    assert advances("/Subtype /Type3 /FontMatrix [.01 0 0 .01 0 0] /FirstChar 1 /Widths [40]", b"\1") == [0.4]


def test_word_spacing_applies_to_the_single_byte_alone():
    assert font_of(composite("/90ms-RKSJ-H")).glyphs(b" ")[0].is_word_space
    assert not font_of(composite()).glyphs(b"\0 ")[0].is_word_space


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("ABCDEF+Arial-BoldItalicMT", (True, True, False)),
        ("CMBX10", (True, False, False)),
        ("HiraKakuProN-W6", (True, False, False)),
        ("MinionPro-It", (False, True, False)),
        ("CMTT10", (False, False, True)),
        ("MS-Gothic", (False, False, False)),
    ],
)
def test_style_comes_from_the_name(name, style):
    font = font_of(f"/BaseFont /{name}")
    assert (font.is_bold, font.is_italic, font.is_monospace) == style


def test_a_printer_drivers_nameless_font_is_bold_by_its_program():
    entries = composite(face="/BaseFont /CIDFont+F1 " + embedded("FontFile2"))
    assert font_of(entries, true_type(head=bytes(45) + b"\1")).is_bold


def test_a_bitmap_font_of_tex_is_read_by_its_widths():
    by_code = {ord(letter): width_of(letter) / 12 for letter in PANGRAM} | {12: 46, 123: 42}
    names = " ".join(f"{code} /a{code}" for code in by_code)
    entries = f"/Subtype /Type3 /FontMatrix [1 0 0 -1 0 0] /Encoding << /Differences [{names}] >>"
    font = font_of(f"{entries} {widths(by_code)}")
    assert read(font, b"\x0cx{The") == "fix–The"
    assert 70 < font.size_scale < 95  # an em is 83 of its dots


def test_glyphs_in_the_usual_order_are_read_by_their_widths_despite_a_false_map():
    listed = " ".join(f"{ord(letter) - 29} [{width_of(letter)}]" for letter in set(PANGRAM))
    entries = composite(face=f"/W [{listed}]", font="/ToUnicode 5 0 R")
    font = font_of(entries, b"beginbfrange <0000> <FFFF> <0000> endbfrange")
    assert read(font, two_bytes(*(ord(letter) - 29 for letter in PANGRAM))) == PANGRAM


def test_a_subset_numbered_afresh_is_never_taken_for_letters():
    rng = random.Random(1)
    for _ in range(100):
        letters = rng.sample("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", rng.randint(5, 52))
        by_code = dict(enumerate(map(width_of, letters), 33))
        font = font_of(f"/Subtype /TrueType {embedded('FontFile2')} {widths(by_code)}", b"")
        assert set(read(font, bytes(by_code))) == {"?"}


def test_a_false_claim_of_a_latin_encoding_is_not_believed():
    entries = f"/Subtype /TrueType /Encoding /WinAnsiEncoding {embedded('FontFile2')}"
    latin = {ord(letter): width_of(letter) for letter in string.ascii_letters}
    other = {code: 1300 - width for code, width in latin.items()}
    assert read(font_of(f"{entries} {widths(latin)}", b""), b"Hk d") == "Hk d"
    assert read(font_of(f"{entries} {widths(other)}", b""), b"Hk d") == "?? ?"


def test_a_ligature_cut_to_its_last_letter_is_made_whole():
    entries = composite(face=f"/W [2 [556]] {embedded('FontFile2')}", font="/ToUnicode 6 0 R")
    assert read(font_of(entries, true_type(post=NAMES), CUT_LIGATURE), two_bytes(2)) == "fi"


def test_a_bitmap_font_for_formulas_has_greek_in_the_place_of_ligatures():
    cmmi10 = [529, 429, 433, 520, 466, 490, 345, 412, 521, 298, 878, 600, 361, 572, 750, 759, 828, 970, 803]
    by_code = dict(zip(b"abcdefijklmntxABDMN\x0b;", [*cmmi10, 640, 278]))
    assert read(font_of(f"/Subtype /Type3 {widths(by_code)}"), b"\x0b;x") == "α,x"


@pytest.mark.parametrize("ligature", [b"06440627", b"FEFB"])
def test_an_arabic_ligature_keeps_its_letters_in_order(ligature):
    to_unicode = b"beginbfchar <0001> <0645> <0002> <%s> <0003> <0633> endbfchar" % ligature
    content = b"BT /F1 12 Tf 72 700 Td <000100020003> Tj ET"
    assert (
        "سلام"
        in document_of(pdf_of(composite(font="/ToUnicode 5 0 R"), to_unicode, content=content)).markdown
    )


def test_a_reply_says_that_text_was_unreadable():
    content = b"BT /F1 12 Tf 72 700 Td <004100420043> Tj ET"
    document = document_of(pdf_of(composite(), content=content))
    assert "ABC" not in document.markdown
    assert any(note.startswith("Not read") for note in document.notes)


def test_damaged_programs_and_maps_raise_nothing():
    rng = random.Random(2)
    cases = [case for case in CASES.values() if case[1]]
    for _ in range(600):
        entries, program, codes, _ = rng.choice(cases)
        damaged = bytearray(program)
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 1, 255, *b"<>[]0F", rng.randrange(256)])
        for glyph in font_of(entries, bytes(damaged)).glyphs(codes + rng.randbytes(4)):
            assert (glyph.text or "").encode().decode() == (glyph.text or "")  # no lone surrogate


def test_every_japanese_encoding_gives_the_exact_paragraph():
    paths = sorted(shared_file("data/documents/japanese-fonts").glob("*.pdf"))
    assert len(paths) == 13
    for path in paths:
        expected = path.with_suffix(".md").read_text("utf-8").strip()
        assert expected in document_of(path.read_bytes()).markdown, path.name


def test_bullets_keep_their_meaning_in_a_font_that_stands_in_for_wingdings():
    assert [private_text(code, "DejaVuSans") for code in "\uf06c\uf06e\uf041"] == ["●", "■", None]

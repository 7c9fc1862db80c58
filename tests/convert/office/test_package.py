"""Packages that are damaged, or made to do harm."""

import io
import random
import re
import zipfile
from contextlib import suppress

import pytest

from tests.convert.office.test_word import cell, drawing, field, item, level, lists, part, table
from tests.support.drawings import CHART, packed
from tests.support.texts import converted, epub_parts, odt_parts, paragraph, run, word, word_parts
from web2md.convert.office.package import Package
from web2md.core.errors import BridgeError
from web2md.core.limits import MAX_XML_DEPTH


def holding(data, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        writer.writestr("a.xml", data)
    return Package(archive.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "iso-8859-1"])
@pytest.mark.parametrize("padding", [0, 200_000])
def test_a_dtd_is_refused_in_any_encoding_and_at_any_distance(encoding, padding):
    name = encoding.removesuffix("-be")
    xml = f'<?xml version="1.0" encoding="{name}"?><!--{" " * padding}-->'
    xml += '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'
    with pytest.raises(BridgeError, match="DTD"):
        holding(xml.encode(encoding)).xml("a.xml")


def test_size_is_limited_for_a_part_and_for_all_reads(monkeypatch):
    monkeypatch.setattr("web2md.convert.office.package.MAX_PART_BYTES", 100)
    monkeypatch.setattr("web2md.convert.office.package.MAX_UNPACKED_BYTES", 150)
    with pytest.raises(BridgeError, match=r"Too large: a\.xml"):
        holding(bytes(101)).read("a.xml")
    package = holding(bytes(100))
    package.read("a.xml")
    with pytest.raises(BridgeError, match="Too large: the file"):
        package.read("a.xml")


def test_a_method_whose_output_has_no_bound_is_refused():
    with pytest.raises(BridgeError, match="packed"):
        holding(b"<a/>", zipfile.ZIP_BZIP2).xml("a.xml")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>"),
        ("<w:p><w:r><w:pict><w:txbxContent>", "</w:txbxContent></w:pict></w:r></w:p>"),
        ("<m:oMath><m:sSup><m:e>", "</m:e></m:sSup></m:oMath>"),
    ],
)
def test_nesting_is_read_up_to_the_limit_and_refused_beyond_it(opening, closing):
    depth = (MAX_XML_DEPTH - 6) // opening.count("<")
    assert "x" in word(opening * depth + paragraph("x") + closing * depth).markdown
    with pytest.raises(BridgeError, match="nested"):
        package = Package(packed(word_parts(opening * 5000 + closing * 5000)))
        package.xml(package.main_part)


def test_strict_and_transitional_names_are_alike():
    for space in ("purl.oclc.org/ooxml/wordprocessingml", "schemas.openxmlformats.org/wordprocessingml/2006"):
        root = holding(f'<z:p xmlns:z="http://{space}/main" z:val="1"/>').xml("A.XML")
        assert (root.tag, root.attrib) == ("w:p", {"w:val": "1"})


SAMPLES = {
    "a.docx": word_parts(
        item("a", more='<w:pStyle w:val="1"/><w:ind w:left="1"/><w:outlineLvl w:val="1"/>')
        + item(
            field("SYMBOL 1", run("b")) + '<w:r><w:sym w:char="1"/><w:footnoteReference w:id="1"/></w:r>',
            1,
            3,
        )
        + table([cell("c", '<w:gridSpan w:val="2"/>')], [cell("d", "<w:vMerge/>"), cell("e", "<w:hMerge/>")])
        + drawing('<c:chart r:id="c"/>')
        + paragraph(f"<m:oMath><m:d>{part('e', 'x')}</m:d></m:oMath>"),
        links={"c": ("chart", "c.xml")},
        files={"c.xml": CHART},
        styles='<w:style w:styleId="1"><w:basedOn w:val="1"/></w:style>',
        numbering=lists(level(0, "lowerLetter", "%1."), level(1, "japaneseCounting", "%1%2")),
        footnotes='<w:footnote w:id="1"><w:p><w:r><w:footnoteReference w:id="1"/></w:r></w:p></w:footnote>',
    ),
    "a.odt": odt_parts(
        '<text:h text:outline-level="1">a<text:s text:c="2"/></text:h><text:list text:style-name="1">'
        '<text:list-item text:start-value="2"><text:p text:style-name="1">b</text:p>'
        "</text:list-item></text:list>"
        '<table:table><table:table-row table:number-rows-repeated="2"><table:table-cell '
        'table:number-rows-spanned="2" table:number-columns-spanned="2"><text:p>c</text:p></table:table-cell>'
        '<table:table-cell table:number-columns-repeated="2"/></table:table-row></table:table>',
        '<style:style style:family="paragraph" style:name="1" style:parent-style-name="1"/><text:list-style '
        'style:name="1"><x text:level="1" style:num-format="a" text:display-levels="2"/></text:list-style>',
    ),
    "a.epub": epub_parts(
        {"c": '<style>p.a{display:none}</style><p id="1"><a href="c#1">1</a><img src="1"/></p>'}
    ),
}
ODD_VALUES = ["", "0", "-1", "9" * 30, "99999999", "x", "²", "../..", "%9", "D800", "{"]


@pytest.mark.parametrize("name", SAMPLES)
def test_mutations_end_in_a_document_or_a_clear_error(name):
    generator, parts = random.Random(name), SAMPLES[name]
    assert converted(packed(parts), name).markdown

    def mutated(match):
        if generator.random() > 0.08:
            return match[0]
        return "" if match[0][0] == "<" else f'"{generator.choice(ODD_VALUES)}"'

    for _ in range(150):
        changed = {key: re.sub(r'<[\w:]+/>|"[^"]*"', mutated, text) for key, text in parts.items()}
        data = bytearray(packed(parts))
        for _ in range(3):
            data[generator.randrange(len(data))] = generator.randrange(256)
        for file in (packed(changed), bytes(data)):
            with suppress(BridgeError):
                converted(file, name)

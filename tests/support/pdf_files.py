"""Small PDF files, in each of the ways that a file can store its objects."""

import zlib

from web2md.convert import pdf
from web2md.convert.options import Options
from web2md.convert.saved import saved_content


def stream(data, entries=b""):
    return b"<< /Length %d %s >>\nstream\n%s\nendstream" % (len(data), entries, data)


def text(words, y=700, size=12, x=72):
    return b"BT /F1 %d Tf %d %d Td (%s) Tj ET\n" % (size, x, y, words.encode())


def objects_of(contents, catalog=b"", page=b""):
    """By number: 1 is the catalog, 4 the properties; page N is 8 + 2N, and its content follows it."""
    kids = b" ".join(b"%d 0 R" % (10 + 2 * index) for index in range(len(contents)))
    objects = {
        1: b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog,
        2: b"<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 612 792] " % (kids, len(contents))
        + b"/Resources << /Font << /F1 3 0 R >> >> >>",
        3: b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        4: b"<< >>",
    }
    for index, content in enumerate(contents):
        number = 10 + 2 * index
        objects[number] = b"<< /Type /Page /Parent 2 0 R /Contents %d 0 R %s >>" % (number + 1, page)
        objects[number + 1] = stream(content)
    return objects


def with_table(objects, before=b"%PDF-1.7\n"):
    """Given a whole file as `before`, this appends an update to it."""
    data, rows = bytearray(before), []
    for number, body in objects.items():
        rows.append(b"%d 1\n%010d 00000 n \n" % (number, len(data)))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    previous = b"/Prev " + before.split()[-2] if b"startxref" in before else b""
    trailer = b"trailer\n<< /Root 1 0 R /Info 4 0 R /Size %d %s >>\n" % (max(objects) + 1, previous)
    return bytes(data) + b"xref\n" + b"".join(rows) + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data)


def with_streams(objects):
    """With an object stream, and an index that is a stream."""
    pack, data, rows, index, bodies = max(objects) + 1, b"%PDF-1.7\n", {}, b"", b""
    for number, body in objects.items():
        if body.endswith(b"endstream"):
            rows[number] = b"\1" + len(data).to_bytes(4, "big") + b"\0"
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        else:
            rows[number] = b"\2" + pack.to_bytes(4, "big") + bytes([len(index.split()) // 2])
            index, bodies = index + b"%d %d " % (number, len(bodies)), bodies + body + b"\n"
    rows[pack] = b"\1" + len(data).to_bytes(4, "big") + b"\0"
    entries = b"/Type /ObjStm /Filter /FlateDecode /N %d /First %d" % (len(index.split()) // 2, len(index))
    data += b"%d 0 obj\n%s\nendobj\n" % (pack, stream(zlib.compress(index + bodies), entries))
    table = b"".join(rows.get(number, bytes(6)) for number in range(pack + 1))
    last = stream(table, b"/Type /XRef /W [1 4 1] /Size %d /Root 1 0 R /Info 4 0 R" % (pack + 1))
    return data + b"%d 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n" % (pack + 1, last, len(data))


def document_of(data, name="report.pdf"):
    content = saved_content(b"%PDF-1.7", name, "")
    content.response.body = data
    return pdf.convert(content, Options())

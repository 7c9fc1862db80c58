"""A file is judged by its bytes."""

import json

import pytest

from tests.support.shared import shared_file
from tests.support.site import Reply
from web2md.convert.converters import content_of, convert
from web2md.convert.formats import as_file, kind_of
from web2md.convert.options import Options
from web2md.core.http import Response

COMPOUND = b"\xd0\xcf\x11\xe0" + bytes(508)
CONFLUENCE = (
    b"Date: Mon, 4 May 2026 09:00:00 +0000\r\nMessage-ID: <1@wiki>\r\nSubject: Exported From Confluence\r\n"
    b'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n--B\r\n'
    b"Content-Type: text/html; charset=UTF-8\r\nContent-Transfer-Encoding: quoted-printable\r\n"
    b"Content-Location: file:///C:/exported.html\r\n\r\n"
    b"<h1>Caf=C3=A9</h1><p>See <a href=3D/plan>the plan</a>.</p><iframe src=3Dcid:f1></iframe>\r\n--B\r\n"
    b"Content-Type: text/html\r\nContent-ID: <f1>\r\nContent-Location: https://frame.test/a/\r\n\r\n"
    b"<p>Inside the <a href=b>frame</a>.</p><iframe src=cid:f1></iframe>\r\n--B--\r\n"
)


def response(body, name="file", media_type="application/octet-stream"):
    return Response(f"https://a.test/{name}", 200, {"content-type": media_type}, body)


def test_every_package_is_known_with_no_name_and_with_a_wrong_one():
    for path in shared_file("data/documents/office-features").iterdir():
        kind = {"xlsm": "xlsx"}.get(path.suffix[1:], path.suffix[1:])
        assert kind_of(response(path.read_bytes())) == kind, path.name
        assert kind_of(response(path.read_bytes(), "a.doc", "application/msword")) == kind, path.name


@pytest.mark.parametrize(
    ("body", "name", "media_type", "kind"),
    [
        (b"\xef\xbb\xbf\n<html><p>OPS-7</p>", "OPS-7.doc", "application/vnd.ms-word", "html"),
        (b"<table><tr><td>1", "issues.xls", "application/vnd.ms-excel", "html"),
        (b"a\tb\n1\t2\n", "issues.xls", "application/vnd.ms-excel", "csv"),
        (CONFLUENCE, "exportword", "application/vnd.ms-word", "mhtml"),
        (b"{\\rtf1 x}", "a.doc", "application/msword", "rtf"),
        (b"\r\n%PDF-1.4", "a.pdf", "application/pdf", "pdf"),
        (b"A PDF starts with %PDF-1.4", "a.txt", "text/plain", "text"),
        (b"From: the start\n\nContent-Type: text/html", "a.txt", "", "text"),
        (b"PK\x03\x04 cut short", "a.docx", "", "docx"),
    ],
)
def test_the_bytes_decide(body, name, media_type, kind):
    assert kind_of(response(body, name, media_type)) == kind


def test_mhtml_is_read_with_its_frames():
    content = content_of(
        response(CONFLUENCE, "Plan.doc", "application/vnd.ms-word"), "https://a.test/Plan.doc"
    )
    document = convert(content, Options())
    assert document.markdown == (
        "# Café\n\nSee [the plan](https://a.test/plan).\n\nInside the [frame](https://frame.test/a/b)."
    )
    assert document.original.suffix == ".doc"


@pytest.mark.parametrize(
    ("stream", "words"),
    [
        ("WordDocument", "old binary format (.doc)"),
        ("Workbook", "old binary format (.xls)"),
        ("PowerPoint Document", "old binary format (.ppt)"),
        ("EncryptedPackage", "encrypted Office file"),
    ],
)
def test_old_and_encrypted_files_are_named(cli, tmp_path, stream, words):
    (tmp_path / "report.docx").write_bytes(COMPOUND + f"{stream}\0".encode("utf-16-le"))
    done = cli("convert", "report.docx")
    assert (done.returncode, words in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "kind", "suffix"),
    [
        ("a.exe", "pdf", ".pdf"),
        ("a.DOCM", "docx", ".docm"),
        ("a.pdf", "docx", ".docx"),
        ("a.xlsx", "encrypted", ".xlsx"),
    ],
)
def test_a_saved_file_has_a_suffix_that_we_know(name, kind, suffix):
    assert as_file(response(b"", name), kind).suffix == suffix


def test_a_document_goes_through_every_interface_and_is_saved_beside_its_markdown(
    mcp, cli, site, home, tmp_path
):
    folder = shared_file("data/documents/contracts")
    files = [min(folder.glob("*.pdf")), min(folder.glob("*.docx"))]
    urls = [
        site.page(site.local(f"/get{n}"), Reply(path.read_bytes(), type="")) for n, path in enumerate(files)
    ]
    for url, path in zip(urls, files):
        text = mcp.call("convert_url", url=url, save_to="in").text
        assert "契約" in text and "Original saved to: " in text
        (original,) = (home / "exports/in").glob(f"*{path.suffix}")
        assert original.read_bytes() == path.read_bytes()
        assert "契約" in mcp.call("read_page", id=text.split("Id: ")[1].split()[0]).text
        record = json.loads(cli("convert", "--json", "--out", "out", path).stdout)
        assert "契約" in (tmp_path / record["path"]).read_text("utf-8")
        assert (tmp_path / record["original"]).read_bytes() == path.read_bytes()
    assert len(list((home / "exports/in").glob("*.md"))) == 2
    assert mcp.call("search_history", query="契約").text.count("/get") == 2

"""Viewers' addresses, and pages that only embed a file, lead to the file."""

import pytest

from tests.support.replay import Replay
from tests.support.shared import shared_file
from tests.support.site import Reply, article
from web2md.core.errors import BridgeError

TEAM = "https://acme.sharepoint.com"
DOWNLOAD = f"{TEAM}/sites/ops/_layouts/15/download.aspx"
DRIVE = "https://drive.usercontent.google.com/download"
BY_PATH = f"{DOWNLOAD}?SourceUrl=%2Fsites%2Fops%2FShared+Documents%2Fa.pdf"
FILES = {
    f"{TEAM}/:w:/s/ops/EAbc?e=x1": f"{TEAM}/:w:/s/ops/EAbc?e=x1&download=1",
    f"{TEAM}/:x:/r/sites/ops/_layouts/15/Doc.aspx?sourcedoc=%7B1A-2B%7D&action=edit": (
        f"{DOWNLOAD}?UniqueId=1A-2B"
    ),
    f"{TEAM}/:b:/r/sites/ops/Shared%20Documents/a.pdf?csf=1&web=1": BY_PATH,
    f"{TEAM}/sites/ops/Shared%20Documents/a.pdf?web=1": BY_PATH,
    f"{TEAM}/sites/ops/Lib/Forms/AllItems.aspx?id=/sites/ops/Shared%20Documents/a.pdf": BY_PATH,
    "https://intranet.test/_layouts/15/WopiFrame.aspx?sourcedoc=/a.docx": (
        "https://intranet.test/_layouts/15/download.aspx?SourceUrl=%2Fa.docx"
    ),
    "https://1drv.ms/w/s!Abc?e=1": "https://1drv.ms/w/s!Abc?e=1&download=1",
    "https://onedrive.live.com/edit?resid=A1&authkey=k&wd=1": (
        "https://onedrive.live.com/download?resid=A1&authkey=k"
    ),
    "https://drive.google.com/file/u/1/d/1a-B/view?resourcekey=0-k": (
        f"{DRIVE}?id=1a-B&export=download&confirm=t&authuser=1&resourcekey=0-k"
    ),
    "https://drive.google.com/open?id=1a": f"{DRIVE}?id=1a&export=download&confirm=t",
    "https://docs.google.com/presentation/u/2/d/1a/edit#slide=id.p": (
        "https://docs.google.com/presentation/u/2/d/1a/export?format=pptx"
    ),
    "https://docs.google.com/spreadsheets/d/1a/edit?authuser=1#gid=7": (
        "https://docs.google.com/spreadsheets/d/1a/export?authuser=1&format=xlsx"
    ),
    "https://www.dropbox.com/scl/fi/r2/a.pdf?rlkey=k&dl=0": (
        "https://www.dropbox.com/scl/fi/r2/a.pdf?rlkey=k&dl=1"
    ),
}


@pytest.fixture(scope="module")
def pdf():
    return Reply(
        shared_file("data/documents/encrypted/pypdf-unencrypted.pdf").read_bytes(), type="application/pdf"
    )


@pytest.mark.parametrize("viewer", FILES)
def test_a_viewer_leads_to_its_file_in_one_request_with_cookies(viewer):
    web = Replay()
    web.page(FILES[viewer], "a,b\n1,2\n", type="text/csv")
    document = web.read(viewer)
    assert [(request.url, request.cookies) for request in web.sent] == [(FILES[viewer], True)]
    assert (document.url, document.markdown.splitlines()[-1]) == (viewer, "| 1 | 2 |")


@pytest.mark.parametrize(
    "url",
    [
        f"{TEAM}/sites/ops/SitePages/Home.aspx",
        f"{TEAM}/:f:/s/ops/EFolder",
        f"{TEAM}/sites/ops/Lib/Forms/AllItems.aspx?id=/sites/ops/Lib/2026",
        "https://drive.google.com/drive/u/0/folders/1a",
        "https://www.dropbox.com/scl/fo/a/b",
    ],
)
def test_pages_and_folders_are_read_as_pages(url):
    web = Replay()
    assert web.read(web.page(url, article("Ops"))).notes == []
    assert len(web.sent) == 1


def test_a_refused_download_falls_back_to_the_page_and_says_so():
    web = Replay()
    web.page(DRIVE, "<title>Sign in</title>")
    document = web.read(web.page("https://drive.google.com/file/d/1a/view", article("Preview")))
    assert "a page came in place of the file" in document.notes[0]
    assert document.notes[-1].startswith("Not read: the file itself")


def test_an_office_viewer_with_only_menus_is_refused():
    web = Replay()
    url = f"{TEAM}/sites/ops/_layouts/15/Doc.aspx?sourcedoc=1"
    with pytest.raises(BridgeError, match=r"only the file's viewer.*HTTP 404"):
        web.read(web.page(url, "<p>File Home Insert</p><iframe id=WacFrame_Word_0></iframe>"))


def test_arxiv_gives_the_pdf_of_a_paper_with_no_html(pdf):
    web = Replay()
    web.page("https://arxiv.org/pdf/2401.00001", pdf)
    document = web.read("https://arxiv.org/abs/2401.00001")
    assert (document.via, document.markdown[:15]) == ("arXiv PDF", "<!-- page 1 -->")


def test_a_page_that_only_embeds_a_pdf_gives_that_pdf(chain, pdf):
    size = "width=800 height=600"
    frames = [
        f"<embed src=/a.pdf {size}>",
        f"<h1>Report</h1><object data=/file type=application/pdf {size}>Get a reader</object>",
        f"<script>window.app = 1</script><iframe src='/a.pdf#toolbar=0' {size}></iframe>",
    ]
    for path in ("a.pdf", "file"):
        chain.site.page(f"https://embeds.test/{path}", pdf)
    urls = [chain.site.page(f"https://embeds.test/{n}", html) for n, html in enumerate(frames)]
    beside_text = chain.site.page("https://embeds.test/article", article("Orchard") + frames[0])
    *records, other = chain.read(*urls, beside_text)
    assert [record.get("via", record) for record in records] == ["Embedded PDF"] * 3
    assert all(record["markdown"].startswith("<!-- page 1 -->") for record in records)
    assert (other["via"], other["notes"][0][:24]) == ("tab", "Not read: files embedded")
    assert not list(chain.folder.glob("Downloads/*"))


def test_pdf_js_gives_its_file_under_any_name_and_as_the_whole_page(chain, pdf):
    chain.site.page("https://pdfjs.test/a.pdf", pdf)
    viewer = "<div id=outerContainer><button>Zoom in</button><div class=pdfViewer></div></div>"
    url = chain.site.page("https://pdfjs.test/show?file=/a.pdf", viewer)
    framed = chain.site.page("https://pdfjs.test/", f"<iframe src='{url}' width=800 height=600></iframe>")
    assert [record.get("via", record) for record in chain.read(url, framed)] == ["Embedded PDF"] * 2

"""PDF to Markdown: read each page, arrange the pages by their tags or looks, and say what is lacking."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...core import limits
from ...core.deadline import seconds_left
from ...core.document import Document
from ...core.errors import BridgeError
from ...core.interrupt import run_for
from ...core.urls import split_first_page
from ..formats import Content, file_name
from ..html import Element, text_of, to_markdown
from ..html.tree import descendants, new_element, page_mark
from ..options import Options
from .content import PageReader
from .file import PdfFile
from .layout import document_tree
from .notes import file_notes, page_notes, range_notes, shows_pictures
from .outline import read_outline
from .page import Page
from .properties import read_properties
from .syntax import Damaged, Locked
from .tags import tagged_tree

T = TypeVar("T")

# Of the time that is left when each step starts. The rest is for the steps after it, and for the reply.
_READING_SHARE = 0.3
_ATTEMPT_SHARE = 0.15
_ARRANGING_SHARE = 0.55
_LONGEST_TITLE = 200


def convert(content: Content, options: Options) -> Document:
    name = file_name(content.response) or "the PDF"
    file = _open(content.response.body, name)
    first, total = split_first_page(content.asked or content.response.url)[1], len(file.pages)
    if first > total:
        cause = f"{name} has no page {first}: its last is {total}"
        raise BridgeError("invalid_argument", cause, "Leave out #page, or give a lower number.")
    # A file that one call can read is kept whole, and the reply alone starts at the page.
    whole = _read_all(file) if first > 1 else None
    first = 1 if whole else first
    tree, pages = whole or _arrange(file, _read_pages(file, first))
    lacking = range_notes(first, pages[-1].number, total) + page_notes(pages)
    lacking += file_notes(file, pages)
    has_text = any(page.words or page.comments for page in pages)
    if not has_text and all("damaged" in page.lacks for page in pages) and len(pages) == total:
        raise _damaged(name, "none of its pages can be read")
    tree = tree if has_text else new_element("div", *(page_mark(page.number) for page in pages if lacking))
    markdown = to_markdown(tree, not_read=lacking)
    title, author, date = read_properties(file)
    title = title or (first == 1 and _opening_heading(tree)) or name
    return Document(markdown, title, author=author, date=date, notes=lacking)


def _opening_heading(tree: Element) -> str:
    """A heading that follows more than a running header names only its own section."""
    heading = next((element for element in descendants(tree) if element.tag == "h1"), None)
    text = text_of(heading) if heading else ""
    return text if len(text) <= _LONGEST_TITLE and 0 <= text_of(tree).find(text) <= _LONGEST_TITLE else ""


def _open(data: bytes, name: str) -> PdfFile:
    try:
        file = run_for(min(limits.PDF_OPENING_SECONDS, seconds_left()), partial(PdfFile, data))
    except Damaged as damage:
        raise _damaged(name, str(damage)) from None
    except Locked as need:
        cause = f"{name} is an encrypted PDF that needs {need}"
        raise BridgeError("unsupported_type", cause, "Ask for a copy without the protection.") from None
    if not file:
        raise BridgeError(
            "timeout", f"finding the pages of {name} took too long", "Ask again, or split the file."
        )
    # Such a form is drawn by a program. Its only page tells other viewers to wait, or to upgrade.
    if file.get(file.catalog, "NeedsRendering") is True and len(file.pages) == 1:
        cause = f"{name} is a dynamic XFA form, which has no pages of its own"
        raise BridgeError("unsupported_type", cause, "Print it to PDF from Adobe Reader, and read that copy.")
    return file


def _damaged(name: str, how: str) -> BridgeError:
    step = "Download it again, or ask for another copy."
    return BridgeError("extraction_failed", f"{name} is a damaged PDF: {how}", step)


def _contained(work: Callable[[], T]) -> T | None:
    """None if it fails. A file can hold any value in any place, and one of them must not cost the rest."""
    try:
        return work()
    except MemoryError:
        raise
    except Exception:
        return None


def _read_all(file: PdfFile) -> tuple[Element, list[Page]] | None:
    """None if that is too much. The attempt leaves most of the time to reading on from a later page."""
    total = len(file.pages)
    if total > limits.MAX_PDF_PAGES or len(pages := _read_pages(file, 1, _ATTEMPT_SHARE)) < total:
        return None
    tree, arranged = _arrange(file, pages)
    return (tree, arranged) if len(arranged) == total and "too slow" not in pages[0].lacks else None


def _read_pages(file: PdfFile, first: int, share: float = _READING_SHARE) -> list[Page]:
    """As many as fit in the limits and the time, and at least one."""
    reader, pages = PageReader(file), []

    def read() -> None:
        words = 0
        for number in range(first, len(file.pages) + 1)[: limits.MAX_PDF_PAGES]:
            pages.append(_read_page(reader, number))
            if (words := words + len(pages[-1].words)) >= limits.MAX_PDF_WORDS:
                break

    run_for(seconds_left() * share, read)
    return pages or [Page(first, 1, 1, lacks={"too slow"})]


def _read_page(reader: PageReader, number: int) -> Page:
    file, faults = reader.file, reader.file.faults
    page = _contained(partial(reader.read, number - 1)) if file.pages[number - 1] else None
    page = page or Page(number, 1, 1, lacks={"damaged"})
    source = file.pages[number - 1]
    if file.faults > faults or ("Contents" in source and file.get(source, "Contents") is None):
        page.lacks.add("damaged")
    if "scanned" not in page.lacks and shows_pictures(page):
        page.lacks.add("pictures")
    return page


def _arrange(file: PdfFile, pages: list[Page]) -> tuple[Element, list[Page]]:
    """The document, and the pages that it holds: fewer, if time runs out."""
    outline = _contained(partial(read_outline, file)) or []
    reader, parts = PageReader(file), []

    def together() -> Element | None:
        tree = _contained(partial(tagged_tree, file, pages, outline))
        return tree or _contained(partial(document_tree, pages, outline))

    def each_alone() -> None:
        for page in pages:
            fresh = _read_page(reader, page.number)  # arranging changes a page
            parts.append(_contained(partial(document_tree, [fresh], outline)) or _as_drawn(page))

    if tree := run_for(seconds_left() * _ARRANGING_SHARE, together):
        return tree, pages
    # One page may be at fault, or slow, and must not cost the others their layout.
    run_for(seconds_left() * _ARRANGING_SHARE, each_alone)
    parts = parts or [_as_drawn(pages[0])]
    return new_element("div", *parts), pages[: len(parts)]


def _as_drawn(page: Page) -> Element:
    page.lacks.add("layout")
    texts = [" ".join(word.text for word in page.words), *page.comments]
    return new_element("div", page_mark(page.number), *(new_element("p", text) for text in texts))

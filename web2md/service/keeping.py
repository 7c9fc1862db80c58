"""What happens to a page once it is converted: it gets an id, joins the history, and may be written out."""

from __future__ import annotations

import base64
import hashlib
from contextlib import suppress
from pathlib import Path

from ..convert.converters import Unconverted
from ..convert.formats import as_file, file_name, not_text
from ..convert.images import picture_of
from ..convert.options import Options
from ..core.document import NOT_READ, Document, File, Kept
from ..core.errors import BridgeError
from ..core.pictures import Picture
from ..core.urls import page_key
from ..text.unicode import valid_unicode


def keep_page(
    page: Document | Unconverted,
    profile: str,
    to_history: bool,
    folder: Path | None,
    can_show: bool = False,
    view: dict[str, object] | None = None,
) -> Kept:
    """`can_show` says whether the reply can hold an image. `view` is from `view_of`."""
    if isinstance(page, Document):
        page.profile = profile
        return keep(page, to_history, folder, view)
    response = page.response
    picture = picture_of(response) if page.is_image and can_show else Picture()
    if not folder and not picture.data:
        raise page.problem or not_text(response, page.description, _next_step(page, can_show))
    kept = Kept(Document("", file_name(response), response.url, via=response.via, profile=profile))
    if picture.data:
        kept.pictures.append(picture)
        kept.document.notes.append(f"This is an image of {picture.width} by {picture.height} pixels.")
    if folder:
        kept.path = _save_file(as_file(response, page.kind), folder)
        kept.document.notes.append(f"This is {page.description}, saved as it is: open the file to read it.")
        kept.document.notes += [f"{NOT_READ}its text. {page.problem}"] * bool(page.problem)
    return kept


def view_of(options: Options, *, is_browser: bool = True, is_open_tab: bool = False) -> dict[str, object]:
    """What shapes a read's text, beside the page itself. Only reads with the same view are compared."""
    chosen = {name: getattr(options, name) for name in ("full", "selector", "language", "expand", "pictures")}
    return {**chosen, "direct": not is_browser, "open_tab": is_open_tab}


def keep(
    document: Document, to_history: bool, folder: Path | None = None, view: dict[str, object] | None = None
) -> Kept:
    """Never fails: what could not be kept is told in the warnings."""
    document.markdown, document.title = valid_unicode(document.markdown), valid_unicode(document.title)
    key = page_key(document.url)
    document.id = _id_of(f"{key}\n{document.title}\n{document.markdown}".encode(errors="replace"))
    kept = Kept(document)
    original, document.original = document.original, None
    if to_history or view:  # a file is never read in parts
        _lay_out_if_long(document)
    if to_history:
        from ..history import History  # with sqlite3, which files never need

        try:
            kept.is_stored = _is_history_on() and History().save(document, _is_history_on, view)
        except BridgeError as error:
            kept.warnings.append(f"Not saved to history: {error.cause}.")
    if folder:
        from ..history import page_files  # its package loads sqlite3 too

        try:
            kept.path = page_files.write_page(document, folder)
            kept.original_path = original and _save_file(original, folder)
        except BridgeError as error:
            kept.warnings.append(f"Not saved to a file: {error.cause}.")
    return kept


def _lay_out_if_long(document: Document) -> None:
    from ..config.settings import load_settings  # with the host lists, which files never need
    from ..replies.parts import LONG_PAGE_CHARS, lay_out

    if len(document.markdown) > LONG_PAGE_CHARS:
        with suppress(BridgeError):
            lay_out(document, load_settings().reply_chars)


def _is_history_on() -> bool:
    """Read afresh: the user may switch it off while a page is read, or waits to be saved."""
    from ..config.settings import load_settings

    return load_settings().history


def _next_step(file: Unconverted, can_show: bool) -> str:
    save = "Pass save_to (on the command line, --out) to save it as it is, then open the file."
    if file.kind == "encrypted":
        return f"Ask for a copy without the protection. {save}"
    if not file.is_image:
        return f"A copy saved as .docx, .xlsx, .pptx or PDF can be read. {save}"
    if not can_show:
        return f"agent_convert shows it. {save}"
    if file.response.is_from_browser:
        return f"The browser could not decode it. {save}"
    return f"It cannot be shown as it is; agent_convert scales it. {save}"


def _save_file(file: File, folder: Path) -> Path:
    from ..history import page_files

    return page_files.write_file(
        file.data, folder, page_files.safe_name(file.stem, _id_of(file.data), file.suffix)
    )


def _id_of(content: bytes) -> str:
    """From the content, so that the same page read twice is stored once."""
    return base64.b32encode(hashlib.sha256(content).digest()[:5]).decode().lower()

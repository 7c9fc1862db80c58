"""What happens to a page once it is converted: it gets an id, joins the history, and may be written out."""

from __future__ import annotations

import base64
import hashlib
from functools import partial
from pathlib import Path, PurePosixPath

from ..config.settings import load_settings
from ..convert.converters import Unconverted
from ..convert.formats import file_name, not_text
from ..core.background import in_thread
from ..core.document import Document, Kept
from ..core.errors import BridgeError
from ..history import page_files
from ..text.unicode import valid_unicode


async def keep_page(
    page: Document | Unconverted, profile: str, to_history: bool, folder: Path | None
) -> Kept:
    if isinstance(page, Document):
        page.profile = profile
        return await in_thread(partial(keep, page, to_history, folder))
    if not folder:
        step = "Pass save_to (on the command line, --out) to save it as it is, then open the file."
        raise not_text(page.response, page.description, step)
    kept = await in_thread(partial(_keep_file, page, folder))
    kept.document.profile = profile
    return kept


def keep(document: Document, to_history: bool, folder: Path | None = None) -> Kept:
    """Never fails: what could not be kept is told in the warnings."""
    document.markdown, document.title = valid_unicode(document.markdown), valid_unicode(document.title)
    document.id = _id_of(f"{document.url}\n{document.title}\n{document.markdown}".encode(errors="replace"))
    kept = Kept(document)
    if to_history:
        from ..history import History  # with sqlite3, which files never need

        try:
            kept.is_stored = _is_history_on() and History().save(document, _is_history_on)
        except BridgeError as error:
            kept.warnings.append(f"Not saved to history: {error.cause}.")
    if folder:
        try:
            kept.path = page_files.write_page(document, folder)
        except BridgeError as error:
            kept.warnings.append(f"Not saved to a file: {error.cause}.")
    return kept


def _is_history_on() -> bool:
    """Read afresh: the user may switch it off while a page is read, or waits to be saved."""
    return load_settings().history


def _keep_file(file: Unconverted, folder: Path) -> Kept:
    response, name = file.response, file_name(file.response)
    saved_as = page_files.safe_name(PurePosixPath(name).stem, _id_of(response.body), file.suffix)
    note = f"This is {file.description}, saved as it is: open the file to read it."
    document = Document("", name, response.url, via=response.via, notes=[note])
    return Kept(document, path=page_files.write_file(response.body, folder, saved_as))


def _id_of(content: bytes) -> str:
    """From the content, so that the same page read twice is stored once."""
    return base64.b32encode(hashlib.sha256(content).digest()[:5]).decode().lower()

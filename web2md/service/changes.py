"""What changed in a stored page, for the tools, the command line and the dashboard."""

from __future__ import annotations

from ..core.document import Document
from ..history import History
from ..history.store import Stored
from ..history.versions import date_of
from ..replies.changes import changes_of
from ..text.own_links import with_full_links


def compared(history: History, page_id: str) -> tuple[Stored, Stored | None]:
    """A version and the one that it differs from, with their links written alike."""
    new, old = history.with_previous(page_id)
    if old and "unrecorded" in old.version.view:
        for page in (old.document, new.document):
            page.markdown = with_full_links(page.markdown, old.document.url)
    return new, old


def page_changes(history: History, page_id: str) -> Document:
    (version, new), before = compared(history, page_id)
    if not before:
        if version.reads > 1:
            return changes_of(None, new, "No changes: no earlier version differs from this one.")
        return changes_of(
            None,
            new,
            "There is no earlier version that was read with the same options, route and profile.",
        )
    previous, old = before
    summary = (
        f"Changes from version {old.id} (last read {date_of(previous.last_at)}) to this one "
        f"(first read {date_of(version.first_at)}). Lines with - are gone, and lines with + are new."
    )
    if "open_tab" in version.view and "open_tab" in previous.view:
        summary += " Both are the user's tab as it stood, so its filters or scrolling may be the cause."
    if "unrecorded" in previous.view:
        summary += " An older release stored the first, so its options or its conversion may be the cause."
    return changes_of(old, new, summary)

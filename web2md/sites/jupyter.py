"""Jupyter's notebooks, files and folders, through the contents API.

JupyterLab itself is never loaded: it is slow, draws only the cells in view, and changes the user's workspace.
"""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import quote, urlencode

from ..convert.notebook import write_notebook
from ..core.document import Document
from ..core.errors import BridgeError
from ..core.http import Redirect
from .kit.markup import write_link
from .kit.site import Address, Site, Visit
from .kit.source_files import file_document
from .kit.steps import FAILURES, BadStatus, FoundOrMoved, Steps, ends_reading, get_json, reason
from .kit.thread import format_date

_PATHS = (
    re.compile(r"(?P<base>.*?)/(?:lab|doc)(?:/workspaces/[^/]+)?/tree(?P<path>/.*|)"),
    re.compile(r"(?P<base>.*?)/lab/workspaces/[^/]+(?P<path>/?)"),
    # Other sites have these words in their paths too, so only the usual places of a server count.
    re.compile(r"(?P<base>(?:/jupyter)?(?:/user/[^/]+(?:/[^/]+)??)?)/(?:lab/?$|tree|edit)(?P<path>/.*|)"),
    re.compile(r"(?P<base>.*?)(?:/nbclassic)?/notebooks(?P<path>/.+\.ipynb)"),
)


def _locate(address: Address) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(address.path) for pattern in _PATHS)), None)


def _read_contents(visit: Visit) -> Steps[FoundOrMoved]:
    place = _locate(visit)
    assert place
    server, path = visit.origin + place["base"], place["path"].rstrip("/")
    token = f"?{urlencode({'token': visit.query['token']})}" if "token" in visit.query else ""
    try:
        item = yield from get_json(f"{server}/api/contents{path}{token}")
        if item["format"] == "base64":
            return Redirect(f"{server}/files{path}{token}")
        document = _write(item, server, visit)
    except FAILURES as failure:
        # This one call needs no login, and tells Jupyter from a site with a like address.
        if ends_reading(failure) or list((yield from get_json(f"{server}/api"))) != ["version"]:
            raise
        raise visit.refuse(_refusal(failure, server)) from None
    document.date = format_date(item["last_modified"])
    return document


def _write(item: dict[str, Any], server: str, visit: Visit) -> Document:
    name, content = item["name"], item["content"]
    if item["type"] == "notebook":
        document = write_notebook(content, name, visit.url, visit.options)
        document.markdown = document.markdown or "The notebook is empty."
        return document
    if item["type"] == "file":
        return file_document(name, content)
    entries = sorted(content, key=lambda entry: (entry["type"] != "directory", entry["name"]))
    lines = [_write_entry(entry, server) for entry in entries]
    return Document("\n".join(lines) or "The folder is empty.", name or "Jupyter")


def _write_entry(entry: dict[str, Any], server: str) -> str:
    link = write_link(f"{server}/lab/tree/{quote(entry['path'])}", entry["name"])
    size = "folder" if entry["type"] == "directory" else f"{entry.get('size') or 0:,} bytes"
    return f"- {link} · {size} · {format_date(entry['last_modified'])}"


def _refusal(failure: Exception, server: str) -> BridgeError:
    if isinstance(failure, BadStatus) and failure.response.status in (401, 403):
        return BridgeError("login_required", f"Jupyter at {server} asks for a login")
    cause = f"Jupyter at {server} did not give the file: {reason(failure)}"
    return BridgeError("http_error", cause, f"Check its path; {server}/lab/tree lists the files.")


SITE = Site("Jupyter", {"API": _read_contents}, lambda address: False, lambda address: bool(_locate(address)))

"""File viewers: SharePoint, OneDrive, Google Drive and Dropbox. Each address leads to the file itself."""

from __future__ import annotations

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from ..convert.html import Element, select_one
from ..core.errors import BridgeError
from .kit.documents import read_document
from .kit.site import Address, Site, Visit
from .kit.steps import FoundOrMoved, Steps

_SHAREPOINT_HOSTS = ("sharepoint.com", "sharepoint.us", "sharepoint.cn")
# The letter names the kind of file: Word, Excel, PowerPoint, PDF or text. Folders and videos have others.
_SHARING_LINK = re.compile(r"/:[wxpbt]:/(?P<form>\w)(?P<path>/.+)")
_OFFICE_VIEWER = re.compile(r"(?P<site>.*)/_layouts/15/(?:doc2?|wopiframe2?)\.aspx", re.IGNORECASE)
_SITE_OF_PATH = re.compile(r"/(?:sites|teams|personal)/[^/]+|", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.(?:pdf|do[ct][xm]?|xls[xm]?|pp[ts][xm]?|od[tsp]|epub|csv|txt|md)$", re.IGNORECASE)
_DRIVE_PATH = re.compile(
    r"(?:/a/[\w.-]+)?(?:/file)?(?:/u/(?P<user>\d+))?/(?:(?:file/)?d/(?P<id>[\w-]+).*|open)"
)
_DROPBOX_PATH = re.compile(r"/(?:s|scl/fi)/\w+/[^/]+")
_OFFICE_FRAME = "form[action*='officeapps.live.com'], iframe[id^=WacFrame], #WebApplicationFrame"


def _file_url(address: Address) -> str | None:
    if address.is_on("drive.google.com"):
        return _on_google_drive(address)
    if address.is_on("dropbox.com"):
        is_viewer = _DROPBOX_PATH.fullmatch(address.path) and not address.path.endswith(".paper")
        return _with_flag(address, "dl") if is_viewer and "raw" not in address.query else None
    if address.is_on("1drv.ms"):
        return _with_flag(address, "download") if re.match("/[wxpbt]/", address.path) else None
    if address.is_on("onedrive.live.com") and "resid" in address.query and address.path != "/download":
        keys = {name: value for name, value in address.query.items() if name in ("cid", "resid", "authkey")}
        return f"{address.origin}/download?{urlencode(keys)}"
    return _on_sharepoint(address)


def _on_google_drive(address: Address) -> str | None:
    place = _DRIVE_PATH.fullmatch(address.path)
    if not place or not (file_id := place["id"] or address.query.get("id")):
        return None
    keys = {
        "authuser": place["user"] or address.query.get("authuser"),
        "resourcekey": address.query.get("resourcekey"),
    }
    query = {"id": file_id, "export": "download", "confirm": "t"} | {k: v for k, v in keys.items() if v}
    return f"https://drive.usercontent.google.com/download?{urlencode(query)}"


def _on_sharepoint(address: Address) -> str | None:
    """A company's own SharePoint server, on any host, is known by its Office viewer's path."""
    link = _SHARING_LINK.fullmatch(address.path)
    path = link["path"] if link and link["form"] == "r" else address.path  # "r" is followed by the real path
    query = {name.lower(): value for name, value in address.query.items()}
    if (viewer := _OFFICE_VIEWER.fullmatch(path)) and (source := query.get("sourcedoc")):
        key = {"SourceUrl": source} if "/" in source else {"UniqueId": source.strip("{}")}
        return f"{address.origin}{viewer['site']}/_layouts/15/download.aspx?{urlencode(key)}"
    if not address.is_on(*_SHAREPOINT_HOSTS, "onedrive.live.com") or path.lower().endswith("/download.aspx"):
        return None
    if link and link["form"] != "r":
        return _with_flag(address, "download")
    # A library's page shows the file that `id` names; a file's own address with web=1 opens the viewer.
    file = query.get("id", "") if path.endswith(".aspx") else unquote(path) if link or "web" in query else ""
    if not (file.startswith("/") and _FILE_NAME.search(file)):
        return None
    site = _SITE_OF_PATH.match(file)
    return f"{address.origin}{site and site[0]}/_layouts/15/download.aspx?{urlencode({'SourceUrl': file})}"


def _with_flag(address: Address, name: str) -> str | None:
    """None if it is set already: that address is the file itself."""
    if address.query.get(name) == "1":
        return None
    query = dict(parse_qsl(urlsplit(address.url).query)) | {name: "1"}
    return f"{address.origin}{address.path}?{urlencode(query)}"


def _download(visit: Visit) -> Steps[FoundOrMoved]:
    url = _file_url(visit)
    return (yield from read_document(visit, url)) if url else None


def _refuse_viewer(root: Element) -> None:
    """A viewer's menus must not pass for the document."""
    if select_one(root, _OFFICE_FRAME) and not select_one(root, "[data-frame]"):
        step = "Check that the browser's account may download the file: its owner can turn that off."
        raise BridgeError("extraction_failed", "the page is only the file's viewer", step)


SITE = Site(
    "File viewer",
    {"download": _download},
    lambda address: bool(_file_url(address)),
    generic_lacks="the file itself. This is its viewer's page, which may show little of it.",
    check_generic=_refuse_viewer,
)

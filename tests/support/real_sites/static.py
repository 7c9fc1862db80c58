"""A site that is a folder of files."""

import mimetypes
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urljoin

from tests.support.site import Reply


@dataclass
class StaticSite:
    root: str  # where a crawl starts
    folder: Path  # served at the top of the root's host
    pages: dict  # each page that the crawl should read: its URL, and its file

    def serve(self, site, delay=0):
        for file in filter(Path.is_file, self.folder.rglob("*")):
            url = urljoin(self.root, "/" + quote(file.relative_to(self.folder).as_posix()))
            for each in {url, url.removesuffix("index.html")}:
                site.route(each, lambda seen, file=file: _reply(file, delay))


def _reply(file, delay):
    kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    return Reply(file.read_bytes(), type=kind, headers={"Cache-Control": "max-age=600"}, delay=delay)

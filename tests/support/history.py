"""Saving and finding pages, in this process and in others."""

import subprocess
import sys
import zlib

from tests.support.shared import ROOT
from web2md.core.document import Document
from web2md.history import History
from web2md.service.keeping import keep

WRITER = """
import sys
from web2md.core.document import Document
from web2md.service.keeping import keep
for n in range(int(sys.argv[2])):
    text = f"Page {n} " + "filler words here " * 3000
    kept = keep(Document(text, url=f"https://{sys.argv[1]}.test/{n}"), True)
    print(kept.document.id if kept.is_stored else kept.warnings, flush=True)
"""


def save(markdown, title="Title", url="", **fields):
    """With no URL, each text is a page of its own."""
    url = url or f"https://a.test/{zlib.crc32((title + markdown).encode(errors='replace'))}"
    return keep(Document(markdown, title, url, **fields), True)


def titles(*arguments, **options):
    return [entry.title for entry in History().search(*arguments, **options)]


def writer(name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(count)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )

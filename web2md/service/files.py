"""Reading a saved file: a URL's way from the converter on, with no request and no history."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ..convert.converters import Unconverted, convert, is_heavy
from ..convert.options import Options
from ..convert.saved import saved_content
from ..core.document import Document, Kept
from ..core.http import Redirect
from ..sites.kit.steps import HeavyWork, Steps
from .driver import drive
from .keeping import keep_page

# Only the command line reads files, and it has no pings to answer meanwhile. So a worker is worth its
# start only for a file whose memory must be capped.
LIGHT_FILE_BYTES = 3_000_000


async def read_saved(data: bytes, name: str, url: str, options: Options, folder: Path | None) -> Kept:
    return await keep_page(
        await drive(partial(_file_steps, data, name, url, options), None), "", False, folder
    )


def _file_steps(data: bytes, name: str, url: str, options: Options) -> Steps[Document | Unconverted]:
    if len(data) > LIGHT_FILE_BYTES:
        yield HeavyWork()
    content = saved_content(data, name, url)
    if is_heavy(content):
        yield HeavyWork()
    page = convert(content, options)
    assert not isinstance(page, Redirect)
    return page

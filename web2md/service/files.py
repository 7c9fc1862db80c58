"""Reading a saved file: a URL's way from the converter on, with no request and no history."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path

from ..convert.converters import Unconverted, convert, is_heavy
from ..convert.options import Options
from ..convert.saved import saved_content
from ..core.document import Document, Kept
from ..core.http import Redirect
from ..sites.kit.steps import HeavyWork, Steps
from .bounds import LIGHT_FILE_BYTES
from .driver import drive
from .keeping import keep_page


async def read_saved(data: bytes, name: str, url: str, options: Options, folder: Path | None) -> Kept:
    page = await drive(partial(_file_steps, data, name, url, options), None)
    await asyncio.sleep(0)  # or Ctrl-C would wait for the last of many light files
    return keep_page(page, "", False, folder)


def _file_steps(data: bytes, name: str, url: str, options: Options) -> Steps[Document | Unconverted]:
    if len(data) > LIGHT_FILE_BYTES:
        yield HeavyWork()
    content = saved_content(data, name, url)
    if is_heavy(content):
        yield HeavyWork()
    page = convert(content, options)
    assert not isinstance(page, Redirect)
    return page

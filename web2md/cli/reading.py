"""Reads the targets of `convert` together, and opens the source for it and for `crawl`."""

from __future__ import annotations

import argparse
import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from ..config.settings import Settings, load_settings
from ..convert.options import Options
from ..core.document import Kept
from ..core.errors import BridgeError
from ..doctor import diagnosed
from ..service.batch import read_all
from ..service.files import read_saved
from ..sources import Source
from .targets import Target, read_file


async def open_source(arguments: argparse.Namespace, settings: Settings) -> Source:
    if not arguments.direct:
        from ..sources.browser import BrowserSource

        try:
            return await diagnosed(BrowserSource.open(arguments.profile or settings.profile))
        except BridgeError as error:
            if arguments.browser or arguments.profile or arguments.expand or error.code != "agent_connection":
                raise
            print(f"Reading directly, with no browser and no logins: {error.cause}.", file=sys.stderr)
    from ..sources.direct import DirectSource

    return DirectSource(settings)


async def read_targets(
    targets: list[Target],
    arguments: argparse.Namespace,
    options: Options,
    base_url: str,
    folder: Path | None,
    on_finished: Callable[[int, Kept | BridgeError], None],
) -> None:
    opening: asyncio.Task[Source] | None = None

    async def read(target: Target) -> Kept:
        nonlocal opening
        if options.expand and (target.is_file or arguments.direct):
            cause = "--expand clicks in a browser tab, which a file or --direct does not have"
            raise BridgeError(
                "invalid_argument", cause, "Give a URL without --direct, or leave --expand out."
            )
        if target.is_file:
            return await read_saved(read_file(target.text), target.text, base_url, options, folder)
        from ..service.reading import checked_url, read_and_keep  # which files never need

        settings = load_settings()
        url = checked_url(target.text, settings)
        opening = opening or asyncio.create_task(open_source(arguments, settings))
        return await read_and_keep(await opening, url, options, settings, folder)

    try:
        await read_all(targets, read, on_finished)
    finally:
        if opening and opening.done() and not opening.cancelled() and not opening.exception():
            opening.result().close()

"""The `convert` command."""

from __future__ import annotations

import argparse
import asyncio
import re
import sys
from contextlib import closing

from .. import jsonbytes
from ..batch import read_all
from ..document import Document
from ..errors import BridgeError, redact
from ..header import page_text
from ..pages import Options, read_bytes
from ..pipeline import read_url
from ..settings import load_settings
from ..sources import Source
from ..urls import label, normalize_url
from ..words import count_words
from .progress import Progress
from .targets import Target, collect, read_file

# A page could otherwise send commands to the terminal that shows it.
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Output:
    """Prints each result as soon as all those before it are out."""

    def __init__(self, targets: list[Target], as_json: bool) -> None:
        self.progress = Progress(len(targets))
        self.failures = 0
        self._targets = targets
        self._as_json = as_json
        self._held: dict[int, Document | BridgeError] = {}
        self._next = 0

    def add(self, index: int, outcome: Document | BridgeError) -> None:
        self.progress.done += 1
        self._held[index] = outcome
        while self._next in self._held:
            self._print(self._targets[self._next], self._held.pop(self._next))
            self._next += 1

    def _print(self, target: Target, outcome: Document | BridgeError) -> None:
        name = target.text if target.is_file else label(target.text)
        self.failures += isinstance(outcome, BridgeError)
        if self._as_json:
            self.progress.print(jsonbytes.dump(_record(name, outcome)).decode())
        elif isinstance(outcome, BridgeError):
            line = f"{name}: {outcome}" if len(self._targets) > 1 else str(outcome)
            self.progress.print(_CONTROL_CHARACTERS.sub("", f"{line} [{outcome.code}]"), is_error=True)
        else:
            rule = "\n---\n\n" if self._next > self.failures else ""
            self.progress.print(rule + _CONTROL_CHARACTERS.sub("", page_text(outcome)))


def _record(name: str, outcome: Document | BridgeError) -> dict[str, object]:
    if isinstance(outcome, BridgeError):
        return {"url": name, "error": {"code": outcome.code, "message": str(outcome)}}
    return {**vars(outcome), "words": count_words(outcome.markdown)}


async def _open_source(arguments: argparse.Namespace) -> Source:
    settings = load_settings()
    if not arguments.direct:
        from ..sources.browser import BrowserSource

        try:
            return await BrowserSource.open()
        except BridgeError as error:
            if arguments.browser or error.code != "agent_connection":
                raise
            print(f"Reading directly, with no browser and no logins: {error.cause}.", file=sys.stderr)
    from ..sources.direct import DirectSource

    return DirectSource(settings)


async def _convert(targets: list[Target], arguments: argparse.Namespace, output: _Output) -> None:
    options = Options(arguments.full, arguments.selector, arguments.language)
    base_url = redact(normalize_url(arguments.url)) if arguments.url else ""
    opening: asyncio.Task[Source] | None = None

    async def read(target: Target) -> Document:
        nonlocal opening
        if target.is_file:
            return read_bytes(read_file(target.text), target.text, base_url, options)
        url = normalize_url(target.text)
        opening = opening or asyncio.create_task(_open_source(arguments))
        return await read_url(await opening, url, options)

    try:
        await read_all(targets, read, output.add)
    finally:
        if opening and opening.done() and not opening.cancelled() and not opening.exception():
            opening.result().close()


def run(arguments: argparse.Namespace) -> int:
    targets = collect(arguments.targets, arguments.list)
    output = _Output(targets, arguments.json)
    with closing(output.progress):
        asyncio.run(_convert(targets, arguments, output))
    return 1 if output.failures else 0

"""What each tool does."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import Any

from ..batch import read_all
from ..document import Document
from ..errors import BridgeError
from ..header import page_text, title_of
from ..limits import CALL_SECONDS
from ..pages import Options
from ..pipeline import read_url
from ..settings import load_settings
from ..sources.browser import BrowserSource
from ..urls import label, normalize_url
from ..words import count_words

Arguments = dict[str, Any]
Report = Callable[[int, int, str], None]
Reply = tuple[str, bool]  # the text, and whether it is an error


def _options(arguments: Arguments) -> Options:
    return Options(arguments.get("full", False), arguments.get("selector") or None, arguments.get("language"))


async def agent_convert(arguments: Arguments, report: Report) -> Reply:
    url, options = normalize_url(arguments["url"]), _options(arguments)
    load_settings()
    with closing(await BrowserSource.open()) as source:
        return page_text(await read_url(source, url, options)), False


async def agent_batch_convert(arguments: Arguments, report: Report) -> Reply:
    urls, options = arguments["urls"], _options(arguments)
    outcomes: dict[int, Document | BridgeError] = {}

    def on_finished(index: int, outcome: Document | BridgeError) -> None:
        outcomes[index] = outcome
        if isinstance(outcome, Document):
            status = f"{title_of(outcome)} ({count_words(outcome.markdown)} words)"
        else:
            status = str(outcome)
        report(len(outcomes), len(urls), f"{label(urls[index])}: {status}")

    load_settings()
    with closing(await BrowserSource.open()) as source:
        await read_all(urls, lambda url: read_url(source, url, options), on_finished, CALL_SECONDS)
    for index in range(len(urls)):
        outcomes.setdefault(index, BridgeError("timeout", "the call ran out of time"))
    sections = [
        page_text(outcome)
        if isinstance(outcome := outcomes[index], Document)
        else f"# Failed\n\nSource: {label(url)}\n{outcome} [{outcome.code}]"
        for index, url in enumerate(urls)
    ]
    converted = sum(isinstance(outcome, Document) for outcome in outcomes.values())
    summary = f"Summary: {converted} of {len(urls)} converted, {len(urls) - converted} failed."
    return "\n\n---\n\n".join([*sections, summary]), not converted


HANDLERS: dict[str, Callable[[Arguments, Report], Awaitable[Reply]]] = {
    handler.__name__: handler for handler in (agent_convert, agent_batch_convert)
}

"""The `convert` command."""

from __future__ import annotations

import argparse
import sys
from contextlib import closing
from copy import copy
from dataclasses import replace
from pathlib import Path

from ..convert.options import Options
from ..convert.saved import split_file_name
from ..core import jsonbytes
from ..core.document import Document, Kept
from ..core.errors import BridgeError, redact
from ..core.urls import label, normalize_url
from ..replies.header import page_text, whole_header
from ..text.size import without_controls
from .progress import Progress
from .targets import Target, are_quick_files, collect, read_file

_NOTHING_TO_EXPLAIN = (
    "Nothing to explain: main content is chosen only for HTML, "
    "and not with --full, --selector or a site's own route."
)


class _Output:
    """Prints each result as soon as all those before it are out."""

    def __init__(self, targets: list[Target], arguments: argparse.Namespace) -> None:
        self._done = 0
        self.progress = Progress(lambda: f"Converting: {self._done} of {len(targets)} done")
        self.has_failed = False
        self._targets = targets
        self._arguments = arguments
        self._held: dict[int, Kept | BridgeError] = {}
        self._next = 0
        self._rule = ""

    def add(self, index: int, outcome: Kept | BridgeError) -> None:
        self._done += 1
        self._held[index] = outcome
        while self._next in self._held:
            target, outcome = self._targets[self._next], self._held.pop(self._next)
            name = target.text if target.is_file else label(target.text, whole=True)
            if isinstance(outcome, Kept):
                self._print_page(name, *self._as_asked(target, outcome))
            else:
                self._print_failure(name, outcome)
            self._next += 1

    def _as_asked(self, target: Target, kept: Kept) -> tuple[Kept, dict[str, object] | None]:
        """The page's links, or the place that the target names. A query, --out and --json keep it whole."""
        arguments = self._arguments
        if arguments.links and kept.document.markdown:
            from ..replies.links import link_list

            return replace(
                kept, document=link_list(kept.document, arguments.query or ""), is_stored=False
            ), None
        if "#" not in target.text or arguments.query or (kept.path and not arguments.json):
            return kept, None
        from ..replies.fragments import Excerpt, at_fragment

        text = target.text
        fragment = split_file_name(text)[1] if target.is_file else normalize_url(text).partition("#")[2]
        shown = at_fragment(kept, fragment)
        if not isinstance(shown, Excerpt):
            kept.document.notes[:0] = [shown.note] * bool(shown.note)
            return kept, None
        # A program reads a long document by asking for #page=N in turn, and joins the answers.
        if arguments.json and not fragment.startswith("page="):
            return kept, shown.record()
        return replace(kept, document=shown.printed(fragment)), None

    def _print_failure(self, name: str, error: BridgeError) -> None:
        self.has_failed = True
        if self._arguments.json:
            self._print_json({"url": name, "error": {"code": error.code, "message": str(error)}})
        else:
            self._warn(name, f"{error} [{error.code}]")

    def _print_page(self, name: str, kept: Kept, fragment: dict[str, object] | None) -> None:
        for warning in kept.warnings:
            self._warn(name, warning)
        if self._arguments.explain:
            explanation = kept.document.explanation
            self._warn(
                name, f"Blocks, in page order:\n{explanation}\n" if explanation else _NOTHING_TO_EXPLAIN
            )
        self.has_failed |= bool(self._arguments.out and not kept.path)
        # An id is shown only if it leads somewhere.
        document = copy(kept.document)
        document.id = document.id if kept.is_stored else ""
        links = self._arguments.links and bool(kept.document.markdown)
        query = None if links else self._arguments.query
        passages = _passages(document, query) if query else None
        if self._arguments.json:
            extras = {"markdown": passages, "path": kept.path and str(kept.path), "warnings": kept.warnings}
            extras["original"] = kept.original_path and str(kept.original_path)
            given = {key: value for key, value in {**extras, "fragment": fragment}.items() if value}
            record = {**document.record(), **given}
            self._print_json(
                {**record, "links": [link._asdict() for link in document.links]} if links else record
            )
        elif kept.path and not query and not links:
            self.progress.print("\n".join(str(path) for path in (kept.original_path, kept.path) if path))
        else:
            text = f"{whole_header(document)}\n\n{passages}" if passages else page_text(document)
            self.progress.print(self._rule + without_controls(text))
            self._rule = "\n---\n\n"

    def _print_json(self, record: dict[str, object]) -> None:
        self.progress.print(jsonbytes.dump(record).decode())

    def _warn(self, name: str, message: str) -> None:
        line = f"{label(name)}: {message}" if len(self._targets) > 1 else message
        self.progress.print(without_controls(line), is_error=True)


def _passages(document: Document, query: str) -> str:
    from ..replies.passages import Matches  # its patterns are slow to compile

    return Matches(document, query, offers_more=False).part(1, sys.maxsize)


def _convert(targets: list[Target], arguments: argparse.Namespace, output: _Output) -> None:
    options = Options(
        arguments.full,
        arguments.selector,
        arguments.language,
        arguments.explain,
        arguments.expand,
        links=arguments.links,
    )
    if arguments.pictures:
        if not arguments.out:
            raise BridgeError("invalid_argument", "--pictures saves files", "Give --out too.")
        options = replace(options, pictures=True)
    base_url = redact(normalize_url(arguments.url)) if arguments.url else ""
    folder = Path(arguments.out).expanduser() if arguments.out else None
    if sys.platform == "linux" and not options.expand and are_quick_files(targets):
        from ..service.quick_files import read_quick_files

        names = [file.text for file in targets]
        with closing(read_quick_files(names, read_file, base_url, options, folder)) as outcomes:
            for index, outcome in enumerate(outcomes):
                output.add(index, outcome)
    else:
        import asyncio

        from .reading import read_targets

        asyncio.run(read_targets(targets, arguments, options, base_url, folder, output.add))


def run(arguments: argparse.Namespace) -> int:
    targets = collect(arguments.targets, arguments.list)
    output = _Output(targets, arguments)
    with closing(output.progress):
        _convert(targets, arguments, output)
    return 1 if output.has_failed else 0

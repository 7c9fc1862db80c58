"""The `history` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..core import jsonbytes
from ..core.errors import BridgeError
from ..history import History, Search
from ..history.export import export
from ..history.listing import NO_MATCH, absent_words, describe
from ..history.versions import Version, date_of
from ..replies.header import page_text
from ..service.changes import page_changes
from ..text.size import one_line, without_controls

_LEFT = "Left as they are, since they may hold your edits. Each page's current file is beside them:"


def _describe_version(version: Version) -> str:
    dates = " to ".join(dict.fromkeys(map(date_of, (version.first_at, version.last_at))))
    view = ", ".join(name if value is True else f"{name}: {value}" for name, value in version.view.items())
    return one_line(f"Id: {version.id} · {dates} · {version.words} words · {view}".removesuffix(" · "))


def run(arguments: argparse.Namespace) -> int:
    history, query = History(), " ".join([*arguments.words, *(f"site:{site}" for site in arguments.site)])
    if (query or arguments.tag) and (
        arguments.show or arguments.versions or arguments.delete or arguments.clear
    ):
        raise BridgeError(
            "invalid_argument", "--show, --versions, --delete and --clear take no search words or tag"
        )
    if arguments.changes and not arguments.show:
        raise BridgeError("invalid_argument", "--changes needs a page", "Give --show ID too.")
    if arguments.show:
        entry, document = history.read(arguments.show)
        if arguments.changes:
            document = page_changes(history, arguments.show)
        record = {**vars(entry), **document.record()}
        print(jsonbytes.dump(record).decode() if arguments.json else without_controls(page_text(document)))
    elif arguments.versions:
        for version in history.versions(arguments.versions):
            print(jsonbytes.dump(version.record()).decode() if arguments.json else _describe_version(version))
    elif arguments.delete:
        history.delete(*arguments.delete)
        print(f"Deleted {len(set(arguments.delete))}.")
    elif arguments.clear:
        if sys.stdin.isatty() and input(f"Delete all {history.count()} pages? [y/N] ").strip().lower() != "y":
            return 1
        print(f"Deleted {history.clear()}.")
    elif arguments.export:
        done = export(history, Path(arguments.export).expanduser(), query, arguments.tag)
        current = f" Already current: {done.count - done.written}." * (done.count > done.written)
        print(f"Exported {done.count} to {arguments.export}.{current}")
        if done.left:
            print(_LEFT, *done.left, sep="\n  ", file=sys.stderr)
    else:
        results = history.find(Search(query, arguments.tag, limit=max(0, arguments.limit) or None))
        entries = results.hits
        for entry in entries:
            print(jsonbytes.dump(vars(entry)).decode() if arguments.json else describe(entry))
        for line in absent_words(results):
            print(line, file=sys.stderr)
        if not entries:
            print(NO_MATCH, file=sys.stderr)
        elif len(entries) < results.total:
            print(f"The first {arguments.limit} are shown; --limit 0 shows all.", file=sys.stderr)
    return 0

"""The command line's grammar."""

from __future__ import annotations

import argparse
import gc
import importlib
import io
import os
import sys
from types import ModuleType

from .. import VERSION
from ..core.errors import BridgeError
from ..core.limits import USUAL_CRAWL_PAGES


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Read web pages as Markdown. With no arguments, serve MCP on stdio."
    )
    parser.add_argument("--version", action="version", version=f"Web2MD Bridge {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)

    convert = commands.add_parser("convert", help="convert URLs or HTML files to Markdown")
    convert.add_argument(
        "targets", nargs="*", metavar="TARGET", help="a URL, a file, a folder, or - for stdin"
    )
    convert.add_argument("--list", metavar="FILE", help="more targets, one a line (- for stdin)")
    convert.add_argument("--url", metavar="BASE", help="the address that a file's links are relative to")
    convert.add_argument("--json", action="store_true", help="print one line of JSON a target")
    convert.add_argument("--full", action="store_true", help="the whole page, not only its main content")
    convert.add_argument("--expand", action="store_true", help="click tabs, folds and a table's pages open")
    convert.add_argument("--selector", metavar="CSS", help="only the elements that match")
    convert.add_argument("--explain", action="store_true", help="say why each block was kept or dropped")
    convert.add_argument("--language", metavar="CODE", help="of a video's transcript, such as en or ja")
    convert.add_argument("--query", metavar="WORDS", help="only the passages that match")
    convert.add_argument("--links", action="store_true", help="the page's links, in place of its text")
    convert.add_argument("--out", metavar="DIR", help="write each whole page to a file, and print its path")
    convert.add_argument("--pictures", action="store_true", help="with --out: save charts and pictures too")

    crawl = commands.add_parser("crawl", help="read the pages of a site that are under a URL")
    crawl.add_argument("url", metavar="URL")
    crawl.add_argument("--out", metavar="DIR", help="write each page to a file, and print its path")
    crawl.add_argument(
        "--query", metavar="WORDS", help="read the likeliest pages first; print the best passages"
    )
    crawl.add_argument(
        "--max-pages", type=int, default=USUAL_CRAWL_PAGES, metavar="N", help="%(default)s unless given"
    )
    crawl.add_argument("--json", action="store_true", help="print one line of JSON a page, then the totals")
    crawl.set_defaults(expand=False)

    for command in (convert, crawl):
        command.add_argument("--profile", metavar="ID", help="the browser profile to read with")
        route = command.add_mutually_exclusive_group()
        route.add_argument("--browser", action="store_true", help="fail if no browser is connected")
        route.add_argument("--direct", action="store_true", help="no browser and no cookies")

    history = commands.add_parser("history", help="list, search, show, export or delete stored pages")
    history.add_argument("words", nargs="*", metavar="WORDS", help="a question, or a URL")
    history.add_argument("--site", action="append", default=[], help="only pages under this host or URL")
    history.add_argument("--tag", default="", help="only pages with this tag")
    history.add_argument("--limit", type=int, default=50, metavar="N", help="50 unless given; 0 for all")
    history.add_argument("--json", action="store_true", help="print one line of JSON a page")
    action = history.add_mutually_exclusive_group()
    action.add_argument("--show", metavar="ID", help="print a whole page")
    action.add_argument("--versions", metavar="ID", help="list a page's versions")
    history.add_argument("--changes", action="store_true", help="with --show: only what changed")
    action.add_argument("--export", metavar="DIR", help="write every page that matches to a Markdown file")
    action.add_argument("--delete", nargs="+", metavar="ID", help="delete pages")
    action.add_argument("--clear", action="store_true", help="delete every page")

    commands.add_parser("doctor", help="check each link from the agent to the browser, and say what to fix")
    commands.add_parser("install", add_help=False, help="install, upgrade or remove; see install --help")
    return parser


def _load(command: str) -> ModuleType:
    """Modules live as long as the process, so the garbage collector is spared from scanning them."""
    gc.disable()
    module = importlib.import_module(f".{command}", __package__)
    gc.freeze()
    gc.enable()
    return module


def run(argv: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    parser = _parser()
    if argv[0] == "install":  # it has a grammar of its own
        from ..install.installer import main

        return main(argv[1:], f"{parser.prog} install")
    # argparse leaves over the targets that follow an option.
    arguments, rest = parser.parse_known_args(argv)
    if rest and (
        arguments.command != "convert" or any(word.startswith("-") and word != "-" for word in rest)
    ):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.targets += rest
    try:
        status: int = _load(arguments.command).run(arguments)
        sys.stdout.flush()
        gc.freeze()  # or Python would scan everything once more as it exits
    except BridgeError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status

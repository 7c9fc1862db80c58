"""The entry point: MCP with no arguments, else a command. Each loads only what it needs."""

from __future__ import annotations

import sys


def main() -> int:
    try:
        if len(sys.argv) > 1:
            from .commands import run

            return run(sys.argv[1:])
        from ..mcp.server import serve

        if sys.stdin.isatty():
            print("Serving MCP on stdio. For the command line, run with --help.", file=sys.stderr)
        serve()
    except KeyboardInterrupt:
        return 130
    return 0

"""The entry point: MCP with no arguments, else a command. Each loads only what it needs.

Any Python 3 can parse this file, so an old one can say so.
"""

import sys


def main() -> int:
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit(
            "Web2MD Bridge needs Python 3.9 or newer, and this is Python " + sys.version.split()[0] + "."
        )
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

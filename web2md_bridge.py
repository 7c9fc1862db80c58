#!/usr/bin/env python3
"""Web2MD Bridge: an MCP server with no arguments, a command line with some."""

import sys

from web2md.cli import main

if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""The native messaging host. The browser starts it; people do not."""

import sys

from web2md.host.process import main

if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""The native messaging host. The browser starts it; people do not."""

import sys

from web2md.relay.host import main

if __name__ == "__main__":
    sys.exit(main())

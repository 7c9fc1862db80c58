#!/usr/bin/env python3
"""Install, upgrade or remove Web2MD Bridge. Any Python can parse this file, so an old one can say so."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit(
            "Web2MD Bridge needs Python 3.9 or newer, and this is Python " + sys.version.split()[0] + ".\n"
            "Run it with a newer one, such as: python3.12 install.py (on Windows: py -3 install.py)"
        )
    sys.dont_write_bytecode = True  # leave the source folder as it is, above all under sudo
    from web2md.install.installer import main

    sys.exit(main(sys.argv[1:]))

"""Manuals that Debian packages as HTML. The Japanese ones are by DocBook."""

import re
from pathlib import Path
from urllib.parse import urljoin

from tests.support.real_sites.static import StaticSite

# For questions that the ranking is not tuned on: each one's package and folder.
UNSEEN = {
    "celery": ("python-celery-doc", "doc/python-celery-doc/html"),
    "cmake": ("cmake-doc", "doc/cmake-data/html"),
    "installation": ("installation-guide-amd64", "doc/installation-guide-amd64/ja"),
    "nodejs": ("nodejs-doc", "doc/nodejs/api"),
    "postfix": ("postfix-doc", "doc/postfix/html"),
    "pytest": ("python-pytest-doc", "doc/python-pytest-doc/html"),
}


def _manual(package, folder, root, pattern):
    folder = Path("/usr/share", folder)
    pages = {
        urljoin(root, "/" + file.relative_to(folder).as_posix()): file
        for file in sorted(folder.glob(pattern))
    }
    assert pages, f"needs `apt-get install {package}`"
    return StaticSite(root, folder, pages)


def _japanese(name, package, folder):
    return _manual(package, folder, f"http://{name}.test/index.ja.html", "*.ja.html")


def unseen(name):
    """Without its source listings and its one-page copy."""
    site = _manual(*UNSEEN[name], f"http://{name}.test/index.html", "**/*.html")
    site.pages = {
        url: file for url, file in site.pages.items() if not re.search(r"/_modules/|/all\.html", url)
    }
    return site


def python_library():
    root = "http://python.test/library/index.html"
    return _manual("python3.11-doc", "doc/python3.11/html", root, "library/*.html")


def reference():
    return _japanese("debian-reference", "debian-reference-ja", "debian-reference")


def faq():
    return _japanese("debian-faq", "debian-faq-ja", "doc/debian/FAQ/ja")


def maintainers_guide():
    return _japanese("maint-guide", "maint-guide-ja", "doc/maint-guide-ja/html")

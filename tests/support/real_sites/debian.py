"""Manuals that Debian packages as HTML: one by Sphinx, and three in Japanese by DocBook."""

from pathlib import Path
from urllib.parse import urljoin

from tests.support.real_sites.static import StaticSite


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


def python_library():
    root = "http://python.test/library/index.html"
    return _manual("python3.11-doc", "doc/python3.11/html", root, "library/*.html")


def reference():
    return _japanese("debian-reference", "debian-reference-ja", "debian-reference")


def faq():
    return _japanese("debian-faq", "debian-faq-ja", "doc/debian/FAQ/ja")


def maintainers_guide():
    return _japanese("maint-guide", "maint-guide-ja", "doc/maint-guide-ja/html")

"""Word documents and templates, with or without macros."""

from __future__ import annotations

from ....core.document import Document
from ...formats import Content
from ...html.parser import collector_paused
from ...options import Options
from ..margins import Margins
from ..package import Package
from .parts import WordFile


def convert(content: Content, options: Options) -> Document:
    with collector_paused():
        package, margins = Package(content.response.body), Margins()
        return margins.document(WordFile(package, margins).read(), package.properties(), content, options)

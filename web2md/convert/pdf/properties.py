"""A PDF's title, author and date."""

from __future__ import annotations

import re

from ...text.patterns import lazy_pattern
from .file import PdfFile
from .syntax import text_string

# What programs fill in when the author has not: a file's name, or a placeholder.
_NO_TITLE = lazy_pattern(
    r"Microsoft \w+ - .*|.*\.(docx?|xlsx?|pptx?|pdf|dvi|tex|indd|qxd|qxp|rtf|od[tsp]|jtd|ai|e?ps|txt|html?)"
    r"|\W*(untitled|unknown|unspecified|anonymous|無題|(PowerPoint )?(Presentation|プレゼンテーション)"
    r"|Slide|スライド|Document|Title)?[\W\d]*|about:blank|.*\ufffd.*",
    re.IGNORECASE,
)
_DATE = lazy_pattern(r"(?:D:)?([12]\d{3})-?(0[1-9]|1[0-2])-?([0-3]\d)")


def read_properties(file: PdfFile) -> tuple[str, str, str]:
    """Each is empty if the file does not give it."""
    info = file.get(file.trailer, "Info")
    title, author, date = (
        " ".join(text_string(file.get(info, key))[:500].split())
        for key in ("Title", "Author", "CreationDate")
    )
    day = _DATE.match(date)
    return (
        "" if _NO_TITLE.fullmatch(title) else title,
        "" if _NO_TITLE.fullmatch(author) else author,
        "-".join(day.groups()) if day else "",
    )

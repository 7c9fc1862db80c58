"""Stage three: a tree to GitHub Flavored Markdown."""

from .code import code_block
from .escaping import escape_text
from .tables import table
from .walker import to_markdown

__all__ = ["code_block", "escape_text", "table", "to_markdown"]

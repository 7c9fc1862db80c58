"""HTML to Markdown in three stages: parse, find the main content, render. No I/O."""

from .charset import decode
from .metadata import Metadata, base_url, read_metadata
from .parser import parse
from .render import code_block, escape_text, table, to_markdown
from .render.drawings import UNRENDERED
from .selectors import compile_selector, select, select_one
from .stages import convert_html, convert_tree, fragment_to_markdown
from .tree import Element, text_of

__all__ = [
    "UNRENDERED",
    "Element",
    "Metadata",
    "base_url",
    "code_block",
    "compile_selector",
    "convert_html",
    "convert_tree",
    "decode",
    "escape_text",
    "fragment_to_markdown",
    "parse",
    "read_metadata",
    "select",
    "select_one",
    "table",
    "text_of",
    "to_markdown",
]

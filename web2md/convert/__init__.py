"""HTML to Markdown in three stages: parse, find the main content, render. No I/O."""

from .parser import parse
from .tree import Element, text_of

__all__ = ["Element", "parse", "text_of"]

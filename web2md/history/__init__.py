"""Every converted page, kept in one SQLite file. docs/history.md describes its format."""

from .entries import Entry
from .search import Search
from .store import History

__all__ = ["Entry", "History", "Search"]

"""Every converted page, kept in one SQLite file. docs/history.md describes its format."""

from .store import Entry, History

__all__ = ["Entry", "History"]

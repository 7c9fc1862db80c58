"""Finds the tables on a page: those in a frame of rules, then between rules or shading, then in bare text."""

from .elements import join_continued
from .search import find_tables

__all__ = ["find_tables", "join_continued"]

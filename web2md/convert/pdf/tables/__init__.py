"""Finds the tables on a page: those in a frame of rules, then between rules or shading, then in bare text."""

from .elements import carry_header
from .search import find_tables

__all__ = ["carry_header", "find_tables"]

"""Workbooks: each visible sheet's values as its program shows them, with its notes and drawings."""

"""Replies that fit: a page in parts, the passages that match a query, and a batch that shares one budget."""

"""One URL from start to end, and many at once."""

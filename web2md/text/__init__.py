"""Plain functions on text: sizes, words, code fences and search terms."""

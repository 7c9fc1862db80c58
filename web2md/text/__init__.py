"""Plain functions on text: sizes, words, Markdown and search terms."""

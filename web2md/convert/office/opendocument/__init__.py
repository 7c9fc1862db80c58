"""OpenDocument: what its text documents and its presentations share."""

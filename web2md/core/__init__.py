"""What every layer shares: the document, requests and responses, errors, limits, URLs and background work."""

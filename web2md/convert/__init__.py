"""From a response to Markdown, by the kind of its content. No I/O."""

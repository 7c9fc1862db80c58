"""The authenticated link between clients and the browser. See docs/protocol.md."""

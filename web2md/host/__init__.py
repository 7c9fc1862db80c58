"""The native host's process, and its answers to the extension's pages."""

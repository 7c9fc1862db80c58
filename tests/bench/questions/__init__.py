"""Questions about real manuals, and whether a reply answers them early."""

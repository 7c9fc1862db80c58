"""Real applications on loopback, one module each, whose `start(server)` returns the views to read."""

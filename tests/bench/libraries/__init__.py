"""Pages built on real front-end libraries from npm, one module for each kind."""

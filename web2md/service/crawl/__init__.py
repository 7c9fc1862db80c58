"""Reading a site's pages under one URL. `run.py` is the way in."""

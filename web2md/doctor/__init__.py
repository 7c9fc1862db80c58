"""Checks of each link from the agent to the browser. They only look, and change nothing."""

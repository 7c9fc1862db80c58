"""The user's folder and what it holds: the settings, the host lists, the pause switch and the log."""

"""Presentations: each slide's title, shapes, speaker notes and comments."""

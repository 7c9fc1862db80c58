"""What is drawn on a slide or over a sheet: shapes, their text, and the order to read them in."""

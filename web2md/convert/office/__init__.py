"""Word, Excel and PowerPoint files, their OpenDocument twins, and EPUB."""

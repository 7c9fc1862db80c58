"""The tables of the history's file. docs/history.md says what each holds."""

FORMAT = 2

# Format 1 had these two, which an upgrade therefore need not copy.
TEXTS_AND_TERMS = (
    "CREATE TABLE texts (number INTEGER PRIMARY KEY, details TEXT NOT NULL, markdown TEXT NOT NULL)",
    """CREATE TABLE terms (bucket INTEGER, number INTEGER, hashes BLOB NOT NULL, PRIMARY KEY (bucket, number))
        WITHOUT ROWID""",
)

# Listing and ranking read `pages` alone, so neither long texts nor many versions slow them.
PAGES_AND_VERSIONS = (
    """CREATE TABLE pages (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL, anchor TEXT NOT NULL, landmark TEXT NOT NULL,
        version INTEGER NOT NULL,
        id TEXT NOT NULL, saved_at REAL NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL,
        words INTEGER NOT NULL, summary TEXT NOT NULL, summary_by TEXT NOT NULL, tags TEXT NOT NULL,
        tags_by TEXT NOT NULL, summary_for TEXT NOT NULL, tags_for TEXT NOT NULL, crawl TEXT NOT NULL,
        versions INTEGER NOT NULL)""",
    "CREATE INDEX pages_by_time ON pages (saved_at)",
    "CREATE INDEX pages_by_key ON pages (key, anchor)",
    "CREATE INDEX pages_by_crawl ON pages (crawl, saved_at)",
    """CREATE TABLE versions (
        number INTEGER PRIMARY KEY, page INTEGER NOT NULL, text INTEGER NOT NULL, previous INTEGER,
        id TEXT NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL, minutes INTEGER,
        view TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL, reads INTEGER NOT NULL)""",
    "CREATE INDEX versions_by_id ON versions (id, last_at)",
    "CREATE INDEX versions_by_page ON versions (page, view)",
    """CREATE TABLE pieces (
        text INTEGER NOT NULL, start INTEGER NOT NULL, markdown TEXT NOT NULL, PRIMARY KEY (text, start))""",
    "CREATE TABLE unindexed (number INTEGER PRIMARY KEY)",
    "CREATE TABLE stamp (value INTEGER NOT NULL)",
    "INSERT INTO stamp VALUES (0)",
    f"PRAGMA user_version = {FORMAT}",
)

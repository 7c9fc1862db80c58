-- A history as format 1 wrote it. Never regenerate this: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE pages (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, saved_at REAL NOT NULL,
        url TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL,
        summary TEXT NOT NULL, summary_by TEXT NOT NULL, tags TEXT NOT NULL, tags_by TEXT NOT NULL);
INSERT INTO "pages" VALUES(1,'vursq77o',1.79886864630621790884e+09,'https://a.test/','Garden',5,'Mine','AI-written','["garden"]','AI-written');
CREATE TABLE terms (bucket INTEGER, number INTEGER, hashes BLOB NOT NULL, PRIMARY KEY (bucket, number))
        WITHOUT ROWID;
INSERT INTO "terms" VALUES(2,1,X'8B657BDC4B01');
INSERT INTO "terms" VALUES(3,1,X'00EDF4ED5D013911C6EB0D08');
INSERT INTO "terms" VALUES(5,1,X'11F4A42B5801EDB838FA4C08');
INSERT INTO "terms" VALUES(8,1,X'79FBCC3F0708');
INSERT INTO "terms" VALUES(9,1,X'087E564CD20112C273C77E08');
INSERT INTO "terms" VALUES(10,1,X'E8082149C601');
INSERT INTO "terms" VALUES(11,1,X'1EC9B64B6201');
INSERT INTO "terms" VALUES(14,1,X'B16588047B01');
CREATE TABLE texts (number INTEGER PRIMARY KEY, details TEXT NOT NULL, markdown TEXT NOT NULL);
INSERT INTO "texts" VALUES(1,'{"author":"Ann","date":"","site":"","via":"tab","profile":"","notes":[]}','Berries and 果樹園.');
CREATE INDEX pages_by_time ON pages (saved_at);
COMMIT;
PRAGMA user_version = 1;

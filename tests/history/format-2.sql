-- A history as format 2 wrote it, with short pieces. Never regenerate this: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE pages (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL, anchor TEXT NOT NULL, landmark TEXT NOT NULL,
        version INTEGER NOT NULL,
        id TEXT NOT NULL, saved_at REAL NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL,
        words INTEGER NOT NULL, summary TEXT NOT NULL, summary_by TEXT NOT NULL, tags TEXT NOT NULL,
        tags_by TEXT NOT NULL, summary_for TEXT NOT NULL, tags_for TEXT NOT NULL, crawl TEXT NOT NULL,
        versions INTEGER NOT NULL);
INSERT INTO "pages" VALUES(1,'https://a.test/','beds','',2,'vfdgrarj',1.79890270496232342715e+09,'https://a.test/#beds','Garden',8,'Mine','AI-written','["garden"]','AI-written','33zbydvz','33zbydvz','https://a.test/',3);
CREATE TABLE pieces (
        text INTEGER NOT NULL, start INTEGER NOT NULL, markdown TEXT NOT NULL, PRIMARY KEY (text, start));
INSERT INTO "pieces" VALUES(1,16,' and 果樹園.

Rows:');
INSERT INTO "pieces" VALUES(1,32,' 1');
INSERT INTO "pieces" VALUES(2,16,' and 果樹園.

Rows:');
INSERT INTO "pieces" VALUES(2,32,' 2');
CREATE TABLE stamp (value INTEGER NOT NULL);
INSERT INTO "stamp" VALUES(-4531244270230523179);
CREATE TABLE terms (bucket INTEGER, number INTEGER, hashes BLOB NOT NULL, PRIMARY KEY (bucket, number))
        WITHOUT ROWID;
INSERT INTO "terms" VALUES(10,1,X'7D000001FFE6A8B900DE000000FF6D696E6500');
INSERT INTO "terms" VALUES(11,1,X'7D000001FFE6A8B9E59C9200');
INSERT INTO "terms" VALUES(17,1,X'7D000001FFE69E9C00');
INSERT INTO "terms" VALUES(18,1,X'7D000001FFE69E9CE6A8B900');
INSERT INTO "terms" VALUES(19,1,X'7D000001FF3200');
INSERT INTO "terms" VALUES(23,1,X'DE000000FF6100DE000000FF612D7465737400');
INSERT INTO "terms" VALUES(24,1,X'7D000001FF616E6400');
INSERT INTO "terms" VALUES(27,1,X'E1000001FF6265647300E1000001FF626564007D000001FF62657272696573007D000001FF626572726900');
INSERT INTO "terms" VALUES(32,1,X'7D000001FF726F7773007D000001FF726F7700');
INSERT INTO "terms" VALUES(38,1,X'DE000000FF7465737400');
INSERT INTO "terms" VALUES(41,1,X'7D000001FFE59C9200');
INSERT INTO "terms" VALUES(47,1,X'EB000000FF67617264656E00');
CREATE TABLE texts (number INTEGER PRIMARY KEY, details TEXT NOT NULL, markdown TEXT NOT NULL);
INSERT INTO "texts" VALUES(1,'{"author":"Ann","date":"","site":"","via":"tab","profile":"","notes":[],"crawl":"https://a.test/"}','## Beds

Berries');
INSERT INTO "texts" VALUES(2,'{"author":"Ann","date":"","site":"","via":"tab","profile":"","notes":[],"crawl":""}','## Beds

Berries');
INSERT INTO "texts" VALUES(3,'{"author":"Ann","date":"","site":"","via":"tab","profile":"","notes":[],"crawl":""}','Rows: 2');
CREATE TABLE unindexed (number INTEGER PRIMARY KEY);
CREATE TABLE versions (
        number INTEGER PRIMARY KEY, page INTEGER NOT NULL, text INTEGER NOT NULL, previous INTEGER,
        id TEXT NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL, minutes INTEGER,
        view TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL, reads INTEGER NOT NULL);
INSERT INTO "versions" VALUES(1,1,1,NULL,'33zbydvz','https://a.test/#beds','Garden',8,1,'{"via": "tab"}',1.79890270495286107061e+09,1.79890270495286107061e+09,1);
INSERT INTO "versions" VALUES(2,1,2,1,'vfdgrarj','https://a.test/#beds','Garden',8,1,'{"via": "tab"}',1.79890270495920848842e+09,1.79890270495920848842e+09,1);
INSERT INTO "versions" VALUES(3,1,3,NULL,'cuzcl4j5','https://a.test/#beds','Garden',2,1,'{"selector": "p", "via": "tab"}',1.79890270496232342715e+09,1.79890270496232342715e+09,1);
CREATE INDEX pages_by_time ON pages (saved_at);
CREATE INDEX pages_by_key ON pages (key, anchor);
CREATE INDEX pages_by_crawl ON pages (crawl, saved_at);
CREATE INDEX versions_by_id ON versions (id, last_at);
CREATE INDEX versions_by_page ON versions (page, view);
COMMIT;
PRAGMA user_version = 2;

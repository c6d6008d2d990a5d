ALTER TABLE company ADD COLUMN stamp INTEGER;
ALTER TABLE person ADD COLUMN stamp INTEGER;
ALTER TABLE minister ADD COLUMN stamp INTEGER;
ALTER TABLE story ADD COLUMN stamp INTEGER;

-- The last entry that was dropped stays as a row without a topic, and is then the first.
CREATE TABLE change (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL, -- microseconds since 1970
  topic TEXT,
  tag0 INTEGER,
  tag1 INTEGER,
  tag2 INTEGER,
  body TEXT
);
CREATE INDEX change_by_topic ON change (topic);
CREATE INDEX change_by_tag0 ON change (tag0) WHERE tag0 IS NOT NULL;
CREATE INDEX change_by_tag1 ON change (tag1) WHERE tag1 IS NOT NULL;
CREATE INDEX change_by_tag2 ON change (tag2) WHERE tag2 IS NOT NULL;

-- What is stored already is in no entry.
INSERT OR REPLACE INTO task (kind, subject, revision, due, attempts, failed)
SELECT 'announce-reload', '', 1, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM counter WHERE value > 0);

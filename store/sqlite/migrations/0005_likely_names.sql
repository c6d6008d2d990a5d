ALTER TABLE company ADD COLUMN linking TEXT;
ALTER TABLE person ADD COLUMN linking TEXT;
ALTER TABLE minister ADD COLUMN linking TEXT;

ALTER TABLE story_link ADD COLUMN confidence REAL;
ALTER TABLE story_link ADD COLUMN credited INTEGER;
ALTER TABLE story_link ADD COLUMN settled INTEGER;
ALTER TABLE story_link ADD COLUMN cited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE story_suggestions (story INTEGER PRIMARY KEY, suggestions TEXT NOT NULL);
CREATE TABLE story_unknown_names (story INTEGER PRIMARY KEY, unknown_names TEXT NOT NULL);
CREATE TABLE story_to_review (story INTEGER PRIMARY KEY, to_review INTEGER NOT NULL);

CREATE TABLE settlement (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  story INTEGER NOT NULL,
  entity INTEGER, -- a ref
  story_key TEXT NOT NULL,
  entity_key TEXT,
  name TEXT NOT NULL,
  recency INTEGER NOT NULL
);
CREATE UNIQUE INDEX settlement_by_key ON settlement (key);
CREATE INDEX settlement_by_story ON settlement (story, key);
CREATE INDEX settlement_by_entity ON settlement (entity, key) WHERE entity IS NOT NULL;

CREATE TRIGGER settlements_of_redated_story AFTER UPDATE OF recency ON story WHEN new.recency <> old.recency BEGIN
  UPDATE settlement SET recency = new.recency WHERE story = new.id;
END;

-- Names are folded and linked in another way.
INSERT OR REPLACE INTO task (kind, subject, revision, due, attempts, failed)
SELECT 'rebuild-text', 'upgrade', 1, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM counter WHERE value > 0);

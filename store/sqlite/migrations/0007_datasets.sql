ALTER TABLE company ADD COLUMN other_names TEXT;
ALTER TABLE person ADD COLUMN other_names TEXT;
ALTER TABLE minister ADD COLUMN other_names TEXT;

-- NULL for what was stored before, which is the default dataset's.
ALTER TABLE company ADD COLUMN provenance TEXT;
ALTER TABLE person ADD COLUMN provenance TEXT;
ALTER TABLE minister ADD COLUMN provenance TEXT;
ALTER TABLE story ADD COLUMN provenance TEXT;
ALTER TABLE employment ADD COLUMN provenance TEXT;
ALTER TABLE competition ADD COLUMN provenance TEXT;
ALTER TABLE investment ADD COLUMN provenance TEXT;
ALTER TABLE ownership ADD COLUMN provenance TEXT;
ALTER TABLE post ADD COLUMN provenance TEXT;
ALTER TABLE same_person ADD COLUMN provenance TEXT;
ALTER TABLE company_trait ADD COLUMN provenance TEXT;
ALTER TABLE story_link ADD COLUMN provenance TEXT;
ALTER TABLE settlement ADD COLUMN provenance TEXT;
CREATE TABLE person_maids_provenance (person INTEGER PRIMARY KEY, maids_provenance TEXT NOT NULL);

CREATE TABLE card (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  tag0 INTEGER,
  tag1 INTEGER,
  tag2 INTEGER,
  body TEXT NOT NULL
);
CREATE UNIQUE INDEX card_by_key ON card (key);
CREATE INDEX card_by_tag0 ON card (tag0) WHERE tag0 IS NOT NULL;
CREATE INDEX card_by_tag1 ON card (tag1) WHERE tag1 IS NOT NULL;
CREATE INDEX card_by_tag2 ON card (tag2) WHERE tag2 IS NOT NULL;

ALTER TABLE api_key ADD COLUMN dataset TEXT;

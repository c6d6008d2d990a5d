ALTER TABLE company ADD COLUMN identifiers TEXT;
ALTER TABLE person ADD COLUMN identifiers TEXT;
ALTER TABLE minister ADD COLUMN identifiers TEXT;

CREATE TABLE ownership (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  owner INTEGER NOT NULL, -- a ref
  company INTEGER NOT NULL,
  owner_key TEXT NOT NULL,
  company_key TEXT NOT NULL,
  share REAL,
  started TEXT,
  ended TEXT,
  status INTEGER NOT NULL,
  source TEXT,
  share_down REAL AS (coalesce(-share, 9e999))
);
CREATE UNIQUE INDEX ownership_by_key ON ownership (key);
CREATE INDEX ownership_by_owner ON ownership (owner, share_down, key);
CREATE INDEX ownership_by_company ON ownership (company, share_down, key);

CREATE TABLE post (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  minister INTEGER NOT NULL,
  organisation INTEGER,
  minister_key TEXT NOT NULL,
  organisation_key TEXT,
  title TEXT,
  started TEXT,
  ended TEXT,
  status INTEGER NOT NULL,
  source TEXT,
  recency INTEGER NOT NULL -- negated yyyymmdd of the start
);
CREATE UNIQUE INDEX post_by_key ON post (key);
CREATE INDEX post_by_minister ON post (minister, recency, key);
CREATE INDEX post_by_organisation ON post (organisation, recency, key) WHERE organisation IS NOT NULL;

CREATE TABLE same_person (
  minister INTEGER NOT NULL,
  person_key TEXT NOT NULL,
  person INTEGER NOT NULL,
  minister_key TEXT NOT NULL,
  PRIMARY KEY (minister, person_key)
) WITHOUT ROWID;
CREATE INDEX same_person_by_person ON same_person (person, minister_key);

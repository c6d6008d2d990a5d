-- Links name their ends by row id. Where a list goes by key, the link repeats
-- that key, which never changes, so that an index gives the list's order.
-- A "ref" is a node of any kind: its kind's number << 32 | its row id.
-- "recency" rises with age and is greatest when there is no date.
-- Lists are JSON arrays, NULL when empty.

CREATE TABLE company (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  aliases TEXT,
  domain TEXT,
  country TEXT,
  city TEXT,
  description TEXT,
  headcount INTEGER,
  revenue REAL,
  founded INTEGER,
  sort_name TEXT NOT NULL,
  -- Unknown values come last in both directions.
  headcount_up REAL AS (coalesce(headcount, 9e999)),
  headcount_down REAL AS (coalesce(-headcount, 9e999)),
  revenue_up REAL AS (coalesce(revenue, 9e999)),
  revenue_down REAL AS (coalesce(-revenue, 9e999)),
  founded_up REAL AS (coalesce(founded, 9e999)),
  founded_down REAL AS (coalesce(-founded, 9e999))
);
CREATE UNIQUE INDEX company_by_key ON company (key);
CREATE INDEX company_by_domain ON company (domain, key) WHERE domain IS NOT NULL;
CREATE INDEX company_by_country ON company (country, key) WHERE country IS NOT NULL;
CREATE INDEX company_by_sort_name ON company (sort_name, key);
CREATE INDEX company_by_headcount_up ON company (headcount_up, key);
CREATE INDEX company_by_headcount_down ON company (headcount_down, key);
CREATE INDEX company_by_revenue_up ON company (revenue_up, key);
CREATE INDEX company_by_revenue_down ON company (revenue_down, key);
CREATE INDEX company_by_founded_up ON company (founded_up, key);
CREATE INDEX company_by_founded_down ON company (founded_down, key);

CREATE TABLE person (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  aliases TEXT,
  email TEXT,
  phone TEXT,
  skills TEXT,
  email_key TEXT
);
CREATE UNIQUE INDEX person_by_key ON person (key);
CREATE INDEX person_by_email ON person (email_key) WHERE email_key IS NOT NULL;

CREATE TABLE person_skill (
  person INTEGER NOT NULL,
  skill TEXT NOT NULL,
  person_key TEXT NOT NULL,
  PRIMARY KEY (person, skill)
) WITHOUT ROWID;
CREATE INDEX person_skill_by_skill ON person_skill (skill, person_key);

CREATE TABLE maid (
  person INTEGER NOT NULL,
  position INTEGER NOT NULL,
  maid BLOB NOT NULL,
  PRIMARY KEY (person, position)
) WITHOUT ROWID;
CREATE INDEX maid_by_maid ON maid (maid);

CREATE TABLE minister (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  aliases TEXT,
  portfolio TEXT,
  party TEXT
);
CREATE UNIQUE INDEX minister_by_key ON minister (key);

CREATE TABLE story (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  title TEXT,
  url TEXT,
  recency INTEGER NOT NULL, -- negated microseconds since 1970
  topics TEXT
);
CREATE UNIQUE INDEX story_by_key ON story (key);
CREATE INDEX story_by_recency ON story (recency, key);

CREATE TABLE story_body (story INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE story_ambiguities (story INTEGER PRIMARY KEY, ambiguities TEXT NOT NULL);

CREATE TABLE story_topic (
  story INTEGER NOT NULL,
  topic TEXT NOT NULL,
  recency INTEGER NOT NULL,
  story_key TEXT NOT NULL,
  PRIMARY KEY (story, topic)
) WITHOUT ROWID;
CREATE INDEX story_topic_by_topic ON story_topic (topic, recency, story_key);

CREATE TABLE story_link (
  story INTEGER NOT NULL,
  entity INTEGER NOT NULL, -- a ref
  story_key TEXT NOT NULL,
  entity_key TEXT NOT NULL,
  recency INTEGER NOT NULL,
  mentions INTEGER NOT NULL,
  synced INTEGER NOT NULL,
  verdict TEXT,
  spans TEXT,
  PRIMARY KEY (story, entity)
) WITHOUT ROWID;
CREATE INDEX story_link_by_entity ON story_link (entity, mentions, recency, story_key);
CREATE INDEX story_link_synced ON story_link (entity, story_key) WHERE synced;

CREATE TABLE trait (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  name TEXT NOT NULL
);
CREATE UNIQUE INDEX trait_by_key ON trait (kind, key);

CREATE TABLE company_trait (
  company INTEGER NOT NULL,
  trait INTEGER NOT NULL,
  kind TEXT NOT NULL,
  company_key TEXT NOT NULL,
  former INTEGER NOT NULL,
  PRIMARY KEY (company, trait)
) WITHOUT ROWID;
CREATE INDEX company_trait_by_trait ON company_trait (trait, former, company_key);

CREATE TABLE employment (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  person INTEGER NOT NULL,
  company INTEGER NOT NULL,
  person_key TEXT NOT NULL,
  company_key TEXT NOT NULL,
  title TEXT,
  started TEXT,
  ended TEXT,
  status INTEGER NOT NULL, -- 1 current, 2 unknown, 4 former
  source TEXT,
  recency INTEGER NOT NULL -- negated yyyymmdd of the start
);
CREATE UNIQUE INDEX employment_by_key ON employment (key);
CREATE INDEX employment_by_person ON employment (person, company_key, status, company);
CREATE INDEX employment_by_company ON employment (company, person_key, status, person);
CREATE INDEX employment_by_recency ON employment (company, recency, key, status);

CREATE TABLE investment (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  investor INTEGER NOT NULL,
  company INTEGER NOT NULL,
  investor_key TEXT NOT NULL,
  company_key TEXT NOT NULL,
  amount REAL,
  date TEXT
);
CREATE UNIQUE INDEX investment_by_key ON investment (key);
CREATE INDEX investment_by_investor ON investment (investor, key);
CREATE INDEX investment_by_company ON investment (company, key);

CREATE TABLE competition (
  company INTEGER NOT NULL,
  competitor_key TEXT NOT NULL,
  competitor INTEGER NOT NULL,
  company_key TEXT NOT NULL,
  PRIMARY KEY (company, competitor_key)
) WITHOUT ROWID;
CREATE INDEX competition_by_competitor ON competition (competitor, company_key);

-- The rowid of both is a ref. A contentless table only hides a deleted row's
-- terms, so entities keep their content: secure-delete needs it to wipe a name.
CREATE VIRTUAL TABLE entity_terms USING fts5 (terms, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO entity_terms (entity_terms, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE story_terms USING fts5 (terms, tokenize = ascii, detail = none, content = '', contentless_delete = 1);

-- Times are milliseconds since 1970.
CREATE TABLE job (
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  revision INTEGER NOT NULL,
  due INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  failed INTEGER NOT NULL,
  lease TEXT,
  leased_until INTEGER,
  PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX job_by_due ON job (failed, kind, due);
CREATE INDEX job_by_lease ON job (leased_until) WHERE leased_until IS NOT NULL;

CREATE TABLE suppression (kind TEXT NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (kind, hash)) WITHOUT ROWID;
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE api_key (
  hash TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  scopes TEXT,
  created INTEGER NOT NULL,
  revoked INTEGER NOT NULL
) WITHOUT ROWID;

-- How many rows each table has; for story_link, how many that mention.
CREATE TABLE counter (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

-- The refs of the nodes that each recent commit changed. seq rises by their number.
CREATE TABLE change_log (seq INTEGER PRIMARY KEY, refs TEXT NOT NULL);

-- One row: the current generation of vectors. revision rises with each change to them.
CREATE TABLE vector_generation (
  number INTEGER NOT NULL,
  settings TEXT NOT NULL,
  size INTEGER NOT NULL,
  drift INTEGER NOT NULL,
  revision INTEGER NOT NULL
);
INSERT INTO vector_generation VALUES (0, '', 0, 0, 0);

-- A removed vector is NULL until the next generation, so that other processes learn of it.
CREATE TABLE vector (generation INTEGER NOT NULL, company_key TEXT NOT NULL, revision INTEGER NOT NULL, vector BLOB);
CREATE UNIQUE INDEX vector_by_company ON vector (generation, company_key);
CREATE INDEX vector_by_revision ON vector (generation, revision);

CREATE TRIGGER vector_of_deleted_company AFTER DELETE ON company BEGIN
  UPDATE vector_generation SET revision = revision + 1;
  UPDATE vector SET vector = NULL, revision = (SELECT revision FROM vector_generation)
  WHERE company_key = old.key
    AND generation IN (SELECT number FROM vector_generation UNION ALL SELECT number + 1 FROM vector_generation);
END;

CREATE TABLE vector_feature (generation INTEGER NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL);
CREATE UNIQUE INDEX vector_feature_by_name ON vector_feature (generation, name);

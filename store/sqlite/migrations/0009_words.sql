-- What filters search: keys of cities and parties, jobs' roles, and the words of descriptions, stories and traits.
ALTER TABLE company ADD COLUMN city_key TEXT;
UPDATE company SET city_key = nullif(city_key(city), '') WHERE city IS NOT NULL;
CREATE INDEX company_by_city ON company (city_key, key) WHERE city_key IS NOT NULL;

ALTER TABLE minister ADD COLUMN party_key TEXT;
UPDATE minister SET party_key = nullif(party_key(party), '') WHERE party IS NOT NULL;
CREATE INDEX minister_by_party ON minister (party_key, key) WHERE party_key IS NOT NULL;

ALTER TABLE employment ADD COLUMN role TEXT;
UPDATE employment SET role = nullif(role_of(title), '') WHERE title IS NOT NULL;
CREATE INDEX employment_by_role ON employment (role) WHERE role IS NOT NULL;

-- The rowid of each is its node's id.
CREATE VIRTUAL TABLE company_words USING fts5 (words, tokenize = ascii, content = '', contentless_delete = 1);
CREATE VIRTUAL TABLE story_words USING fts5 (words, tokenize = ascii, content = '', contentless_delete = 1);
CREATE VIRTUAL TABLE trait_words USING fts5 (words, tokenize = ascii, content = '', contentless_delete = 1);
INSERT INTO company_words (rowid, words) SELECT id, description_words(description) FROM company WHERE description IS NOT NULL ORDER BY id;
INSERT INTO story_words (rowid, words) SELECT id, words_of_story(title, (SELECT body FROM story_body WHERE story = id)) FROM story ORDER BY id;
INSERT INTO trait_words (rowid, words) SELECT id, words_of_trait(name) FROM trait ORDER BY id;

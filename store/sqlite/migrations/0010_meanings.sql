-- What a language model has given for a text, by a hash of both.
CREATE TABLE meaning (key TEXT NOT NULL, vector BLOB NOT NULL);
CREATE UNIQUE INDEX meaning_by_key ON meaning (key);

-- Companies' vectors are made in another way. The old ones answer until then.
INSERT OR REPLACE INTO task (kind, subject, revision, due, attempts, failed)
SELECT 'rebuild-vectors', '', 1, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM company);

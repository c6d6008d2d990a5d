-- The journal's recent notes. touches is a list of numbers, and made one of pairs of a kind and a row id.
CREATE TABLE journal (seq INTEGER PRIMARY KEY, nonce INTEGER NOT NULL, stage INTEGER NOT NULL, touches TEXT NOT NULL, made TEXT NOT NULL);

DROP TABLE touched;

-- Names have more terms.
INSERT OR REPLACE INTO task (kind, subject, revision, due, attempts, failed)
SELECT 'rebuild-text', 'upgrade', 1, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM counter WHERE value > 0);

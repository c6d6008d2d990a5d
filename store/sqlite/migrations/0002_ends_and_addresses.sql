-- A job's status on a day depends on its dates, so a company's indexes hold them.
DROP INDEX employment_by_company;
DROP INDEX employment_by_recency;

-- Format 1 has a job that ends in the future as former. Status 8 is current between the dates, and the year 9999 stands for no end.
UPDATE employment SET status = 1, ended = NULL WHERE ended >= '9999';
UPDATE employment SET status = 8 WHERE ended > date('now') OR status = 1 AND (started > date('now') OR ended || '~' > date('now'));

CREATE INDEX employment_by_company ON employment (company, person_key, status, person, recency, ended);
CREATE INDEX employment_by_recency ON employment (company, recency, key, status, ended);

-- Addresses lose their invisible characters.
UPDATE person SET email = nullif(clean_address(email), ''), email_key = nullif(email_key(email), '') WHERE email GLOB '*[^ -~]*';
UPDATE company SET domain = nullif(clean_domain(domain), '') WHERE domain GLOB '*[^ -~]*';

-- Those characters no longer hide names from the linker either.
INSERT OR IGNORE INTO job (kind, subject, revision, due, attempts, failed)
SELECT 'rebuild-text', 'upgrade', 1, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM counter WHERE value > 0);

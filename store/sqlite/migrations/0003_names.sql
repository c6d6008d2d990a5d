-- A job is an employment, and the log of changes is another thing than the list of touched nodes.
ALTER TABLE job RENAME TO task;
DROP INDEX job_by_due;
DROP INDEX job_by_lease;
CREATE INDEX task_by_due ON task (failed, kind, due);
CREATE INDEX task_by_lease ON task (leased_until) WHERE leased_until IS NOT NULL;
ALTER TABLE change_log RENAME TO touched;

-- A partial index serves only a statement that spells its condition alike.
DROP INDEX story_link_synced;
CREATE INDEX story_link_synced ON story_link (entity, synced, story_key) WHERE synced = 1;

CREATE TRIGGER links_of_redated_story AFTER UPDATE OF recency ON story WHEN new.recency <> old.recency BEGIN
  UPDATE story_link SET recency = new.recency WHERE story = new.id;
END;

-- A job is an employment, and the log of changes is another thing than the list of touched nodes.
ALTER TABLE job RENAME TO task;
DROP INDEX job_by_due;
DROP INDEX job_by_lease;
CREATE INDEX task_by_due ON task (failed, kind, due);
CREATE INDEX task_by_lease ON task (leased_until) WHERE leased_until IS NOT NULL;
ALTER TABLE change_log RENAME TO touched;

package store

import (
	"context"
	"time"
)

// TaskKind is a kind of background work. The names are part of both stores' formats.
type TaskKind string

// The kinds of task, with their subjects.
const (
	// TaskLinkStory finds the mentions in the story with this key.
	TaskLinkStory TaskKind = "link-story"
	// TaskLinkTerm queues TaskLinkStory for each story that has this term.
	TaskLinkTerm TaskKind = "link-term"
	// TaskLinkStaff queues TaskLinkTerm for the names of all who have or had a job at the company with this key.
	TaskLinkStaff TaskKind = "link-staff"
	// TaskRebuildText recomputes all terms and all mentions, or with the subject of RelinkStories all but the entities' terms.
	TaskRebuildText TaskKind = "rebuild-text"
	// TaskEmbedCompany recomputes the vector of the company with this key.
	TaskEmbedCompany TaskKind = "embed-company"
	// TaskWeighCompany is TaskEmbedCompany where only its number of jobs has changed, which brings no rebuild nearer.
	TaskWeighCompany TaskKind = "weigh-company"
	// TaskRebuildVectors, without a subject, computes a new generation of vectors.
	TaskRebuildVectors TaskKind = "rebuild-vectors"
	// TaskFindDuplicates lists the likely duplicates of the entity with this id.
	TaskFindDuplicates TaskKind = "find-duplicates"
	// TaskFindStaffDuplicates queues TaskFindDuplicates for all who have or had a job at the company with this key.
	TaskFindStaffDuplicates TaskKind = "find-staff-duplicates"
	// TaskRebuildDuplicates, without a subject, lists those of all entities.
	TaskRebuildDuplicates TaskKind = "rebuild-duplicates"
	// TaskAnnounceReload, with any subject, logs that the graph has changes which the log does not list.
	TaskAnnounceReload TaskKind = "announce-reload"
)

// VectorTasks are the kinds that write the companies' vectors.
var VectorTasks = []TaskKind{TaskRebuildVectors, TaskEmbedCompany, TaskWeighCompany}

// TaskID identifies a task: the same work is never queued twice.
type TaskID struct {
	Kind    TaskKind
	Subject string
}

// The rebuilds.
var (
	RebuildText       = TaskID{Kind: TaskRebuildText}
	RelinkStories     = TaskID{Kind: TaskRebuildText, Subject: "stories"}
	RebuildVectors    = TaskID{Kind: TaskRebuildVectors}
	RebuildDuplicates = TaskID{Kind: TaskRebuildDuplicates}
)

// RebuildVectorsNow is a write that only queues RebuildVectors.
func RebuildVectorsNow() *Changes {
	return &Changes{Enqueue: []Work{{TaskID: RebuildVectors, Due: time.Now()}}}
}

// AnnounceReload is queued by the writes that list nothing. It waits for the rebuild of mentions, which then lists nothing either.
var AnnounceReload = TaskID{Kind: TaskAnnounceReload}

// Work asks for a task to run at Due or later.
type Work struct {
	TaskID
	Due time.Time
}

// Task is a queued piece of work. Times are stored as UTC, whole milliseconds; the zero time stays zero.
type Task struct {
	TaskID
	// Revision rises with each Enqueue, which tells a worker that its result is already old.
	Revision int64
	Due      time.Time
	Attempts int
	// Failed marks a task that has used up its attempts. It is still tried now and then.
	Failed bool
	// Lease is the token of the worker that holds the task until LeasedUntil.
	Lease       string
	LeasedUntil time.Time
}

// TaskReader reads the queue. The rules for leases and retries are above the stores, in a Write.
type TaskReader interface {
	Tasks(ctx context.Context, ids []TaskID) ([]*Task, error)
	// DueTasks reads up to limit tasks of a kind whose Due and LeasedUntil are
	// not after now, earliest Due first. Those that have failed come last.
	DueTasks(ctx context.Context, kind TaskKind, now time.Time, limit int) ([]Task, error)
	// LeasedKinds lists, by name, the kinds that have a task whose LeasedUntil is after now.
	LeasedKinds(ctx context.Context, now time.Time) ([]TaskKind, error)
	// TaskCounts counts the tasks that have not failed, and those that have.
	TaskCounts(ctx context.Context) (pending, failed int, err error)
}

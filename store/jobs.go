package store

import (
	"context"
	"time"
)

// JobKind is a kind of background work. The names are part of both stores' formats.
type JobKind string

// The kinds of job, with their subjects.
const (
	// JobLinkStory finds the mentions in the story with this key.
	JobLinkStory JobKind = "link-story"
	// JobLinkTerm queues JobLinkStory for each story that has this term.
	JobLinkTerm JobKind = "link-term"
	// JobRebuildText recomputes all terms and all mentions, or with the subject of RelinkStories all but the entities' terms.
	JobRebuildText JobKind = "rebuild-text"
	// JobEmbedCompany recomputes the vector of the company with this key.
	JobEmbedCompany JobKind = "embed-company"
	// JobRebuildVectors, without a subject, computes a new generation of vectors.
	JobRebuildVectors JobKind = "rebuild-vectors"
)

// JobID identifies a job: the same work is never queued twice.
type JobID struct {
	Kind    JobKind
	Subject string
}

// The rebuilds.
var (
	RebuildText    = JobID{Kind: JobRebuildText}
	RelinkStories  = JobID{Kind: JobRebuildText, Subject: "stories"}
	RebuildVectors = JobID{Kind: JobRebuildVectors}
)

// Work asks for a job to run at Due or later.
type Work struct {
	JobID
	Due time.Time
}

// Job is a queued piece of work. Times are stored as UTC, whole milliseconds; the zero time stays zero.
type Job struct {
	JobID
	// Revision rises with each Enqueue, which tells a worker that its result is already old.
	Revision int64
	Due      time.Time
	Attempts int
	// Failed marks a job that has used up its attempts. It is still tried now and then.
	Failed bool
	// Lease is the token of the worker that holds the job until LeasedUntil.
	Lease       string
	LeasedUntil time.Time
}

// JobReader reads the queue. The rules for leases and retries are above the stores, in a Write.
type JobReader interface {
	Jobs(ctx context.Context, ids []JobID) ([]*Job, error)
	// DueJobs reads up to limit jobs of a kind whose Due and LeasedUntil are
	// not after now, earliest Due first. Those that have failed come last.
	DueJobs(ctx context.Context, kind JobKind, now time.Time, limit int) ([]Job, error)
	// LeasedKinds lists, by name, the kinds that have a job whose LeasedUntil is after now.
	LeasedKinds(ctx context.Context, now time.Time) ([]JobKind, error)
	// JobCounts counts the jobs that have not failed, and those that have.
	JobCounts(ctx context.Context) (pending, failed int, err error)
}

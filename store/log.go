package store

import (
	"context"
	"time"
)

// Mark is a place in the log. Seq counts entries from 1 in the order of their commits, without gaps.
type Mark struct {
	Seq int
	// At is in UTC, whole microseconds.
	At time.Time
}

// MaxTags is the most that an Entry has.
const MaxTags = 3

// Entry is one entry of the log. A store indexes its Topic and its Tags, and leaves their meaning to package feed.
type Entry struct {
	Mark
	Topic string
	// Tags are distinct, and none is 0. Reads leave them out.
	Tags []int64
	Body string
}

// LogChanges is what one write does to the log.
type LogChanges struct {
	// Rewrite replaces the Tags and the Body of stored entries.
	Rewrite []Entry
	// Append numbers its entries itself. A Load that is cut off stores none of them, but leaves a TaskAnnounceReload.
	Append []Entry
	// DropThrough, unless 0, removes the entries up to this one, whose Mark becomes the Floor.
	DropThrough int
}

// LogMarks are the zero Mark where there is no such entry.
type LogMarks struct {
	// Floor is that of the last entry that was dropped, and Head that of the last that was appended.
	Floor, Head Mark
	// Asked is that of a stored entry, or the Floor.
	Asked Mark
}

// LogQuery picks entries. Each list that is not empty is a condition.
type LogQuery struct {
	// After is excluded, and Through included.
	After, Through int
	// An entry has one of the Topics, and one of the Tags.
	Topics []string
	Tags   []int64
	Limit  int
	// NewestFirst reads from the other end.
	NewestFirst bool
}

// Direction follows a column in an ORDER BY, of SQL or of Cypher.
func (q LogQuery) Direction() string {
	if q.NewestFirst {
		return " DESC"
	}
	return ""
}

// LogReader reads the log. No read takes longer on a longer one.
type LogReader interface {
	// LogMarks asks for one entry's. Every later read finds all that was appended up to its Head, unless it has been dropped.
	LogMarks(ctx context.Context, asked int) (LogMarks, error)
	// Entries lists the first that pass, in the query's order.
	Entries(ctx context.Context, query LogQuery) ([]Entry, error)
	// EntriesBefore lists, for each tag, the newest that have it and a lower Seq, newest first.
	EntriesBefore(ctx context.Context, tags []int64, before, limit int) ([][]Entry, error)
}

// TagAt is the tag in one of an entry's MaxTags places, or nil.
func (e Entry) TagAt(place int) any {
	if place >= len(e.Tags) {
		return nil
	}
	return e.Tags[place]
}

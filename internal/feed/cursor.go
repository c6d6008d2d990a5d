package feed

import (
	"strconv"
	"time"

	"interlock/domain"
	"interlock/store"
)

// Cursor is the place just after a change; the zero Cursor is the start of the log. It holds the change's time
// so that another store, or one that was restored from a backup, does not take it for one of its own.
type Cursor store.Mark

// CursorOrder names the log among the API's lists.
const CursorOrder = "changes"

// Position is the cursor in the form that all lists share.
func (c Cursor) Position() domain.Position {
	position := domain.Position{Key: strconv.Itoa(c.Seq)}
	if c.Seq > 0 {
		position.Time = &c.At
	}
	return position
}

// String is the opaque text for the API.
func (c Cursor) String() string { return domain.Cursor(CursorOrder, c.Position()) }

// ParseCursor reads what String wrote.
func ParseCursor(text string) (Cursor, error) {
	position, err := domain.ParseCursor(CursorOrder, text)
	if err != nil {
		return Cursor{}, err
	}
	seq, err := strconv.Atoi(position.Key)
	if err != nil || seq < 0 || (seq > 0) != (position.Time != nil) {
		return Cursor{}, domain.ErrNoCursor
	} else if seq == 0 {
		return Cursor{}, nil
	}
	return Cursor{Seq: seq, At: position.Time.In(time.UTC)}, nil
}

const startAgain = ": take Status.changeCursor, read everything again, and follow from there"

// check fails unless the log, asked for this cursor's entry, has all that came after it.
func (c Cursor) check(marks store.LogMarks) error {
	switch {
	case c.Seq < marks.Floor.Seq:
		return domain.Errorf(domain.CodeCursorExpired, "changes after this cursor are no longer kept (keep-changes)"+startAgain)
	case c.Seq != marks.Asked.Seq || !c.At.Equal(marks.Asked.At):
		return domain.Errorf(domain.CodeCursorExpired, "this cursor is from another store, or from before a backup was restored"+startAgain)
	}
	return nil
}

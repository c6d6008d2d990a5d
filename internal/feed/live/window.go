package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"interlock/domain"
	"interlock/internal/feed"
)

// trustFor is how long changes are given out of memory after the log was last read to its end. Beyond that, one might have been erased.
const trustFor = time.Second

// window is the newest changes, without a gap.
type window struct {
	limit int
	// The hub's lock guards these.
	listeners int
	stop      context.CancelFunc

	mu sync.RWMutex
	// changes are those after base, up to head.
	base, head feed.Cursor
	changes    []*feed.Change
	bytes      int
	// erasures counts the times that all which had been read became unfit to send.
	erasures int
	checked  time.Time
	failure  error
	// lost means that the log does not go on from head: it was cut, or replaced.
	lost bool
	// moved is closed and replaced when there is news for those who wait.
	moved chan struct{}
}

func newWindow(head feed.Cursor, limit int, stop context.CancelFunc) *window {
	return &window{limit: limit, stop: stop, base: head, head: head, moved: make(chan struct{}), checked: time.Now()}
}

func (w *window) position() (head feed.Cursor, erasures int) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.head, w.erasures
}

// add takes the page after the head, unless someone was erased since its read began.
func (w *window) add(page feed.Page, erasures int) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if erasures != w.erasures {
		return false
	}
	if len(page.Changes) > 0 || !w.trusted() {
		w.announce()
	}
	if slices.ContainsFunc(page.Changes, mayErase) {
		w.empty()
	}
	w.changes, w.head, w.bytes, w.failure = append(w.changes, page.Changes...), page.Next, w.bytes+sizeOf(page.Changes...), nil
	for w.bytes > w.limit && len(w.changes) > 1 {
		oldest := w.changes[0]
		w.changes[0] = nil
		w.changes, w.base, w.bytes = w.changes[1:], oldest.Cursor, w.bytes-sizeOf(oldest)
	}
	if !page.More {
		w.checked = time.Now()
	}
	return true
}

// mayErase is true of a reload too, since an import may hold suppressions.
func mayErase(change *feed.Change) bool {
	return change.Kind == feed.Reloaded || change.Kind == feed.Erased && change.Type == string(domain.KindPerson)
}

// forget sends those who have not reached the head back to the store, where the erasure has done its work.
func (w *window) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.empty()
}

func (w *window) empty() {
	w.base, w.changes, w.bytes = w.head, nil, 0
	w.erasures++
}

func (w *window) fail(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Since(w.checked) > Patience {
		w.failure = unreadable(cause)
		w.announce()
	}
}

func (w *window) lose() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lost = true
	w.announce()
}

func (w *window) isLost() bool {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.lost
}

func (w *window) trusted() bool { return !w.lost && time.Since(w.checked) <= trustFor }

func (w *window) announce() {
	close(w.moved)
	w.moved = make(chan struct{})
}

// after lists the changes after a cursor that is not before the base.
func (w *window) after(cursor feed.Cursor) []*feed.Change {
	return w.changes[min(cursor.Seq-w.base.Seq, len(w.changes)):]
}

// sizeOf is about the memory that changes take.
func sizeOf(changes ...*feed.Change) (bytes int) {
	const changeBytes, idBytes, fieldBytes, textBytes = 256, 48, 80, 24
	for _, change := range changes {
		bytes += changeBytes + len(change.Key) + len(change.Caller) + len(change.Hash)
		for _, node := range change.About {
			bytes += idBytes + len(node.Key)
		}
		for _, field := range change.Fields {
			bytes += fieldBytes
			for _, texts := range [][]string{field.Before, field.After} {
				for _, text := range texts {
					bytes += textBytes + len(text)
				}
			}
		}
	}
	return bytes
}

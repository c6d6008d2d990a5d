package server

import (
	"strconv"
	"sync"
)

// runningOperations numbers a socket's operations for gqlgen, which would confuse two that had the same id, even one after the other.
type runningOperations struct {
	mu    sync.Mutex
	count int
	// numbers are by the ids that are in use. ids are by number, and empty where the client is to hear no more.
	numbers, ids map[string]string
	// finished is nil as long as more may start.
	finished chan struct{}
}

// start gives no number if the socket is about to close.
func (r *runningOperations) start(id string) (number string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.numbers[id] != "":
		return "", breach{closeIDInUse, "an operation with this id is running"}
	case r.finished != nil:
		return "", nil
	case r.count == 0:
		r.numbers, r.ids = map[string]string{}, map[string]string{}
	}
	r.count++
	number = strconv.Itoa(r.count)
	r.numbers[id], r.ids[number] = number, id
	return number, nil
}

// abandon frees the id of an operation that the client has completed.
func (r *runningOperations) abandon(id string) (number string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	number = r.numbers[id]
	r.free(number)
	return number
}

// mute drops the operation's further messages.
func (r *runningOperations) mute(number string) { r.idOf(number, true) }

// idOf gives the id for a message. After the last, the client may use it again.
func (r *runningOperations) idOf(number string, last bool) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	id := r.ids[number]
	if last {
		r.free(number)
	}
	return id
}

func (r *runningOperations) free(number string) {
	if id := r.ids[number]; id != "" {
		delete(r.numbers, id)
		r.ids[number] = ""
	}
}

// end is for when the operation's last message has been written.
func (r *runningOperations) end(number string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, running := r.ids[number]
	if delete(r.ids, number); running && len(r.ids) == 0 && r.finished != nil {
		close(r.finished)
	}
}

// finish lets no more start. Its channel is closed when all have ended.
func (r *runningOperations) finish() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished = make(chan struct{}); len(r.ids) == 0 {
		close(r.finished)
	}
	return r.finished
}

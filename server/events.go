package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/klauspost/compress/gzhttp"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
	"interlock/internal/access"
)

// subscribeOverHTTP begins a subscription before any header is sent, so a client that has the headers misses nothing.
func (op *operation) subscribeOverHTTP(ctx context.Context) (answer *response, err error) {
	if !acceptsEvents(op.request.Header.Get("Accept")) {
		return nil, op.requestError(domain.Invalid("a subscription needs a WebSocket (graphql-transport-ws), or the header Accept: %s", eventStreamType))
	}
	stream, err := op.connect(op.request, access.CallerOf(ctx))
	if err != nil {
		return nil, err
	}
	if answer, err = op.subscribe(ctx, stream); err != nil || answer.subscription == nil {
		stream.cut()
	}
	return answer, err
}

// sendEvents sends a subscription as server-sent events, until it ends.
func (s *subscription) sendEvents(w http.ResponseWriter, r *http.Request) {
	// The connection's own watch takes the place of the server's deadlines.
	control := http.NewResponseController(w)
	_, _ = control.SetReadDeadline(time.Time{}), control.SetWriteDeadline(time.Time{})
	out, wasCut := &eventWriter{ResponseWriter: w, timed: s.timed, id: s.source.Cursor()}, make(chan struct{})
	spare := context.AfterFunc(s.line, func() {
		_ = control.SetWriteDeadline(time.Now())
		close(wasCut)
	})
	defer func() {
		// Nothing may touch w once the handler has returned.
		if out.close(); spare() {
			_ = control.SetWriteDeadline(time.Now().Add(stoppingStall)) // for the body's end
		} else {
			<-wasCut
		}
		s.cut()
	}()
	out.serve(r, transport.SSE{KeepAlivePingInterval: keepAliveEvery}, func(ctx context.Context, send func(*response)) {
		numbered := func(event *response) {
			out.identify(s.source.Offered())
			send(event)
		}
		if last := s.run(ctx, numbered); last != nil {
			send(&response{Errors: gqlerror.List{last}})
		}
		// Clients come back only to a stream that was not completed.
		if errors.Is(context.Cause(s.ended), errStopping) {
			out.close()
		}
	})
}

// sendOneEvent answers a client that takes nothing but events.
func sendOneEvent(w http.ResponseWriter, r *http.Request, answer *response) {
	out := &eventWriter{ResponseWriter: w, timed: func(write func() error) error { return write() }}
	out.serve(r, transport.SSE{}, func(_ context.Context, send func(*response)) { send(answer) })
}

// eventWriter sends each write at once. It can be closed, since gqlgen's keep-alive outlives the handler.
type eventWriter struct {
	http.ResponseWriter
	timed func(func() error) error

	mu            sync.Mutex
	begun, closed bool
	// id, unless empty, goes with the next write. EventSource sends the last one back when it reconnects.
	id string
}

func (w *eventWriter) identify(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.id = id
}

func (w *eventWriter) serve(r *http.Request, events transport.SSE, work exchange) {
	r = r.WithContext(r.Context())
	r.Body = io.NopCloser(strings.NewReader(emptyOperation))
	events.Do(w, r, relay(func() (exchange, gqlerror.List) { return work, nil }))
}

func (w *eventWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return 0, io.ErrClosedPipe
	}
	if !w.begun {
		w.begun = true
		header := w.Header()
		header.Set("Cache-Control", "no-store, no-transform")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Accel-Buffering", "no")
		header.Set(gzhttp.HeaderNoCompression, "1")
	}
	framed := w.frame(text)
	return len(text), w.timed(func() error {
		if _, err := w.ResponseWriter.Write(framed); err != nil {
			return err
		}
		return http.NewResponseController(w.ResponseWriter).Flush()
	})
}

// frame adds what gqlgen leaves out of a block. A keep-alive may come between identify and its event, and must not take the id.
func (w *eventWriter) frame(block []byte) []byte {
	switch {
	case string(block) == "event: complete\n\n":
		return []byte("event: complete\ndata:\n\n") // EventSource drops an event without data
	case w.id != "" && !bytes.HasPrefix(block, []byte(": ping")):
		block, w.id = slices.Concat([]byte("id: "+w.id+"\n"), block), ""
	}
	return block
}

// Flush implements http.Flusher, and has nothing left to do.
func (*eventWriter) Flush() {}

func (w *eventWriter) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
}

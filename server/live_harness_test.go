package server_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/feed"
)

const (
	patience = 30 * time.Second
	// companies leaves out what background tasks change.
	companies = `subscription($after: String) { changes(filter: {types: ["Company"]}, after: $after) { cursor node { kind key fields { field after } } } }`
)

// served is a site that listens on loopback.
type served struct {
	*site
	url  string
	stop func() error
}

func (s *site) serve() *served {
	listener, err := s.Listen(s.t.Context(), "127.0.0.1:0")
	require.NoError(s.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- s.Serve(ctx, listener) }()
	stop := sync.OnceValue(func() error { cancel(); return <-done })
	s.t.Cleanup(func() { require.NoError(s.t, stop()) })
	return &served{s, "http://" + listener.Addr().String() + "/graphql", stop}
}

func (s *site) addCompany(key string, options ...option) {
	s.ask(fmt.Sprintf(`mutation { upsertCompanies(inputs: [{key: %q, name: "Company %[1]s"}]) { key } }`, key), options...).ok()
}

func (s *site) cursor() string {
	head, err := feed.Head(s.t.Context(), s.store)
	require.NoError(s.t, err)
	return head.String()
}

func (s *site) awaitMetric(line string) {
	s.t.Helper()
	require.Eventually(s.t, func() bool { return strings.Contains(s.send("GET", "/metrics", "").Body.String(), "\n"+line+"\n") }, patience, 10*time.Millisecond, line)
}

// subscriber reads one subscription on either transport. Its error is io.EOF once that has ended in good order.
type subscriber struct {
	t     testing.TB
	read  func() (answer, error)
	leave func()
	// lastID is what EventSource would send back.
	lastID string
}

type subscribe func(s *served, query string, variables object, options ...option) *subscriber

func eachTransport(t *testing.T, test func(*testing.T, *site, subscribe)) {
	t.Helper()
	t.Run("socket", func(t *testing.T) { eachSite(t, func(t *testing.T, s *site) { test(t, s, overSocket) }) })
	t.Run("events", func(t *testing.T) { eachSite(t, func(t *testing.T, s *site) { test(t, s, overEvents) }) })
}

type edge struct {
	Cursor string
	Node   struct{ Kind, Key string }
}

func edgeIn(t testing.TB, event answer) edge {
	t.Helper()
	require.Empty(t, event.Errors)
	var data struct{ Changes edge }
	require.NoError(t, json.Unmarshal(event.Data, &data))
	return data.Changes
}

func (s *subscriber) next() answer {
	s.t.Helper()
	event, err := s.read()
	require.NoError(s.t, err)
	return event
}

func (s *subscriber) key() string { s.t.Helper(); return edgeIn(s.t, s.next()).Node.Key }

// fails requires an error with this code, and returns its cursor if it has one.
func (s *subscriber) fails(code domain.Code, about string) string {
	s.t.Helper()
	return requireFailure(s.t, s.next(), code, about)
}

func requireFailure(t testing.TB, event answer, code domain.Code, about string) string {
	t.Helper()
	require.NotEmpty(t, event.Errors, "%.200s", event.Data)
	require.EqualValues(t, code, event.Errors[0].Extensions["code"], event.Errors[0].Message)
	require.Contains(t, event.Errors[0].Message, about)
	cursor, _ := event.Errors[0].Extensions["cursor"].(string)
	return cursor
}

func overEvents(s *served, query string, variables object, options ...option) *subscriber {
	body, _ := json.Marshal(object{"query": query, "variables": variables})
	ctx, cancel := context.WithTimeout(s.t.Context(), 4*patience)
	s.t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, "POST", s.url, bytes.NewReader(body))
	require.NoError(s.t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}}
	for _, apply := range options {
		apply(request)
	}
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // cancel does
	require.NoError(s.t, err)
	lines := bufio.NewReader(response.Body)
	reader := &subscriber{t: s.t, leave: cancel}
	reader.read = func() (event answer, err error) {
		if response.StatusCode != http.StatusOK {
			return event, json.NewDecoder(lines).Decode(&event)
		}
		for completed := false; ; {
			line, err := lines.ReadString('\n')
			switch name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":"); {
			case err != nil:
				return event, errors.New("the stream was not completed: " + err.Error())
			case name == "data" && completed:
				return event, io.EOF
			case name == "data":
				return event, json.Unmarshal([]byte(value), &event)
			case name == "id":
				reader.lastID = strings.TrimSpace(value)
			case name == "event":
				completed = value == " complete"
			}
		}
	}
	return reader
}

type frame struct {
	ID      string          `json:"id,omitempty"`
	Type    string          `json:"type"`
	Payload json.RawMessage `json:"payload,omitempty"`
}

// wire is a client's end of a WebSocket.
type wire struct {
	*websocket.Conn
	t   testing.TB
	ctx context.Context
	// early came while a pong was awaited.
	early []frame
}

// dial gives the handshake's status, and a wire if that is 101.
func (s *served) dial(options ...option) (*wire, int) {
	request := &http.Request{Header: http.Header{}}
	for _, apply := range options {
		apply(request)
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), 10*time.Minute)
	s.t.Cleanup(cancel)
	conn, response, err := websocket.Dial(ctx, s.url, &websocket.DialOptions{ //nolint:bodyclose // Dial does
		HTTPHeader: request.Header, Host: request.Host, Subprotocols: []string{"graphql-transport-ws"},
	})
	require.NotNil(s.t, response, err)
	if err != nil {
		return nil, response.StatusCode
	}
	conn.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &wire{Conn: conn, t: s.t, ctx: ctx}, response.StatusCode
}

func (s *served) greet(payload object, options ...option) *wire {
	s.t.Helper()
	w, status := s.dial(options...)
	require.Equal(s.t, http.StatusSwitchingProtocols, status)
	w.send("connection_init", "", payload)
	return w
}

func (s *served) connect(payload object, options ...option) *wire {
	s.t.Helper()
	w := s.greet(payload, options...)
	w.expect("connection_ack", "")
	return w
}

func (w *wire) send(kind, id string, payload any) {
	require.NoError(w.t, wsjson.Write(w.ctx, w.Conn, object{"type": kind, "id": id, "payload": payload}))
}

func (w *wire) receive() (f frame, err error) {
	if len(w.early) > 0 {
		f, w.early = w.early[0], w.early[1:]
		return f, nil
	}
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	err = wsjson.Read(ctx, w.Conn, &f)
	return f, err
}

func (f frame) answer() (event answer, err error) {
	switch f.Type {
	case "next":
		err = json.Unmarshal(f.Payload, &event)
	case "error":
		err = json.Unmarshal(f.Payload, &event.Errors)
	case "complete":
		err = io.EOF
	}
	return event, err
}

func (w *wire) expect(kind, id string) answer {
	w.t.Helper()
	f, err := w.receive()
	require.NoError(w.t, err)
	require.Equal(w.t, []string{kind, id}, []string{f.Type, f.ID}, "%.300s", f.Payload)
	event, _ := f.answer()
	return event
}

// ask runs a query or a mutation to its end.
func (w *wire) ask(query string) answer {
	w.t.Helper()
	w.send("subscribe", "q", object{"query": query})
	result := w.expect("next", "q")
	w.expect("complete", "q")
	return result
}

func (w *wire) closesWith(code websocket.StatusCode) {
	w.t.Helper()
	f, err := w.receive()
	require.Equal(w.t, code, websocket.CloseStatus(err), "%v %s", err, f.Type)
}

// settle returns once the server has dealt with all that was sent.
func (w *wire) settle() {
	w.send("ping", "", nil)
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	for {
		var f frame
		require.NoError(w.t, wsjson.Read(ctx, w.Conn, &f))
		if f.Type == "pong" {
			return
		}
		w.early = append(w.early, f)
	}
}

func overSocket(s *served, query string, variables object, options ...option) *subscriber {
	w := s.connect(nil, options...)
	w.send("subscribe", "1", object{"query": query, "variables": variables})
	w.settle()
	return &subscriber{t: s.t, leave: func() { _ = w.CloseNow() }, read: func() (answer, error) {
		f, err := w.receive()
		for err == nil && f.Type == "pong" {
			f, err = w.receive()
		}
		if err != nil {
			return answer{}, err
		}
		return f.answer()
	}}
}

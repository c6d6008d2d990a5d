package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"

	"interlock/domain"
)

// This file is the connection that gqlgen's transport reads and writes. It adds what that leaves out:
// limits on memory and time, and the protocol's close codes, by which clients decide whether to come back.

const (
	closeBadMessage  websocket.StatusCode = 4400
	closeNoInit      websocket.StatusCode = 4401
	closeForbidden   websocket.StatusCode = 4403
	closeInitTimeout websocket.StatusCode = 4408
	closeIDInUse     websocket.StatusCode = 4409
	closeSecondInit  websocket.StatusCode = 4429

	// maxReasonBytes is what a close frame has room for.
	maxReasonBytes = 123
	maxIDBytes     = 256
	// shortMessageBytes bounds all but an operation. It has room for a large token.
	shortMessageBytes = 32 << 10
)

type message struct {
	ID      string          `json:"id,omitempty"`
	Type    string          `json:"type"`
	Payload json.RawMessage `json:"payload,omitempty"`
}

// breach is a fault that closes the socket.
type breach struct {
	code   websocket.StatusCode
	reason string
}

func (b breach) Error() string { return b.reason }

// Accept implements transport.WebsocketImplementation, for a socket that is open already.
func (k *socket) Accept(http.ResponseWriter, *http.Request, transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	return k, nil
}

func (k *socket) Subprotocol() string { return socketProtocol }

// NextReader gives the next message that gqlgen should act on.
func (k *socket) NextReader() (int, io.Reader, error) {
	for {
		k.latest = message{}
		passed, err := k.read()
		if err != nil {
			k.closeFor(err)
			return 0, nil, err
		} else if passed != nil {
			text, err := json.Marshal(passed)
			return int(websocket.MessageText), bytes.NewReader(text), err
		}
	}
}

func (k *socket) read() (*message, error) {
	_, frames, err := k.conn.Reader(k.request.Context())
	if err != nil {
		return nil, errLeft
	}
	defer time.AfterFunc(transferTimeout, k.hangUp).Stop()
	limit, memory := min(shortMessageBytes, k.config.Live.MessageBytes), domain.Memory(nil)
	if k.known != nil {
		held := k.newHolding(k.known.account)
		defer held.keep(0)
		limit, memory = k.config.Live.MessageBytes, held
	}
	_, meter := domain.WithMeter(context.Background(), k.config.Limits)
	meter.DrawOn(memory)
	text, err := io.ReadAll(meteredReader{io.LimitReader(frames, int64(limit)+1), meter})
	switch {
	case meter.Halted() != nil:
		return nil, meter.Halted()
	case err != nil:
		return nil, errLeft
	case len(text) > limit:
		return nil, breach{websocket.StatusMessageTooBig, fmt.Sprintf("the message is larger than %d bytes (max-message-bytes; less for connection_init)", limit)}
	case json.Unmarshal(text, &k.latest) != nil || len(k.latest.ID) > maxIDBytes:
		return nil, breach{closeBadMessage, "a message must be a JSON object with a type, and a short text as its id"}
	case k.latest.Type != "subscribe" && len(text) > shortMessageBytes:
		return nil, breach{websocket.StatusMessageTooBig, fmt.Sprintf("only subscribe may be larger than %d bytes", shortMessageBytes)}
	}
	return k.sift(&k.latest)
}

// sift gives a message as gqlgen should see it, or nil if it should not.
func (k *socket) sift(m *message) (_ *message, err error) {
	switch {
	case m.Type == "connection_init" && k.known != nil:
		return nil, breach{closeSecondInit, "connection_init came twice"}
	case m.Type == "connection_init":
		return &message{Type: m.Type}, nil
	case m.Type == "ping" && k.known != nil:
		return m, nil
	case m.Type == "ping":
		return nil, k.conn.Write(k.request.Context(), websocket.MessageText, []byte(`{"type":"pong"}`))
	case m.Type == "pong":
		return nil, nil
	case k.known == nil:
		return nil, breach{closeNoInit, "connection_init must come first"}
	case m.Type == "complete":
		return &message{ID: k.running.abandon(m.ID), Type: m.Type}, nil
	case m.Type != "subscribe" || m.ID == "":
		return nil, breach{closeBadMessage, "a message must be ping, pong, or subscribe or complete with an id"}
	}
	if m.ID, err = k.running.start(m.ID); m.ID == "" {
		return nil, err
	}
	return &message{ID: m.ID, Type: m.Type, Payload: json.RawMessage(emptyOperation)}, nil
}

// WriteJSON sends one of gqlgen's messages under the client's id.
func (k *socket) WriteJSON(value any) error {
	// Its type is not exported, and to encode and decode it would take a fifth of an event's time.
	given := reflect.ValueOf(value).Elem()
	m := message{ID: given.FieldByName("ID").String(), Type: given.FieldByName("Type").String()}
	if number := m.ID; number != "" {
		last := m.Type != "next"
		if last {
			defer k.running.end(number)
		}
		if m.ID = k.running.idOf(number, last); m.ID == "" {
			return nil
		}
	}
	text, _ := json.Marshal(m) // Texts always encode.
	if payload := given.FieldByName("Payload").Bytes(); len(payload) > 0 {
		text = slices.Concat(text[:len(text)-1], []byte(`,"payload":`), payload, []byte("}"))
	}
	return k.known.timed(func() error { return k.conn.Write(k.request.Context(), websocket.MessageText, text) })
}

// WriteClose and Close have nothing to do: gqlgen calls them only once the socket has been closed for a better reason.
func (*socket) WriteClose(int, string) error { return nil }

func (*socket) Close() error { return nil }

func (k *socket) closeFor(reason error) {
	broken, isBreach := errors.AsType[breach](reason)
	switch code := domain.CodeOf(reason); {
	case isBreach:
		k.close(broken.code, broken.reason)
	case errors.Is(reason, errLeft):
		k.hangUp()
	case errors.Is(reason, errStopping):
		k.close(websocket.StatusGoingAway, reason.Error())
	case code == domain.CodeUnauthenticated || code == domain.CodeForbidden:
		k.close(closeForbidden, reason.Error())
	default:
		k.close(websocket.StatusTryAgainLater, reason.Error())
	}
}

func (k *socket) close(code websocket.StatusCode, reason string) {
	_ = k.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
}

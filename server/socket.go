package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
)

const socketProtocol = "graphql-transport-ws"

// socket is one WebSocket, which gqlgen's transport speaks through.
type socket struct {
	*Server
	conn *websocket.Conn
	// request is the handshake as a POST, which is what each operation is checked as. Its context ends with the socket.
	request *http.Request
	hangUp  context.CancelFunc
	// initialised ends the wait for connection_init.
	initialised func()
	// known is nil until then.
	known *connection
	// latest is the message that gqlgen is dealing with.
	latest  message
	running runningOperations
	work    sync.WaitGroup
}

func asksForSocket(r *http.Request) bool {
	return strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.live.sockets.Add(1)
	defer s.live.sockets.Done()
	alive, hangUp := context.WithCancel(context.WithoutCancel(r.Context()))
	defer hangUp()
	defer context.AfterFunc(s.live.cut, hangUp)()
	k := &socket{Server: s, request: r.Clone(alive), hangUp: hangUp}
	k.request.Method = http.MethodPost
	k.request.Header.Set("Content-Type", jsonType)

	ctx, c := s.newCall(r, graphqlRoute, w.Header())
	answer := c.answer(ctx, func() (*response, error) { return k.shakeHands(ctx, w, r) })
	if answer.Errors != nil {
		c.send(w, answer)
	}
	if c.report(ctx, answer.status); k.conn == nil {
		return
	}
	defer k.initialised()
	transport.Websocket{Implementation: k, InitFunc: k.init, PongOnlyInterval: keepAliveEvery}.Do(w, k.request, relay(k.begin))
	hangUp()
	_ = k.conn.CloseNow()
	k.work.Wait()
}

func (k *socket) shakeHands(ctx context.Context, w http.ResponseWriter, r *http.Request) (*response, error) {
	ctx, cancel := context.WithTimeout(domain.WithoutMeter(ctx), k.config.Timeout)
	defer cancel()
	caller, err := k.gate.screenSocket(ctx, k.request)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), socketProtocol) {
		return nil, malformed("a WebSocket must ask for the subprotocol %s, as the library graphql-ws does", socketProtocol)
	}
	if caller.Name == "" {
		caller = anonymousCaller
	}
	account := accountOf(caller, r)
	if !k.live.pending.Take(account, 1) {
		return nil, domain.Errorf(domain.CodeUnavailable, "too many WebSockets have not sent connection_init (max-pending-sockets): try again shortly")
	}
	// The gate has checked the origin.
	if k.conn, err = websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{socketProtocol}, InsecureSkipVerify: true}); err != nil {
		k.live.pending.Give(account, 1)
		return &response{status: http.StatusBadRequest}, nil // Accept has said why.
	}
	k.conn.SetReadLimit(-1) // See read.
	late := time.AfterFunc(k.config.Live.InitTimeout, func() { k.close(closeInitTimeout, "connection_init did not come in time (init-timeout)") })
	keep := context.AfterFunc(k.live.stopped, func() { k.closeFor(errStopping) })
	k.initialised = sync.OnceFunc(func() {
		late.Stop()
		keep()
		k.live.pending.Give(account, 1)
	})
	return &response{status: http.StatusSwitchingProtocols}, nil
}

// init takes the key from connection_init, since a browser cannot put one in a handshake.
func (k *socket) init(ctx context.Context, _ transport.InitPayload) (context.Context, *transport.InitPayload, error) {
	if key := authorizationIn(k.latest.Payload); key != "" {
		k.request.Header.Set("Authorization", key)
	}
	asking, cancel := context.WithTimeout(ctx, k.config.Timeout)
	defer cancel()
	caller, err := k.gate.identify(asking, k.request)
	if err == nil {
		k.known, err = k.connect(k.request, caller)
	}
	if err != nil {
		k.metrics.Error(domain.CodeOf(err))
		k.closeFor(err)
		return ctx, nil, err
	}
	k.initialised()
	context.AfterFunc(k.known.line, k.hangUp)
	context.AfterFunc(k.known.ended, func() {
		select {
		case <-k.running.finish():
			k.closeFor(context.Cause(k.known.ended))
		case <-ctx.Done():
		}
	})
	return ctx, nil, nil
}

// authorizationIn reads names in any case, as encoding/json does.
func authorizationIn(payload json.RawMessage) string {
	var given struct {
		Authorization string
		Headers       struct{ Authorization string }
	}
	_ = json.Unmarshal(payload, &given) // The rest of a payload is the client's own business.
	return cmp.Or(given.Authorization, given.Headers.Authorization)
}

// begin admits an operation as any POST. It runs before the next message is read, so a subscription precedes all that is sent after it.
func (k *socket) begin() (exchange, gqlerror.List) {
	number, r := k.latest.ID, k.request.WithContext(k.request.Context())
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(k.latest.Payload)), int64(len(k.latest.Payload))
	ctx, c := k.newCall(r, graphqlRoute, http.Header{})
	c.relayed = true
	admitted, cancel := context.WithTimeout(ctx, k.config.Timeout)
	var op *operation
	answer := c.answer(ctx, func() (_ *response, err error) {
		if admitted, err = c.admit(admitted); err != nil {
			return nil, err
		}
		if op, err = c.prepare(admitted); err != nil || op.definition.Operation != ast.Subscription {
			return nil, err
		}
		return op.subscribe(admitted, k.known)
	})
	finish := func(answer *response) {
		cancel()
		c.leave()
		c.report(ctx, answer.status)
	}
	if answer != nil {
		if finish(answer); answer.subscription == nil {
			return nil, answer.Errors
		}
		return k.stream(number, answer.subscription), nil
	}
	k.work.Add(1)
	return func(wanted context.Context, send func(*response)) {
		defer k.work.Done()
		defer context.AfterFunc(wanted, cancel)()
		answer := c.answer(ctx, func() (*response, error) { return op.run(admitted) })
		defer finish(answer)
		if !k.known.deliver(func() { send(answer) }) {
			k.running.mute(number) // The socket's closing gives the reason.
		}
	}, nil
}

func (k *socket) stream(number string, s *subscription) exchange {
	k.work.Add(1)
	return func(ctx context.Context, send func(*response)) {
		defer k.work.Done()
		switch last := s.run(ctx, send); {
		case last == nil:
		case errors.Is(context.Cause(s.ended), errStopping):
			// Clients subscribe again only to what had not ended when the socket closed.
			send(&response{Errors: gqlerror.List{last}})
			k.running.mute(number)
		default:
			transport.AddSubscriptionError(ctx, last)
		}
	}
}

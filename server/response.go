package server

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
)

const (
	jsonType            = "application/json"
	graphqlResponseType = "application/graphql-response+json"
	eventStreamType     = "text/event-stream"
)

// response is the body of every answer of the API, with its status.
type response struct {
	status int
	// data is JSON already, and nil if nothing was run.
	data       [][]byte
	Errors     gqlerror.List `json:"errors,omitempty"`
	Extensions *extensions   `json:"extensions,omitempty"`
	// subscription, if one has begun, stands for all the rest.
	subscription *subscription
}

type extensions struct {
	Cost       cost        `json:"cost"`
	Statements []statement `json:"statements,omitzero"`
}

// cost is what a request could have taken, what it took, and the points that this leaves the caller.
type cost struct {
	WorstCase int  `json:"worstCase"`
	Returned  int  `json:"returned"`
	Visited   int  `json:"visited"`
	Rows      int  `json:"rows"`
	Bytes     int  `json:"bytes"`
	Charged   int  `json:"charged"`
	Remaining *int `json:"remaining,omitempty"`
}

// send splices data in as it is: encoding/json would parse and copy all of it again.
func (c *call) send(w http.ResponseWriter, r *response) {
	rest, _ := json.Marshal(r) // It holds only strings and finite numbers.
	parts := [][]byte{rest}
	if r.data != nil {
		rest[0] = ','
		parts = slices.Concat([][]byte{[]byte(`{"data":`)}, r.data, parts)
	}
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if c.holding != nil {
		c.holding.keep(length)
	}
	if c.relayed {
		c.mediaType = jsonType // A refusal has a status of its own, and is no stream.
	}
	header := w.Header()
	header.Set("Content-Type", c.mediaType+"; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(length))
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(r.status)
	writeTogether(w, parts)
}

// sendBuffers are larger than net/http's, which would take a system call for every 4 KB of an answer's small parts.
var sendBuffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 32<<10) }}

// writeTogether ignores errors, which mean that the client has left.
func writeTogether(w io.Writer, parts [][]byte) {
	buffer := sendBuffers.Get().(*bufio.Writer)
	buffer.Reset(w)
	for _, part := range parts {
		_, _ = buffer.Write(part)
	}
	_ = buffer.Flush()
	buffer.Reset(nil)
	sendBuffers.Put(buffer)
}

// statusError is a refusal whose HTTP status is not the usual one for its code.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

func refuse(status int, code domain.Code, format string, args ...any) error {
	return statusError{domain.Errorf(code, format, args...), status}
}

// malformed refuses what is not a request at all.
func malformed(format string, args ...any) error {
	return refuse(http.StatusBadRequest, domain.CodeBadInput, format, args...)
}

func (c *call) wrongMethod(allowed, message string) error {
	c.header.Set("Allow", allowed)
	return refuse(http.StatusMethodNotAllowed, domain.CodeBadInput, "%s", message)
}

var statusOfCode = map[domain.Code]int{
	domain.CodeUnauthenticated: http.StatusUnauthorized,
	domain.CodeForbidden:       http.StatusForbidden,
	domain.CodeNotFound:        http.StatusNotFound,
	domain.CodeRateLimited:     http.StatusTooManyRequests,
	domain.CodeTimeout:         http.StatusGatewayTimeout,
	domain.CodeUnavailable:     http.StatusServiceUnavailable,
	domain.CodeInternal:        http.StatusInternalServerError,
}

// refusal answers a request that was not run. Refusing is work too, and is charged.
func (c *call) refusal(ctx context.Context, err error) *response {
	answer := &response{status: http.StatusBadRequest}
	if list, ok := errors.AsType[gqlerror.List](err); ok {
		for _, item := range list[:min(len(list), c.config.Errors)] {
			answer.Errors = append(answer.Errors, c.present(ctx, item))
		}
	} else {
		answer.Errors = gqlerror.List{c.present(ctx, err)}
	}
	code := codeIn(answer.Errors[0])
	if status, ok := statusOfCode[code]; ok {
		answer.status = status
	}
	if exact, ok := errors.AsType[statusError](err); ok {
		answer.status = exact.status
	}
	switch code {
	case domain.CodeUnauthenticated:
		c.header.Set("WWW-Authenticate", `Bearer realm="interlock"`)
	case domain.CodeUnavailable:
		c.retryAfter(time.Second)
	case domain.CodeRateLimited:
	default:
		c.charge(0)
	}
	return answer
}

func (c *call) retryAfter(wait time.Duration) {
	c.header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
}

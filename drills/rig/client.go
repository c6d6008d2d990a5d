package rig

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

// The outcomes of a request, beside the server's error codes.
const (
	OK       domain.Code = "OK"
	NoAnswer domain.Code = "NO_ANSWER"
)

// Object is a JSON object.
type Object = map[string]any

// Client talks to a server over connections of its own.
type Client struct {
	URL string
	// Key, unless empty, is sent as the bearer token.
	Key  string
	http *http.Client
}

// NewClient makes a client of the server at url.
func NewClient(url string) *Client {
	return &Client{URL: url, http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 32}, Timeout: Patience}}
}

// Reply is what came of a request. Code and Message are those of its first error.
type Reply struct {
	Code    domain.Code
	Message string
	Data    json.RawMessage
	Took    time.Duration
}

// Ask sends a GraphQL operation.
func (c *Client) Ask(query string, variables Object) Reply {
	return c.Post("/graphql", Object{"query": query, "variables": variables})
}

// Post sends JSON to a route. The time to encode it is not counted.
func (c *Client) Post(route string, request Object) Reply {
	body, err := json.Marshal(request)
	if err != nil {
		return Reply{Code: NoAnswer, Message: err.Error()}
	}
	post, err := http.NewRequest(http.MethodPost, c.URL+route, bytes.NewReader(body))
	if err != nil {
		return Reply{Code: NoAnswer, Message: err.Error()}
	}
	post.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		post.Header.Set("Authorization", "Bearer "+c.Key)
	}
	start := time.Now()
	reply := read(c.http.Do(post))
	reply.Took = time.Since(start)
	return reply
}

func read(response *http.Response, err error) Reply {
	var answer struct {
		Data   json.RawMessage
		Errors []struct {
			Message    string
			Extensions struct{ Code domain.Code }
		}
	}
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	switch {
	case err != nil:
		return Reply{Code: NoAnswer, Message: err.Error()}
	case len(answer.Errors) > 0:
		return Reply{Code: answer.Errors[0].Extensions.Code, Message: answer.Errors[0].Message}
	}
	return Reply{Code: OK, Data: answer.Data}
}

// Into requires success, and decodes the data.
func (r Reply) Into(t testing.TB, data any) {
	t.Helper()
	require.Equal(t, OK, r.Code, r.Message)
	require.NoError(t, json.Unmarshal(r.Data, data))
}

// Page fetches a route, and reports whether it was a 200.
func (c *Client) Page(route string) (string, bool) {
	response, err := c.http.Get(c.URL + route)
	if err != nil {
		return "", false
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err == nil && response.StatusCode == http.StatusOK
}

// Ready asks /readyz.
func (c *Client) Ready() bool {
	_, ready := c.Page("/readyz")
	return ready
}

// Settle waits for the background jobs, and requires that none has failed.
func (c *Client) Settle(t testing.TB) {
	t.Helper()
	Await(t, "the background jobs", func() bool {
		var data struct {
			Status struct{ PendingJobs, FailedJobs int }
		}
		c.Ask(`{ status { pendingJobs failedJobs } }`, nil).Into(t, &data)
		require.Zero(t, data.Status.FailedJobs, "failed jobs")
		return data.Status.PendingJobs == 0
	})
}

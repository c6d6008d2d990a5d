package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"interlock/domain"
)

// client sends one query with each of its inputs, over connections that it keeps open.
type client struct {
	url      string
	http     *http.Client
	requests [][]byte
	// write, unless nil, makes the request that takes the place of one in every writeShare.
	write func() []byte
}

func newClient(url, query string, inputs []variables) *client {
	return &client{
		url:  url + "/graphql",
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: crowd, DisableCompression: true}},
		requests: domain.Map(inputs, func(input variables) []byte {
			body, _ := json.Marshal(map[string]any{"query": query, "variables": input}) // strings always encode
			return body
		}),
	}
}

// ask leaves the answer in a buffer. It decodes nothing, since it shares the cores with the server.
func (c *client) ask(request []byte, answer *bytes.Buffer) error {
	response, err := c.http.Post(c.url, "application/json", bytes.NewReader(request))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer.Reset()
	if _, err := io.Copy(answer, response.Body); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK || bytes.Contains(answer.Bytes(), []byte(`"errors":`)) {
		return fmt.Errorf("%s: %.500s", response.Status, answer)
	}
	return nil
}

// answers gives the values in each input's answer.
func (c *client) answers(ctx context.Context) ([]string, error) {
	given := make([]string, len(c.requests))
	asking, ctx := errgroup.WithContext(ctx)
	asking.SetLimit(crowd)
	for i, request := range c.requests {
		asking.Go(func() (err error) {
			var answer bytes.Buffer
			if err = ctx.Err(); err == nil {
				err = c.ask(request, &answer)
			}
			if err == nil {
				given[i], err = valuesIn(answer.Bytes())
			}
			return err
		})
	}
	return given, asking.Wait()
}

// measure makes whole passes over the inputs until the time is up, so that every system gets the same mix.
func (c *client) measure(ctx context.Context, clients int, least time.Duration) (series, error) {
	var turn sync.Mutex
	started, sent := time.Now(), 0
	next := func() []byte {
		turn.Lock()
		defer turn.Unlock()
		place := sent % len(c.requests)
		if sent > 0 && place == 0 && time.Since(started) >= least {
			return nil
		}
		if sent++; c.write != nil && sent%writeShare == 0 {
			return c.write()
		}
		return c.requests[place]
	}
	latencies := make([][]time.Duration, clients)
	asking, ctx := errgroup.WithContext(ctx)
	for i := range clients {
		asking.Go(func() error {
			var answer bytes.Buffer
			for request := next(); request != nil && ctx.Err() == nil; request = next() {
				asked := time.Now()
				if err := c.ask(request, &answer); err != nil {
					return err
				}
				latencies[i] = append(latencies[i], time.Since(asked))
			}
			return ctx.Err()
		})
	}
	if err := asking.Wait(); err != nil {
		return series{}, err
	}
	return series{slices.Concat(latencies...), time.Since(started)}, nil
}

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"interlock/store"
)

var projectionBytes = regexp.MustCompile(`(?m)^interlock_projection_bytes (\S+)`)

const longestLoad = 10 * time.Minute

// awaitProjection waits until the server answers from memory.
func (c *contender) awaitProjection(ctx context.Context) error {
	for time.Since(c.started) < longestLoad {
		response, err := http.Get(c.said + "/metrics")
		if err != nil {
			return err
		}
		metrics, err := io.ReadAll(response.Body)
		response.Body.Close()
		if match := projectionBytes.FindSubmatch(metrics); match != nil {
			if bytes, _ := strconv.ParseFloat(string(match[1]), 64); bytes > 0 {
				c.WarmSeconds, c.ProjectionMB = time.Since(c.started).Seconds(), bytes/1e6
				return nil
			}
		}
		if err := errors.Join(err, store.Pause(ctx, 250*time.Millisecond)); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s has not loaded its projection", c.name)
}

const writeShare = 20

// raceWithWrites repeats the nested read, while one request in twenty gives a person a new phone number.
func (r *run) raceWithWrites(ctx context.Context, contenders []*contender, workloads []workload) error {
	const mutation = `mutation($key: String!, $phone: String!) { upsertPeople(inputs: [{key: $key, phone: $phone}]) { key } }`
	s := &sampler{run: r, random: rand.New(rand.NewPCG(1, 1))}
	people := s.draw(lightInputs, "people", nil, "key")
	if s.err != nil {
		return s.err
	}
	nested := workloads[0]
	nested.name = withWrites
	for _, c := range contenders {
		c.clients[0].write = func() []byte {
			values := variables{"key": people[rand.N(len(people))][0], "phone": fmt.Sprintf("+1 555 %07d", rand.N(10_000_000))}
			body, _ := json.Marshal(map[string]any{"query": mutation, "variables": values}) // strings always encode
			return body
		}
		if _, err := c.clients[0].measure(ctx, crowd, r.Time/2); err != nil {
			return err
		}
	}
	return r.measureInTurns(ctx, contenders, 0, nested)
}

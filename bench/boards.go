package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// boardResult is what one question took on one store, in milliseconds.
type boardResult struct {
	Work string
	// First is the slowest answer of the first pass, which the others leave out.
	First, P50, Slowest float64
	// Of the Inputs, Empty were answered with nothing, and Failed were refused in some pass.
	Inputs, Empty, Failed int
}

// measureBoards takes --store, of either kind, in the place of the embedded one.
func (r *run) measureBoards(ctx context.Context) error {
	if r.Store == "" {
		return r.askOfBoards(ctx, r.embeddedStore(), nil)
	}
	// The caller's own NEO4J_PASSWORD and the like outrank those of the benchmark's Neo4j.
	return r.askOfBoards(ctx, r.Store, os.Environ())
}

func (r *run) measureBoardsOnNeo4j(ctx context.Context) error {
	neo4j, err := startNeo4j(ctx, r.path("neo4j"))
	if err != nil {
		return err
	}
	defer neo4j.stop()
	return r.askOfBoards(ctx, neo4jAddress, nil)
}

// askOfBoards keeps every limit on an operation, and lifts only the budget for a minute.
func (r *run) askOfBoards(ctx context.Context, store string, env []string) error {
	system := embedded
	if strings.Contains(store, "://") {
		system = onNeo4j
	}
	cmd := command(ctx, interlock, "serve", "--store", store, "--listen", "127.0.0.1:0", "--audit-log", r.path("audit.log"), "--cost-per-minute", "2000000000")
	cmd.Env = append(cmd.Env, env...)
	served, err := enter(system, cmd, nil)
	if err != nil {
		return err
	}
	defer served.stop()
	if err := served.awaitProjection(ctx); err != nil {
		return err
	}
	questions, err := boardQuestions(served.said)
	if err != nil {
		return err
	}
	if r.Boards == nil {
		r.Boards = map[string][]boardResult{}
	}
	r.Boards[system] = nil
	for _, q := range questions {
		result := newClient(served.said, q.query, q.inputs).timeEach(ctx, r.Time)
		result.Work = q.name
		log.Printf("%s: %+v", system, result)
		r.Boards[system] = append(r.Boards[system], result)
	}
	return ctx.Err()
}

var emptyAnswer = regexp.MustCompile(`"(interlocks|introductions)":\{"nodes":\[\]|"path":null`)

// timeEach asks with one client: a first pass, and then whole passes until the time is up. A refusal is a result too.
func (c *client) timeEach(ctx context.Context, least time.Duration) boardResult {
	failed, empty := map[int]bool{}, map[int]bool{}
	pass := func() (latencies []time.Duration) {
		var answer bytes.Buffer
		for i, request := range c.requests {
			asked := time.Now()
			err := c.ask(request, &answer)
			if latencies = append(latencies, time.Since(asked)); err != nil && !failed[i] {
				log.Print(err)
				failed[i] = true
			} else if err == nil && emptyAnswer.Match(answer.Bytes()) {
				empty[i] = true
			}
			if ctx.Err() != nil {
				break
			}
		}
		return latencies
	}
	slowest := func(latencies []time.Duration) float64 { return slices.Max(latencies).Seconds() * 1000 }
	first, started := pass(), time.Now()
	later := pass()
	for time.Since(started) < least && ctx.Err() == nil {
		later = append(later, pass()...)
	}
	return boardResult{
		First: slowest(first), P50: series{later, time.Since(started)}.timing().P50, Slowest: slowest(later),
		Inputs: len(c.requests), Empty: len(empty), Failed: len(failed),
	}
}

func (m *markdown) boards(runs []*run) {
	m.table("people", "work", "system", "p50 / slowest (ms)", "slowest of the first pass (ms)", "inputs / empty answers / refused")
	for _, r := range runs {
		for _, system := range []string{embedded, onNeo4j} {
			for _, b := range r.Boards[system] {
				m.row(r.size(), b.Work, system, figure(b.P50)+" / "+figure(b.Slowest), figure(b.First), fmt.Sprint(b.Inputs, " / ", b.Empty, " / ", b.Failed))
			}
		}
	}
}

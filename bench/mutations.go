package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"interlock/store"
)

const (
	addPerson  = "add a person with a job"
	editPerson = "change a phone number"
	// A turn sends mutationsPerSecond for each second of --time. The first warmUpTurns are not counted.
	mutationsPerSecond         = 100
	warmUpTurns, mutationTurns = 2, 3
)

var mutationWork = []string{addPerson, editPerson}

// mutationResult is what one build achieved with one kind of mutation.
type mutationResult struct {
	timing
	// Settled is PerSecond if the time runs on until the background tasks are done.
	Settled float64
}

// mutationResults go by workload. Other is nil if no other build was given.
type mutationResults struct{ Ours, Other map[string]mutationResult }

func (r *run) mutateEmbedded(ctx context.Context) error { return r.mutate(ctx, embedded, "", "") }

func (r *run) mutateNeo4j(ctx context.Context) error {
	return r.mutate(ctx, onNeo4j, neo4jPort, otherNeo4jPort)
}

// mutate has each build import a store of its own, and sends both the same mutations in turns.
func (r *run) mutate(ctx context.Context, system, port, otherPort string) error {
	var servers []*contender
	for i, build := range [][2]string{{interlock, port}, {r.Against, otherPort}} {
		if build[0] == "" {
			continue
		}
		at, err := r.fill(ctx, fmt.Sprint("mutated-", i), build[1], new(importResult), new(float64), build[0])
		if err != nil {
			return err
		}
		defer os.RemoveAll(at.dir)
		defer at.close()
		if err := at.open(ctx); err != nil {
			return err
		}
		c, err := enter(build[0], r.serve(ctx, build[0], at.address), nil)
		if err != nil {
			return err
		}
		defer c.stop()
		servers = append(servers, c)
	}
	results := [2]map[string]mutationResult{}
	for _, work := range mutationWork {
		measured, err := r.mutateInTurns(ctx, servers, work)
		if err != nil {
			return fmt.Errorf("%s: %w", work, err)
		}
		for i, result := range measured {
			log.Printf("%s, %s: %+v", servers[i].name, work, result)
			results[i] = with(results[i], work, result)
		}
	}
	r.Mutations = with(r.Mutations, system, mutationResults{results[0], results[1]})
	return nil
}

func with[T any](values map[string]T, key string, value T) map[string]T {
	if values == nil {
		values = map[string]T{}
	}
	values[key] = value
	return values
}

func (r *run) mutateInTurns(ctx context.Context, servers []*contender, work string) (results []mutationResult, _ error) {
	const query = `mutation($person: PersonInput!) { upsertPeople(inputs: [$person]) { key } }`
	sums, settling := make([]series, len(servers)), make([]time.Duration, len(servers))
	for turn := range warmUpTurns + mutationTurns {
		inputs, err := r.mutations(work, turn)
		if err != nil {
			return nil, err
		}
		for i, s := range servers {
			part, err := newClient(s.said, query, inputs).measure(ctx, crowd, 0)
			answered := time.Now()
			if err = errors.Join(err, awaitTasks(ctx, s.said)); err != nil {
				return nil, fmt.Errorf("%s: %w", s.name, err)
			}
			if turn >= warmUpTurns {
				sums[i] = series{append(sums[i].Latencies, part.Latencies...), sums[i].Elapsed + part.Elapsed}
				settling[i] += time.Since(answered)
			}
		}
	}
	for i, sum := range sums {
		results = append(results, mutationResult{sum.timing(), float64(len(sum.Latencies)) / (sum.Elapsed + settling[i]).Seconds()})
	}
	return results, nil
}

// mutations are the inputs of one turn. Each changes something.
func (r *run) mutations(work string, turn int) (inputs []variables, _ error) {
	s := &sampler{run: r, random: rand.New(rand.NewPCG(1, uint64(turn)))}
	count := max(crowd, int(r.Time.Seconds()*mutationsPerSecond))
	people, companies := s.draw(count, "people", nil, "key", "name"), s.draw(count, "companies", nil, "key")
	if s.err != nil {
		return nil, s.err
	}
	for i, row := range people {
		person := variables{"key": row[0], "phone": fmt.Sprintf("+1 555 %03d %04d", turn, i)}
		if work == addPerson {
			first, _, _ := strings.Cut(row[1], " ")
			_, last, _ := strings.Cut(people[s.random.IntN(len(people))][1], " ")
			person = variables{"key": fmt.Sprintf("added-%d-%d", turn, i), "name": first + " " + last, "addEmployer": companies[i%len(companies)][0]}
		}
		inputs = append(inputs, variables{"person": person})
	}
	return inputs, nil
}

// awaitTasks returns when the server has no background task left.
func awaitTasks(ctx context.Context, url string) error {
	c := newClient(url, `{ status { pendingJobs } }`, []variables{nil})
	for answer := new(bytes.Buffer); ; {
		if err := c.ask(c.requests[0], answer); err != nil || bytes.Contains(answer.Bytes(), []byte(`"pendingJobs":0`)) {
			return err
		} else if err := store.Pause(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
}

func (m *markdown) mutations(runs []*run) {
	m.table("people", "store", "mutation", "a second", "p50 / p99 (ms)", "over the other build's", "a second, with their background tasks", "over the other build's")
	for _, r := range runs {
		for _, system := range []string{embedded, onNeo4j} {
			for _, work := range mutationWork {
				if ours, measured := r.Mutations[system].Ours[work]; measured {
					other := r.Mutations[system].Other[work]
					m.row(r.size(), system, work, figure(ours.PerSecond), figure(ours.P50)+" / "+figure(ours.P99), figure(ours.PerSecond/other.PerSecond),
						figure(ours.Settled), figure(ours.Settled/other.Settled))
				}
			}
		}
	}
}

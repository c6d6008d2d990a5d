package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"regexp"
	"time"

	"interlock/domain"
)

// The systems, as the report names them.
const (
	embedded    = "Interlock, embedded"
	onNeo4j     = "Interlock on Neo4j"
	embeddedOff = embedded + ", projection off"
	onNeo4jOff  = onNeo4j + ", projection off"
	peer        = "@neo4j/graphql"
	ladybug     = "Ladybug in process"
)

// unprojected also lifts the limits that a crowd of deep walks would pass, as each then reads much of the graph for itself.
var unprojected = []string{"--projection", "off", "--max-memory-bytes", "8000000000", "--max-read-rows", "100000000"}

// crowd is the larger number of clients.
const crowd = 16

func newSystemResult() *systemResult {
	return &systemResult{Alone: map[string]timing{}, Crowded: map[string]timing{}}
}

func (s *systemResult) add(system string, w workload, one, many series) {
	alone, crowded := one.timing(), many.timing()
	s.Alone[w.name], s.Crowded[w.name] = alone, crowded
	log.Printf("%-24s %-36s p50 %8.2f ms, p99 %8.2f ms, %8.1f/s alone, %8.1f/s crowded", w.name, system, alone.P50, alone.P99, alone.PerSecond, crowded.PerSecond)
}

// A contender is a running server, with a client for each workload.
type contender struct {
	*server
	*systemResult
	name    string
	clients []*client
}

// measureReads starts every server, and gives them the machine in turn.
func (r *run) measureReads(ctx context.Context) error {
	workloads, err := r.workloads(ctx, r.embeddedStore())
	if err != nil {
		return err
	}
	neo4j, err := startNeo4j(ctx, r.path("neo4j"))
	if err != nil {
		return err
	}
	defer neo4j.stop()
	r.Reads = map[string]*systemResult{}
	var contenders []*contender
	for _, system := range []struct {
		name string
		cmd  *exec.Cmd
	}{
		{embedded, r.serve(ctx, interlock, r.embeddedStore())},
		{onNeo4j, r.serve(ctx, interlock, neo4jAddress)},
		{embeddedOff, r.serve(ctx, interlock, r.embeddedStore(), unprojected...)},
		{onNeo4jOff, r.serve(ctx, interlock, neo4jAddress, unprojected...)},
		{peer, command(ctx, "node", "bench/peers/server.js")},
	} {
		c, err := enter(system.name, system.cmd, workloads)
		if err != nil {
			return err
		}
		defer c.stop()
		if c.name == embedded || c.name == onNeo4j {
			if err := c.awaitProjection(ctx); err != nil {
				return err
			}
		}
		contenders, r.Reads[c.name] = append(contenders, c), c.systemResult
	}
	agreed := answers{}
	if err := r.race(ctx, contenders, workloads, agreed); err != nil {
		return err
	}
	if err := r.raceWithWrites(ctx, contenders[:len(contenders)-1], workloads); err != nil {
		return err
	}
	r.DatabaseMB = neo4j.peakMB()
	r.Reads[ladybug], err = r.measureLadybug(ctx, workloads, agreed)
	return err
}

// enter starts a server, and waits until it is ready.
func enter(name string, cmd *exec.Cmd, workloads []workload) (*contender, error) {
	s, err := start(cmd, regexp.MustCompile(`http://\S+`))
	if err != nil {
		return nil, err
	}
	if err := awaitReady(s.said); err != nil {
		s.stop()
		return nil, err
	}
	c := &contender{server: s, systemResult: newSystemResult(), name: name}
	c.ReadySeconds = time.Since(s.started).Seconds()
	c.clients = domain.Map(workloads, func(w workload) *client { return newClient(s.said, w.query(c.name), w.inputs) })
	return c, nil
}

// race warms all up before it measures any, so that none pays for Java's compiler.
func (r *run) race(ctx context.Context, contenders []*contender, workloads []workload, agreed answers) error {
	for i, w := range workloads {
		log.Printf("warming up: %s", w.name)
		for _, c := range contenders {
			if err := r.warmUp(ctx, c.clients[i], w, agreed); err != nil {
				return fmt.Errorf("%s, %s: %w", c.name, w.name, err)
			}
		}
	}
	for i, w := range workloads {
		if err := r.measureInTurns(ctx, contenders, i, w); err != nil {
			return err
		}
	}
	return nil
}

// measureInTurns times the clients at a place in each contender's list, alone and in a crowd.
func (r *run) measureInTurns(ctx context.Context, contenders []*contender, work int, w workload) error {
	alone, aloneErr := inTurns(ctx, contenders, work, 1, r.Time)
	crowded, crowdedErr := inTurns(ctx, contenders, work, crowd, r.Time)
	if err := errors.Join(aloneErr, crowdedErr); err != nil {
		return fmt.Errorf("%s: %w", w.name, err)
	}
	for place, c := range contenders {
		c.add(c.name, w, alone[place], crowded[place])
		c.PeakMB = c.peakMB()
	}
	return nil
}

// inTurns measures one workload on each server, a part at a time, so that all meet the same drift in the machine's speed.
func inTurns(ctx context.Context, contenders []*contender, work, clients int, least time.Duration) ([]series, error) {
	const turns = 5
	sums := make([]series, len(contenders))
	for range turns {
		for i, c := range contenders {
			if sums[i].Elapsed >= least {
				continue
			}
			part, err := c.clients[work].measure(ctx, clients, least/turns)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			sums[i] = series{append(sums[i].Latencies, part.Latencies...), sums[i].Elapsed + part.Elapsed}
		}
	}
	return sums, nil
}

// serve lifts only the time limit, which the peers lack too.
func (r *run) serve(ctx context.Context, program, store string, flags ...string) *exec.Cmd {
	return command(ctx, program, append([]string{"serve", "--store", store, "--listen", "127.0.0.1:0", "--audit-log", r.path("audit.log"), "--timeout", "10m"}, flags...)...)
}

func awaitReady(url string) error {
	for ; ; time.Sleep(20 * time.Millisecond) {
		response, err := http.Get(url + "/readyz")
		if err != nil {
			return err
		}
		if response.Body.Close(); response.StatusCode == http.StatusOK {
			return nil
		}
	}
}

// warmUp checks every answer, and goes on asking for the time of a measurement.
func (r *run) warmUp(ctx context.Context, c *client, w workload, agreed answers) error {
	warm := time.Now().Add(r.Time)
	given, err := c.answers(ctx)
	if err == nil {
		err = agreed.check(w, given)
	}
	if err == nil && time.Now().Before(warm) {
		_, err = c.measure(ctx, crowd, time.Until(warm))
	}
	return err
}

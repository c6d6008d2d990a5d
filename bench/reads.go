package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"regexp"
	"time"
)

// The systems, as the report names them.
const (
	embedded = "Interlock, embedded"
	onNeo4j  = "Interlock on Neo4j"
	peer     = "@neo4j/graphql"
	ladybug  = "Ladybug in process"
)

// crowd is the larger number of clients.
const crowd = 16

func newSystemResult() *systemResult {
	return &systemResult{Alone: map[string]timing{}, Crowded: map[string]timing{}}
}

func (s *systemResult) add(w workload, alone, crowded timing) {
	s.Alone[w.name], s.Crowded[w.name] = alone, crowded
	log.Printf("  %-24s p50 %8.2f ms, p99 %8.2f ms, %8.1f/s alone, %8.1f/s crowded", w.name, alone.P50, alone.P99, alone.PerSecond, crowded.PerSecond)
}

// measureReads gives each system the machine in turn.
func (r *run) measureReads(ctx context.Context) error {
	workloads, err := r.workloads(ctx)
	if err != nil {
		return err
	}
	agreed := answers{}
	r.Reads = map[string]*systemResult{}
	measure := func(system string, cmd *exec.Cmd, query func(workload) string) (err error) {
		log.Print(system)
		r.Reads[system], err = r.measureServer(ctx, cmd, workloads, query, agreed)
		return err
	}
	ours, peers := func(w workload) string { return w.ours }, func(w workload) string { return w.peers }

	if err := measure(embedded, r.serve(ctx, r.embeddedStore()), ours); err != nil {
		return err
	}
	log.Print(ladybug)
	if r.Reads[ladybug], err = r.measureLadybug(ctx, workloads, agreed); err != nil {
		return err
	}
	neo4j, err := startNeo4j(ctx, r.path("neo4j"))
	if err != nil {
		return err
	}
	defer neo4j.stop()
	// The peer comes second, and so finds Neo4j's caches warmer.
	if err := measure(onNeo4j, r.serve(ctx, neo4jAddress), ours); err != nil {
		return err
	}
	r.Reads[onNeo4j].DatabaseMB = neo4j.peakMB()
	if err := measure(peer, command(ctx, "node", "bench/peers/server.js"), peers); err != nil {
		return err
	}
	r.Reads[peer].DatabaseMB = neo4j.peakMB()
	return nil
}

// serve lifts only the time limit, which the peers lack too.
func (r *run) serve(ctx context.Context, store string) *exec.Cmd {
	return command(ctx, interlock, "serve", "--store", store, "--listen", "127.0.0.1:0", "--audit-log", r.path("audit.log"), "--timeout", "10m")
}

func (r *run) measureServer(ctx context.Context, cmd *exec.Cmd, workloads []workload, query func(workload) string, agreed answers) (*systemResult, error) {
	s, err := start(cmd, regexp.MustCompile(`http://\S+`))
	if err != nil {
		return nil, err
	}
	defer s.stop()
	if err := awaitReady(s.said); err != nil {
		return nil, err
	}
	result := newSystemResult()
	result.ReadySeconds = time.Since(s.started).Seconds()
	for _, w := range workloads {
		alone, crowded, err := r.measureWorkload(ctx, newClient(s.said, query(w), w.inputs), w, agreed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
		result.add(w, alone, crowded)
	}
	result.PeakMB = s.peakMB()
	return result, nil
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

// measureWorkload checks every answer, warms up for twice the time of a measurement, and measures.
func (r *run) measureWorkload(ctx context.Context, c *client, w workload, agreed answers) (alone, crowded timing, err error) {
	warm := time.Now().Add(2 * r.Time)
	given, err := c.answers(ctx)
	if err == nil {
		err = agreed.check(w, given)
	}
	if err == nil && time.Now().Before(warm) {
		_, err = c.measure(ctx, crowd, time.Until(warm))
	}
	if err == nil {
		alone, err = c.measure(ctx, 1, r.Time)
	}
	if err == nil {
		crowded, err = c.measure(ctx, crowd, r.Time)
	}
	return alone, crowded, err
}

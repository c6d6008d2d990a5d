package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

// importResult is what one load took.
type importResult struct {
	Seconds float64
	// Stages holds the seconds of each stage that Interlock's summary names.
	Stages    map[string]float64
	PeakMB    float64
	Deadlocks int
}

// systemResult is what one system achieved, by workload.
type systemResult struct {
	ReadySeconds, PeakMB float64
	// WarmSeconds is the time until the projection answers, and ProjectionMB what it holds.
	WarmSeconds, ProjectionMB float64
	Alone                     map[string]timing
	Crowded                   map[string]timing
}

// timing sums up a series of requests. The percentiles are in milliseconds.
type timing struct {
	P50, P99, PerSecond float64
}

// series is the requests of a measurement. Ladybug's script gives it in nanoseconds.
type series struct {
	Latencies []time.Duration
	Elapsed   time.Duration
}

func (s series) timing() timing {
	sorted := slices.Sorted(slices.Values(s.Latencies))
	percentile := func(p int) float64 { return sorted[(len(sorted)*p+99)/100-1].Seconds() * 1000 }
	return timing{percentile(50), percentile(99), float64(len(sorted)) / s.Elapsed.Seconds()}
}

// figures are kept between runs.
type figures struct {
	Imports map[string]importResult
	// Reads, Parts, Refreshes, Mutations and Boards go by system.
	Reads     map[string]*systemResult
	Parts     map[string][]part
	Refreshes map[string]refreshResult
	Mutations map[string]mutationResults
	Boards    map[string][]boardResult
	// DatabaseMB is Neo4j's peak during the reads.
	DatabaseMB float64
}

func (r *run) recall() error {
	text, err := os.ReadFile(r.path("figures.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(text, &r.figures)
}

func (r *run) save() error {
	text, err := json.MarshalIndent(&r.figures, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(r.path("figures.json"), text, 0o644)
}

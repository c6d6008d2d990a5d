package main

import (
	"context"
	"log"
	"os"
	"regexp"
	"strconv"
	"time"
)

var (
	stageTime = regexp.MustCompile(`(?:Time:|,) ([a-z ]+) ([\d.]+) s`)
	deadlocks = regexp.MustCompile(`broke (\d+) deadlock`)
)

// load times `interlock import`, and keeps the result under a name.
func (r *run) load(ctx context.Context, name string, args ...string) error {
	result, err := timed(ctx, interlock, append([]string{"import"}, args...)...)
	if err == nil {
		r.Imports[name] = result
	}
	return err
}

func timed(ctx context.Context, program string, args ...string) (importResult, error) {
	started := time.Now()
	summary, peak, err := finish(command(ctx, program, args...))
	if err != nil {
		return importResult{}, err
	}
	result := importResult{Seconds: time.Since(started).Seconds(), PeakMB: peak, Stages: map[string]float64{}}
	for _, stage := range stageTime.FindAllStringSubmatch(string(summary), -1) {
		result.Stages[stage[1]], _ = strconv.ParseFloat(stage[2], 64)
	}
	if match := deadlocks.FindSubmatch(summary); match != nil {
		result.Deadlocks, _ = strconv.Atoi(string(match[1]))
	}
	log.Printf("%s %s: %+v", program, args, result)
	return result, nil
}

// emptied makes a folder anew, and returns its path.
func (r *run) emptied(name string) (string, error) {
	if err := os.RemoveAll(r.path(name)); err != nil {
		return "", err
	}
	return r.path(name), os.Mkdir(r.path(name), 0o777)
}

func (r *run) embeddedStore() string { return r.path("embedded/interlock.db") }

func (r *run) importEmbedded(ctx context.Context) error {
	if _, err := r.emptied("embedded"); err != nil {
		return err
	}
	return r.load(ctx, "embedded", r.path("tables"), "--store", r.embeddedStore())
}

func (r *run) importNeo4j(ctx context.Context) error { return r.loadNeo4j(ctx, "neo4j") }

func (r *run) importWithOneWriter(ctx context.Context) error {
	defer os.RemoveAll(r.path("one-writer"))
	return r.loadNeo4j(ctx, "one-writer", "--writers", "1")
}

func (r *run) loadNeo4j(ctx context.Context, name string, flags ...string) error {
	home, err := r.emptied(name)
	if err != nil {
		return err
	}
	neo4j, err := startNeo4j(ctx, home)
	if err != nil {
		return err
	}
	defer neo4j.stop()
	return r.load(ctx, name, append(flags, r.path("tables"), "--store", neo4jAddress)...)
}

// raceCopy loads the same files into the embedded store and into Ladybug, whose database the reads then use.
func (r *run) raceCopy(ctx context.Context) error {
	core, err := r.emptied("core")
	if err != nil {
		return err
	}
	defer os.RemoveAll(core)
	if err := r.writeCore(core + "/tables"); err != nil {
		return err
	}
	if err := r.load(ctx, "core", core+"/tables", "--store", core+"/interlock.db"); err != nil {
		return err
	}
	if _, err := r.emptied("ladybug"); err != nil {
		return err
	}
	var copied importResult
	copied.PeakMB, err = r.askLadybug(ctx, nil, &copied, "copy", core+"/tables")
	log.Printf("ladybug: %+v", copied)
	r.Imports["ladybug"] = copied
	return err
}

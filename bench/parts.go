package main

import (
	"context"
	"log"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// part is the result of one of the packages' own benchmarks.
type part struct {
	Name         string
	Milliseconds float64
	// Others are the further metrics, as Go printed them.
	Others string
}

// measureParts runs the benchmarks of linking, search, vectors and introductions on both stores.
func (r *run) measureParts(ctx context.Context) error {
	// Each runs twice and the second counts: Neo4j plans the statements in the first.
	everyday := [][]string{
		// A second holds too few writes to warm Neo4j up.
		{"-bench", "Link|Rename", "-count", "2", "-benchtime", "40x", "./internal/derive"},
		{"-bench", "Search|FirstPage|Largest", "-count", "2", "./internal/search", "./internal/similar", "./internal/introductions"},
	}
	r.Parts = map[string][]part{}
	if err := r.goBenchmarks(ctx, embedded, r.embeddedStore(), append(everyday, []string{"-bench", "Rebuild", "./internal/similar"})); err != nil {
		return err
	}
	neo4j, err := startNeo4j(ctx, r.path("neo4j"))
	if err != nil {
		return err
	}
	defer neo4j.stop()
	return r.goBenchmarks(ctx, onNeo4j, neo4jAddress, everyday)
}

func (r *run) goBenchmarks(ctx context.Context, system, store string, runs [][]string) error {
	for _, args := range runs {
		cmd := command(ctx, "go", append([]string{"test", "-p", "1", "-timeout", "0", "-run", "^$"}, args...)...)
		cmd.Env = append(cmd.Env, "INTERLOCK_BENCH_STORE="+store)
		printed, _, err := finish(cmd)
		if err != nil {
			return err
		}
		r.keepParts(system, string(printed))
	}
	return nil
}

var benchmarkLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op(.*)`)

func (r *run) keepParts(system, printed string) {
	var within string
	for line := range strings.Lines(printed) {
		if name, found := strings.CutPrefix(line, "pkg: interlock/internal/"); found {
			within = strings.TrimSpace(name)
		} else if match := benchmarkLine.FindStringSubmatch(line); match != nil {
			nanoseconds, _ := strconv.ParseFloat(match[2], 64)
			latest := part{within + ": " + match[1], nanoseconds / 1e6, strings.Join(strings.Fields(match[3]), " ")}
			log.Printf("%s: %v", system, latest)
			r.Parts[system] = append(slices.DeleteFunc(r.Parts[system], func(p part) bool { return p.Name == latest.Name }), latest)
		}
	}
}

func (r *run) part(system, name string) part {
	for _, p := range r.Parts[system] {
		if p.Name == name {
			return p
		}
	}
	return part{}
}

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

var systems = []string{embedded, onNeo4j, embeddedOff, onNeo4jOff, peer, ladybug}

// writeReport prints the tables of docs/benchmarks.md, and saves them with the chart.
func writeReport(dir string, runs []*run) error {
	var page markdown
	usual, large := runs[0], runs[len(runs)-1]
	page.targets(usual, large)
	page.reads(runs)
	page.memory(runs)
	page.imports(runs)
	page.refreshes(runs)
	page.mutations(runs)
	page.dedupes(usual, large)
	page.parts(usual, large)
	page.boards(runs)
	fmt.Print(page.String())
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "report.md"), []byte(page.String()), 0o644),
		os.WriteFile(filepath.Join(dir, "benchmarks.svg"), []byte(chart(large)), 0o644),
	)
}

type markdown struct{ strings.Builder }

func (m *markdown) table(header ...string) {
	m.WriteString("\n")
	m.row(header...)
	m.WriteString(strings.Repeat("|---", len(header)) + "|\n")
}

func (m *markdown) row(cells ...string) { fmt.Fprintf(m, "| %s |\n", strings.Join(cells, " | ")) }

// figure rounds to three digits.
func figure(value float64) string {
	if value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return "–"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return humanize.Commaf(rounded)
}

func (r *run) size() string { return humanize.Comma(int64(r.People)) }

// of gives an empty result for a system that was not measured.
func (r *run) of(system string) *systemResult {
	if result := r.Reads[system]; result != nil {
		return result
	}
	return newSystemResult()
}

func (m *markdown) reads(runs []*run) {
	header := []string{"work", "system"}
	for _, r := range runs {
		header = append(header, r.size()+" people: p50 / p99 (ms)", fmt.Sprintf("a second: 1 / %d clients", crowd))
	}
	m.table(header...)
	for _, work := range append(slices.Clone(workNames), withWrites) {
		label := work
		for _, system := range systems {
			if _, measured := runs[0].of(system).Alone[work]; !measured {
				continue
			}
			cells := []string{label, system}
			for _, r := range runs {
				alone, crowded := r.of(system).Alone[work], r.of(system).Crowded[work]
				cells = append(cells, figure(alone.P50)+" / "+figure(alone.P99), figure(alone.PerSecond)+" / "+figure(crowded.PerSecond))
			}
			m.row(cells...)
			label = ""
		}
	}
}

func (m *markdown) memory(runs []*run) {
	header := []string{"system"}
	for _, r := range runs {
		header = append(header, r.size()+" people: ready / warm after (s)", "projection / peak (MB)")
	}
	m.table(header...)
	for _, system := range systems {
		cells := []string{system}
		for _, r := range runs {
			of := r.of(system)
			cells = append(cells, figure(of.ReadySeconds)+" / "+figure(of.WarmSeconds), figure(of.ProjectionMB)+" / "+figure(of.PeakMB))
		}
		m.row(cells...)
	}
	cells := []string{"Neo4j itself"}
	for _, r := range runs {
		cells = append(cells, figure(0), figure(r.DatabaseMB))
	}
	m.row(cells...)
}

var importNames = [][2]string{
	{"embedded", "all tables, embedded"},
	{"neo4j", "all tables, Neo4j"},
	{"one-writer", "all tables, Neo4j, one writer"},
	{"core", "three tables, embedded"},
	{"ladybug", "three tables, Ladybug's COPY"},
}

func (m *markdown) imports(runs []*run) {
	m.table("people", "import", "in all (s)", "rows", "text index", "mentions", "vectors", "duplicates", "peak (MB)")
	for _, r := range runs {
		for _, name := range importNames {
			if result, measured := r.Imports[name[0]]; measured {
				stage := func(name string) string { return figure(result.Stages[name]) }
				m.row(r.size(), name[1], figure(result.Seconds), stage("rows"), stage("text index"), stage("mentions"), stage("vectors"), stage("duplicates"), figure(result.PeakMB))
			}
		}
	}
}

func (m *markdown) parts(usual, large *run) {
	m.table("benchmark", "embedded: ms at "+usual.size()+" / "+large.size(), "growth", "Neo4j: the same", "growth")
	byName := func(a, b part) int { return strings.Compare(a.Name, b.Name) }
	for _, p := range slices.SortedFunc(slices.Values(large.Parts[embedded]), byName) {
		cells := []string{p.Name}
		for _, system := range []string{embedded, onNeo4j} {
			before, after := usual.part(system, p.Name), large.part(system, p.Name)
			times := figure(before.Milliseconds) + " / " + figure(after.Milliseconds)
			if after.Others != "" {
				times += " (" + after.Others + ")"
			}
			cells = append(cells, times, figure(after.Milliseconds/before.Milliseconds))
		}
		m.row(cells...)
	}
}

package main

import "fmt"

// atLeast and atMost show a figure, and whether it meets its target.
func atLeast(target, ratio float64) string { return verdict(ratio, "×", ratio >= target) }

func atMost(target, value float64, unit string) string { return verdict(value, unit, value <= target) }

func verdict(value float64, unit string, met bool) string {
	switch shown := figure(value); {
	case shown == figure(0):
		return shown
	case met:
		return shown + unit
	default:
		return "**" + shown + unit + ", missed**"
	}
}

func (m *markdown) targets(usual, large *run) {
	m.table("work", "measure at "+large.size()+" people", "target: embedded / Neo4j", "embedded", "Neo4j")
	lead := func(system, work string) float64 {
		return large.of(system).Crowded[work].PerSecond / large.of(peer).Crowded[work].PerSecond
	}
	for _, work := range fixedSizeWork {
		m.row(work, "throughput over @neo4j/graphql's", "10× / 2×", atLeast(10, lead(embedded, work)), atLeast(2, lead(onNeo4j, work)))
	}
	for _, work := range countingWork {
		m.row(work, "throughput over @neo4j/graphql's", "– / 1.5×", atLeast(0, lead(embedded, work)), atLeast(1.5, lead(onNeo4j, work)))
	}
	for _, work := range countingWork {
		m.row(work, "Ladybug's p50 over ours", "5× / –", atLeast(5, large.of(ladybug).Alone[work].P50/large.of(embedded).Alone[work].P50), "–")
	}
	for _, work := range fixedSizeWork {
		growth := func(system string) string {
			return atMost(1.5, large.of(system).Alone[work].P50/usual.of(system).Alone[work].P50, "×")
		}
		m.row(work, "p50 over that at "+usual.size(), "at most 1.5×", growth(embedded), growth(onNeo4j))
	}
	imports := large.Imports
	m.row("serving", "peak memory", "1,500 MB / –", atMost(1500, large.of(embedded).PeakMB, " MB"), "–")
	m.row("import of three tables", "time for the rows over Ladybug's", "at most 5× / –", atMost(5, imports["core"].Stages["rows"]/imports["ladybug"].Seconds, "×"), "–")
	m.row("import", "peak memory", "2,000 MB", atMost(2000, imports["embedded"].PeakMB, " MB"), atMost(2000, imports["neo4j"].PeakMB, " MB"))
	m.row("import", "speed of the rows over one writer's", "– / 1.3×", "–", atLeast(1.3, imports["one-writer"].Stages["rows"]/imports["neo4j"].Stages["rows"]))
	if loaded, measured := imports["neo4j"]; measured {
		m.row("import", "deadlocks", "– / 0", "–", fmt.Sprint(loaded.Deadlocks))
	}
}

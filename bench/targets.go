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

// leads are the throughputs that are wanted over the peer's: embedded, and on Neo4j.
var leads = map[string][2]float64{
	nestedRead: {8, 5}, storyConnections: {12, 6}, companySearch: {43, 11}, maidLookup: {20, 5.7}, countingWork[0]: {126, 50}, countingWork[1]: {249, 50},
}

func (m *markdown) targets(usual, large *run) {
	m.table("work", "measure at "+large.size()+" people", "target: embedded / Neo4j", "embedded", "Neo4j")
	lead := func(system, work string) float64 {
		return large.of(system).Crowded[work].PerSecond / large.of(peer).Crowded[work].PerSecond
	}
	for _, work := range workNames {
		least := leads[work]
		m.row(work, "throughput over @neo4j/graphql's", fmt.Sprintf("%g× / %g×", least[0], least[1]), atLeast(least[0], lead(embedded, work)), atLeast(least[1], lead(onNeo4j, work)))
	}
	for _, work := range []string{nestedRead, storyConnections} {
		m.row(work, "the same, projection off", "– / 1.5×", atLeast(0, lead(embeddedOff, work)), atLeast(1.5, lead(onNeo4jOff, work)))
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
	serving := func(measure, unit string, most float64, of func(*systemResult) float64) {
		m.row("serving", measure, figure(most)+unit, atMost(most, of(large.of(embedded)), unit), atMost(most, of(large.of(onNeo4j)), unit))
	}
	serving("peak memory", " MB", 1500, func(s *systemResult) float64 { return s.PeakMB })
	serving("ready after", " s", 5, func(s *systemResult) float64 { return s.ReadySeconds })
	serving("warm after", " s", 60, func(s *systemResult) float64 { return s.WarmSeconds })
	m.row("import of three tables", "time for the rows over Ladybug's", "at most 4× / –", atMost(4, imports["core"].Stages["rows"]/imports["ladybug"].Seconds, "×"), "–")
	growth := func(store string) string {
		return atMost(11, imports[store].Seconds/usual.Imports[store].Seconds, "×")
	}
	m.row("import", "time over that at "+usual.size(), "at most 11×", growth("embedded"), growth("neo4j"))
	m.row("import", "peak memory", "2,000 MB", atMost(2000, imports["embedded"].PeakMB, " MB"), atMost(2000, imports["neo4j"].PeakMB, " MB"))
	m.row("import", "speed of the rows over one writer's", "– / 1.3×", "–", atLeast(1.3, imports["one-writer"].Stages["rows"]/imports["neo4j"].Stages["rows"]))
	if loaded, measured := imports["neo4j"]; measured {
		m.row("import", "deadlocks", "– / 0", "–", fmt.Sprint(loaded.Deadlocks))
	}
}

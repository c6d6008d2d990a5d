package neo4j

import "hash/maphash"

// A round is a set of batches that share no node, and so may run at once.
type round [][]row

// A schedule deals rows into rounds of at most so many batches.
type schedule func(rows []row, writers int) []round

var partSeed = maphash.MakeSeed()

func partOf(key string, parts int) int { return int(maphash.String(partSeed, key) % uint64(parts)) }

func deal(rows []row, rounds, writers int, place func(row) (round, writer int)) []round {
	dealt := make([]round, rounds)
	for i := range dealt {
		dealt[i] = make(round, writers)
	}
	for _, row := range rows {
		round, writer := place(row)
		dealt[round][writer] = append(dealt[round][writer], row)
	}
	return dealt
}

// serially is for rows that touch nodes which they do not name.
func serially(rows []row, _ int) []round { return []round{{rows}} }

// byNode is for rows that each touch a node of their own. Runs of neighbours keep the writers on different index pages.
func byNode(rows []row, writers int) []round {
	batches := make(round, writers)
	for i := range batches {
		batches[i] = rows[i*len(rows)/writers : (i+1)*len(rows)/writers]
	}
	return []round{batches}
}

// byGrid is for links between two labels. Each end is cut into as many parts
// as there are writers, and each round runs one wrapped diagonal of that grid.
func byGrid(rows []row, writers int) []round {
	return deal(rows, writers, writers, func(link row) (int, int) {
		from, to := partOf(link.from, writers), partOf(link.to, writers)
		return (to - from + writers) % writers, from
	})
}

// byTournament is for links within one label, where a part may be at either end.
// Twice as many parts as writers meet in a round-robin by the circle method,
// and the links that stay inside one part get a last round.
func byTournament(rows []row, writers int) []round {
	circle := 2*writers - 1 // the parts on the circle; the one with this number sits in the middle
	return deal(rows, circle+1, writers, func(link row) (int, int) {
		a, b := partOf(link.from, circle+1), partOf(link.to, circle+1)
		switch {
		case a == b:
			return circle, a / 2
		case max(a, b) == circle:
			return min(a, b), 0
		}
		// Round r pairs r+k with r-k. Multiplying by writers halves, modulo circle.
		r := (a + b) * writers % circle
		k := (a - r + circle) % circle
		return r, min(k, circle-k)
	})
}

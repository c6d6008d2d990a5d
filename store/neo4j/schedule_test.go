package neo4j

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestConcurrentBatchesShareNoNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hubby := func(prefix string) string { return prefix + strconv.Itoa(random.IntN(1+random.IntN(300))) }
	for name, test := range map[string]struct {
		schedule schedule
		ends     func(i int) (from, to string)
	}{
		"nodes":      {byNode, func(i int) (string, string) { return strconv.Itoa(i), strconv.Itoa(i) }},
		"two labels": {byGrid, func(int) (string, string) { return hubby("person"), hubby("company") }},
		"one label":  {byTournament, func(int) (string, string) { return hubby("company"), hubby("company") }},
	} {
		t.Run(name, func(t *testing.T) {
			for writers := 1; writers <= 9; writers++ {
				rows := make([]row, 1000+random.IntN(1000))
				for i := range rows {
					from, to := test.ends(i)
					rows[i] = row{from, to, []any{i}}
				}
				checkRounds(t, test.schedule(rows, writers), len(rows), writers)
			}
		})
	}
}

func checkRounds(t *testing.T, rounds []round, rows, writers int) {
	dealt, busiest := make([]int, rows), 0
	for _, round := range rounds {
		holders, busy := map[string]int{}, 0
		for writer, batch := range round {
			busy += min(len(batch), 1)
			for _, row := range batch {
				dealt[row.values[0].(int)]++
				for _, node := range []string{row.from, row.to} {
					if holder, held := holders[node]; held && holder != writer {
						t.Fatalf("of %d writers, %d and %d both touch %s", writers, holder, writer, node)
					}
					holders[node] = writer
				}
			}
		}
		busiest = max(busiest, busy)
	}
	require.Equal(t, slices.Repeat([]int{1}, rows), dealt, "each row runs once")
	require.Equal(t, writers, busiest)
}

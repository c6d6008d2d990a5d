package resolvers_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// It logs the figures of docs/paths.md. The search is the same on both stores, so one will do.
func TestPathsAmongRealDirectors(t *testing.T) {
	shared, dir, a := testdb.SharedData(t, "us-boards-news"), t.TempDir(), newAPI(t, testdb.Embedded(t))
	for _, table := range []string{"companies.csv", "people.csv", "employments.csv"} {
		rows, err := os.ReadFile(filepath.Join(shared, table))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, table), rows, 0o600))
	}
	_, err := ingest.Folder(t.Context(), a.store, dir, ingest.Options{})
	require.NoError(t, err)
	graph, err := model.Read(t.Context(), a.store)
	require.NoError(t, err)

	pairs := connectedPairs(graph, 500)
	for _, search := range []struct {
		maxHops  int
		sameTime bool
	}{{8, false}, {24, false}, {24, true}} {
		found, apart := 0, 0
		for _, pair := range pairs {
			jobs := a.jobsBetween(graph, pair, search.maxHops, search.sameTime)
			if jobs == nil {
				continue
			} else if found++; neverMet(jobs, domain.Today(t.Context())) {
				require.False(t, search.sameTime, "from %s to %s", pair[0], pair[1])
				if found <= 100 {
					apart++
				}
			}
		}
		t.Logf("%+v: %d of %d pairs have a path, and %d of the first 100 paths join people who never overlapped", search, found, len(pairs), apart)
		require.GreaterOrEqual(t, found, 100)
		if search.maxHops == 24 && !search.sameTime {
			require.Greater(t, found, len(pairs)*99/100)
		}
	}
}

// connectedPairs draws pairs of people whom some chain of jobs joins.
func connectedPairs(graph *model.Graph, count int) (pairs [][2]domain.ID) {
	leader := map[domain.ID]domain.ID{}
	var group func(domain.ID) domain.ID
	group = func(node domain.ID) domain.ID {
		if next, follows := leader[node]; follows {
			leader[node] = group(next)
			return leader[node]
		}
		return node
	}
	for _, job := range graph.Employments {
		if a, b := group(kinds.Employments.From.Node(job)), group(kinds.Employments.To.Node(job)); a != b {
			leader[a] = b
		}
	}
	people, random := graph.IDs(domain.KindPerson), rand.New(rand.NewPCG(1, 2))
	for len(pairs) < count {
		if a, b := people[random.IntN(len(people))], people[random.IntN(len(people))]; a != b && group(a) == group(b) {
			pairs = append(pairs, [2]domain.ID{a, b})
		}
	}
	return pairs
}

func (a *api) jobsBetween(graph *model.Graph, pair [2]domain.ID, maxHops int, sameTime bool) []*kinds.Employment {
	type step struct{ Employment struct{ Key string } }
	answer := decode[struct{ Path struct{ Steps []step } }](a, `query ($from: ID!, $to: ID!, $maxHops: Int!, $sameTime: Boolean!) {
		path(from: $from, to: $to, through: [EMPLOYMENT], maxHops: $maxHops, filter: {sameTime: $sameTime}) { steps { employment { key } } } }`,
		vars{"from": pair[0].String(), "to": pair[1].String(), "maxHops": maxHops, "sameTime": sameTime})
	return domain.Map(answer.Path.Steps, func(s step) *kinds.Employment { return graph.Employments[s.Employment.Key] })
}

// neverMet reports whether a chain of jobs from a person has two in a row at one company that are not known to overlap.
func neverMet(jobs []*kinds.Employment, today domain.Day) bool {
	for i := 0; i < len(jobs); i += 2 {
		in, _ := jobs[i].KnownSpan(today)
		out, _ := jobs[i+1].KnownSpan(today)
		if _, overlap := in.Overlap(out); !overlap {
			return true
		}
	}
	return false
}

//go:build drill

package drills

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
	"interlock/store/testdb"
)

// live gives a person one set of values, on their own record and on a link of every kind.
const live = `mutation($key: String!, $id: ID!, $other: String!, $alias: String!, $email: String!, $maid: String!) {
	upsertCompanies(inputs: [{key: "acme", name: "Acme"}]) { key }
	upsertPeople(inputs: [{key: $key, name: $alias, aliases: [$alias], skills: [$alias], email: $email, phone: $alias, maids: [$maid]}]) { key }
	upsertEmployments(inputs: [{person: $key, company: "acme", title: $alias}], replace: true) { key }
	upsertOwnerships(inputs: [{owner: $id, company: "acme", source: $alias}]) { key }
	upsertMinisters(inputs: [{key: $other, name: "Ilka Varn", person: $key}]) { key }
	upsertStories(inputs: [{key: $other, body: "Acme grew."}]) { key }
	setMention(story: $other, entity: $id, verdict: PINNED) { key } }`

// enrolTwice stores people whose every value then changes. Each is two subjects with one key.
func enrolTwice(t *testing.T, client *rig.Client, first, count int) (subjects []subject) {
	for i := first; i < first+count; i++ {
		earlier, later := newSubject(2*i), newSubject(2*i+1)
		later.key = earlier.key
		for _, s := range []subject{earlier, later} {
			client.Ask(live, rig.Object{
				"key": s.key, "id": "Person:" + s.key, "other": fmt.Sprint("other-", i), "alias": s.alias, "email": s.email + "@example.com", "maid": s.maid,
			}).Into(t, new(any))
		}
		subjects = append(subjects, earlier, later)
	}
	return subjects
}

type removal func(t *testing.T, fleet *rig.Fleet, people []string)

func byMutation(t *testing.T, fleet *rig.Fleet, people []string) {
	for _, key := range people {
		fleet.Any().Ask(`mutation($key: String!) { erasePerson(key: $key) }`, rig.Object{"key": key}).Into(t, new(any))
	}
}

func bySuppression(t *testing.T, fleet *rig.Fleet, people []string) {
	dir, rows := t.TempDir(), "kind,hash\n"
	for _, key := range people {
		rows += "person," + domain.Suppress(domain.SuppressPerson, key).Hash + "\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "suppressions.csv"), []byte(rows), 0o600))
	fleet.Run(t, "import", dir)
}

func deleteNodes(t *testing.T, fleet *rig.Fleet, ids []string) {
	fleet.Any().Ask(`mutation($ids: [ID!]!) { deleteNodes(ids: $ids) }`, rig.Object{"ids": ids}).Into(t, new(any))
}

func deleted(t *testing.T, fleet *rig.Fleet, people []string) {
	deleteNodes(t, fleet, domain.Map(people, func(key string) string { return "Person:" + key }))
}

// emptied makes the next import a first one, which lists no changes.
func emptied(t *testing.T, fleet *rig.Fleet, _ []string) {
	var data map[string]struct{ Nodes []struct{ ID string } }
	fleet.Any().Ask(`{ companies { nodes { id } } people { nodes { id } } ministers { nodes { id } } stories { nodes { id } } }`, nil).Into(t, &data)
	for _, list := range data {
		deleteNodes(t, fleet, domain.Map(list.Nodes, func(node struct{ ID string }) string { return node.ID }))
	}
}

// Each way has a store of its own, since one erasure's scrub would cover for another's.
func TestFeedForgetsTheErased(t *testing.T) {
	for name, steps := range map[string][]removal{
		"erased": {byMutation}, "deleted and erased": {deleted, byMutation},
		"suppressed": {bySuppression}, "deleted and suppressed": {deleted, bySuppression}, "suppressed by a first import": {emptied, bySuppression},
	} {
		t.Run(name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				fleet := rig.NewFleet(t, binary, db.Address, 1)
				server := fleet.Any()
				erased, kept := enrolTwice(t, server.Client, 0, 5), enrolTwice(t, server.Client, 5, 5)
				for _, step := range steps {
					server.Settle(t)
					step(t, fleet, domain.Distinct(domain.Map(erased, func(s subject) string { return s.key })))
				}
				server.Settle(t)
				require.NoError(t, server.Signal(syscall.SIGTERM))
				require.NoError(t, server.Wait())

				dir := filepath.Dir(db.Address)
				if db.Name == "neo4j" {
					dir = propertiesOf(t, db)
				}
				found, files := traces(t, dir, erased)
				assert.Zero(t, found, files)
				log := rig.LogText(t, db.Open(t))
				for _, s := range slices.Concat(erased, kept) {
					for _, value := range []string{s.key, s.alias, s.email} {
						assert.Equal(t, slices.Contains(kept, s), strings.Contains(log, value), "whether the log has %s", value)
					}
					maid, _ := domain.ParseMaid(s.maid)
					assert.False(t, strings.Contains(log, maid), "the log has an ad ID")
				}
				found, _ = traces(t, dir, kept)
				assert.Equal(t, len(kept), found)
			})
		})
	}
}

// propertiesOf writes all that Neo4j's nodes and relationships hold to a folder. Its own files keep old bytes until they are rebuilt.
func propertiesOf(t *testing.T, db testdb.DB) string {
	dir, all := t.TempDir(), db.Cypher(t, `MATCH (n) RETURN properties(n) AS held UNION ALL MATCH ()-[r]->() RETURN properties(r) AS held`)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "properties"), fmt.Append(nil, all), 0o600))
	return dir
}

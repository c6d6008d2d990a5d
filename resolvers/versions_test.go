package resolvers_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/testdb"
)

type versioned struct{ Version string }

// save upserts one input, and returns its record's version.
func (a *api) save(mutation, input string) string {
	a.t.Helper()
	return decode[struct{ Saved []versioned }](a, fmt.Sprintf(`mutation { saved: %s(inputs: [{%s}]) { version } }`, mutation, input), nil).Saved[0].Version
}

func ifVersion(version string) string { return fmt.Sprintf(`, ifVersion: %q`, version) }

func TestEachEditMakesAnOlderVersionAConflict(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		a.save("upsertMinisters", `key: "clerk", name: "C"`)
		for _, test := range []struct {
			mutation, created, removal string
			edits                      []string
		}{
			{"upsertCompanies", `key: "k", name: "K"`, `deleteNodes(ids: ["Company:k"])`, []string{
				`city: "Oslo"`, `description: "Long"`, `hashtags: ["a"]`, `hashtags: []`, `competitors: ["acme"]`, `investments: [{company: "acme"}]`,
			}},
			{"upsertPeople", `key: "k", name: "K"`, `erasePerson(key: "k")`, []string{`phone: "1"`, `skills: ["Go"]`, `maids: ["38400000-8cf0-11bd-b23e-10b96e40000d"]`}},
			{"upsertMinisters", `key: "k", name: "K"`, `deleteNodes(ids: ["Minister:k"])`, []string{`party: "P"`, `person: "pia"`, `person: null`}},
			{"upsertStories", `key: "k"`, `deleteNodes(ids: ["Story:k"])`, []string{`body: "One"`, `body: "Two"`, `topics: ["t"]`}},
			{"upsertEmployments", `key: "k", person: "pia", company: "acme"`, `deleteEmployments(keys: ["k"])`, []string{`title: "Clerk"`, `start: "2999", current: true`, `source: "s"`}},
			{"upsertOwnerships", `key: "k", owner: "Person:pia", company: "acme"`, `deleteOwnerships(keys: ["k"])`, []string{`share: 5`, `end: "2001"`}},
			{"upsertPosts", `key: "k", minister: "clerk", title: "Clerk"`, `deletePosts(keys: ["k"])`, []string{`organisation: "acme"`, `start: "2001"`}},
		} {
			refuse := func(input, message string) {
				a.refuse(fmt.Sprintf(`mutation { %s(inputs: [{%s}]) { key } }`, test.mutation, input), domain.CodeConflict, message)
			}
			version := a.save(test.mutation, test.created+ifVersion("none"))
			refuse(test.created+ifVersion("none"), "exists already")
			refuse(test.created+ifVersion(""), "has changed")
			for _, edit := range test.edits {
				next := a.save(test.mutation, test.created+", "+edit+ifVersion(version))
				refuse(test.created+ifVersion(version), "has changed")
				version = next
				require.Equal(t, version, a.save(test.mutation, test.created+", ifVersion: null, "+edit), "a write that changes nothing")
			}
			a.data("mutation { "+test.removal+" }", nil)
			refuse(test.created+ifVersion(version), "deleted")
		}
	})
}

func TestAConflictWritesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		before := a.cursor()
		a.refuse(`mutation { upsertCompanies(inputs: [{key: "acme", city: "Oslo"}, {key: "bolt", ifVersion: "old"}]) { key } }`, domain.CodeConflict, "inputs[1].ifVersion")
		require.Equal(t, before, a.cursor())
	})
}

func TestOthersLinksLeaveAVersionAlone(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		const versions = `{ company(key: "acme") { version } person(key: "pia") { version } }`
		before := a.data(versions, nil)
		a.data(`mutation {
			upsertEmployments(inputs: [{person: "pia", company: "acme"}]) { key }
			upsertCompanies(inputs: [{key: "bolt", competitors: ["acme"]}]) { key }
			upsertStories(inputs: [{key: "s", body: "Pia Quarrendon left Acme Rockets."}]) { key }
		}`, nil)
		a.settle()
		require.Equal(t, before, a.data(versions, nil))
		a.load(map[string]string{"competitors": "company,competitor\nacme,bolt"})
		require.NotEqual(t, before, a.data(versions, nil), "an import adds to a list that an editor may replace")
	})
}

// The body is read by another statement than the version, and a write may land between the two.
func TestConcurrentEditorsLoseNoEdit(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		const editors, edits = 4, 5
		type story struct {
			Story struct{ Body, Version string }
		}
		const read = `{ story(key: "s") { body version } }`
		a := newAPI(t, db)
		a.save("upsertStories", `key: "s", body: ">"`)
		var editing sync.WaitGroup
		for range editors {
			a := newAPI(t, db)
			editing.Go(func() {
				for saved := 0; saved < edits && !t.Failed(); {
					s := decode[story](a, read, nil).Story
					problems := a.send(`mutation ($body: String, $v: String) { upsertStories(inputs: [{key: "s", body: $body, ifVersion: $v}]) { key } }`,
						vars{"body": s.Body + "x", "v": s.Version}).Errors
					if problems == nil {
						saved++
					} else {
						assert.Equal(t, domain.CodeConflict, domain.CodeOf(problems[0]))
					}
				}
			})
		}
		editing.Wait()
		require.Len(t, decode[story](a, read, nil).Story.Body, 1+editors*edits)
	})
}

// On Neo4j, readers see an import's batch step by step.
func TestAnImportShowsNoLastVersionBesideAnOldList(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.save("upsertCompanies", `key: "acme", name: "Acme", industries: ["Tools"]`)
		type company struct {
			Version    string
			Industries []struct{ Name string }
		}
		read := func() company {
			return decode[struct{ Company company }](a, `{ company(key: "acme") { version industries { name } } }`, nil).Company
		}
		var seen []company
		input := kinds.Companies.Input(kinds.Values{"key": "acme", "industries": []string{"Space"}})
		ctx := store.Observe(t.Context(), store.Observer{Ran: func(context.Context, store.Statement) { seen = append(seen, read()) }})
		require.NoError(t, a.store.Load(ctx, func(r store.Reader) (*store.Changes, error) {
			plan := edit.NewPlan(r, edit.Options{})
			_, err := plan.Upsert(t.Context(), kinds.Companies, []kinds.Input{input})
			require.NoError(t, err)
			return plan.Changes(t.Context())
		}))
		last := read()
		require.NotEqual(t, last.Version, seen[0].Version)
		for _, meanwhile := range seen {
			require.True(t, meanwhile.Version != last.Version || slices.Equal(meanwhile.Industries, last.Industries), meanwhile)
		}
	})
}

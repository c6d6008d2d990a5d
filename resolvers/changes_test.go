package resolvers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/feed"
	"interlock/internal/ingest"
)

type change struct {
	Kind, Type, Key, Caller, Dataset, Hash string
	About                                  []string
	Fields                                 []feed.FieldChange
}

// String leaves out what most changes share.
func (c change) String() string {
	parts := append([]string{c.Kind, c.Type}, c.About...)
	for _, field := range c.Fields {
		parts = append(parts, fmt.Sprintf("%s:%s>%s", field.Field, strings.Join(field.Before, "|"), strings.Join(field.After, "|")))
	}
	return strings.Join(parts, " ")
}

type changePage struct {
	Nodes    []change
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

const pageOfChanges = `{ nodes { kind type key about hash fields { field before after } dataset } pageInfo { hasNextPage endCursor } }`

func (a *api) cursor() string {
	return decode[struct{ Status struct{ ChangeCursor string } }](a, `{ status { changeCursor } }`, nil).Status.ChangeCursor
}

func (a *api) changes(filter vars, first int, after any) changePage {
	a.t.Helper()
	return decode[struct{ Changes changePage }](a, `query ($filter: ChangeFilter, $first: Int!, $after: String) {
		changes(filter: $filter, first: $first, after: $after) `+pageOfChanges+` }`, vars{"filter": filter, "first": first, "after": after}).Changes
}

// logs requires that a mutation, with the linker's work after it, logs just these.
func (a *api) logs(mutation string, want ...string) {
	a.t.Helper()
	before := a.cursor()
	a.data("mutation { "+mutation+" }", nil)
	a.settle()
	require.Equal(a.t, want, domain.Map(a.changes(vars{}, 100, before).Nodes, change.String), mutation)
}

func (a *api) load(tables map[string]string) {
	a.t.Helper()
	dir := a.t.TempDir()
	for name, content := range tables {
		require.NoError(a.t, os.WriteFile(filepath.Join(dir, name+".csv"), []byte(content), 0o600))
	}
	report, err := ingest.Folder(a.t.Context(), a.store, dir, ingest.Options{})
	require.NoError(a.t, err)
	require.Empty(a.t, report.Rejections)
}

const threeNodes = `mutation {
	upsertCompanies(inputs: [{key: "acme", name: "Acme Rockets"}, {key: "bolt", name: "Bolt Works"}]) { key }
	upsertPeople(inputs: [{key: "pia", name: "Pia Quarrendon", email: "pia@acme.example"}]) { key }
}`

func TestChangesTellWhatDiffers(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(threeNodes, nil)
		const sell = `upsertCompanies(inputs: [{key: "acme", revenue: 1.234, aliases: ["A|R"], products: ["Sled", "anvil"], competitors: ["bolt"]}]) { key }`
		a.logs(sell, "UPDATED Company Company:acme aliases:>A|R revenue:>1.2340 products:>anvil|Sled",
			"CREATED Competition Company:acme Company:bolt company:>acme competitor:>bolt")
		a.logs(sell)
		a.logs(`upsertCompanies(inputs: [{key: "acme", revenue: null, products: ["ANVIL"]}]) { key }`,
			"UPDATED Company Company:acme revenue:1.2340> formerProducts:>Sled products:anvil|Sled>anvil")
		a.logs(`upsertPeople(inputs: [{key: "pia", maids: ["38400000-8cf0-11bd-b23e-10b96e40000d"]}]) { key }`, "UPDATED Person Person:pia maids:>")
		a.logs(`upsertEmployments(inputs: [{key: "j", person: "pia", company: "acme", start: "2019"}]) { key }`,
			"CREATED Employment Person:pia Company:acme person:>pia company:>acme start:>2019")
		a.logs(`upsertEmployments(inputs: [{key: "j", person: "pia", company: "bolt"}]) { key }`,
			"DELETED Employment Person:pia Company:acme person:pia> company:acme> start:2019>",
			"CREATED Employment Person:pia Company:bolt person:>pia company:>bolt start:>2019")
		a.logs(`upsertMinisters(inputs: [{key: "m", name: "Mo", person: "pia"}]) { key } upsertPosts(inputs: [{minister: "m", title: "Clerk", organisation: "acme"}]) { key }`,
			"CREATED Minister Minister:m Person:pia name:>Mo person:>pia",
			"CREATED Post Minister:m Company:acme minister:>m title:>Clerk organisation:>acme")
		a.logs(`deleteNodes(ids: ["Company:acme"])`,
			"DELETED Competition Company:acme Company:bolt company:acme> competitor:bolt>",
			"UPDATED Post Minister:m Company:acme organisation:acme>",
			"DELETED Company Company:acme name:Acme Rockets> aliases:A|R> formerProducts:Sled> products:anvil>")
	})
}

func TestABlockNeverReadsAsAMention(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		const mention = "Mention Story:s Person:pia "
		a.logs(`upsertStories(inputs: [{key: "s", body: "We met Pia Quarrendon.", published: "2020-01-02"}]) { key }`,
			"CREATED Story Story:s body:> published:>2020-01-02T00:00:00Z",
			"CREATED "+mention+"story:>s entity:>Person:pia origin:>TEXT confidence:>0.95 cited:>false")
		a.expect(`{ story(key: "s") { history { nodes { caller dataset } } } }`,
			`{"story": {"history": {"nodes": [{"caller": "linker", "dataset": null}, {"caller": "test", "dataset": "default"}]}}}`)
		a.logs(`upsertStories(inputs: [{key: "s", body: "Today we met Pia Quarrendon."}]) { key }`, "UPDATED Story Story:s body:>")
		a.logs(`setMention(story: "s", entity: "Person:pia", verdict: BLOCKED) { key }`,
			"DELETED "+mention+"story:s> entity:Person:pia> origin:TEXT> confidence:0.95> cited:false> verdict:>blocked")
		a.logs(`setMention(story: "s", entity: "Company:acme", verdict: BLOCKED) { key }`, "DELETED Mention Story:s Company:acme verdict:>blocked")
		a.logs(`setMention(story: "s", entity: "Person:pia", verdict: PINNED) { key }`,
			"CREATED "+mention+"story:>s entity:>Person:pia origin:>EDITOR confidence:>1 cited:>false verdict:blocked>pinned")
		keys := domain.Map(a.changes(vars{"types": []any{"mention"}}, 10, nil).Nodes, func(c change) string { return c.Key })
		require.Len(t, domain.Distinct(keys), 2, "a mention keeps its key")
	})
}

func TestScopesGuardOldValues(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		a.data(`mutation { upsertPeople(inputs: [{key: "pia", email: null, phone: "1", maids: ["38400000-8cf0-11bd-b23e-10b96e40000d"]}]) { key } }`, nil)
		for scope, want := range map[domain.Scope][]string{
			domain.ScopeWrite:    {"UPDATED Person Person:pia", "CREATED Person Person:pia name:>Pia Quarrendon"},
			domain.ScopeIdentity: {"UPDATED Person Person:pia maids:>", "CREATED Person Person:pia name:>Pia Quarrendon"},
			domain.ScopeContact:  {"UPDATED Person Person:pia email:pia@acme.example> phone:>1", "CREATED Person Person:pia name:>Pia Quarrendon email:>pia@acme.example"},
		} {
			a.scopes = []domain.Scope{domain.ScopeRead, scope}
			history := decode[struct{ Person struct{ History changePage } }](a, `{ person(key: "pia") { history `+pageOfChanges+` } }`, nil).Person.History
			require.Equal(t, want, domain.Map(history.Nodes, change.String))
			require.Equal(t, want[0], a.changes(vars{"kinds": []any{"UPDATED"}}, 1, nil).Nodes[0].String())
		}
	})
}

func TestErasureReachesTheLog(t *testing.T) {
	const maid = "38400000-8cf0-11bd-b23e-10b96e40000d"
	hash := domain.Suppress(domain.SuppressPerson, "pia").Hash
	for name, erase := range map[string]func(*api){
		"by a mutation":    func(a *api) { a.data(`mutation { erasePerson(key: "pia") }`, nil) },
		"after a deletion": func(a *api) { a.data(`mutation { deleteNodes(ids: ["Person:pia"]) erasePerson(key: "pia") }`, nil) },
		"by an import":     func(a *api) { a.load(map[string]string{"suppressions": "kind,hash\nperson," + hash}) },
		"by a later import": func(a *api) {
			a.data(`mutation { deleteNodes(ids: ["Person:pia"]) }`, nil)
			a.load(map[string]string{"suppressions": "kind,hash\nperson," + strings.ToUpper(hash)})
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(t *testing.T, a *api) {
				a.data(threeNodes, nil)
				a.data(`mutation {
					upsertPeople(inputs: [{key: "pia", email: "quarrendon@bolt.example", maids: ["`+maid+`"]}, {key: "bo", name: "Bo"}]) { key }
					upsertEmployments(inputs: [{key: "pia-1", person: "pia", company: "acme", title: "Quarrendon Fellow"}, {key: "j", person: "pia", company: "acme"}]) { key }
					moved: upsertEmployments(inputs: [{key: "j", person: "bo", company: "acme"}]) { key }
					upsertOwnerships(inputs: [{owner: "Person:pia", company: "bolt"}]) { key }
					upsertMinisters(inputs: [{key: "m", name: "Mo", person: "pia"}]) { key }
					upsertStories(inputs: [{key: "s", body: "We met Pia Quarrendon."}]) { key }
				}`, nil)
				a.settle()
				for range 2 {
					erase(a)
					a.settle()
				}
				entries := fmt.Sprint(a.changes(vars{}, 100, nil))
				for _, erased := range []string{"pia", "quarrendon", maid} {
					require.NotContains(t, strings.ToLower(entries), erased)
				}
				require.Contains(t, entries, "CREATED Minister Minister:m name:>Mo person:>")
				require.Contains(t, entries, "CREATED Employment Person:bo Company:acme person:>bo company:>acme")
				a.expect(`{ changes(filter: {about: ["Company:bolt"]}) { nodes { kind type hash } } }`,
					`{"changes": {"nodes": [{"kind": "CREATED", "type": "Company", "hash": null}, {"kind": "ERASED", "type": "Person", "hash": "`+hash+`"}]}}`)
			})
		})
	}
}

func TestAnOptOutDoesNotSayWhose(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		const maid = "38400000-8cf0-11bd-b23e-10b96e40000d"
		a.data(`mutation { upsertPeople(inputs: [{key: "pia", name: "Pia", maids: ["`+maid+`"]}]) { key } }`, nil)
		version := a.data(`{ person(key: "pia") { version } }`, nil)
		a.logs(`optOutMaids(maids: ["`+maid+`"])`, "ERASED Maid")
		a.expect(`{ person(key: "pia") { version } }`, version)
		a.logs(`optOutMaids(maids: ["` + maid + `"])`)
		a.expect(`{ changes(filter: {types: ["Maid"]}) { nodes { key hash } } }`,
			`{"changes": {"nodes": [{"key": null, "hash": "`+domain.Suppress(domain.SuppressMaid, maid).Hash+`"}]}}`)
	})
}

func TestOnlyAFirstImportIsAReload(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		tables := map[string]string{"people": "key,name\npia,Pia Quarrendon", "stories": "key,body\ns,We met Pia Quarrendon."}
		a.load(tables)
		a.load(tables)
		a.load(map[string]string{"people": "key,name,skills\npia,Pia Quarrendon,Go"})
		require.Equal(t, []string{"RELOADED Graph", "UPDATED Person Person:pia skills:>Go"},
			domain.Map(a.changes(vars{"about": []any{"Person:pia"}}, 10, nil).Nodes, change.String))
		a.expect(`{ changes { nodes { caller } } status { mentions } }`, `{"changes": {"nodes": [{"caller": "import"}, {"caller": "import"}]}, "status": {"mentions": 1}}`)
	})
}

func TestCursorsResumeOrExpire(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		start := a.cursor()
		require.Equal(t, start, a.changes(vars{}, 5, nil).PageInfo.EndCursor)
		a.data(threeNodes, nil)
		none, first := a.changes(vars{}, 0, start), a.changes(vars{}, 1, start)
		require.True(t, none.PageInfo.HasNextPage && first.PageInfo.HasNextPage)
		require.Equal(t, start, none.PageInfo.EndCursor)
		head := a.cursor()
		require.Equal(t, head, a.changes(vars{"types": []any{"Story"}}, 5, start).PageInfo.EndCursor, "an empty page moves on")
		require.Equal(t, head, a.changes(vars{}, 5, first.PageInfo.EndCursor).PageInfo.EndCursor)

		require.NoError(t, feed.DropBefore(t.Context(), a.store, time.Now().Add(-time.Hour)))
		require.Len(t, a.changes(vars{}, 5, start).Nodes, 3)
		limit := time.Now()
		a.data(`mutation { upsertStories(inputs: [{key: "s"}]) { key } }`, nil)
		require.NoError(t, feed.DropBefore(t.Context(), a.store, limit))
		for _, after := range []any{nil, head} {
			require.Equal(t, []string{"CREATED Story Story:s"}, domain.Map(a.changes(vars{}, 5, after).Nodes, change.String))
		}
		after := func(cursor string) string { return `{ changes(after: "` + cursor + `") { nodes { key } } }` }
		a.refuse(after(start), domain.CodeCursorExpired, "no longer kept")
		a.refuse(after(first.PageInfo.EndCursor), domain.CodeCursorExpired, "no longer kept")
		for _, seq := range []int{4, 5} {
			a.refuse(after(feed.Cursor{Seq: seq, At: time.UnixMicro(1)}.String()), domain.CodeCursorExpired, "another store")
		}
		a.refuse(after(domain.Cursor("key", domain.Position{Key: "1"})), domain.CodeBadInput, "another list")
		a.refuse(after(domain.Cursor(feed.CursorOrder, domain.Position{Key: "-1"})), domain.CodeBadInput, "not a cursor")
		a.refuse(`{ changes(filter: {types: ["Job"]}) { nodes { key } } }`, domain.CodeBadInput, "Employment")
		a.refuse(`{ changes(filter: {about: ["Industry:space"]}) { nodes { key } } }`, domain.CodeBadInput, "has changes")
	})
}

func TestChangesPageBackFromTheNewest(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		newest := func(filter vars) (keys []string) {
			for more, after := true, any(nil); more; {
				page := decode[struct{ Changes changePage }](a, `query ($filter: ChangeFilter, $after: String) {
					changes(filter: $filter, newestFirst: true, first: 2, after: $after) `+pageOfChanges+` }`, vars{"filter": filter, "after": after}).Changes
				keys = append(keys, domain.Map(page.Nodes, func(c change) string { return c.Key })...)
				more, after = page.PageInfo.HasNextPage, page.PageInfo.EndCursor
			}
			return keys
		}
		require.Empty(t, newest(vars{}))
		a.data(threeNodes, nil)
		limit := time.Now()
		a.data(`mutation { upsertCompanies(inputs: [{key: "acme", city: "Oslo"}]) { key } upsertStories(inputs: [{key: "s"}]) { key } }`, nil)
		require.Equal(t, []string{"s", "acme", "pia", "bolt", "acme"}, newest(vars{}))
		require.Equal(t, []string{"acme", "bolt", "acme"}, newest(vars{"types": []any{"Company"}}))
		require.Equal(t, []string{"s", "pia", "bolt", "acme"}, newest(vars{"kinds": []any{"CREATED"}}))
		require.NoError(t, feed.DropBefore(t.Context(), a.store, limit))
		require.Equal(t, []string{"s", "acme"}, newest(vars{}))
		a.refuse(`{ changes(newestFirst: true, filter: {about: ["Company:acme"]}) { nodes { key } } }`, domain.CodeBadInput, "history")
	})
}

func TestHistoryIsPagedAndBatched(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(threeNodes, nil)
		for headcount := range 5 {
			a.data(`mutation ($n: Int) { upsertCompanies(inputs: [{key: "acme", headcount: $n}, {key: "bolt", founded: 1900}]) { key } }`, vars{"n": headcount})
		}
		var told []string
		for more, after := true, any(nil); more; {
			page := decode[struct{ Company struct{ History changePage } }](a,
				`query ($after: String) { company(key: "acme") { history(first: 2, after: $after) `+pageOfChanges+` } }`, vars{"after": after}).Company.History
			for _, c := range page.Nodes {
				told = append(told, c.Fields[0].After[0])
			}
			more, after = page.PageInfo.HasNextPage, page.PageInfo.EndCursor
		}
		require.Equal(t, []string{"4", "3", "2", "1", "0", "Acme Rockets"}, told)
		a.statements.Store(0)
		a.data(`{ companies { nodes { version history { nodes { kind } } } } }`, nil)
		require.EqualValues(t, 3, a.statements.Load(), "the companies, their merged keys and the log")
	})
}

func TestAnArchiveThatHasGrownLargeIsOnlyNamed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		products := make([]any, 1000)
		for round := range 3 {
			for i := range products {
				products[i] = fmt.Sprintf("%d-%0240d", round, i)
			}
			a.data(`mutation ($p: [String!]) { upsertCompanies(inputs: [{key: "acme", name: "Acme", products: $p}]) { key } }`, vars{"p": slices.Clone(products)})
		}
		before := a.cursor()
		a.data(`mutation { upsertCompanies(inputs: [{key: "acme", products: ["Sled"]}]) { key } }`, nil)
		fields := a.changes(vars{}, 1, before).Nodes[0].Fields
		require.Equal(t, feed.FieldChange{Field: "formerProducts", Before: []string{}, After: []string{}}, fields[0])
		require.Equal(t, []string{"Sled"}, fields[1].After)
	})
}

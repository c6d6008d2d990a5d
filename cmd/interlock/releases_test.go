package main

import (
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/markup"
	"interlock/domain/words"
	"interlock/internal/search"
	"interlock/internal/similar"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

const releasesFolder = "testdata/releases"

func TestReleasedStores(t *testing.T) {
	pinned, err := filepath.Glob(filepath.Join(releasesFolder, "*", "answers.json"))
	require.NoError(t, err)
	require.NotEmpty(t, pinned)
	for _, file := range pinned {
		r := release(filepath.Base(filepath.Dir(file)))
		t.Run(string(r), func(t *testing.T) { testdb.Each(t, r.check) })
	}
}

// release names a folder that testdata/releases/README.md describes.
type release string

// releasedKeys are the secrets of a store's API keys.
type releasedKeys struct{ Active, Revoked string }

// answer leaves out the errors' wording, which may change.
type answer struct {
	Data   any `json:"data"`
	Errors []struct {
		Extensions struct {
			Code string `json:"code"`
		} `json:"extensions"`
	} `json:"errors,omitempty"`
}

func (r release) check(t *testing.T, db testdb.DB) {
	r.restore(t, db)
	checkLookingMigratesNothing(t, db)
	before := checkUsableBeforeRelinking(t, db)
	server := startServing(t, "--store", db.Address, "--timeout", "5m") // Neo4j plans every statement anew
	keys := readJSON[releasedKeys](t, r.path("keys.json"))[db.Name]
	assert.Contains(t, server.ask(keys.Revoked, `{ __typename }`), "UNAUTHENTICATED")
	assert.Contains(t, server.ask("", `{ __typename }`), "UNAUTHENTICATED")

	server.awaitTasks(keys.Active)
	checkRelinked(t, db, before)
	assert.Contains(t, server.ask(keys.Active, `{ changes { nodes { kind } } }`), `"nodes":[{"kind":"RELOADED"}]`, "what the release stored is in no entry")

	want := readJSON[answer](t, r.path("answers.json"))
	for name, right := range readJSON[answer](t, r.path("corrections.json")) {
		require.Contains(t, want, name)
		require.NotEqual(t, want[name], right, "%s needs no correction", name)
		want[name] = right
	}
	got := r.answers(server, keys.Active, "questions.graphql")
	require.Len(t, got, len(want))
	for name := range want {
		assert.Equal(t, want[name], got[name], name)
	}
	checkTakesLaterKinds(server, keys.Active)
	server.awaitTasks(keys.Active)
	checkCanBeNamed(t, db)
}

// checkCanBeNamed gives what the release stored to a dataset, which can then be removed.
func checkCanBeNamed(t *testing.T, db testdb.DB) {
	st := db.Open(t)
	before := must(model.Read(t.Context(), st))
	exitsWith(t, 0, "datasets", "rename", "default", "released", "--store", db.Address)
	assert.Equal(t, before.Records(), must(model.Read(t.Context(), st)).Records())
	exitsWith(t, 0, "datasets", "remove", "released", "--store", db.Address)
	assert.Less(t, len(must(model.Read(t.Context(), st)).Employments), len(before.Employments)/2)
}

func (s served) awaitTasks(key string) {
	require.Eventually(s.t, func() bool {
		return strings.Contains(s.ask(key, `{ status { pendingJobs } }`), `"pendingJobs":0`)
	}, 2*time.Minute, 20*time.Millisecond)
}

// storyLinks opens, and so migrates, a store. No background work runs.
func storyLinks(t *testing.T, db testdb.DB, also func(store.Store)) (links []*kinds.StoryLink) {
	require.NoError(t, withStore(t.Context(), storeFlags{Store: db.Address}.open, func(st store.Store) error {
		links = kinds.As[*kinds.StoryLink](must(model.Read(t.Context(), st)).Records(kinds.StoryLinks))
		also(st)
		return nil
	}))
	return links
}

func checkUsableBeforeRelinking(t *testing.T, db testdb.DB) []*kinds.StoryLink {
	links := storyLinks(t, db, func(st store.Store) {
		assert.NotEmpty(t, must(search.New(st).Search(t.Context(), "Orrel Pumps", nil, 1)))
		checkFiltersFindWhatWasStored(t, st)
		checkOldVectorsAnswer(t, st)
	})
	require.NotEmpty(t, links)
	for _, link := range links {
		assert.Greater(t, link.Certainty(), 0.5, link)
	}
	return links
}

func checkOldVectorsAnswer(t *testing.T, st store.Store) {
	assert.NotNil(t, must(st.Tasks(t.Context(), []store.TaskID{store.RebuildVectors}))[0], "they are to be computed again")
	assert.NotEmpty(t, must(similar.New(st).ToEach(t.Context(), []string{"orrel"}, nil, 1))[0])
}

// checkFiltersFindWhatWasStored looks for each record by its own texts.
func checkFiltersFindWhatWasStored(t *testing.T, st store.Store) {
	graph, found := must(model.Read(t.Context(), st)), map[*kinds.Kind]int{}
	find := func(record kinds.Record, text string, where store.Predicate) {
		if kind := kinds.Of(record); text != "" {
			found[kind]++
			assert.True(t, must(store.Passing(t.Context(), st, kind, []string{kinds.KeyOf(record)}, where))[0], "%s by %q", kinds.KeyOf(record), text)
		}
	}
	for _, record := range graph.Records() {
		switch r := record.(type) {
		case *kinds.Company:
			find(r, r.City, store.CompanyFilter(&domain.CompanyFilter{Cities: []string{r.City}}))
			find(r, r.Description, store.CompanyFilter(&domain.CompanyFilter{Text: r.Description}))
		case *kinds.Minister:
			find(r, r.Party, store.MinisterFilter(&domain.MinisterFilter{Parties: []string{r.Party}}))
		case *kinds.Story:
			find(r, r.Body, store.StoryFilter(&domain.StoryFilter{Text: markup.Read(r.Body).Plain}))
		case *kinds.Employment:
			find(graph.Get(kinds.People, r.Person), r.Title, store.PersonFilter(&domain.PersonFilter{Job: &domain.JobFilter{Titles: []string{r.Title}}}))
		case *kinds.Trait:
			find(r, r.Name, store.Words{Field: kinds.Of(r).Field(kinds.WordsName), AnyOf: words.Subject(r.Name)})
		}
	}
	assert.Subset(t, slices.Collect(maps.Keys(found)), []*kinds.Kind{kinds.Companies, kinds.Ministers, kinds.Stories, kinds.People, kinds.Industries})
}

func checkRelinked(t *testing.T, db testdb.DB, before []*kinds.StoryLink) {
	judged := func(links []*kinds.StoryLink) (kept []kinds.StoryLink) {
		for _, link := range links {
			if link.Judged() {
				kept = append(kept, kinds.StoryLink{Story: link.Story, Entity: link.Entity, Synced: link.Synced, Verdict: link.Verdict})
			}
		}
		return kept
	}
	after := storyLinks(t, db, func(st store.Store) {
		assert.NotEmpty(t, must(st.Find(t.Context(), kinds.Stories, store.ToReview, kinds.Stories.Order(), domain.Everything)).Items)
	})
	assert.NotEmpty(t, judged(before))
	assert.Equal(t, judged(before), judged(after))
	for _, link := range after {
		assert.Equal(t, link.Spans != nil, link.Confidence > 0, link)
	}
}

// checkTakesLaterKinds gives a migrated store's own records what the first release did not know.
func checkTakesLaterKinds(server served, key string) {
	require.NotContains(server.t, server.ask(key, `mutation {
		upsertCompanies(inputs: [{key: "orrel", identifiers: [{scheme: "registry", value: "GB-1"}]}]) { key }
		upsertMinisters(inputs: [{key: "rhea", person: "ada"}]) { key }
		upsertOwnerships(inputs: [{owner: "Person:ada", company: "tarn", share: 50}, {owner: "Company:tarn", company: "orrel", share: 40}]) { key }
		upsertPosts(inputs: [{minister: "rhea", title: "Minister for Water", organisation: "sollen", start: "2020"}]) { key }
	}`), `"errors"`)
	for query, want := range map[string]string{
		`{ identified(scheme: "registry", value: "GB-1") { id } }`:                                     `[{"id":"Company:orrel"}]`,
		`{ company(key: "orrel") { ultimateOwners { owner { id } share } } }`:                          `[{"owner":{"id":"Person:ada"},"share":20}]`,
		`{ person(key: "ada") { minister { posts { nodes { title start organisation { key } } } } } }`: `[{"title":"Minister for Water","start":"2020","organisation":{"key":"sollen"}}]`,
	} {
		assert.Contains(server.t, server.ask(key, query), want)
	}
}

// checkLookingMigratesNothing leaves a way back: the release can still use its store and the backup.
func checkLookingMigratesNothing(t *testing.T, db testdb.DB) {
	dryRun, stores := []string{"import", folderOf(t, "people.csv", "key,name\nnew,New"), "--dry-run", "--store", db.Address}, []string{db.Address}
	if db.Name == "neo4j" {
		assert.Contains(t, exitsWith(t, exitFailed, dryRun...), "older format")
	} else {
		stores = append(stores, db.Address+".copy")
		exitsWith(t, 0, dryRun...)
		exitsWith(t, 0, "backup", stores[1], "--store", db.Address)
	}
	for _, address := range stores {
		assert.True(t, must(storeFlags{Store: address}.outdated(t.Context())), address)
	}
}

func (r release) path(file string) string { return filepath.Join(releasesFolder, string(r), file) }

func (r release) read(t *testing.T, file string) string {
	content, err := os.ReadFile(r.path(file))
	require.NoError(t, err)
	return strings.TrimSpace(string(content))
}

func readJSON[T any](t *testing.T, path string) (named map[string]T) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &named))
	return named
}

// answers sends a file's operations in order, each when the background work before it is done.
func (r release) answers(server served, key, file string) map[string]answer {
	t, answers := server.t, map[string]answer{}
	for operation := range strings.SplitSeq(r.read(t, file), "\n\n") {
		server.awaitTasks(key)
		document, err := parser.ParseQuery(&ast.Source{Input: operation})
		require.NoError(t, err)
		var got answer
		require.NoError(t, json.Unmarshal([]byte(server.ask(key, operation)), &got))
		answers[document.Operations[0].Name] = got
	}
	return answers
}

// restore makes the database what the release left.
func (r release) restore(t *testing.T, db testdb.DB) {
	if db.Name == "neo4j" {
		clearNeo4j(t, db)
		runScript(t, db, r.read(t, "store.cypher"))
		return
	}
	packed, err := os.Open(r.path("store.sqlite.gz"))
	require.NoError(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	require.NoError(t, err)
	file, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(db.Address, file, 0o600))
}

// bytesParameter stands in a script for an array of bytes, for which Cypher has no literal.
var bytesParameter = regexp.MustCompile(`\$(bytes_([0-9a-f]*))`)

func runScript(t *testing.T, db testdb.DB, script string) {
	cfg := testdb.Neo4jConfig(db.Address)
	driver, err := bolt.NewDriverWithContext(cfg.URI, bolt.BasicAuth(cfg.Username, cfg.Password, ""))
	require.NoError(t, err)
	defer driver.Close(t.Context())
	for statement := range strings.SplitSeq(script, ";\n") {
		values := map[string]any{}
		for _, found := range bytesParameter.FindAllStringSubmatch(statement, -1) {
			values[found[1]], err = hex.DecodeString(found[2])
			require.NoError(t, err)
		}
		_, err := bolt.ExecuteQuery(t.Context(), driver, statement, values, bolt.EagerResultTransformer, bolt.ExecuteQueryWithDatabase(cfg.Database))
		require.NoError(t, err)
	}
}

// clearNeo4j also removes the schema and the format's number, which other tests keep. It leaves
// them no number either, so that the next to open the database completes whatever schema it finds.
func clearNeo4j(t *testing.T, db testdb.DB) {
	const wipe = `MATCH (n) DETACH DELETE n`
	t.Cleanup(func() { db.Cypher(t, wipe) })
	db.Cypher(t, wipe)
	for _, listing := range []string{
		"SHOW CONSTRAINTS YIELD name RETURN 'DROP CONSTRAINT ' + name",
		"SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN 'DROP INDEX ' + name",
	} {
		for _, drop := range db.Cypher(t, listing) {
			db.Cypher(t, drop.(string))
		}
	}
}

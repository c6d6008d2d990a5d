package export_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/export"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
)

// awkwardTexts are what spreadsheets run, and what CSV readers trim, split or take for nothing.
var awkwardTexts = []string{
	"=1+1", "+44 20", "-x", "@SUM(A1)", "'=1+1", "''=x", "'plain", "\t=x", " =x", "\r=x", "＝x", " padded ", "' padded '",
	"a\r\nb", "a\rb", "a\nb\n", `"`, `a,"b",c`, `a\`, `\"`, `a|b\|c`, "a;b", `\N`, "NULL", "NA", "1.234", "007", `["a"]`, "[]", "\ufeffx",
}

// awkward is what a random graph lacks.
func awkward() *store.Changes {
	c := &store.Changes{
		Companies: []*domain.Company{
			{Naming: domain.Naming{Key: "nameless", Aliases: []string{"Anon"}}, Country: "NA", Revenue: new(1.234), Founded: new(7)},
			{Naming: domain.Naming{Key: " padded key ", Name: "Padded"}, Revenue: new(1e21)},
		},
		People:    []*domain.Person{{Naming: domain.Naming{Key: "nameless"}}},
		Ministers: []*domain.Minister{{Naming: domain.Naming{Key: "nameless"}}},
		Stories:   []*domain.Article{{Story: domain.Story{Key: "=story"}}},
		Employments: []*domain.Employment{
			{Key: domain.ImpliedJobKey("nameless", "nameless") + "1", Person: "nameless", Company: "nameless", Current: new(true)},
			{Key: "~after the implied", Person: "nameless", Company: "nameless", Title: "Clerk", End: "2020"},
			{Key: "-padded ", Person: "nameless", Company: " padded key "},
		},
		Investments: []*domain.Investment{{Key: "+round", Investor: "nameless", Company: " padded key ", Amount: new(12.345)}},
		TraitLinks:  []domain.TraitLink{{Company: "nameless", Trait: domain.NewTrait(domain.KindProduct, "=Retired"), Former: true}},
		StoryLinks: []domain.StoryLink{
			{Story: "=story", Entity: domain.ID{Kind: domain.KindCompany, Key: " padded key "}, Synced: true, Verdict: domain.VerdictPinned},
			{Story: "=story", Entity: domain.ID{Kind: domain.KindPerson, Key: "nameless"}, Synced: true, Verdict: domain.VerdictBlocked},
		},
		Suppressions: suppressions,
	}
	for i, text := range awkwardTexts {
		naming := domain.Naming{Key: fmt.Sprint("awkward", i), Name: text}
		if text == domain.CollapseSpace(text) {
			naming.Aliases = []string{text}
		}
		c.Companies = append(c.Companies, &domain.Company{Naming: naming, City: text, Description: text})
		c.People = append(c.People, &domain.Person{Naming: naming, Phone: text, Skills: domain.Map(naming.Aliases, domain.Visible)})
		c.Stories = append(c.Stories, &domain.Article{Story: domain.Story{Key: naming.Key, Title: text}, Body: text})
	}
	return c
}

var suppressions = []domain.Suppression{
	domain.Suppress(domain.SuppressPerson, "erased"), domain.Suppress(domain.SuppressMaid, "ffffffff-abcd-4000-8000-00000000beef"),
}

// fill stores a random graph beside the awkward one.
func fill(t *testing.T, st store.Store, seed uint64) {
	t.Helper()
	random := model.NewRandom(seed, 30).Graph()
	// The API keeps one spelling of each skill and topic.
	for _, person := range random.People {
		person.Skills = domain.DistinctBy(person.Skills, domain.TraitKey)
	}
	for _, story := range random.Stories {
		story.Topics = domain.DistinctBy(story.Topics, domain.TraitKey)
	}
	require.NoError(t, store.Apply(t.Context(), st, random))
	require.NoError(t, store.Apply(t.Context(), st, awkward()))
}

func read(t *testing.T, st store.Store) *model.Graph {
	t.Helper()
	graph, err := model.Read(t.Context(), st)
	require.NoError(t, err)
	return graph
}

// stated reads a graph without what the linker derives from texts.
func stated(t *testing.T, st store.Store) *model.Graph {
	t.Helper()
	graph := read(t, st)
	clear(graph.Ambiguities)
	for pair, link := range graph.StoryLinks {
		link.Spans = nil
		if graph.StoryLinks[pair] = link; link.Empty() {
			delete(graph.StoryLinks, pair)
		}
	}
	return graph
}

func requireSuppressed(t *testing.T, st store.Store) {
	t.Helper()
	stored, err := st.Suppressed(t.Context(), suppressions)
	require.NoError(t, err)
	require.Equal(t, slices.Repeat([]bool{true}, len(suppressions)), stored)
}

// exported returns the folder, and the rows of each file in it.
func exported(t *testing.T, st store.Store, format export.Format) (string, map[string]int) {
	t.Helper()
	dir := t.TempDir()
	files, err := export.Write(t.Context(), st, dir, format, neo4j.Model{})
	require.NoError(t, err)
	rows := map[string]int{}
	for _, file := range files {
		rows[file.Name] = file.Rows
	}
	return dir, rows
}

package export_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/mentions"
	"interlock/internal/unknown"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// awkwardTexts are what spreadsheets run, and what CSV readers trim, split or take for nothing.
var awkwardTexts = []string{
	"=1+1", "+44 20", "-x", "@SUM(A1)", "'=1+1", "''=x", "'plain", "\t=x", " =x", "\r=x", "＝x", " padded ", "' padded '",
	"a\r\nb", "a\rb", "a\nb\n", `"`, `a,"b",c`, `a\`, `\"`, `a|b\|c`, "a;b", `\N`, "NULL", "NA", "1.234", "007", `["a"]`, "[]", "\ufeffx",
	"N/A", "'N/A'", " N/A ", "None", "-", "[a, b]", "{a}", "['a", "('a',)",
}

var nameless = kinds.Naming{Key: "nameless"}

// awkward is what a random graph lacks.
func awkward() []kinds.Record {
	retired := kinds.NewTrait(domain.KindProduct, "=Retired")
	records := []kinds.Record{
		&kinds.Company{Naming: kinds.Naming{Key: "nameless", Aliases: []string{"Anon"}}, Country: "NA", Revenue: new(1.234), Founded: new(7)},
		&kinds.Company{Naming: kinds.Naming{Key: " padded key ", Name: "Padded"}, Revenue: new(1e21)},
		&kinds.Person{Naming: nameless}, &kinds.Minister{Naming: nameless}, &kinds.Story{Key: "=story"},
		&kinds.Employment{Key: kinds.ImpliedJobKey("nameless", "nameless") + "1", Person: "nameless", Company: "nameless", Stint: kinds.Stint{Current: new(true)}},
		&kinds.Employment{Key: "~after the implied", Person: "nameless", Company: "nameless", Title: "Clerk", Stint: kinds.Stint{End: "2020"}},
		&kinds.Employment{Key: "-padded ", Person: "nameless", Company: " padded key "},
		&kinds.Investment{Key: "+round", Investor: "nameless", Company: " padded key ", Amount: new(12.345)},
		&kinds.Minister{Naming: kinds.Naming{Key: "=tied", Name: "Tied", Identifiers: []string{"registry:a|b\\", "ticker:=X:1"}}},
		&kinds.SamePerson{Minister: "=tied", Person: "nameless"},
		&kinds.Ownership{Key: "=stake", Owner: domain.ID{Kind: domain.KindCompany, Key: " padded key "}, Company: "nameless", Share: new(12.345)},
		&kinds.Ownership{Key: "unknown stake", Owner: domain.ID{Kind: domain.KindPerson, Key: "nameless"}, Company: "nameless", Stint: kinds.Stint{End: "2020"}},
		&kinds.Post{Key: "@post", Minister: "=tied", Title: "-Clerk", Organisation: " padded key ", Stint: kinds.Stint{Start: "2019-04", Current: new(true)}},
		&kinds.Post{Key: "no ministry", Minister: "=tied", Title: "Minister without Portfolio"},
		retired, &kinds.TraitLink{Company: "nameless", Trait: retired.ID(), Former: true},
		&kinds.StoryLink{Story: "=story", Entity: domain.ID{Kind: domain.KindCompany, Key: " padded key "}, Synced: true, Verdict: domain.VerdictPinned},
		&kinds.StoryLink{Story: "=story", Entity: domain.ID{Kind: domain.KindPerson, Key: "nameless"}, Synced: true, Verdict: domain.VerdictBlocked},
		&kinds.Settlement{Key: "anon", Story: "=story", Name: "=Anon", Entity: domain.ID{Kind: domain.KindCompany, Key: " padded key "}},
		&kinds.Settlement{Key: "none", Story: "=story", Name: "No One"},
	}
	for _, marker := range []string{"N/A", "NA", `\N`} {
		records = append(records,
			&kinds.Person{Naming: kinds.Naming{Key: marker, Name: marker, Aliases: []string{"Other", marker}}},
			&kinds.Employment{Key: marker, Person: marker, Company: "nameless", Title: marker})
	}
	for i, text := range awkwardTexts {
		naming := kinds.Naming{Key: fmt.Sprint("awkward", i), Name: text}
		if text == domain.CollapseSpace(text) {
			naming.Aliases = []string{text}
		}
		records = append(records,
			&kinds.Company{Naming: naming, City: text, Description: text},
			&kinds.Person{Naming: naming, Phone: text, Skills: domain.Map(naming.Aliases, domain.Visible)},
			&kinds.Story{Key: naming.Key, Title: text, Body: text})
	}
	return records
}

var suppressions = []domain.Suppression{
	domain.Suppress(domain.SuppressPerson, "erased"), domain.Suppress(domain.SuppressMaid, "ffffffff-abcd-4000-8000-00000000beef"),
	unknown.Suppress("erased", []string{"Orla Venn"})[0],
}

// fill stores a random graph beside the awkward one.
func fill(t *testing.T, st store.Store, seed uint64) {
	t.Helper()
	random := model.NewRandom(seed, 30).Graph()
	// The API keeps one spelling of each identifier, skill and topic.
	for _, entity := range kinds.As[kinds.Entity](random.Records(kinds.Companies, kinds.People, kinds.Ministers)) {
		entity.Names().Identifiers, entity.Names().OtherNames = domain.DistinctBy(entity.Names().Identifiers, domain.IdentifierKey), nil
	}
	for _, person := range random.People {
		person.Skills = domain.DistinctBy(person.Skills, domain.TraitKey)
	}
	for _, story := range random.Stories {
		story.Topics = domain.DistinctBy(story.Topics, domain.TraitKey)
	}
	records := append(random.Records(), awkward()...)
	for _, record := range records {
		if settlement, is := record.(*kinds.Settlement); is {
			settlement.Key = kinds.SettlementKey(settlement.Story, mentions.NameKey(settlement.Name))
		}
	}
	testdb.Put(t, st, domain.Map(records, model.Unstamped)...)
	require.NoError(t, store.Apply(t.Context(), st, &store.Changes{Suppressions: suppressions}))
}

func read(t *testing.T, st store.Store) *model.Graph {
	t.Helper()
	graph, err := model.Read(t.Context(), st)
	require.NoError(t, err)
	return graph
}

// stated reads a graph without what the linker derives from texts.
func stated(t *testing.T, st store.Store) []kinds.Record {
	t.Helper()
	records := slices.DeleteFunc(read(t, st).Records(), func(record kinds.Record) bool { return kinds.Of(record) == kinds.Doubts })
	return model.New(domain.Map(records, func(record kinds.Record) kinds.Record {
		return model.Without(record, func(field *kinds.Field) bool {
			return field.Kind == kinds.StoryLinks && slices.Contains([]string{"spans", "confidence", "credited", "settled"}, field.Name)
		})
	})...).Records()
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
	result, err := export.Write(t.Context(), st, dir, format, neo4j.Model{})
	require.NoError(t, err)
	rows := map[string]int{}
	for _, file := range result.Files {
		rows[file.Name] = file.Rows
	}
	return dir, rows
}

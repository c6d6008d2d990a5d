package export_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func load(t *testing.T, st store.Store, dir string, options ingest.Options) *ingest.Report {
	t.Helper()
	report, err := ingest.Folder(t.Context(), st, dir, options)
	require.NoError(t, err)
	require.Empty(t, report.Rejections)
	require.NotContains(t, fmt.Sprint(report.Warnings), "_CURSOR")
	return report
}

// A graph goes from the embedded store to each store, and from there back again.
func TestRoundTrip(t *testing.T) {
	for seed, format := range []export.Format{export.CSV, export.Parquet, export.CSV, export.Parquet} {
		t.Run(fmt.Sprint(format, seed), func(t *testing.T) {
			origin := testdb.Embedded(t).Open(t)
			fill(t, origin, uint64(seed))
			want := stated(t, origin)
			there, _ := exported(t, origin, format)

			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				st := db.Open(t)
				load(t, st, there, ingest.Options{})
				require.Equal(t, want, stated(t, st))
				requireSuppressed(t, st)

				back, _ := exported(t, st, format)
				require.False(t, load(t, st, back, ingest.Options{}).Changed)
				home := testdb.Embedded(t).Open(t)
				load(t, home, back, ingest.Options{})
				require.Equal(t, read(t, st), read(t, home))
				requireSuppressed(t, home)
			})
		})
	}
}

func TestImpliedJobSurvivesAnyBatchSize(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		testdb.Put(t, st, awkward()...)
		dir, _ := exported(t, st, export.CSV)
		copied := testdb.Embedded(t).Open(t)
		load(t, copied, dir, ingest.Options{BatchRows: 1})
		require.Len(t, read(t, copied).Employments, len(read(t, st).Employments))
	})
}

// Archiving gathers former products, and keeping gathers present ones, beyond what one input may list.
func TestGatheredProductsComeBack(t *testing.T) {
	origin := testdb.Embedded(t).Open(t)
	records := []kinds.Record{&kinds.Company{Naming: kinds.Naming{Key: "acme", Name: "Acme"}}}
	for i := range 2 * (domain.DefaultLimits().InputItems + 1) {
		product := kinds.NewTrait(domain.KindProduct, fmt.Sprint("Model ", i))
		records = append(records, product, &kinds.TraitLink{Company: "acme", Trait: product.ID(), Former: i%2 == 0})
	}
	testdb.Put(t, origin, records...)
	for _, format := range []export.Format{export.CSV, export.Parquet} {
		dir, _ := exported(t, origin, format)
		copied := testdb.Embedded(t).Open(t)
		load(t, copied, dir, ingest.Options{})
		require.Equal(t, stated(t, origin), stated(t, copied))
	}
}

func TestEveryPageIsRead(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, many := db.Open(t), &store.Changes{}
		var nodes []kinds.Record
		for i := range 2001 {
			nodes = append(nodes, &kinds.Person{Naming: kinds.Naming{Key: fmt.Sprint(i)}})
			many.Suppressions = append(many.Suppressions, domain.Suppress(domain.SuppressMaid, fmt.Sprint(i)))
		}
		for i := range 201 {
			nodes = append(nodes, &kinds.Story{Key: fmt.Sprint(i)})
		}
		testdb.Put(t, st, nodes...)
		require.NoError(t, store.Apply(t.Context(), st, many))
		_, rows := exported(t, st, export.CSV)
		require.Equal(t, []int{2001, 2001, 201}, []int{rows["people.csv"], rows["suppressions.csv"], rows["stories.csv"]})
	})
}

func TestNoCellIsAFormula(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		fill(t, st, 1)
		dir, counts := exported(t, st, export.CSV)
		for name, count := range counts {
			file, err := os.Open(filepath.Join(dir, name))
			require.NoError(t, err)
			rows, err := csv.NewReader(file).ReadAll()
			require.NoError(t, err)
			require.NoError(t, file.Close())
			require.Len(t, rows, count+1)
			for _, row := range rows {
				for _, cell := range row {
					require.NotRegexp(t, `^(\s*[=+\-@＝]|[\t\r])`, cell, name)
				}
			}
		}
	})
}

func TestGraphFormatsHoldEveryNodeAndLink(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		fill(t, st, 2)
		graph := read(t, st)
		for format, extension := range map[export.Format]string{export.Kuzu: ".parquet", export.Neo4j: ".csv.gz"} {
			_, rows := exported(t, st, format)
			count := func(names ...string) (sum int) {
				for _, name := range names {
					sum += rows[name+extension]
				}
				return sum
			}
			require.Len(t, graph.Companies, count("Company"))
			require.Len(t, graph.People, count("Person"))
			require.Len(t, graph.Ministers, count("Minister"))
			require.Len(t, graph.Stories, count("Story"))
			require.Len(t, graph.Records(kinds.Industries, kinds.Products, kinds.Hashtags, kinds.Technologies), count("Industry", "Product", "Hashtag", "Technology"))
			require.Len(t, graph.Records(kinds.TraitLinks), count("IN_INDUSTRY", "HAS_PRODUCT", "HAD_PRODUCT", "HAS_HASHTAG", "USES"))
			require.Len(t, graph.Employments, count("WORKED_AT"))
			require.Len(t, graph.Records(kinds.Investments), count("INVESTED_IN"))
			require.Len(t, graph.Records(kinds.Competitions), count("COMPETES_WITH"))
			require.Len(t, graph.Records(kinds.StoryLinks), count("MENTIONS_Company", "MENTIONS_Person", "MENTIONS_Minister", "BLOCKED_Company", "BLOCKED_Person", "BLOCKED_Minister", "CITES"))
			require.Len(t, graph.Records(kinds.Ownerships), count("OWNS_Company", "OWNS_Person"))
			require.Len(t, graph.Records(kinds.Posts), count("HELD_POST_Company", "HELD_POST_Minister"))
			require.Len(t, model.Where(graph, kinds.Posts, func(post *kinds.Post) bool { return post.Organisation == "" }), count("HELD_POST_Minister"))
			require.Len(t, graph.Records(kinds.SamePeople), count("SAME_AS"))
			require.Len(t, graph.Labels(kinds.People.Field("skills")), count("Skill"))
			require.Len(t, graph.Labels(kinds.Stories.Field("topics")), count("Topic"))
			require.Len(t, suppressions, count("SuppressedMaid", "SuppressedPerson", "SuppressedName"))
		}
	})
}

func TestFolderWithTablesIsRefused(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	for name, refused := range map[string]bool{"People.xlsx": true, "Story Links": true, "Company.csv.gz": true, "import.sh": true, "notes.md": false} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600))
		_, err := export.Write(t.Context(), st, dir, export.Parquet, neo4j.Model{})
		if !refused {
			require.NoError(t, err)
			continue
		}
		require.ErrorContains(t, err, name+" already exists")
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, entries, 1)
	}
}

func TestFailedExportLeavesNothing(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, dir := db.Open(t), t.TempDir()
		fill(t, st, 3)
		unsplittable := &kinds.Minister{Naming: kinds.Naming{Key: "m", Name: "M", Aliases: []string{"a\x1fb"}}}
		testdb.Put(t, st, unsplittable)
		_, err := export.Write(t.Context(), st, dir, export.Neo4j, neo4j.Model{})
		require.ErrorContains(t, err, "U+001F")

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err = export.Write(store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) { cancel() }}), st, dir, export.CSV, neo4j.Model{})
		require.ErrorIs(t, err, context.Canceled)

		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Empty(t, entries)
	})
}

package generate

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

var today = time.Date(2025, 3, 10, 15, 0, 0, 0, time.UTC)

type row = map[string]string

// generated writes a graph and reads its tables back.
func generated(t *testing.T, options Options) map[string][]row {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, Write(dir, options))
	tables := map[string][]row{}
	for table := range columns {
		text, err := os.ReadFile(filepath.Join(dir, table+".csv"))
		require.NoError(t, err)
		records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		require.NoError(t, err)
		for _, record := range records[1:] {
			cells := row{}
			for i, name := range records[0] {
				cells[name] = record[i]
			}
			tables[table] = append(tables[table], cells)
		}
	}
	return tables
}

func column(rows []row, name string) []string {
	return domain.Map(rows, func(r row) string { return r[name] })
}

func tally(values []string) map[string]int {
	counts := map[string]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}

func TestOnlyStoryDatesDependOnTheDay(t *testing.T) {
	options := Options{People: CastFrom, Seed: 7, Today: today}
	first := generated(t, options)
	require.Equal(t, first, generated(t, options))

	options.Today = today.AddDate(0, 0, 100)
	later := generated(t, options)
	for _, story := range later["stories"] {
		published, err := domain.ParseTime(story["published"])
		require.NoError(t, err)
		require.WithinRange(t, published, options.Today.AddDate(-2, 0, -2), options.Today)
		story["published"] = published.AddDate(0, 0, -100).Format(time.RFC3339)
	}
	require.Equal(t, first, later)

	options.Seed++
	require.NotEqual(t, first["people"], generated(t, options)["people"])
}

func TestShape(t *testing.T) {
	tables := generated(t, Options{People: 10_000, Seed: 1, Today: today})
	t.Run("proportions", func(t *testing.T) {
		assert.Len(t, tables["people"], 10_000)
		const ministries = 10
		assert.Len(t, tables["companies"], 2000+ministries)
		assert.Len(t, byKey(tables["companies"]), 2000+ministries, "no key is repeated")
		assert.InEpsilon(t, 500, len(tables["ownerships"]), 0.05)
		assert.Len(t, tables["stories"], 1000)
		assert.InEpsilon(t, 25_000, len(tables["employments"]), 0.05)
		assert.InEpsilon(t, 20_000, len(tables["maids"]), 0.05)
		assert.InEpsilon(t, 300*1000, len(strings.Fields(strings.Join(column(tables["stories"], "body"), " "))), 0.1)
		assert.Len(t, tables, len(columns), "no table is empty")
	})
	t.Run("a few employers are large", func(t *testing.T) {
		jobs := tally(column(tables["employments"], "company"))
		sizes := domain.Map(column(tables["companies"], "key"), func(key string) int { return jobs[key] })
		slices.Sort(sizes)
		assert.Greater(t, sizes[len(sizes)-1], 100*sizes[len(sizes)/2])
	})
	t.Run("names and ad IDs are mostly unique", func(t *testing.T) {
		assert.Len(t, tally(column(tables["companies"], "aliases")[:2000]), 2000)
		assert.InDelta(t, 9900, len(tally(column(tables["people"], "name"))), 90)
		assert.InDelta(t, 300, len(tables["maids"])-len(tally(column(tables["maids"], "maid"))), 200)
	})
	t.Run("contact details are reserved ones", func(t *testing.T) {
		for _, person := range tables["people"] {
			require.Regexp(t, `^[-a-z.0-9]+@example\.com \+1 \d{3} 555 01\d\d$`, person["email"]+" "+person["phone"])
		}
	})
	t.Run("stories have no blanks", func(t *testing.T) {
		for _, story := range tables["stories"] {
			require.NotRegexp(t, `  | [,.%]|(?m)^[ ,’]| $`, story["title"]+"\n"+story["body"])
		}
	})
	t.Run("careers make sense", func(t *testing.T) { checkCareers(t, tables) })
	t.Run("ownerships make sense", func(t *testing.T) { checkOwnerships(t, tables) })
	t.Run("posts make sense", func(t *testing.T) { checkPosts(t, tables) })
	t.Run("identifiers are unique", func(t *testing.T) {
		cells := column(slices.Concat(tables["companies"], tables["people"], tables["ministers"]), "identifiers")
		all := strings.FieldsFunc(strings.Join(cells, "|"), func(r rune) bool { return r == '|' })
		assert.Greater(t, len(all), 500)
		assert.Len(t, tally(all), len(all))
	})
}

func checkCareers(t *testing.T, tables map[string][]row) {
	companies, staff := map[string]row{}, map[string]int{}
	for _, company := range tables["companies"] {
		companies[company["key"]] = company
	}
	var next row
	for _, job := range tables["employments"] {
		require.GreaterOrEqual(t, job["start"], companies[job["company"]]["founded"])
		require.Equal(t, strconv.FormatBool(job["end"] == ""), job["current"])
		if job["end"] == "" {
			staff[job["company"]]++
		} else {
			require.LessOrEqual(t, job["start"], job["end"])
		}
		if job["person"] == next["person"] {
			require.NotEmpty(t, job["end"])
			require.Less(t, job["end"], next["start"])
		}
		next = job
	}
	for key, company := range companies {
		if headcount, err := strconv.Atoi(company["headcount"]); err == nil {
			require.GreaterOrEqual(t, headcount, staff[key])
		}
	}
}

func byKey(rows []row) map[string]row {
	keyed := map[string]row{}
	for _, r := range rows {
		keyed[r["key"]] = r
	}
	return keyed
}

func checkOwnerships(t *testing.T, tables map[string][]row) {
	companies, held, owners := byKey(tables["companies"]), map[string]int{}, map[string][]string{}
	for _, stake := range tables["ownerships"] {
		company := "Company:" + stake["company"]
		require.NotEqual(t, company, stake["owner"])
		require.GreaterOrEqual(t, stake["start"], companies[stake["company"]]["founded"])
		require.Equal(t, strconv.FormatBool(stake["end"] == ""), stake["current"])
		if stake["end"] != "" {
			require.LessOrEqual(t, stake["start"], stake["end"])
			continue
		}
		share, _ := strconv.Atoi(stake["share"])
		held[company], owners[company] = held[company]+share, append(owners[company], stake["owner"])
		require.LessOrEqual(t, held[company], 100)
	}
	seen := map[string]int{}
	var climb func(chain []string) (tops []string)
	climb = func(chain []string) (tops []string) {
		for _, owner := range owners[chain[len(chain)-1]] {
			switch {
			case slices.Contains(chain, owner):
				seen["cycle"]++
			case owners[owner] != nil:
				tops = append(tops, climb(append(slices.Clone(chain), owner))...)
			default:
				require.Regexp(t, "^Person:", owner)
				seen["chain of "+strconv.Itoa(len(chain))]++
				tops = append(tops, owner)
			}
		}
		return tops
	}
	for company := range owners {
		if tops := climb([]string{company}); len(domain.Distinct(tops)) < len(tops) {
			seen["diamond"]++
		}
	}
	seen["ended"], seen["unknown"] = tally(column(tables["ownerships"], "current"))["false"], tally(column(tables["ownerships"], "share"))[""]
	for _, shape := range []string{"chain of 3", "diamond", "cycle", "ended", "unknown"} {
		assert.Greater(t, seen[shape], 10, shape)
	}
}

func checkPosts(t *testing.T, tables map[string][]row) {
	companies, people, latest := byKey(tables["companies"]), byKey(tables["people"]), map[string]row{}
	var next row
	for _, post := range tables["posts"] {
		require.Regexp(t, "^Ministry of ", companies[post["organisation"]]["name"])
		if post["minister"] == next["minister"] {
			require.Less(t, post["start"], post["end"])
			require.Less(t, post["end"], next["start"])
		} else {
			latest[post["minister"]] = post
		}
		next = post
	}
	tied := 0
	for _, minister := range tables["ministers"] {
		post := latest[minister["key"]]
		require.Equal(t, "Minister for "+minister["portfolio"], post["title"])
		if minister["person"] != "" {
			tied++
			require.Equal(t, minister["name"], people[minister["person"]]["name"])
			require.True(t, slices.ContainsFunc(tables["employments"], func(job row) bool {
				return job["person"] == minister["person"] && job["title"] == "Non-executive Director" && job["start"] > post["end"]
			}))
		}
	}
	assert.Equal(t, 3, tied)
}

// Benchmarks and users' tests rely on a seed's graph, so new rows and columns may only follow those of the first release.
func TestASeedKeepsItsRows(t *testing.T) {
	tables, hash := generated(t, Options{People: 2000, Seed: 1, Today: today}), sha256.New()
	for _, released := range []struct {
		table         string
		rows, columns int
	}{
		{"companies", 400, 15}, {"people", 2000, 5}, {"ministers", 12, 4}, {"stories", 200, 6}, {"employments", 4956, 7},
		{"competitors", 780, 2}, {"investments", 276, 4}, {"maids", 3962, 2}, {"story_links", 15, 3},
	} {
		for _, r := range tables[released.table][:released.rows] {
			for _, name := range strings.Split(columns[released.table], ",")[:released.columns] {
				fmt.Fprintln(hash, r[name])
			}
		}
	}
	assert.Equal(t, "35c4091f858c15475a4adb2f80614a97219f44400b2f6150800795e08254f81f", hex.EncodeToString(hash.Sum(nil)))
}

func TestTinyGraphs(t *testing.T) {
	for _, people := range []int{1, 2, 10, 20, 25, 39, 45, 70, CastFrom - 1} {
		assert.Len(t, generated(t, Options{People: people, Seed: uint64(people)})["people"], people)
	}
}

func TestRefusesSizes(t *testing.T) {
	for _, people := range []int{-1, 0, MaxPeople + 1} {
		dir := filepath.Join(t.TempDir(), "graph")
		assert.Equal(t, domain.CodeBadInput, domain.CodeOf(Write(dir, Options{People: people})))
		assert.NoDirExists(t, dir)
	}
}

func TestOverwritesNothing(t *testing.T) {
	for _, name := range []string{"people.csv", "Companies.parquet", "maids.csv.gz", "README.md"} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600))
		require.ErrorContains(t, Write(dir, Options{People: 10}), name+" already exists")

		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, entries, 1)
		kept, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, "mine", string(kept))
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		require.NoError(b, Write(b.TempDir(), Options{People: 20_000}))
	}
}

package ingest

import (
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/feed"
	"interlock/internal/generate"
	"interlock/internal/ingest/mapping"
	"interlock/internal/search"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func generated(t testing.TB, people int) string {
	dir := t.TempDir()
	require.NoError(t, generate.Write(dir, generate.Options{People: people, Seed: 1}))
	return dir
}

// importUntilKilled is the other process of the test below.
func importUntilKilled(t *testing.T, batches int) {
	st := openToFill(t, testdb.DB{Address: os.Getenv("VICTIM_STORE")})
	_, err := Folder(t.Context(), st, os.Getenv("VICTIM_FOLDER"), Options{BatchRows: 50, Progress: func(string, int64, int64) {
		if batches--; batches == 0 {
			time.AfterFunc(time.Millisecond, func() { _ = must(os.FindProcess(os.Getpid())).Kill() })
		}
		if batches < -1 {
			time.Sleep(time.Minute)
		}
	}})
	t.Fatal("the import ended before it was killed: ", err)
}

func TestKilledAndRunAgainEndsAsIfRunOnce(t *testing.T) {
	if batches, err := strconv.Atoi(os.Getenv("VICTIM_BATCHES")); err == nil {
		importUntilKilled(t, batches)
	}
	dir, undisturbed := generated(t, 150), testdb.Embedded(t).Open(t)
	must(Folder(t.Context(), undisturbed, dir, Options{}))
	want := must(model.Read(t.Context(), undisturbed))

	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		for _, batches := range []string{"3", "10"} {
			victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledAndRunAgainEndsAsIfRunOnce$")
			victim.Env = append(os.Environ(), "VICTIM_STORE="+db.Address, "VICTIM_FOLDER="+dir, "VICTIM_BATCHES="+batches)
			output, err := victim.CombinedOutput()
			require.ErrorContains(t, err, "killed", string(output))
		}
		st := db.Open(t)
		require.NotZero(t, must(st.Counts(t.Context())).Employments)
		for _, company := range kinds.As[*kinds.Company](must(st.Find(t.Context(), kinds.Companies, nil, kinds.Order{}, domain.Everything)).Items) {
			named := must(search.New(st).CompanyScope(t.Context(), &domain.CompanyFilter{Name: company.Name}))
			assert.Contains(t, must(st.Find(t.Context(), kinds.Companies, named, kinds.Order{}, domain.Everything)).Items, company)
		}

		report := must(Folder(t.Context(), st, dir, Options{}))
		assert.True(t, report.Changed)
		assert.Len(t, report.Stages, 5, "the rebuilds that the killed imports queued")
		assert.Equal(t, want, must(model.Read(t.Context(), st)))
		assert.Equal(t, indexedAnswers(t, undisturbed), indexedAnswers(t, st))
		pending, failed, err := st.TaskCounts(t.Context())
		require.NoError(t, err)
		assert.Zero(t, pending+failed)
		assert.Equal(t, []feed.Kind{feed.Reloaded}, loggedKinds(t, st))
	})
}

func loggedKinds(t *testing.T, st store.Store) []feed.Kind {
	return domain.Map(must(feed.Read(t.Context(), st, feed.Filter{}, nil, 100)).Changes, func(c *feed.Change) feed.Kind { return c.Kind })
}

func TestALargeImportLeavesTheRestToOneReload(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		ctx, st := t.Context(), db.Open(t)
		testdb.Put(t, st, &kinds.Story{Key: "s"})
		dir := files{
			"companies.csv": "key,name\na,Alder Rockets\nb,Birch\nc,Cedar\nd,Dogwood\n", "stories.csv": "key,body\ns,We saw Alder Rockets.\n",
		}.write(t)
		for range 2 {
			l := must(newLoader(ctx, st, Options{BatchRows: 1}))
			l.EntriesLeft = 2
			require.NoError(t, l.begin(ctx, &mapping.Plan{}))
			require.NoError(t, l.loadRows(ctx, must(mapping.Folder(ctx, dir, mapping.Settings{})).Feeds))
			require.NoError(t, l.catchUp(ctx, st))
			assert.Equal(t, []feed.Kind{feed.Created, feed.Created, feed.Reloaded}, loggedKinds(t, st))
			assert.Equal(t, 1, must(st.Counts(ctx)).Mentions)
		}
	})
}

func BenchmarkFolder(b *testing.B) {
	dir := generated(b, 20_000)
	load := func(b *testing.B, db testdb.DB, options Options) {
		report := must(Folder(b.Context(), db.Open(b), dir, options))
		b.ReportMetric(report.Stages[0].Took.Seconds(), "rows-s")
	}
	filled := testdb.Embedded(b)
	must(Folder(b.Context(), filled.Open(b), dir, Options{}))
	for name, run := range map[string]func(*testing.B){
		"first": func(b *testing.B) { load(b, testdb.Embedded(b), Options{}) },
		"dry":   func(b *testing.B) { load(b, testdb.Embedded(b), Options{DryRun: true}) },
		"again": func(b *testing.B) { load(b, filled, Options{}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(b)
			}
		})
	}
}

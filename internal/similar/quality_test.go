package similar_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest"
	"interlock/internal/meaning"
	"interlock/internal/similar"
	"interlock/store"
	"interlock/store/testdb"
)

// One store will do, as both hold the same vectors.
func TestQuality(t *testing.T) {
	for _, data := range []struct {
		name             string
		judged           int
		without, withOne float64
	}{{"crunchbase-2012", 119, 0.29, 0.35}, {"us-boards-news", 246, 0.211, 0.22}} {
		t.Run(data.name, func(t *testing.T) {
			st := imported(t, data.name)
			recall := func(t *testing.T, service *similar.Service, settings similar.Settings) float64 {
				judge, err := service.NewJudge(t.Context())
				require.NoError(t, err)
				assert.Equal(t, data.judged, judge.Companies())
				trial, err := judge.Try(t.Context(), settings)
				require.NoError(t, err)
				t.Logf("recall@10 %.3f, held out %.3f", trial.All, trial.HeldOut)
				return trial.All
			}
			t.Run("classic", func(t *testing.T) { assert.Positive(t, recall(t, similar.New(st), similar.Classic())) })
			t.Run("default", func(t *testing.T) {
				assert.GreaterOrEqual(t, recall(t, similar.New(st), similar.Default()), data.without)
			})
			t.Run("with a language model", func(t *testing.T) {
				server := meaning.Server{URL: os.Getenv("INTERLOCK_TEST_EMBED_URL"), Model: os.Getenv("INTERLOCK_TEST_EMBED_MODEL")}
				if server.URL == "" {
					t.Skip("INTERLOCK_TEST_EMBED_URL and INTERLOCK_TEST_EMBED_MODEL name no server of embeddings")
				}
				assert.GreaterOrEqual(t, recall(t, similar.New(st).Using(meaning.New(st, server).OnTrial()), similar.Default()), data.withOne)
			})
		})
	}
}

func imported(t *testing.T, name string) store.Store {
	data, dir := testdb.SharedData(t, name), t.TempDir()
	for _, table := range []string{"companies.csv", "people.csv", "employments.csv", "competitors.csv"} {
		require.NoError(t, os.Symlink(filepath.Join(data, table), filepath.Join(dir, table)))
	}
	st := testdb.Embedded(t).Open(t)
	_, err := ingest.Folder(t.Context(), st, dir, ingest.Options{})
	require.NoError(t, err)
	return st
}

package similar_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest"
	"interlock/internal/similar"
	"interlock/store/testdb"
)

// One store will do, as both hold the same vectors.
func TestQuality(t *testing.T) {
	for name, judged := range map[string]int{"crunchbase-2012": 119, "us-boards-news": 246} {
		t.Run(name, func(t *testing.T) {
			data, dir := testdb.SharedData(t, name), t.TempDir()
			for _, table := range []string{"companies.csv", "competitors.csv"} {
				require.NoError(t, os.Symlink(filepath.Join(data, table), filepath.Join(dir, table)))
			}
			st := testdb.Embedded(t).Open(t)
			_, err := ingest.Folder(t.Context(), st, dir, ingest.Options{})
			require.NoError(t, err)

			judge, err := similar.New(st).NewJudge(t.Context())
			require.NoError(t, err)
			assert.Equal(t, judged, judge.Companies())
			standard, err := judge.Try(t.Context(), similar.Default())
			require.NoError(t, err)
			classic, err := judge.Try(t.Context(), similar.Classic())
			require.NoError(t, err)

			t.Logf("recall@10 over %d companies: default %.3f, classic %.3f", judge.Companies(), standard.All, classic.All)
			assert.GreaterOrEqual(t, standard.All, 0.20)
		})
	}
}

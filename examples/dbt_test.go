//go:build interop

package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store/testdb"
)

func TestInteropDbt(t *testing.T) {
	project := t.TempDir()
	out := filepath.Join(project, "out")
	require.NoError(t, os.CopyFS(project, os.DirFS("dbt")))
	require.NoError(t, os.MkdirAll(out, 0o700))
	dbt := exec.CommandContext(t.Context(), "dbt", "run")
	dbt.Dir = project
	said, err := dbt.CombinedOutput()
	require.NoError(t, err, "%s", said)

	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		plan, err := mapping.Folder(t.Context(), out, mapping.Settings{})
		require.NoError(t, err)
		graph := load(t, db.Open(t), plan)
		require.Len(t, graph.Companies, 2)
		require.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "account-17", Name: "Petrovia Oil Company"}, Country: "NO", Revenue: new(1_250_500.0)},
			graph.Companies["account-17"])
		require.Equal(t, []string{"Chemicals", "Energy"}, traitsOf(graph, "account-17"))
		require.Equal(t, "t.quennell@petrovia.example", graph.People["contact-1"].Email)
		require.ElementsMatch(t, [][4]string{
			{"Tobiah Quennell", "Chief Executive", "account-17", "CURRENT"},
			{"Tobiah Quennell", "Harbour Master", "account-23", "FORMER"},
			{"Marit Oakhollow", "Engineer", "account-23", "CURRENT"},
		}, jobsOf(graph))
	})
}

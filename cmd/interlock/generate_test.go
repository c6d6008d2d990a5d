package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGenerateCommand(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "graph")
	generate := func(flags ...string) (status int, problems string) {
		var out, err strings.Builder
		status = run(t.Context(), append([]string{"generate", dir}, flags...), console{&out, &err})
		return status, err.String()
	}
	for _, flags := range [][]string{nil, {"--people=0"}, {"--people=10", "--today=yesterday"}} {
		status, _ := generate(flags...)
		require.Equal(t, exitUsage, status, flags)
		require.NoDirExists(t, dir)
	}

	status, problems := generate("--people=1000", "--seed=2", "--today=2020-12-31")
	require.Zero(t, status, problems)
	stories, err := os.ReadFile(filepath.Join(dir, "stories.csv"))
	require.NoError(t, err)
	require.Contains(t, string(stories), ",2020-12-27T")

	status, problems = generate("--people=10")
	require.Equal(t, exitFailed, status)
	require.Contains(t, problems, "already exists")
}

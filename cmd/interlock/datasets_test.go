package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store/testdb"
)

func TestDatasetsFromTheCommandLine(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		says := func(status int, want string, args ...string) {
			t.Helper()
			require.Regexp(t, want, exitsWith(t, status, args...))
		}
		two := folderOf(t, "companies.csv", "key,name,headcount\nalder,Alder,100\nbirch,Birch,5\n")
		one := folderOf(t, "companies.csv", "key,name,headcount\nalder,Alder,120\n")
		mapping := filepath.Join(one, "crm.yaml")
		require.NoError(t, os.WriteFile(mapping, []byte(`
dataset: crm
url: https://crm.example/about
sources:
  - file: companies.csv
    tables: [{table: companies, columns: {key: key, headcount: headcount}}]
`), 0o600))

		says(0, `imports undo 1`, "import", two)
		says(exitFailed, `datasets rename default NAME`, "import", one, "--snapshot")
		says(exitUsage, `cannot name a dataset`, "import", one, "--dataset", "")
		says(0, `now the dataset register`, "datasets", "rename", "default", "register")
		says(0, `dataset crm +created +changed +withdrawn\ncompanies +1 +0 +0\ncompanies: 1 key that another`, "import", "--mapping", mapping)
		says(exitFailed, `already`, "datasets", "rename", "crm", "Register")
		says(exitFailed, `always has rank 1`, "datasets", "rank", "crm", "1")
		says(exitFailed, `from 2 to 3`, "datasets", "rank", "crm", "4")
		says(exitFailed, `cannot be removed`, "datasets", "remove", "default")
		exitsWith(t, 0, "datasets", "rank", "crm", "2")
		says(0, `1 +default +0 *\n2 +crm +1 +https://crm.example/about\n3 +register +2`, "datasets", "list")

		says(exitFailed, `--allow-shrink. Its rows are stored`, "import", one, "--dataset", "register", "--snapshot")
		says(0, `3 +register +\S+ +0 +1 +0 +0 +unfinished`, "imports", "list")
		exitsWith(t, 0, "import", one, "--dataset", "register", "--snapshot", "--allow-shrink")
		says(0, `Nothing changed`, "import", one, "--dataset", "register", "--snapshot")
		exitsWith(t, 0, "imports", "undo", "3")
		server := startServing(t)
		require.Contains(t, server.ask("", `{ imports(first: 1) { totalCount nodes { key updated removed undone dataset { name lastImport { key } } } } }`),
			`{"totalCount":3,"nodes":[{"key":"3","updated":1,"removed":1,"undone":true,"dataset":{"name":"register","lastImport":{"key":"3"}}}]}`)

		exitsWith(t, 0, "keys", "create", "feed", "--dataset", "crm")
		exitsWith(t, 0, "datasets", "rename", "crm", "sales")
		says(0, `active +sales`, "keys", "list")
		says(0, `The key "feed" still writes`, "datasets", "remove", "sales")
		says(0, `2 +register +2 *\n$`, "datasets", "list")
	})
}

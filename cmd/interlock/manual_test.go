package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// example is a query in a page, and the answer that follows it, if one does.
var example = regexp.MustCompile("(?s)```graphql\n(.*?)```(?:\n\n```json\n(.*?)```)?")

func readPage(t *testing.T, name string) string {
	page, err := os.ReadFile("../../" + name)
	require.NoError(t, err)
	return string(page)
}

func TestTheManualsQueriesHaveAnswersOnTheDemo(t *testing.T) {
	demo := startServing(t, "--demo")
	for _, name := range []string{"README.md", "docs/api.md", "docs/ask.md", "docs/boards.md", "docs/changes.md", "docs/datasets.md", "docs/filters.md", "docs/introductions.md", "docs/paths.md"} {
		examples := example.FindAllStringSubmatch(readPage(t, name), -1)
		require.NotEmpty(t, examples, name)
		for _, found := range examples {
			query, shown := found[1], found[2]
			var response struct{ Data, Errors json.RawMessage }
			require.NoError(t, json.Unmarshal([]byte(demo.ask("", query)), &response))
			require.Empty(t, string(response.Errors), query)
			require.NotRegexp(t, `"(nodes|edges|steps|paths|people|search|similarCompanies)":\[\]|"(person|company|path|resolveMaid)":null`, string(response.Data), query)
			if shown != "" {
				require.JSONEq(t, shown, string(response.Data), query)
			}
		}
	}
}

func TestTheReadmesCommandsServeImportedData(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^interlock (.*)$`).FindAllStringSubmatch(readPage(t, "README.md"), -1)
	require.Len(t, commands, 3)
	t.Chdir(t.TempDir())
	exitsWith(t, 0, strings.Fields(commands[0][1])...)
	exitsWith(t, 0, strings.Fields(commands[1][1])...)
	require.Equal(t, "serve", commands[2][1])
	require.Contains(t, startServing(t).ask("", `{ status { people } }`), `{"people":1000}`)
}

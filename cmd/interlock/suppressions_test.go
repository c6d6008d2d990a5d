package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store/testdb"
)

func TestALiftedSuppressionKeepsNothingOut(t *testing.T) {
	const lifted, stays = "38400000-8cf0-11bd-b23e-10b96e40000d", "38400000-8cf0-11bd-b23e-10b96e40000e"
	const add = `mutation { upsertPeople(inputs: [{key: "lind, ann", name: "Ann", maids: ["` + lifted + `", "` + stays + `"]}]) { maids { key } } }`
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		server := startServing(t)
		server.ask("", add)
		server.ask("", `mutation { erasePerson(key: "lind, ann") }`)

		complaint := exitsWith(t, exitFailed, "suppressions", "lift", "person", "lind, ann", "bob")
		require.Contains(t, complaint, "keys[1]: it is not suppressed")
		require.Contains(t, server.ask("", add), "was erased")
		require.Contains(t, exitsWith(t, exitFailed, "suppressions", "lift", "maid", "lind, ann"), "32 hexadecimal digits")
		exitsWith(t, exitUsage, "suppressions", "lift", "company", "acme")
		exitsWith(t, exitUsage, "suppressions", "lift", "person")

		require.Contains(t, exitsWith(t, 0, "suppressions", "lift", "person", "lind, ann"), "Lifted 1 suppression.")
		require.Contains(t, server.ask("", add), `[{"maids":[]}]`)
		require.Contains(t, exitsWith(t, 0, "suppressions", "lift", "maid", strings.ToUpper(lifted), lifted), "Lifted 1 suppression.")
		require.Contains(t, server.ask("", add), `[{"maids":[{"key":"`+lifted+`"}]}]`)
	})
}

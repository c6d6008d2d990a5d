package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/testdb"
)

var (
	releaseToPin   = flag.String("release", "", "the folder in "+releasesFolder+" that TestPinARelease records")
	releasedBinary = flag.String("binary", "", "the program of that release")
)

func TestPinARelease(t *testing.T) {
	if *releaseToPin == "" {
		t.Skip("records a release's stores when given -release and -binary")
	}
	r := release(*releaseToPin)
	keys, answers := map[string]releasedKeys{}, map[string]map[string]answer{}
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		if db.Name == "neo4j" {
			clearNeo4j(t, db)
		}
		t.Setenv("INTERLOCK_STORE", db.Address)
		keys[db.Name] = r.fill(t)
		if db.Name == "neo4j" {
			r.write(t, "store.cypher", []byte(dumpNeo4j(t, db)))
		} else {
			r.write(t, "store.sqlite.gz", dumpEmbedded(t, db))
		}
		server := serveReleased(t)
		defer server.stop()
		answers[db.Name] = r.answers(server, keys[db.Name].Active, "questions.graphql")
	})
	require.Equal(t, answers["embedded"], answers["neo4j"])
	r.write(t, "keys.json", entryPerLine(t, keys))
	r.write(t, "answers.json", entryPerLine(t, answers["embedded"]))
}

// fill has the released program write the store.
func (r release) fill(t *testing.T) releasedKeys {
	runReleased(t, 0, "import", r.path("import"))
	runReleased(t, 0, "tune", "--dimension", "64", "--apply")
	keys := releasedKeys{
		Active:  runReleased(t, 0, "keys", "create", "crm", "--scopes", "read,write,contact,identity"),
		Revoked: runReleased(t, 0, "keys", "create", "retired"),
	}
	runReleased(t, 0, "keys", "revoke", "retired")
	server := serveReleased(t)
	for name, got := range r.answers(server, keys.Active, "edits.graphql") {
		require.Empty(t, got.Errors, name)
	}
	require.Zero(t, server.stop())
	runReleased(t, exitFailed, "import", r.path("interrupted"))
	return keys
}

func runReleased(t *testing.T, status int, args ...string) string {
	command := exec.CommandContext(t.Context(), *releasedBinary, args...)
	command.Stderr = t.Output()
	printed, err := command.Output()
	require.Equal(t, status, command.ProcessState.ExitCode(), err)
	return strings.TrimSpace(string(printed))
}

func serveReleased(t *testing.T) served {
	command := exec.CommandContext(t.Context(), *releasedBinary, "serve", "--listen", "127.0.0.1:0")
	printed, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	return served{t, strings.TrimSpace(line[strings.Index(line, "http://"):]), func() int {
		require.NoError(t, command.Process.Signal(os.Interrupt))
		require.NoError(t, command.Wait())
		return command.ProcessState.ExitCode()
	}}
}

func (r release) write(t *testing.T, file string, content []byte) {
	require.NoError(t, os.WriteFile(r.path(file), content, 0o644))
}

func entryPerLine[T any](t *testing.T, named map[string]T) []byte {
	lines := domain.Map(slices.Sorted(maps.Keys(named)), func(name string) string {
		value, err := json.Marshal(named[name])
		require.NoError(t, err)
		return fmt.Sprintf("  %q: %s", name, value)
	})
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}

func dumpEmbedded(t *testing.T, db testdb.DB) []byte {
	require.NoFileExists(t, db.Address+"-wal")
	file, err := os.ReadFile(db.Address)
	require.NoError(t, err)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(file)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return packed.Bytes()
}

// dumpNeo4j gives the schema's commands, and then one statement that creates all data.
func dumpNeo4j(t *testing.T, db testdb.DB) string {
	var statements, patterns []string
	for _, command := range slices.Concat(
		db.Cypher(t, `SHOW CONSTRAINTS YIELD createStatement`),
		db.Cypher(t, `SHOW INDEXES YIELD createStatement, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL RETURN createStatement`),
	) {
		statements = append(statements, command.(string))
	}
	names := map[any]string{}
	for i, row := range db.Cypher(t, `MATCH (n) RETURN [elementId(n), labels(n), properties(n)] ORDER BY labels(n), n.key`) {
		node := row.([]any)
		names[node[0]] = "n" + strconv.Itoa(i)
		labels := strings.Join(domain.Map(node[1].([]any), func(label any) string { return label.(string) }), ":")
		patterns = append(patterns, fmt.Sprintf("(%s:%s %s)", names[node[0]], labels, cypherLiteral(t, node[2])))
	}
	for _, row := range db.Cypher(t, `MATCH (a)-[r]->(b) RETURN [elementId(a), type(r), properties(r), elementId(b)] ORDER BY type(r), a.key, b.key`) {
		link := row.([]any)
		patterns = append(patterns, fmt.Sprintf("(%s)-[:%s %s]->(%s)", names[link[0]], link[1], cypherLiteral(t, link[2]), names[link[3]]))
	}
	return strings.Join(append(statements, "CREATE\n"+strings.Join(patterns, ",\n"), "CALL db.awaitIndexes()"), ";\n") + ";\n"
}

func cypherLiteral(t *testing.T, value any) string {
	switch value := value.(type) {
	case bool, int64:
		return fmt.Sprint(value)
	case float64:
		return strings.Replace(strconv.FormatFloat(value, 'e', -1, 64), "e+", "e", 1)
	case string:
		quoted, err := json.Marshal(value)
		require.NoError(t, err)
		return string(quoted)
	case []byte:
		return fmt.Sprintf("$bytes_%x", value)
	case time.Time:
		return fmt.Sprintf("datetime(%q)", value.Format(time.RFC3339Nano))
	case []any:
		return "[" + strings.Join(domain.Map(value, func(item any) string { return cypherLiteral(t, item) }), ", ") + "]"
	case map[string]any:
		return "{" + strings.Join(domain.Map(slices.Sorted(maps.Keys(value)), func(name string) string {
			return name + ": " + cypherLiteral(t, value[name])
		}), ", ") + "}"
	}
	require.Failf(t, "no Cypher literal", "%T", value)
	return ""
}

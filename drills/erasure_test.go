//go:build drill

package drills

import (
	"database/sql"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
	"interlock/store"
	"interlock/store/testdb"
)

// subject is a person whose values are found nowhere else.
type subject struct{ key, alias, email, maid string }

// needleBytes is how much of a value's end is looked for, since text indexes leave out what a term shares with the last.
const needleBytes = 16

func newSubject(number int) subject {
	value := func(field string) string { return domain.Suppress("", fmt.Sprint(field, number)).Hash[:32] }
	return subject{value("key"), value("alias"), value("email"), value("maid")}
}

func (s subject) needles() []string {
	packed, _ := hex.DecodeString(s.maid) // it is hexadecimal
	grouped, _ := domain.ParseMaid(s.maid)
	return domain.Map([]string{s.key, s.alias, s.email, grouped, string(packed)}, func(value string) string { return value[len(value)-needleBytes:] })
}

// enrol stores subjects in pairs of namesakes, each with a story that could mean either. It returns some to erase, and their namesakes.
func enrol(t *testing.T, server *rig.Server, pairs, erasedEvery int) (erased, kept []subject) {
	const pairsAtOnce, write = 100, `mutation($people: [PersonInput!]!, $stories: [StoryInput!]!) {
		upsertPeople(inputs: $people) { key } upsertStories(inputs: $stories) { key } }`
	letters := strings.NewReplacer("0", "ba", "1", "ke", "2", "di", "3", "lo", "4", "mu", "5", "ny", "6", "pa", "7", "re", "8", "si", "9", "to")
	for first := 0; first < pairs; first += pairsAtOnce {
		var people, stories []rig.Object
		for i := first; i < first+pairsAtOnce; i++ {
			name, pair := "Ilka Varn"+letters.Replace(fmt.Sprint(i)), []subject{newSubject(2 * i), newSubject(2*i + 1)}
			for _, s := range pair {
				people = append(people, rig.Object{"key": s.key, "name": name, "aliases": []string{s.alias}, "email": s.email + "@example.com", "maids": []string{s.maid}})
			}
			stories = append(stories, rig.Object{"key": fmt.Sprint("pair-", i), "body": name + " spoke."})
			if i%erasedEvery == 0 {
				erased, kept = append(erased, pair[0]), append(kept, pair[1])
			}
		}
		server.Ask(write, rig.Object{"people": people, "stories": stories}).Into(t, new(any))
	}
	server.Settle(t)
	require.Contains(t, string(server.Ask(`{ story(key: "pair-0") { ambiguousMentions { candidates { id } } } }`, nil).Data), erased[0].key)
	return erased, kept
}

func eraseAll(t *testing.T, server *rig.Server, subjects []subject) (slowest time.Duration) {
	for _, s := range subjects {
		reply := server.Ask(`mutation($key: String!) { erasePerson(key: $key) }`, rig.Object{"key": s.key})
		require.JSONEq(t, `{"erasePerson": true}`, string(reply.Data), reply.Message)
		slowest = max(slowest, reply.Took)
	}
	return slowest
}

// traces searches all files under a folder, and returns how many of the subjects they hold anything of, and which files do.
func traces(t *testing.T, dir string, subjects []subject) (found int, files []string) {
	owners := map[[needleBytes]byte]subject{}
	for _, s := range subjects {
		for _, needle := range s.needles() {
			owners[[needleBytes]byte([]byte(needle))] = s
		}
	}
	traced, holding := map[subject]bool{}, map[string]bool{}
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		for ; len(content) >= needleBytes; content = content[1:] {
			if s, is := owners[[needleBytes]byte(content)]; is {
				traced[s], holding[entry.Name()] = true, true
			}
		}
		return err
	}))
	return len(traced), slices.Sorted(maps.Keys(holding))
}

func TestScrubBesideReadersAndWriters(t *testing.T) {
	db, tables := testdb.Embedded(t), t.TempDir()
	execute(t, binary, "generate", tables, "--people", "100000")
	execute(t, binary, "import", tables, "--store", db.Address)
	server := serve(t, db.Address)
	erased, kept := enrol(t, server, 2000, 4)

	// This handle stays open, since the last one to close would empty the log.
	require.NoError(t, db.Open(t).Snapshot(t.Context(), func(store.Reader) error {
		slowest := eraseAll(t, server, erased)
		t.Logf("the slowest of %d erasures beside a long read took %v", len(erased), slowest)
		assert.Less(t, slowest, time.Second)
		server.Crash()
		return nil
	}))
	file, err := os.Stat(db.Address)
	require.NoError(t, err)
	found, files := traces(t, filepath.Dir(copyOf(t, db.Address)), erased)
	t.Logf("after a crash, %v (%d MB) hold values of %d erased people", files, file.Size()>>20, found)
	require.NotZero(t, found)

	log := filepath.Join(t.TempDir(), "log")
	server = rig.Serve(t, "sh", "-c", `exec "$@" 2>"$0"`, log, binary, "serve", "--store", db.Address)
	var ledger rig.Ledger
	read := func(client *rig.Client) rig.Reply {
		return client.Ask(`{ stories(first: 20) { nodes { body } } }`, nil)
	}
	crowd := gather(t, server, 8, 100*time.Millisecond, ledger.Write, read)
	t.Log("scrubbed after", rig.Await(t, "the scrub", func() bool {
		said, err := os.ReadFile(log)
		return err == nil && strings.Contains(string(said), "erased values have left")
	}))
	crowd.stop()
	assert.Less(t, quantile(crowd.tally(t, "while scrubbing", rig.OK)[rig.OK], 1), time.Second)
	ledger.Verify(t, server.Client)

	server.Crash()
	scrubbed := copyOf(t, db.Address)
	found, files = traces(t, filepath.Dir(scrubbed), erased)
	assert.Zero(t, found, files)
	found, _ = traces(t, filepath.Dir(scrubbed), kept)
	assert.Equal(t, len(kept), found)
	requireSound(t, scrubbed)
}

// copyOf has another process copy a store. Were this one to open and close its files, it would lose SQLite's locks on them.
func copyOf(t *testing.T, file string) string {
	dir := t.TempDir()
	execute(t, "cp", file, file+"-wal", dir)
	return filepath.Join(dir, filepath.Base(file))
}

func requireSound(t *testing.T, file string) {
	db, err := sql.Open("sqlite", file)
	require.NoError(t, err)
	defer db.Close()
	var verdict string
	require.NoError(t, db.QueryRow("PRAGMA integrity_check").Scan(&verdict))
	require.Equal(t, "ok", verdict)
}

// procedure returns the shell commands of each step in the manual.
func procedure(t *testing.T) []string {
	page, err := os.ReadFile("../docs/access.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "### Erased bytes in Neo4j")
	steps := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1)
	require.Len(t, steps, 4)
	return domain.Map(steps, func(step []string) string { return step[1] })
}

func TestNeo4jRebuild(t *testing.T) {
	db, steps, work := newNeo4j(t), procedure(t), t.TempDir()
	home := strings.TrimPrefix(db.env[0], "NEO4J_HOME=")
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	follow := func(step int) {
		shell := exec.Command("sh", "-ec", steps[step-1])
		shell.Dir, shell.Env = work, slices.Concat(os.Environ(), db.env, []string{
			"PATH=" + root + ":" + os.Getenv("PATH"), "NEO4J_ADMIN=" + root + "/scripts/neo4j.sh admin",
			"INTERLOCK_STORE=" + db.address, "DATA=" + filepath.Join(home, "data"),
		})
		said, err := shell.CombinedOutput()
		require.NoError(t, err, "%s", said)
	}
	stop := func(process *rig.Process) {
		require.NoError(t, process.Signal(syscall.SIGTERM))
		_ = process.Wait() // Java reports the signal
	}
	keys := func() string {
		listed, err := exec.Command(binary, "keys", "list", "--store", db.address).Output()
		require.NoError(t, err)
		return string(listed)
	}
	const census = `{ status { companies people ministers stories employments mentions }
		search(text: "Ilka Varnba") { node { id } } story(key: "pair-1") { ambiguousMentions { candidates { id } } } }`
	var before, after any

	populate(t, db.address)
	server := serve(t, db.address, "--timeout", rig.Patience.String())
	erased, kept := enrol(t, server, 200, 4)
	eraseAll(t, server, erased)
	server.Settle(t)
	server.Ask(census, nil).Into(t, &before)
	stop(server.Process)
	execute(t, binary, "keys", "create", "crm", "--store", db.address)
	keysBefore := keys()

	follow(1)
	stop(db.Process)
	found, files := traces(t, home, erased)
	t.Logf("before: values of %d of %d erased people are in %v", found, len(erased), files)
	require.NotZero(t, found)
	follow(2)
	db.start(t)
	follow(3)
	require.Equal(t, keysBefore, keys())

	server = serve(t, db.address, "--timeout", rig.Patience.String(), "--allow-anonymous")
	server.Settle(t)
	server.Ask(census, nil).Into(t, &after)
	require.Equal(t, before, after)
	stop(server.Process)
	execute(t, binary, "suppressions", "lift", "person", erased[0].key, "--store", db.address)
	follow(4)

	stop(db.Process)
	for _, dir := range []string{home, work} {
		found, files = traces(t, dir, erased)
		assert.Zero(t, found, files)
	}
	found, _ = traces(t, home, kept)
	assert.Equal(t, len(kept), found)
}

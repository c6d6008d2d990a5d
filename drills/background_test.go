//go:build drill

package drills

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/store/testdb"
)

const backgroundCap = "--data=1073741824"

// burden is data that is hard on background work. Each of its stories names the company "anchor".
type burden struct {
	name                       string
	companies, people, stories []rig.Object
}

const anchorSentence = "Shares in Quillon Freight rose. "

func records(count int, prefix string, fields rig.Object) []rig.Object {
	list := make([]rig.Object, count)
	for i := range list {
		list[i] = rig.Object{"key": fmt.Sprint(prefix, i)}
		for name, value := range fields {
			list[i][name] = value
		}
	}
	return list
}

func storiesOf(count int, body string) []rig.Object {
	return records(count, "s", rig.Object{"title": "News", "body": anchorSentence + body})
}

func megabyteOf(text string) string { return strings.Repeat(text, 1_040_000/len(text)) }

// coinages are distinct capitalised words.
func coinages(count int) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return r - '0' + 'a'
		}
		return r
	}, strings.Join(numbered(count, "Z%05d"), " "))
}

var (
	manyWords    = burden{name: "40,000 words", stories: storiesOf(1, coinages(40_000))}
	longStories  = burden{name: "200 long stories", stories: storiesOf(200, megabyteOf(anchorSentence+strings.Repeat("Its northern depot remains understaffed. ", 20)))}
	namesakes    = burden{name: "5,000 namesakes", people: records(5000, "p", rig.Object{"name": "Orla Venn"}), stories: storiesOf(1000, "Orla Venn spoke.")}
	denseStories = burden{name: "6 long lists of words", stories: storiesOf(6, coinages(140_000))}
	descriptions = burden{
		name: "200 long descriptions", stories: storiesOf(10, "It bought Tarn Mills."),
		companies: records(200, "c", rig.Object{"name": "Tarn Mills", "description": megabyteOf("It spins wool and weaves cloth. ")}),
	}
	burdens = []burden{manyWords, longStories, namesakes, denseStories, descriptions}
)

func (b burden) allCompanies() []rig.Object {
	return append([]rig.Object{{"key": "anchor", "name": "Quillon Freight", "description": "Freight"}}, b.companies...)
}

// send writes the burden in requests of the largest size.
func (b burden) send(t *testing.T, server *rig.Server) {
	upsert := func(field, input string, list []rig.Object) {
		if len(list) == 0 {
			return
		}
		for some := range slices.Chunk(list, min(1000, 9_000_000/len(fmt.Sprint(list[len(list)-1])))) {
			server.Ask(`mutation($v: [`+input+`!]!) { `+field+`(inputs: $v) { key } }`, rig.Object{"v": some}).Into(t, new(any))
		}
	}
	upsert("upsertCompanies", "CompanyInput", b.allCompanies())
	upsert("upsertPeople", "PersonInput", b.people)
	upsert("upsertStories", "StoryInput", b.stories)
}

// folder writes the burden as tables. No cell needs quotes.
func (b burden) folder(t *testing.T) string {
	dir := t.TempDir()
	table := func(name string, list []rig.Object, columns ...string) {
		lines := []string{strings.Join(columns, ",")}
		for _, record := range list {
			var cells []string
			for _, column := range columns {
				cells = append(cells, record[column].(string))
			}
			lines = append(lines, strings.Join(cells, ","))
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, name+".csv"), []byte(strings.Join(lines, "\n")), 0o600))
	}
	table("companies", b.allCompanies(), "key", "name", "description")
	table("people", b.people, "key", "name")
	table("stories", b.stories, "key", "title", "body")
	return dir
}

func (b burden) requireLinked(t *testing.T, server *rig.Server) {
	server.Settle(t)
	var data struct{ Status struct{ Mentions int } }
	server.Ask(`{ status { mentions } }`, nil).Into(t, &data)
	require.Equal(t, len(b.stories), data.Status.Mentions, "each story mentions the anchor, and nobody else")
}

func serveCapped(t *testing.T, store string) *rig.Server {
	need(t, "prlimit")
	server := rig.Serve(t, "prlimit", backgroundCap, binary, "serve", "--store", store, "--audit-log", os.DevNull, "--timeout", rig.Patience.String())
	rig.Await(t, "readiness", server.Ready)
	return server
}

// readAlongside does work while another caller keeps making a simple read.
func readAlongside(t *testing.T, server *rig.Server, work func()) {
	other := rig.NewClient(server.URL)
	other.Key = server.Key
	read := func() rig.Reply { return other.Ask(`{ company(key: "anchor") { name } }`, nil) }
	read() // Neo4j plans it now.
	var reading sync.WaitGroup
	var slowest time.Duration
	var peak int
	done, start := make(chan struct{}), time.Now()
	reading.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(50 * time.Millisecond):
			}
			reply := read()
			if !assert.Equal(t, rig.OK, reply.Code, reply.Message) {
				return
			}
			slowest, peak = max(slowest, reply.Took), peakMemory(server.Pid)
		}
	})
	defer func() {
		close(done)
		reading.Wait()
		t.Logf("%v, at most %d MB resident, slowest read %v", time.Since(start).Round(100*time.Millisecond), peak, slowest.Round(time.Millisecond))
		assert.Less(t, slowest, 500*time.Millisecond)
	}()
	work()
}

// peakMemory is in MB, and 0 for a process that has ended.
func peakMemory(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)
	if match == nil {
		return 0
	}
	kilobytes, _ := strconv.Atoi(string(match[1]))
	return kilobytes>>10 + 1
}

func eachBurden(t *testing.T, drill func(t *testing.T, b burden, store string)) {
	for _, b := range burdens {
		t.Run(b.name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) { drill(t, b, db.Address) })
		})
	}
}

// The second part is the worst case: a new name queues all of the stories at once.
func TestBurdensAreLinked(t *testing.T) {
	eachBurden(t, func(t *testing.T, b burden, store string) {
		server := serveCapped(t, store)
		readAlongside(t, server, func() {
			b.send(t, server)
			b.requireLinked(t, server)
			renameAnchor(t, server)
			b.requireLinked(t, server)
		})
	})
}

func renameAnchor(t *testing.T, server *rig.Server) {
	server.Ask(`mutation { upsertCompanies(inputs: [{key: "anchor", name: "Quillon Freight Ltd"}]) { key } }`, nil).Into(t, new(any))
}

func TestBurdensAreImported(t *testing.T) {
	need(t, "prlimit")
	eachBurden(t, func(t *testing.T, b burden, store string) {
		importer := exec.Command("prlimit", backgroundCap, binary, "import", b.folder(t), "--store", store)
		importer.Stderr = t.Output()
		require.NoError(t, importer.Start())
		// The exit status has a peak too, but it starts from this process's.
		var peak int
		rig.Await(t, "the import", func() bool {
			now := peakMemory(importer.Process.Pid)
			peak = max(peak, now)
			return now == 0
		})
		require.NoError(t, importer.Wait())
		t.Logf("at most %d MB resident", peak)
		b.requireLinked(t, serveCapped(t, store))
	})
}

func TestKilledImportIsMended(t *testing.T) {
	for _, b := range []burden{longStories, namesakes} {
		t.Run(b.name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				server := serveCapped(t, db.Address)
				importer := exec.Command(binary, "import", b.folder(t), "--store", db.Address)
				require.NoError(t, importer.Start())
				stored := func() int {
					var data struct{ Status struct{ Stories int } }
					server.Ask(`{ status { stories } }`, nil).Into(t, &data)
					return data.Status.Stories
				}
				rig.Await(t, "most stories", func() bool { return stored() > len(b.stories)*9/10 })
				require.NoError(t, importer.Process.Kill())
				require.ErrorContains(t, importer.Wait(), "killed")

				var found struct{ Search []struct{ Score float64 } }
				server.Ask(`{ search(text: "Quillon Freight") { score } }`, nil).Into(t, &found)
				assert.Len(t, found.Search, 1)
				readAlongside(t, server, func() {
					took := rig.Await(t, "the first mention", func() bool {
						var data struct{ Status struct{ Mentions int } }
						server.Ask(`{ status { mentions } }`, nil).Into(t, &data)
						return data.Status.Mentions > 0
					})
					t.Logf("linking resumed after %v", took.Round(100*time.Millisecond))
					assert.Less(t, took, 30*time.Second)
					server.Settle(t)
				})
				burden{stories: b.stories[:stored()]}.requireLinked(t, server)
			})
		})
	}
}

func TestShutdownInterruptsBackgroundWork(t *testing.T) {
	for _, b := range []burden{denseStories, namesakes} {
		t.Run(b.name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				execute(t, binary, "import", b.folder(t), "--store", db.Address)
				server := serveCapped(t, db.Address)
				renameAnchor(t, server)
				start := time.Now()
				require.NoError(t, server.Signal(syscall.SIGTERM))
				require.NoError(t, server.Wait())
				t.Logf("ended after %v, of which jobs are given 3s", time.Since(start).Round(10*time.Millisecond))
				assert.Less(t, time.Since(start), 6*time.Second)
				b.requireLinked(t, serveCapped(t, db.Address))
			})
		})
	}
}

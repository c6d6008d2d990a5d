//go:build drill

package drills

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/store/testdb"
)

// greedyTables hold 200 stories and 200 descriptions of 1 MB, an employer of 50,000, and 500 companies with 200 products each.
func greedyTables(t *testing.T) string {
	long, products := megabyteOf("it spins wool and weaves cloth. "), strings.Join(numbered(200, "product %d"), "|")
	dir := t.TempDir()
	for name, lines := range map[string][][]string{
		"companies": {{"key,name,description,products", "anchor,Quillon Freight,,"},
			numbered(500, "a%[1]d,Maker %[1]d,,"+products), numbered(200, "z%[1]d,Mill %[1]d,"+long+",")},
		"people":  {{"key,name,employer"}, numbered(50_000, "p%[1]d,Clerk %[1]d,anchor")},
		"stories": {{"key,body"}, numbered(200, "s%d,"+long)},
	} {
		var text strings.Builder
		for _, part := range lines {
			text.WriteString(strings.Join(part, "\n") + "\n")
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, name+".csv"), []byte(text.String()), 0o600))
	}
	return dir
}

func aliased(count int, field string) string {
	return strings.Join(numbered(count, "a%d: "+field), " ")
}

// A greed is a request that asks for too much, from so many clients at once.
type greed struct {
	name, query string
	value       any
	clients     int
}

func greeds() []greed {
	const wide = `{ company(key: "a0") { ...A } } fragment A on Company { %s } fragment B on Company { %s }`
	const next = `products { companies(first: 1) { nodes { %s } } }`
	keys, largeAnswer := numbered(99_000, "company-%d"), `{ stories(first: 50) { nodes { body } } }`
	reused := func(uses int) string {
		return `query($v: [String!]) {` + aliased(uses, `people(filter: {employers: $v}) { totalCount }`) + `}`
	}
	counts := `{ company(key: "anchor") {` + aliased(300, `employees { totalCount }`) + `} }`
	return []greed{
		{"50 bodies", largeAnswer, nil, 1},
		{"50 bodies, 16 clients", largeAnswer, nil, 16},
		{"200 bodies", `{ stories(first: 200) { nodes { body } } }`, nil, 1},
		{"200 bodies, 10 aliases", `{ stories(first: 200) { nodes {` + aliased(10, `body`) + `} } }`, nil, 1},
		{"200 descriptions", `{ companies(first: 200, filter: {name: "Mill"}) { nodes { description } } }`, nil, 1},
		{"200 descriptions, 32 clients", `query($v: [ID!]!) { nodes(ids: $v) { ... on Company { description } } }`, numbered(200, "Company:z%d"), 32},
		{"300 counts", counts, nil, 1},
		{"300 counts, 16 clients", counts, nil, 16},
		{"a variable used 20 times", reused(20), keys, 1},
		{"a variable used 20 times, 16 clients", reused(20), keys, 16},
		{"a variable used 100 times", reused(100), keys, 1},
		{"300 aliases of products", `{ companies(first: 60) { nodes {` + aliased(300, `products { key }`) + `} } }`, nil, 1},
		{"900 aliases of __typename", `{ companies(first: 20) { nodes { products {` + aliased(900, `__typename`) + `} } } }`, nil, 1},
		{"fragments that fan out", fmt.Sprintf(wide, aliased(40, fmt.Sprintf(next, "...B")), aliased(300, `funding(first: 0) { totalCount }`)), nil, 1},
		{"10 MB of empty objects, 16 clients", `{ __typename }`, slices.Repeat([]any{make([]struct{}, 99_000)}, 30), 16},
	}
}

var limitName = regexp.MustCompile(`max-[a-z-]+|\(timeout\)|cost-per-minute`)

// send requires that each client is answered, or told which limit it has met.
func (g greed) send(t *testing.T, client *rig.Client) {
	replies := make([]rig.Reply, g.clients)
	var asking sync.WaitGroup
	for i := range replies {
		asking.Go(func() {
			replies[i] = client.Ask(g.query, rig.Object{"v": g.value})
			replies[i].Data = nil
		})
	}
	asking.Wait()
	outcomes := map[string]int{}
	for _, reply := range replies {
		outcome := string(reply.Code)
		if reply.Code != rig.OK {
			outcome += " " + limitName.FindString(reply.Message)
			assert.Regexp(t, limitName, reply.Message)
		}
		outcomes[outcome]++
	}
	t.Log(outcomes)
}

// hang opens sockets that each send the start of a request, and then neither write nor read for a while.
func hang(t *testing.T, client *rig.Client, sockets, declared int, body string) {
	for range sockets {
		socket, err := net.Dial("tcp", strings.TrimPrefix(client.URL, "http://"))
		require.NoError(t, err)
		defer socket.Close()
		_, err = fmt.Fprintf(socket, "POST /graphql HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"+
			"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", client.Key, declared, body)
		require.NoError(t, err)
		time.Sleep(4 * time.Second / time.Duration(sockets))
	}
	time.Sleep(2 * time.Second)
}

func TestGreedyCallers(t *testing.T) {
	need(t, "prlimit")
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		execute(t, binary, "import", greedyTables(t), "--store", db.Address)
		key := func(name string) string {
			secret, err := exec.Command(binary, "keys", "create", name, "--scopes", "read", "--store", db.Address).Output()
			require.NoError(t, err)
			return strings.TrimSpace(string(secret))
		}
		greedyKey, modestKey := key("greedy"), key("modest")
		drill := func(name string, misbehave func(*testing.T, *rig.Client)) {
			t.Run(name, func(t *testing.T) {
				server := rig.Serve(t, "prlimit", backgroundCap, binary, "serve", "--store", db.Address)
				rig.Await(t, "readiness", server.Ready)
				greedy := rig.NewClient(server.URL)
				greedy.Key, server.Key = greedyKey, modestKey
				readAlongside(t, server, func() { misbehave(t, greedy) })
			})
		}
		for _, g := range greeds() {
			drill(g.name, g.send)
		}
		drill("300 bodies that never come", func(t *testing.T, client *rig.Client) { hang(t, client, 300, 10<<20, "{") })
		for _, sockets := range []int{16, 300} {
			drill(fmt.Sprint(sockets, " answers that nobody reads"), func(t *testing.T, client *rig.Client) {
				request, err := json.Marshal(rig.Object{"query": `{ stories(first: 50) { nodes { body } } }`})
				require.NoError(t, err)
				hang(t, client, sockets, len(request), string(request))
			})
		}
	})
}

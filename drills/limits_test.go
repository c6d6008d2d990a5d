//go:build drill

package drills

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/drills/rig"
)

// excess is a request past a default limit.
type excess struct {
	limit, route string
	request      rig.Object
}

func operation(limit, query string, value any) excess {
	return excess{limit, "/graphql", rig.Object{"query": query, "variables": rig.Object{"v": value}}}
}

// numbered fills in a format with each number below count.
func numbered(count int, format string) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i)
	}
	return texts
}

// wideWalks visits most of the demo's people from each of 500, twenty times over.
var wideWalks = `{ people(first: 500) { nodes {` +
	strings.Join(numbered(20, `w%[1]d: colleagues(depth: 4, maxHeadcount: 9000%[1]d, first: 1) { totalCount }`), " ") + `} } }`

// oversized can be told from the request alone.
func oversized() []excess {
	const story = `mutation($v: StoryInput!) { upsertStories(inputs: [$v]) { key } }`
	const similar = `query($v: [String!]) { similarCompanies(to: ["northwind"], exclude: $v) { score } }`
	return []excess{
		operation("max-first", `{ people(first: 501) { nodes { key } } }`, nil),
		operation("max-input-items", `query($v: [ID!]!) { nodes(ids: $v) { key } }`, numbered(1001, "Person:%d")),
		operation("max-key-list-items", similar, numbered(100_001, "c%d")),
		{"max-key-list-items", "/sync/relations", rig.Object{
			"nodeClass": "Story", "relatedNodeClass": "People", "relationType": "REL_STORY", "nodeID": 1, "relatedNodeIDs": numbered(100_001, "%d"),
		}},
		operation("max-key-bytes", story, rig.Object{"key": strings.Repeat("k", 257)}),
		operation("max-name-chars", `mutation($v: String) { upsertPeople(inputs: [{key: "k", name: $v}]) { key } }`, strings.Repeat("n", 1001)),
		operation("max-story-bytes", story, rig.Object{"key": "k", "body": strings.Repeat("b", 1<<20+1)}),
		operation("max-request-bytes", story, rig.Object{"key": "k", "body": strings.Repeat("b", 10<<20)}),
		operation("max-argument-bytes", `query($v: String!) {`+aliased(100, `company(key: $v) { key }`)+`}`, strings.Repeat("k", 1<<20)),
		operation("max-tokens", `{`+strings.Repeat(` __typename`, 5000)+`}`, nil),
		operation("max-depth", `{ company(key: "northwind") {`+strings.Repeat(` competitors(first: 1) { nodes {`, 10)+` key`+strings.Repeat(` }`, 22), nil),
		operation("max-worst-case-nodes", `{ people(first: 500) { nodes { employers(first: 500) { nodes { employees(first: 500) { nodes { key } } } } } } }`, nil),
	}
}

// overworked shows only once the work has reached the limit.
func overworked() []excess {
	return []excess{
		operation("max-response-nodes", `{ people(first: 500) { nodes { colleagues(depth: 3, first: 500) { nodes { key } } } } }`, nil),
		operation("max-visited-nodes", wideWalks, nil),
	}
}

func TestLimits(t *testing.T) {
	const memoryCap = 512 << 20
	need(t, "prlimit")
	server := rig.Serve(t, "prlimit", fmt.Sprint("--data=", memoryCap), binary, "serve", "--demo")
	rig.Await(t, "readiness", server.Ready)
	for _, e := range oversized() {
		assert.Less(t, e.refusal(t, server), 500*time.Millisecond, e.limit)
	}
	for _, e := range overworked() {
		e.refusal(t, server)
	}
	server.Ask(`{ status { people } }`, nil).Into(t, new(any))
	resident := metric(t, server, "process_resident_memory_bytes")
	t.Logf("%.0f MB resident afterwards", resident/(1<<20))
	assert.Less(t, resident, float64(memoryCap))
}

// refusal requires an error that names the limit, and returns its median time.
func (e excess) refusal(t *testing.T, server *rig.Server) time.Duration {
	var times []time.Duration
	for range 5 {
		reply := server.Post(e.route, e.request)
		assert.Equal(t, domain.CodeLimitExceeded, reply.Code, e.limit)
		assert.Contains(t, reply.Message, e.limit)
		times = append(times, reply.Took)
	}
	t.Logf("%s on %s: median %v, slowest %v", e.limit, e.route, quantile(times, 0.5), quantile(times, 1))
	return quantile(times, 0.5)
}

func TestTimeLimit(t *testing.T) {
	const limit = 10 * time.Millisecond
	server := rig.Serve(t, binary, "serve", "--demo", "--timeout", limit.String())
	rig.Await(t, "readiness", server.Ready)
	reply := server.Ask(`{ people(first: 500) { nodes { colleagues(depth: 4, sameTime: true) { totalCount } } } }`, nil)
	t.Logf("%s after %v", reply.Code, reply.Took)
	assert.Equal(t, domain.CodeTimeout, reply.Code)
	assert.Less(t, reply.Took, limit+time.Second)
}

package rig

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const (
	writeCompany = ` upsertCompanies(inputs: [{key: $key, name: $name}]) { key } `
	writeStory   = ` upsertStories(inputs: [{key: $key, body: $body}]) { key } `
	readEntries  = `query($companies: [ID!]!, $stories: [ID!]!) {
		companies: nodes(ids: $companies) { ... on Company { name } }
		stories: nodes(ids: $stories) { ... on Story { body mentions { nodes { key } } } } }`
)

// entry is a company, and a story that names it.
type entry int

func (e entry) key() string { return "entry-" + strconv.Itoa(int(e)) }

// name spells the number in letters, to make a word that is nobody else's.
func (e entry) name() string {
	return "Zorv" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(int(e))) + "ex Freight"
}

func (e entry) body() string { return "Shares in " + e.name() + " rose after it opened a depot." }

// mutation alternates the order, since a new story and a new name cause different jobs.
func (e entry) mutation() string {
	fields := []string{writeCompany + writeStory, writeStory + writeCompany}[e%2]
	return `mutation($key: String!, $name: String!, $body: String!) {` + fields + `}`
}

// Ledger writes entries and remembers which were acknowledged. The zero value is ready for use.
type Ledger struct {
	mu           sync.Mutex
	sent         []entry
	acknowledged []entry
}

// Write sends the next entry.
func (l *Ledger) Write(c *Client) Reply {
	l.mu.Lock()
	next := entry(len(l.sent))
	l.sent = append(l.sent, next)
	l.mu.Unlock()

	reply := c.Ask(next.mutation(), Object{"key": next.key(), "name": next.name(), "body": next.body()})
	if reply.Code == OK {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.acknowledged = append(l.acknowledged, next)
	}
	return reply
}

// Acknowledged counts the writes that succeeded.
func (l *Ledger) Acknowledged() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.acknowledged)
}

// CrashWhileWriting kills the server at a random moment in a stream of writes from four clients.
func (l *Ledger) CrashWhileWriting(t testing.TB, server *Server) {
	t.Helper()
	enough := l.Acknowledged() + 8
	var writers sync.WaitGroup
	defer writers.Wait()
	defer server.Crash()
	for range 4 {
		writers.Go(func() {
			reply := l.Write(server.Client)
			for reply.Code == OK {
				reply = l.Write(server.Client)
			}
			if reply.Code != NoAnswer {
				t.Errorf("a write failed before the crash: %s: %s", reply.Code, reply.Message)
			}
		})
	}
	Await(t, "writes", func() bool { return t.Failed() || l.Acknowledged() >= enough })
	time.Sleep(rand.N(50 * time.Millisecond))
}

// Verify requires that every acknowledged entry is stored, and that every stored
// entry is linked, acknowledged or not. No write may be under way.
func (l *Ledger) Verify(t testing.TB, c *Client) {
	t.Helper()
	require.NotEmpty(t, l.acknowledged)
	c.Settle(t)
	stored := map[entry]bool{}
	for batch := range slices.Chunk(l.sent, 500) {
		for _, e := range storedAndLinked(t, c, batch) {
			stored[e] = true
		}
	}
	for _, e := range l.acknowledged {
		require.True(t, stored[e], "%s was acknowledged, and is lost", e.key())
	}
	t.Logf("%d writes sent, %d acknowledged, %d stored and linked", len(l.sent), len(l.acknowledged), len(stored))
}

// storedAndLinked returns the entries that are stored whole, and requires their links.
func storedAndLinked(t testing.TB, c *Client, entries []entry) (stored []entry) {
	t.Helper()
	type node struct{ Key string }
	var data struct {
		Companies []*struct{ Name string }
		Stories   []*struct {
			Body     string
			Mentions struct{ Nodes []node }
		}
	}
	ids := func(kind string) []string {
		return domain.Map(entries, func(e entry) string { return kind + ":" + e.key() })
	}
	c.Ask(readEntries, Object{"companies": ids("Company"), "stories": ids("Story")}).Into(t, &data)
	for i, e := range entries {
		if company, story := data.Companies[i], data.Stories[i]; company != nil && story != nil {
			require.Equal(t, e.name(), company.Name)
			require.Equal(t, e.body(), story.Body)
			require.Equal(t, []node{{e.key()}}, story.Mentions.Nodes, "the mentions of %s", e.key())
			stored = append(stored, e)
		}
	}
	return stored
}

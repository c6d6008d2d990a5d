//go:build unix

package server_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/heap"
	"interlock/store"
	"interlock/store/testdb"
)

// BenchmarkAboveTheStore gives the cost of a request whose reads are free, over loopback. The client's few microseconds are included.
func BenchmarkAboveTheStore(b *testing.B) {
	defer heap.Reserve()()
	db := testdb.Embedded(b).Open(b)
	testdb.Put(b, db, hubAndSpokes()...)
	for _, work := range []struct {
		name, query, key string
		nodes            int
	}{
		{"nested read", `query($key: String!) { company(key: $key) { name employments(first: 20) { nodes { title
			person { name employers { nodes { name industries { name } } } } } } } }`, "hub", 361},
		{"story connections", `query($key: String!) { company(key: $key) { connectionsThroughStories(first: 20) { edges { storyCount node { name } } } } }`, "hub", 21},
		{"ad-ID lookup", `query($key: String!) { resolveMaid(maid: $key) { people { key name } } }`, maid, 2},
		{"siblings", `query($key: String!) { company(key: $key) { employees(first: 20) { nodes { name email phone
			employers { nodes { name industries { name } products { name } } } } } } }`, "hub", 341},
	} {
		b.Run(work.name, func(b *testing.B) {
			front := newSite(b, &rereading{Store: db}, func(c *setup) { c.Audit = io.Discard }).serve()
			request := object{"query": work.query, "variables": object{"key": work.key}}
			first := front.post(request)
			first.ok()
			require.Equal(b, work.nodes, first.Extensions.Cost["returned"])
			ask := front.repeater(request)
			b.ReportAllocs()
			before := cpuTime(b)
			for b.Loop() {
				if ask() < int64(len(first.Data)) {
					b.Fatal("the answer is shorter than the first")
				}
			}
			b.ReportMetric(float64((cpuTime(b)-before).Microseconds())/float64(b.N), "cpu-µs/op")
		})
	}
}

// hubAndSpokes is a company with 20 people who have 3 more employers each, all of them in 3 industries and in a story with it.
func hubAndSpokes() (records []kinds.Record) {
	industries := numbered(10, func(key string) *kinds.Trait { return kinds.NewTrait(domain.KindIndustry, "Industry "+key) })
	for _, industry := range industries {
		records = append(records, industry)
	}
	company := func(key string, n int) {
		records = append(records, &kinds.Company{Naming: kinds.Naming{Key: key, Name: "Company " + key + " Limited"}},
			&kinds.StoryLink{Story: "story", Entity: domain.ID{Kind: domain.KindCompany, Key: key}, Synced: true})
		for i := range 3 {
			records = append(records, &kinds.TraitLink{Company: key, Trait: industries[(n+i)%len(industries)].ID()})
		}
	}
	company("hub", 0)
	for n, person := range numbered(20, func(key string) string { return "person-" + key }) {
		records = append(records, &kinds.Person{Naming: kinds.Naming{Key: person, Name: "Name of " + person}})
		for i, employer := range []string{"hub", fmt.Sprint("a", n), fmt.Sprint("b", n), fmt.Sprint("c", n)} {
			if i > 0 {
				company(employer, n+i)
			}
			records = append(records, &kinds.Employment{Key: person + employer, Person: person, Company: employer, Title: "Senior Engineer", Stint: kinds.Stint{Current: new(true)}})
		}
	}
	return append(records, &kinds.Story{Key: "story"}, &kinds.PersonMaids{Person: "person-n0", Maids: []string{maid}})
}

// repeater gives a function that sends the same bytes on one connection, and returns the length of the answer.
func (s *served) repeater(body object) func() int64 {
	text, err := json.Marshal(body)
	require.NoError(s.t, err)
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.url, bytes.NewReader(text))
	require.NoError(s.t, err)
	request.Header.Set("Content-Type", "application/json")
	var wire bytes.Buffer
	require.NoError(s.t, request.Write(&wire))
	line, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", request.Host)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = line.Close() })
	answers := bufio.NewReaderSize(line, 64<<10)
	return func() int64 {
		_, err := line.Write(wire.Bytes())
		require.NoError(s.t, err)
		answer, err := http.ReadResponse(answers, request)
		require.NoError(s.t, err)
		require.NoError(s.t, answer.Body.Close())
		return answer.ContentLength
	}
}

func cpuTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// rereading makes each read of one query only once. It tells them apart by their kind and their first key.
type rereading struct {
	store.Store
	results sync.Map
}

func once[T any](s *rereading, key any, read func() (T, error)) (T, error) {
	if known, ok := s.results.Load(key); ok {
		return known.(T), nil
	}
	result, err := read()
	if err == nil {
		s.results.Store(key, result)
	}
	return result, err
}

func (s *rereading) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return once(s, ids[0], func() ([]kinds.Record, error) { return s.Store.Nodes(ctx, ids) })
}

func (s *rereading) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return once(s, [3]any{hop.Link, hop.To, of[0]}, func() ([]domain.Page[kinds.Record], error) { return s.Store.Links(ctx, hop, of, window) })
}

func (s *rereading) CoMentions(ctx context.Context, of []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	return once(s, [1]any{of[0]}, func() ([]domain.Page[store.CoMention], error) { return s.Store.CoMentions(ctx, of, query, window) })
}

func (s *rereading) MaidHolders(ctx context.Context, maids []string) ([][]*kinds.Person, error) {
	return once(s, maids[0], func() ([][]*kinds.Person, error) { return s.Store.MaidHolders(ctx, maids) })
}

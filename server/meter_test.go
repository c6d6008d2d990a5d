package server_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

// aliases repeats a field under so many names.
func aliases(count int, field string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, " a%d: %s", i, field)
	}
	return text.String()
}

func numbered[T any](count int, item func(key string) T) []T {
	items := make([]T, count)
	for i := range items {
		items[i] = item(fmt.Sprint("n", i))
	}
	return items
}

func (s *site) put(records ...[]kinds.Record) { testdb.Put(s.t, s.store, slices.Concat(records...)...) }

const longTexts, longTextBytes = 100, 50_000

func (s *site) addLongTexts() {
	text := strings.Repeat("x", longTextBytes)
	s.put(
		numbered(longTexts, func(key string) kinds.Record { return &kinds.Story{Key: key, Body: text} }),
		numbered(longTexts, func(key string) kinds.Record {
			return &kinds.Company{Naming: kinds.Naming{Key: key, Name: key}, Description: text}
		}),
	)
}

func TestTheResponseLimitIsExact(t *testing.T) {
	const query = `{ people { nodes { name __typename } } story(key: "s") { body } }`
	eachSite(t, func(t *testing.T, s *site) {
		body := strings.Repeat("\"é\n", 3000) + "."
		testdb.Put(t, s.store, &kinds.Story{Key: "s", Body: body})
		data := s.ask(query).ok()
		assert.Contains(t, data, strings.Repeat(`\"é\n`, 3000)+".")
		assert.Equal(t, data, s.with(func(c *setup) { c.Limits.ResponseBytes = len(data) }).ask(query).ok())

		r := s.with(func(c *setup) { c.Limits.ResponseBytes = len(data) - 1 }).ask(query)
		assert.Contains(t, r.fails(http.StatusOK, domain.CodeLimitExceeded), "max-response-bytes")
		assert.Len(t, r.Errors, 1)
		assert.JSONEq(t, "null", string(r.Data))
	})
}

func TestLongTextsAreRefusedBeforeAllAreRead(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.addLongTexts()
		s = s.with(func(c *setup) { c.Limits.ResponseBytes, c.MemoryBytes = 200_000, 2<<20 })
		for query, limit := range map[string]string{
			`{ stories(first: 100) { nodes { body } } }`:  "max-response-bytes",
			`{ companies(first: 100) { nodes { key } } }`: "max-memory-bytes",
		} {
			r := s.post(object{"query": query, "extensions": object{"statements": true}})
			assert.Contains(t, r.fails(http.StatusOK, domain.CodeLimitExceeded), limit)
			if last := r.Extensions.Statements[len(r.Extensions.Statements)-1]; s.store.Profile().Name == "neo4j" {
				assert.NotEqual(t, "long values", last["name"], "only their lengths were read")
			} else {
				assert.Less(t, last["rows"], longTexts/2.0, query)
			}
			assert.Greater(t, r.Extensions.Cost["charged"], 200, query)
		}
		s.ask(`{ stories(first: 3) { nodes { body } } companies(first: 20) { nodes { key } } }`).ok()
	})
}

func TestTheCostBetraysNoContactDetail(t *testing.T) {
	const query = `{ person(key: "ana") { name } }`
	eachSite(t, func(t *testing.T, s *site) {
		before := s.ask(query).Extensions.Cost
		s.ask(`mutation { upsertPeople(inputs: {key: "ana", email: null, phone: null, maids: []}) { key } }`).ok()
		assert.Equal(t, before, s.ask(query).Extensions.Cost)
	})
}

func TestCountsAreCharged(t *testing.T) {
	const staff = 400
	eachSite(t, func(t *testing.T, s *site) {
		s.put(
			numbered(staff, func(key string) kinds.Record { return &kinds.Person{Naming: kinds.Naming{Key: key, Name: key}} }),
			numbered(staff, func(key string) kinds.Record {
				return &kinds.Employment{Key: key, Person: key, Company: "globex", Stint: kinds.Stint{Current: new(true)}}
			}),
			numbered(staff, func(key string) kinds.Record { return kinds.NewTrait(domain.KindProduct, key) }),
			numbered(staff, func(key string) kinds.Record {
				return &kinds.TraitLink{Company: "globex", Trait: domain.ID{Kind: domain.KindProduct, Key: key}}
			}),
		)
		for _, query := range []string{
			`{ company(key: "globex") { employees { totalCount } } }`,
			`{ people(filter: {employers: "globex"}) { totalCount } }`,
			`{ companies { facets(kind: PRODUCT, first: 1) { count } } }`,
			`{ traits(kind: PRODUCT) { totalCount } }`,
		} {
			assert.InDelta(t, staff/10, s.ask(query).Extensions.Cost["charged"], 5, query)
		}
		assert.Equal(t, 1, s.ask(`{ people { totalCount } }`).Extensions.Cost["charged"], "this count is kept, not made")

		s = s.with(func(c *setup) { c.Limits.ReadRows, c.Limits.ResponseNodes = 10*staff, staff })
		r := s.ask(`{ company(key: "globex") {` + aliases(300, `employees { totalCount }`) + `} }`)
		assert.Contains(t, r.fails(http.StatusOK, domain.CodeLimitExceeded), "max-read-rows")
		assert.Less(t, r.Extensions.Cost["rows"], 15*staff, "the other aliases are not counted")

		r = s.ask(`{ company(key: "globex") {` + aliases(300, `products { key }`) + `} }`)
		assert.Contains(t, r.fails(http.StatusOK, domain.CodeLimitExceeded), "max-response-nodes")
		assert.Less(t, r.Extensions.Cost["rows"], 7*staff, "the other aliases are not loaded")
	})
}

func TestWhatIsNoNodeTakesMemoryToo(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.put(numbered(100, func(key string) kinds.Record {
			return &kinds.Person{Naming: kinds.Naming{Key: key, Name: key, Aliases: numbered(50, strings.ToUpper)}}
		}))
		s = s.with(func(c *setup) { c.MemoryBytes = 1 << 20 })
		people := func(fields string) object {
			return object{"query": `{ people(first: 100) { nodes {` + fields + `} } }`}
		}
		s.post(people("aliases")).ok()
		for name, request := range map[string]object{
			"scalars":    people(aliases(300, "__typename")),
			"lists":      people(aliases(5, "aliases")),
			"goroutines": {"query": `{` + aliases(300, `person(key: "bo") { key }`) + `}`},
			"JSON":       {"query": `{ __typename }`, "variables": object{"v": make([]struct{}, 10_000)}},
		} {
			assert.Contains(t, s.post(request).fails(http.StatusOK, domain.CodeLimitExceeded), "max-memory-bytes", name)
		}
	})
}

// stalled is a client that takes no answer until it is let go.
type stalled struct {
	http.ResponseWriter
	begun func()
	letGo <-chan struct{}
}

func (w stalled) Write(text []byte) (int, error) {
	w.begun()
	<-w.letGo
	return len(text), nil
}

// stall sends a query whose answer is not taken until the function returned is called.
func (s *site) stall(query string, options ...option) (letGo func()) {
	request := localRequest(http.MethodPost, "/graphql", strings.NewReader(`{"query": "`+query+`"}`), options...)
	begun, release := make(chan struct{}), make(chan struct{})
	var serving sync.WaitGroup
	serving.Go(func() {
		s.ServeHTTP(stalled{httptest.NewRecorder(), sync.OnceFunc(func() { close(begun) }), release}, request)
	})
	<-begun
	return func() { close(release); serving.Wait() }
}

func TestAnUnreadAnswerKeepsItsSlotAndItsMemory(t *testing.T) {
	const large = `{ stories(first: 30) { nodes { body } } }`
	eachSite(t, func(t *testing.T, s *site) {
		s.addLongTexts()
		idle, other := s.key("idle", domain.ScopeRead), s.key("other", domain.ScopeRead)

		few := s.with(func(c *setup) { c.Concurrent = 8 })
		for range 7 {
			defer few.stall(`{ __typename }`, idle)()
		}
		assert.Contains(t, few.ask(acmeName, idle).fails(http.StatusServiceUnavailable, domain.CodeUnavailable), "max-concurrent")
		few.ask(acmeName, other).ok()

		small := s.with(func(c *setup) { c.MemoryBytes = 5 << 20 })
		letGo := small.stall(large, idle)
		r := small.ask(large, idle)
		assert.Contains(t, r.fails(http.StatusOK, domain.CodeUnavailable), "max-memory-bytes")
		assert.Equal(t, "1", r.Header().Get("Retry-After"))
		small.ask(acmeName, idle).ok()
		letGo()
		small.ask(large, idle).ok()
	})
}

func TestABodyOnItsWayKeepsNobodyOut(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s = s.with(func(c *setup) { c.Concurrent, c.MemoryBytes = 1, 1<<20 })
		var serving sync.WaitGroup
		defer serving.Wait()
		for _, method := range []string{http.MethodPost, http.MethodPost, http.MethodGet} {
			body, client := io.Pipe()
			defer client.Close()
			request := localRequest(method, "/graphql?query={__typename}", body)
			request.ContentLength = 10 << 20
			serving.Go(func() { s.ServeHTTP(httptest.NewRecorder(), request) })
			_, err := io.WriteString(client, "{")
			require.NoError(t, err)
		}
		s.ask(acmeName).ok()
	})
}

func TestBodiesOnTheirWayShareTheMemory(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s = s.with(func(c *setup) { c.MemoryBytes = 1 << 20 })
		var serving sync.WaitGroup
		defer serving.Wait()
		refused := 0
		for range 10 {
			body, client := io.Pipe()
			defer client.Close()
			serving.Go(func() {
				defer body.Close()
				s.ServeHTTP(httptest.NewRecorder(), localRequest(http.MethodPost, "/graphql", body))
			})
			if _, err := client.Write(make([]byte, 200<<10)); err != nil {
				refused++
			}
		}
		assert.GreaterOrEqual(t, refused, 5)
		s.ask(acmeName).ok()
	})
}

func TestSlowReadsLeaveConnectionsToOthers(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		greedy, other := s.key("greedy", domain.ScopeRead), s.key("other", domain.ScopeRead)
		share := s.store.Profile().Connections / 2
		var running atomic.Int64
		entered, release := make(chan struct{}, 1000), make(chan struct{})
		s = s.with(beforeReads(func(context.Context) error {
			assert.LessOrEqual(t, running.Add(1), int64(share))
			defer running.Add(-1)
			entered <- struct{}{}
			<-release
			return nil
		}))
		var asking sync.WaitGroup
		defer asking.Wait()
		defer close(release)
		ask := func() { s.ask(`{`+aliases(10, `company(key: "acme") { key }`)+`}`, greedy).ok() }

		asking.Go(ask)
		<-entered
		s.ask(`{ status { people } }`, greedy).ok()

		for range share {
			asking.Go(ask)
		}
		for range share - 1 {
			<-entered
		}
		s.ask(`{ status { people } }`, other).ok()
	})
}

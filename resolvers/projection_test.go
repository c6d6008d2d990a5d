package resolvers_test

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/store/projection"
	"interlock/store/testdb"
)

// island is the part of a graph that one client writes, so that its answers stand still between that client's writes.
type island struct {
	*rand.Rand
	name string
	// erased is how many people are gone for good. Each has the next one's place.
	erased int
}

func (i *island) company() string { return fmt.Sprintf("%s-c%d", i.name, i.IntN(4)) }
func (i *island) person() string  { return fmt.Sprintf("%s-p%d", i.name, i.erased+i.IntN(5)) }

func (i *island) filling() string {
	var fields string
	for n := range 5 {
		fields += fmt.Sprintf(`c%[2]d: upsertCompanies(inputs: [{key: "%[1]s-c%[2]d", name: "Firm %[2]d"}]) { key }
			p%[2]d: upsertPeople(inputs: [{key: "%[1]s-p%[2]d", name: "Pat %[2]d", addEmployer: "%[1]s-c0"}]) { key }`, i.name, n)
	}
	return "mutation {" + fields + "}"
}

// mutation may be refused, as for a node that has been deleted.
func (i *island) mutation() string {
	n := i.IntN(100)
	switch i.IntN(12) {
	case 0, 1:
		return fmt.Sprintf(`upsertCompanies(inputs: [{key: %q, name: "Firm %d", headcount: %[2]d, industries: ["%s %d"]}]) { key }`, i.company(), n, i.name, n%3)
	case 2:
		return fmt.Sprintf(`upsertPeople(inputs: [{key: %q, name: "Pat %d", addEmployer: %q}], dataset: "crm") { key }`, i.person(), n, i.company())
	case 3, 4, 5:
		return fmt.Sprintf(`upsertEmployments(inputs: [{person: %q, company: %q, title: "Grade %d", start: "%d"}]) { key }`, i.person(), i.company(), n, 2000+n%5)
	case 6:
		return fmt.Sprintf(`mergeEntities(keep: "Company:%s", others: ["Company:%s"]) { key }`, i.company(), i.company())
	case 7:
		return fmt.Sprintf(`mergeEntities(keep: "Person:%s", others: ["Person:%s"]) { key }`, i.person(), i.person())
	case 8:
		return fmt.Sprintf(`unmergeEntity(id: "Company:%s") { key }`, i.company())
	case 9:
		return fmt.Sprintf(`deleteNodes(ids: ["Company:%s"])`, i.company())
	case 10:
		return fmt.Sprintf(`upsertStories(inputs: [{key: "%s-s", title: "News"}]) { key } a: setMention(story: "%[1]s-s", entity: "Company:%s", verdict: PINNED) { key }
			b: setMention(story: "%[1]s-s", entity: "Person:%[3]s", verdict: PINNED) { key }`, i.name, i.company(), i.person())
	}
	i.erased++
	return fmt.Sprintf(`erasePerson(key: "%s-p%d") upsertPeople(inputs: [{key: "%[1]s-p%[3]d", name: "New"}]) { key }`, i.name, i.erased-1, i.erased+4)
}

func (i *island) query() string {
	var fields string
	for n := range 4 {
		fields += fmt.Sprintf(`c%[2]d: company(key: "%[1]s-c%[2]d") { key name headcount version industries { name }
			employments { totalCount nodes { key title start person { key name version employers { nodes { key } } } } }
			connectionsThroughStories { edges { storyCount node { name } } } }
			p%[2]d: person(key: "%[1]s-p%[3]d") { name colleagues(depth: 2) { totalCount edges { depth node { key } } } }`, i.name, n, i.erased+n-1)
	}
	return "{" + fields + "}"
}

func TestAnswersAreEqualWithTheProjectionOnOffAndCatchingUp(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		copied := projection.New(db.Open(t), math.MaxInt, slog.New(slog.DiscardHandler))
		on, off := apiOn(t, copied), newAPI(t, db)
		ctx, stop := context.WithCancel(t.Context())
		var running, clients sync.WaitGroup
		defer running.Wait()
		defer stop()

		const clientCount, writes = 3, 20
		var accepted atomic.Int64
		islands := make([]*island, clientCount)
		for seed := range islands {
			i := &island{Rand: rand.New(rand.NewPCG(uint64(seed), 23)), name: fmt.Sprint("i", seed)}
			islands[seed] = i
			off.data(i.filling(), nil)
			clients.Go(func() {
				for round := range writes {
					if seed == 0 && round == 2 { // it loads while the others write
						running.Go(func() { copied.Run(ctx) })
					}
					mutation := i.mutation()
					if len([]*api{on, off}[i.IntN(2)].send("mutation {"+mutation+"}", nil).Errors) == 0 {
						accepted.Add(1)
					}
					got, wanted := on.send(i.query(), nil), off.send(i.query(), nil)
					if !assert.Empty(t, wanted.Errors) || !assert.JSONEq(t, string(wanted.Data), string(got.Data), mutation) {
						return
					}
				}
			})
		}
		clients.Wait()
		require.Greater(t, int(accepted.Load()), clientCount*writes/2)

		require.EventuallyWithT(t, func(t *assert.CollectT) {
			on.statements.Store(0)
			off.statements.Store(0)
			for _, i := range islands {
				assert.JSONEq(t, off.data(i.query(), nil), on.data(i.query(), nil))
			}
			assert.Less(t, 2*on.statements.Load(), off.statements.Load(), "the copy answers")
		}, time.Minute, 10*time.Millisecond)
	})
}

package storetest

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// call runs one of a store's methods, for the keys if it takes any.
type call func(ctx context.Context, keys []string) error

func errorOf[T any](_ T, err error) error { return err }

var firstFew = domain.Window{First: 3, Count: true}

func batchedReads(s store.Store) map[string]call {
	type keys = []string
	companyIDs := func(k keys) []domain.ID { return domain.IDs(domain.KindCompany, k) }
	reads := map[string]call{
		"Nodes": func(ctx context.Context, k keys) error {
			return errorOf(s.Nodes(ctx, append(companyIDs(k), domain.IDs(domain.KindProduct, k)...)))
		},
		"Exist":       func(ctx context.Context, k keys) error { return errorOf(s.Exist(ctx, kinds.People, k)) },
		"MaidHolders": func(ctx context.Context, k keys) error { return errorOf(s.MaidHolders(ctx, domain.Map(k, maidOf))) },
		"MatchEntities": func(ctx context.Context, k keys) error {
			return errorOf(s.MatchEntities(ctx, domain.Map(k, func(key string) store.TermQuery { return anyOf(key) })))
		},
		"MatchStories": func(ctx context.Context, k keys) error { return errorOf(s.MatchStories(ctx, k, firstFew)) },
		"MatchSizes":   func(ctx context.Context, k keys) error { return errorOf(s.MatchSizes(ctx, k, 3)) },
		"Sizes": func(ctx context.Context, k keys) error {
			return errorOf(s.Sizes(ctx, domain.KindStory, append(keys{}, k...), firstFew))
		},
		"Jobs":       func(ctx context.Context, k keys) error { return errorOf(s.Tasks(ctx, domain.Map(k, linkStory))) },
		"Suppressed": func(ctx context.Context, k keys) error { return errorOf(s.Suppressed(ctx, domain.Map(k, erased))) },
		"Colleagues": func(ctx context.Context, k keys) error {
			return errorOf(s.Colleagues(ctx, k, store.ColleagueQuery{Depth: 2, Via: true}, firstFew))
		},
		"Careers": func(ctx context.Context, k keys) error {
			return errorOf(s.Careers(ctx, store.CareerQuery{At: append(keys{}, k...), SameTime: true}))
		},
		"Staff": func(ctx context.Context, k keys) error { return errorOf(s.Staff(ctx, k, store.JobTest{})) },
		"CoMentions": func(ctx context.Context, k keys) error {
			return errorOf(s.CoMentions(ctx, companyIDs(k), store.CoMentionQuery{Depth: 2, Via: true}, firstFew))
		},
		"SharedStories": func(ctx context.Context, k keys) error {
			pairs := domain.Map(k, func(key string) [2]domain.ID { return [2]domain.ID{companyID(key), personID(key)} })
			return errorOf(s.SharedStories(ctx, pairs, domain.StoryFilter{}, 3))
		},
	}
	for _, kind := range keyedKinds {
		reads["Records of "+string(kind.Name)] = func(ctx context.Context, k keys) error { return errorOf(s.Records(ctx, kind, k)) }
	}
	follow := func(hop store.Hop, window domain.Window) {
		reads[fmt.Sprint(describeHop(hop), " first ", window.First)] = func(ctx context.Context, k keys) error {
			return errorOf(s.Links(ctx, hop, domain.IDs(hop.Link.End(hop.At % kinds.Either).Of[0], k), window))
		}
	}
	follow(store.Hop{Link: kinds.Competitions, At: kinds.Either, To: kinds.Companies, Nodes: true}, firstFew)
	for _, hop := range plainHops() {
		if follow(hop, domain.Everything); hop.Link.Key != nil {
			follow(hop, firstFew)
		}
		hop.To, hop.Nodes = kinds.Named(hop.Link.End(kinds.To - hop.At).Of[0]), true
		follow(hop, firstFew)
	}
	return reads
}

func erased(person string) domain.Suppression { return domain.Suppress(domain.SuppressPerson, person) }

func maidOf(person string) string {
	maid, _ := domain.ParseMaid(erased(person).Hash[:32])
	return maid
}

// ring uses each key for a record of every kind and ties it to the next, so that all keys have answers of one shape.
func ring(keys []string) model.Edits {
	edits := model.Edits{Put: everyNode(keys...)}
	for i, key := range keys {
		edits.Put = append(edits.Put, everyLink(key, keys[(i+1)%len(keys)])...)
		edits.Put = append(edits.Put, &kinds.Employment{Key: key, Person: key, Company: key}, &kinds.PersonMaids{Person: key, Maids: []string{maidOf(key)}})
		edits.Terms = append(edits.Terms, store.Terms{Node: companyID(key), Terms: []string{key}}, store.Terms{Node: storyID(key), Terms: []string{key}})
	}
	return edits
}

func linking(stories []string) []store.Work {
	return domain.Map(stories, func(story string) store.Work { return store.Work{TaskID: linkStory(story)} })
}

func testStatements(t *testing.T, f *fixture) {
	const secret = "secretkey"
	keys := numbered(secret, 150)
	f.apply(t, ring(keys))
	f.keep(t, &store.Changes{Suppressions: domain.Map(keys, erased), Enqueue: linking(keys)})
	for name, read := range batchedReads(f) {
		t.Run(name, func(t *testing.T) {
			count := func(keys []string) int {
				var statements atomic.Int32
				ctx := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, statement store.Statement) {
					statements.Add(1)
					assert.NotEmpty(t, statement.Name)
					assert.NotEmpty(t, statement.Text)
					assert.NotContains(t, fmt.Sprint(statement.Name, statement.Text), secret)
				}})
				require.NoError(t, read(ctx, keys))
				return int(statements.Load())
			}
			count(keys[:2]) // a store may build an index on first use
			require.Equal(t, count(keys[:2]), count(keys))
			require.Zero(t, count(nil))
			if name == "Nodes" {
				require.Equal(t, 1, count(keys))
			}
		})
	}
}

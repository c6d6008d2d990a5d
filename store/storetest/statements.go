package storetest

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

// call runs one of a store's methods, for the keys if it takes any.
type call func(ctx context.Context, keys []string) error

func errorOf[T any](_ T, err error) error { return err }

var firstFew = domain.Window{First: 3, Count: true}

func batchedReads(s store.Store) map[string]call {
	type keys = []string
	companyIDs := func(k keys) []domain.ID { return domain.IDs(domain.KindCompany, k) }
	return map[string]call{
		"Nodes": func(ctx context.Context, k keys) error {
			return errorOf(s.Nodes(ctx, append(companyIDs(k), domain.IDs(domain.KindProduct, k)...)))
		},
		"Exist":       func(ctx context.Context, k keys) error { return errorOf(s.Exist(ctx, domain.KindPerson, k)) },
		"Articles":    func(ctx context.Context, k keys) error { return errorOf(s.Articles(ctx, k)) },
		"Maids":       func(ctx context.Context, k keys) error { return errorOf(s.Maids(ctx, k)) },
		"MaidHolders": func(ctx context.Context, k keys) error { return errorOf(s.MaidHolders(ctx, domain.Map(k, maidOf))) },
		"TraitLinks":  func(ctx context.Context, k keys) error { return errorOf(s.TraitLinks(ctx, k, nil)) },
		"TraitCompanies": func(ctx context.Context, k keys) error {
			return errorOf(s.TraitCompanies(ctx, domain.IDs(domain.KindProduct, k), firstFew))
		},
		"Employments": func(ctx context.Context, k keys) error {
			return errorOf(s.Employments(ctx, domain.KindCompany, k, nil, firstFew))
		},
		"EmploymentsByKey":  func(ctx context.Context, k keys) error { return errorOf(s.EmploymentsByKey(ctx, k)) },
		"Employees":         func(ctx context.Context, k keys) error { return errorOf(s.Employees(ctx, k, nil, firstFew)) },
		"Employers":         func(ctx context.Context, k keys) error { return errorOf(s.Employers(ctx, k, nil, firstFew)) },
		"Competitors":       func(ctx context.Context, k keys) error { return errorOf(s.Competitors(ctx, k, firstFew)) },
		"StatedCompetitors": func(ctx context.Context, k keys) error { return errorOf(s.StatedCompetitors(ctx, k)) },
		"Investments":       func(ctx context.Context, k keys) error { return errorOf(s.Investments(ctx, k, store.Made, firstFew)) },
		"InvestmentsByKey":  func(ctx context.Context, k keys) error { return errorOf(s.InvestmentsByKey(ctx, k)) },
		"StoriesMentioning": func(ctx context.Context, k keys) error {
			return errorOf(s.StoriesMentioning(ctx, companyIDs(k), domain.StoryFilter{}, firstFew))
		},
		"StoryLinks":  func(ctx context.Context, k keys) error { return errorOf(s.StoryLinks(ctx, k)) },
		"Ambiguities": func(ctx context.Context, k keys) error { return errorOf(s.Ambiguities(ctx, k)) },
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
		"CoMentions": func(ctx context.Context, k keys) error {
			return errorOf(s.CoMentions(ctx, companyIDs(k), store.CoMentionQuery{Depth: 2, Via: true}, firstFew))
		},
		"SharedStories": func(ctx context.Context, k keys) error {
			pairs := domain.Map(k, func(key string) [2]domain.ID { return [2]domain.ID{companyID(key), personID(key)} })
			return errorOf(s.SharedStories(ctx, pairs, domain.StoryFilter{}, 3))
		},
	}
}

func erased(person string) domain.Suppression { return domain.Suppress(domain.SuppressPerson, person) }

func maidOf(person string) string {
	maid, _ := domain.ParseMaid(erased(person).Hash[:32])
	return maid
}

// ring uses each key for a record of every kind and ties it to the next, so that all keys have answers of one shape.
func ring(keys []string) *store.Changes {
	c := &store.Changes{Companies: companies(keys...), People: people(keys...), Stories: stories(keys...), Suppressions: domain.Map(keys, erased)}
	for i, key := range keys {
		next := keys[(i+1)%len(keys)]
		c.Maids = append(c.Maids, store.PersonMaids{Person: key, Maids: []string{maidOf(key)}})
		c.TraitLinks = append(c.TraitLinks, product(key, key))
		c.Employments = append(c.Employments, &domain.Employment{Key: key, Person: key, Company: key}, job(key, next))
		c.Investments = append(c.Investments, &domain.Investment{Key: key, Investor: key, Company: next})
		c.Competitions = append(c.Competitions, domain.Competition{Company: key, Competitor: next})
		c.StoryLinks = append(c.StoryLinks, mentions(key, companyID(key), personID(key), companyID(next))...)
		c.Terms = append(c.Terms, store.Terms{Node: companyID(key), Terms: []string{key}}, store.Terms{Node: storyID(key), Terms: []string{key}})
		c.Enqueue = append(c.Enqueue, store.Work{TaskID: linkStory(key)})
	}
	return c
}

func testStatements(t *testing.T, f *fixture) {
	const secret = "secretkey"
	keys := numbered(secret, 150)
	f.apply(t, ring(keys))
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

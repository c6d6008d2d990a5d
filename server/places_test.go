package server_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func (r *reply) paths() (paths []string) {
	for _, err := range r.Errors {
		paths = append(paths, fmt.Sprint(err.Path))
	}
	return paths
}

func TestEachItemOfAListHasItsOwnPath(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		r := s.ask(`{ people(first: 2) { nodes { employers { nodes { employees(first: 2) { nodes { key email tel: phone } } } } } } }`, s.key("reader", domain.ScopeRead))
		r.fails(http.StatusOK, domain.CodeForbidden)
		var want []string
		for person := range 2 {
			for colleague := range 2 {
				for _, field := range []string{"email", "tel"} {
					want = append(want, fmt.Sprintf("[people nodes %d employers nodes 0 employees nodes %d %s]", person, colleague, field))
				}
			}
		}
		assert.ElementsMatch(t, want, r.paths())
	})
}

func TestTypesTakeTurnsAtOnePlace(t *testing.T) {
	const query = `query($ids: [ID!]!) { nodes(ids: $ids) { __typename
		... on Person { key jobs: employments { totalCount } }
		... on Company { name jobs: employments { totalCount } industries { name } }
		... on Entity { key } } }`
	eachSite(t, func(t *testing.T, s *site) {
		ids := []domain.ID{{Kind: domain.KindPerson, Key: "ana"}, {Kind: domain.KindCompany, Key: "acme"}, {Kind: domain.KindPerson, Key: "bo"}, {Kind: domain.KindCompany, Key: "globex"}}
		assert.Equal(t, `{"nodes":[{"__typename":"Person","key":"ana","jobs":{"totalCount":1}},`+
			`{"__typename":"Company","name":"Acme","jobs":{"totalCount":3},"industries":[{"name":"Tools"}],"key":"acme"},`+
			`{"__typename":"Person","key":"bo","jobs":{"totalCount":1}},`+
			`{"__typename":"Company","name":"Globex","jobs":{"totalCount":0},"industries":[],"key":"globex"}]}`,
			s.post(object{"query": query, "variables": object{"ids": domain.Map(ids, domain.ID.String)}}).ok())
	})
}

type panickingLinks struct{ store.Store }

func (panickingLinks) Links(context.Context, store.Hop, []domain.ID, domain.Window) ([]domain.Page[kinds.Record], error) {
	panic("no links")
}

func TestAPanicInABatchFailsOnlyItsFields(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s = s.with(func(c *setup) { c.Store = panickingLinks{c.Store} })
		r := s.ask(`{ one: company(key: "acme") { industries { name } } person(key: "bo") { key } }`)
		r.fails(http.StatusOK, domain.CodeInternal)
		assert.Equal(t, []string{"[one industries]"}, r.paths())
		assert.JSONEq(t, `{"one": null, "person": {"key": "bo"}}`, string(r.Data))
		assert.Contains(t, s.log.String(), "no links")

		r = s.ask(`{ companies { nodes { industries { name } } } }`)
		r.fails(http.StatusOK, domain.CodeInternal)
		assert.Equal(t, []string{"[companies nodes 0 industries]", "[companies nodes 1 industries]"}, r.paths())
	})
}

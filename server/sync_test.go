package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
)

func (s *site) sync(body string, options ...option) *reply {
	return s.send(http.MethodPost, "/sync/relations", body, options...)
}

func storyPeople(ids string) string {
	return `{"nodeClass":"Story","relatedNodeClass":"People","nodeID":1,"relatedNodeIDs":` + ids + `,"relationType":"REL_STORY"}`
}

const storyMentions = `{ story(key: "1") { mentions { nodes { name } } } }`

func TestSyncMakesTheLinksExactlyTheList(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		assert.JSONEq(t, `{"added":3,"removed":0,"placeholders":3}`, s.sync(storyPeople(`[12345678901234567890123, "ana", 7, "7", 7.0]`)).ok())
		assert.JSONEq(t, `{"story":{"mentions":{"nodes":[{"name":"12345678901234567890123"},{"name":"7"},{"name":"Ana Lima"}]}}}`, s.ask(storyMentions).ok())

		s.sync(`{"nodeClass":"People","relatedNodeClass":"Story","nodeID":"bo","relatedNodeIDs":[1],"relationType":"REL_STORY"}`).ok()
		assert.JSONEq(t, `{"added":0,"removed":4,"placeholders":0}`, s.sync(storyPeople(`[]`)).ok())

		s.sync(`{"nodeClass":"Entity","relatedNodeClass":"People","nodeID":"acme","relatedNodeIDs":["cy"],"relationType":"REL_EMPLOYMENT"}`).ok()
		assert.JSONEq(t, `{"company":{"employees":{"nodes":[{"key":"cy"}]}}}`, s.ask(`{ company(key: "acme") { employees { nodes { key } } } }`).ok())
	})
}

func TestABadSyncSaysWhyAndChangesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.sync(storyPeople(`["ana"]`)).ok()
		changed := func(from, to string) string { return strings.Replace(storyPeople(`[]`), from, to, 1) }
		for body, why := range map[string]string{
			changed(`"relatedNodeIDs":[],`, ``):       "must be a list",
			storyPeople(`null`):                       "must be a list",
			storyPeople(`"1,2"`):                      "must be a list",
			storyPeople(`[1, null]`):                  "relatedNodeIDs[1]: an id is",
			storyPeople(`[1.5]`):                      "whole number",
			storyPeople(`[1e21]`):                     "written out in digits",
			storyPeople(`["bo", ""]`):                 "relatedNodeIDs[1]",
			changed(`"nodeID":1,`, ``):                "nodeID: an id is",
			changed(`relatedNodeIDs`, `relatedIDs`):   `"relatedIDs" is not a field`,
			changed(`"People"`, `"Maid"`):             "relatedNodeClass must be",
			changed(`"People"`, `"Story"`):            "REL_STORY joins",
			changed(`"Story"`, `"Entity"`):            "REL_STORY joins",
			changed(`REL_STORY`, `REL_EMPLOYMENT`):    "REL_EMPLOYMENT joins",
			changed(`"REL_STORY"`, `["REL_STORY"]`):   "relationType must be",
			storyPeople(`[]`) + storyPeople(`["bo"]`): "nothing more",
		} {
			assert.Contains(t, s.sync(body).fails(http.StatusBadRequest, domain.CodeBadInput), why)
		}
		s.sync(storyPeople("["+strings.Repeat("1,", 100_000)+"1]")).fails(http.StatusBadRequest, domain.CodeLimitExceeded)
		s.send(http.MethodGet, "/sync/relations", "").fails(http.StatusMethodNotAllowed, domain.CodeBadInput)

		keys := keysLackingOneScope(s)
		s.sync(storyPeople(`[]`), keys[domain.ScopeWrite]).fails(http.StatusForbidden, domain.CodeForbidden)
		s.sync(storyPeople(`[]`)).fails(http.StatusUnauthorized, domain.CodeUnauthenticated)
		assert.Contains(t, s.ask(storyMentions, keys[domain.ScopeWrite]).ok(), "Ana Lima")
	})
}

func TestABoundKeyWritesOnlyAsItsDataset(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		secret, err := access.CreateBoundKey(t.Context(), s.store, "feed", domain.Scopes, "crm")
		require.NoError(t, err)
		key, editor := bearer(secret), s.key("editor", domain.Scopes...)
		with := func(fields, body string) string { return "{" + fields + "," + body[1:] }

		s.sync(storyPeople(`["ana"]`), editor).ok()
		assert.JSONEq(t, `{"added":1,"removed":0,"placeholders":0}`, s.sync(with(`"dataset":"CRM"`, storyPeople(`["bo"]`)), key).ok())
		assert.JSONEq(t, `{"added":0,"removed":1,"placeholders":0}`, s.sync(storyPeople(`[]`), key).ok())
		assert.JSONEq(t, `{"story":{"mentions":{"nodes":[{"name":"Ana Lima"}]}}}`, s.ask(storyMentions, key).ok())
		assert.JSONEq(t, `{"upsertPeople":[{"name":"Ana Lima"}],"deleteNodes":1}`,
			s.ask(`mutation { upsertPeople(inputs: [{key: "ana", name: "Other"}]) { name } deleteNodes(ids: ["Person:ana", "Person:bo"]) }`, key).ok())
		assert.JSONEq(t, `{"person":{"datasets":[{"name":"default"}]}}`, s.ask(`{ person(key: "ana") { datasets { name } } }`, key).ok())

		assert.Contains(t, s.sync(with(`"dataset":"default"`, storyPeople(`[]`)), key).fails(http.StatusForbidden, domain.CodeForbidden), "only as the dataset crm")
		s.ask(`mutation { deleteNodes(ids: ["Person:ana"], dataset: "default") }`, key).fails(http.StatusOK, domain.CodeForbidden)
		for fields, why := range map[string]string{`"dataset":7`: "dataset must be", `"current":"yes"`: "current must be", `"current":true`: "only for REL_EMPLOYMENT"} {
			assert.Contains(t, s.sync(with(fields, storyPeople(`[]`)), editor).fails(http.StatusBadRequest, domain.CodeBadInput), why)
		}
		const roster = `{"nodeClass":"Entity","relatedNodeClass":"People","nodeID":"new","relationType":"REL_EMPLOYMENT","current":true,"relatedNodeIDs":`
		s.sync(roster+`["ana"]}`, key).ok()
		assert.JSONEq(t, `{"added":1,"removed":0,"placeholders":0,"ended":1}`, s.sync(roster+`["bo"]}`, key).ok())
	})
}

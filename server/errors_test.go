package server_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestAnInvalidInputNamesItsIndexAndField(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for field, mutation := range map[string]string{
			"country":   `upsertCompanies(inputs: [{key: "acme"}, {key: "globex", country: "Atlantis"}])`,
			"headcount": `upsertCompanies(inputs: [{key: "acme"}, {key: "globex", headcount: 3000000000}])`,
			"start":     `upsertEmployments(inputs: [{person: "bo", company: "acme"}, {person: "cy", company: "acme", start: "soon"}])`,
			"maids":     `upsertPeople(inputs: [{key: "bo"}, {key: "cy", maids: ["` + maid + `0"]}])`,
		} {
			r := s.ask("mutation { written: " + mutation + " { key } }")
			assert.Contains(t, r.fails(http.StatusOK, domain.CodeBadInput), "inputs[1]."+field)
			assert.Equal(t, []any{"written"}, r.Errors[0].Path)
			assert.Equal(t, object{"code": "BAD_USER_INPUT", "index": 1.0, "field": field}, r.Errors[0].Extensions)
		}
		r := s.post(object{
			"query":     `mutation($in: [PersonInput!]!) { upsertPeople(inputs: $in) { key } }`,
			"variables": object{"in": []object{{"key": "bo"}, {"key": "cy", "mail": email}}},
		})
		assert.Equal(t, "variable $in[1].mail: unknown field", r.fails(http.StatusOK, "GRAPHQL_VALIDATION_FAILED"))
		assert.Empty(t, s.log.String(), "a caller's mistakes are not logged")
	})
}

func TestInternalCausesGoOnlyToTheLog(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		cause := "disk on fire near " + email + " " + maid
		for name, fail := range map[string]func(context.Context) error{
			"error": func(context.Context) error { return errors.New(cause) },
			"panic": func(context.Context) error { panic(cause) },
		} {
			broken := s.with(beforeReads(fail))
			r := broken.ask(`{ a: company(key: "acme") { name } b: person(key: "ana") { name } __typename }`)
			r.fails(http.StatusOK, domain.CodeInternal)
			assert.JSONEq(t, `{"a":null,"b":null,"__typename":"Query"}`, string(r.Data), name)
			assert.NotContains(t, r.Body.String(), "disk")
			assert.Equal(t, 1, strings.Count(broken.log.String(), "disk on fire"), name)
			requireNothingPrivate(t, broken.log.String())
		}
	})
}

func TestErrorsAreCappedForEachCode(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		r := s.with(func(c *setup) { c.Errors = 2 }).ask(`{ resolveMaids(maids: ["a", "b", "c", "d", "e"]) { key } }`)
		r.fails(http.StatusOK, domain.CodeBadInput)
		require.Len(t, r.Errors, 3)
		assert.Equal(t, []any{"resolveMaids", 1.0}, r.Errors[1].Path)
		assert.Equal(t, object{"code": "BAD_USER_INPUT", "omitted": 3.0}, r.Errors[2].Extensions)
	})
}

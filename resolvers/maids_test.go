package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const (
	shared = "5f0c2a9e-7b1d-4c3e-9a64-d2e8f1b07c35"
	own    = "aaaaaaaa-7b1d-4c3e-9a64-d2e8f1b07c35"

	giveMaids = `mutation { upsertPeople(inputs: [
		{key: "bo", maids: ["5F0C2A9E7B1D4C3E9A64D2E8F1B07C35", "` + own + `", "` + domain.ZeroMaid + `"]},
		{key: "ann", maids: ["` + shared + `"]}]) { key } }`
)

func TestAMalformedAdIDFailsOnlyItsOwnPlace(t *testing.T) {
	withCast(t, func(t *testing.T, a *api) {
		a.data(giveMaids, nil)
		response := a.send(`{ resolveMaids(maids: ["`+domain.ZeroMaid+`", "5f0c2a9e", "5F0C2A9E-7B1D-4C3E-9A64-D2E8F1B07C35"]) { id people { key } } }`, nil)
		require.JSONEq(t, `{"resolveMaids": [null, null, {"id": "Maid:`+shared+`", "people": [{"key": "ann"}, {"key": "bo"}]}]}`, string(response.Data))
		require.Len(t, response.Errors, 1)
		require.Equal(t, "resolveMaids[1]", response.Errors[0].Path.String())
		require.NotContains(t, response.Errors[0].Message, "5f0c2a9e")
	})
}

func TestAnOptOutHolds(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.data(giveMaids, nil)
		a.expect(`mutation { a: optOutMaids(maids: ["`+shared+`"]) b: optOutMaids(maids: ["`+shared+`"]) }`, `{"a": 1, "b": 0}`)
		a.data(giveMaids, nil)
		a.expect(`{ resolveMaid(maid: "`+shared+`") { key } people { nodes { maids { key } } } }`,
			`{"resolveMaid": null, "people": {"nodes": [{"maids": []}, {"maids": [{"key": "`+own+`"}]}]}}`)
	})
}

func TestAnErasedPersonStaysOutWithTheAdIDsThatNobodyElseHas(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.data(giveMaids, nil)
		a.expect(`mutation { a: erasePerson(key: "bo") b: erasePerson(key: "bo") }`, `{"a": true, "b": false}`)
		a.expect(`{ search(text: "Bo Lindqvist") { score } people { nodes { key maids { key } } } }`,
			`{"search": [], "people": {"nodes": [{"key": "ann", "maids": [{"key": "`+shared+`"}]}]}}`)
		a.expect(`mutation { upsertPeople(inputs: [{key: "ann", maids: ["`+shared+`", "`+own+`"]}]) { maids { key } } }`,
			`{"upsertPeople": [{"maids": [{"key": "`+shared+`"}]}]}`)
		a.refuse(`mutation { upsertPeople(inputs: [{key: "bo", name: "Bo"}]) { key } }`, domain.CodeBadInput, "erased")
		a.refuse(`mutation { upsertEmployments(inputs: [{person: "bo", company: "acme"}]) { key } }`, domain.CodeBadInput, "erased")
	})
}

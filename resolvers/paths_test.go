package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

// withBoards joins Ida and Max by a board on which they never met, by two boards that Lou links, and by two stories.
func withBoards(t *testing.T, test func(*testing.T, *api)) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(`mutation {
			upsertPeople(inputs: [{key: "ida", name: "Ida Quill"}, {key: "lou", name: "Lou Marsh"}, {key: "lou-2", name: "Lou Marsh"}, {key: "max", name: "Max Thorne"}]) { key }
			upsertCompanies(inputs: [{key: "bank", name: "Harrow Bank"}, {key: "mill", name: "Ashby Mill", country: "NZ"}, {key: "port", name: "Kettle Port", country: "NZ"}]) { key }
			upsertEmployments(inputs: [
				{person: "ida", company: "bank", title: "Director", start: "2000", end: "2004"},
				{person: "max", company: "bank", title: "Treasurer", start: "2010", end: "2014"},
				{person: "ida", company: "mill", title: "Director", start: "2000", end: "2008"},
				{person: "lou", company: "mill", title: "Director", start: "2008", end: "2009"},
				{person: "lou", company: "port", title: "Director", start: "2015", end: "2016"},
				{person: "lou", company: "port", title: "Treasurer", start: "2017", current: true},
				{person: "max", company: "port", title: "Director", start: "2016", current: true}]) { key }
			upsertStories(inputs: [{key: "gala", title: "A winter gala"}, {key: "probe", title: "Audit widens", body: "The harbour audit names three."}]) { key }
			a: setMention(story: "gala", entity: "Person:ida", verdict: PINNED) { key }
			b: setMention(story: "gala", entity: "Person:max", verdict: PINNED) { key }
			c: setMention(story: "probe", entity: "Person:ida", verdict: PINNED) { key }
			d: setMention(story: "probe", entity: "Person:max", verdict: PINNED) { key }
			e: setMention(story: "probe", entity: "Person:lou", verdict: PINNED) { key }
			mergeEntities(keep: "Person:lou", others: ["Person:lou-2"]) { key }
		}`, nil)
		test(t, a)
	})
}

// ways gives the keys that each of the paths leads to.
func (a *api) ways(arguments string) []string {
	a.t.Helper()
	type step struct{ To struct{ Key string } }
	type path struct{ Steps []step }
	answer := decode[struct{ Paths []path }](a, `{ paths(`+arguments+`) { steps { to { key } } } }`, nil)
	require.NotNil(a.t, answer.Paths)
	return domain.Map(answer.Paths, func(p path) string {
		return strings.Join(domain.Map(p.Steps, func(s step) string { return s.To.Key }), " ")
	})
}

func TestPathsObeyTheirFilter(t *testing.T) {
	withBoards(t, func(t *testing.T, a *api) {
		const byLou = "mill lou port max"
		for arguments, want := range map[string][]string{
			``:                      {"bank max", "gala max", "probe max"},
			`first: 0`:              nil,
			`through: [EMPLOYMENT]`: {"bank max", byLou},
			`through: [EMPLOYMENT], filter: {sameTime: true}`:                             {byLou},
			`through: [EMPLOYMENT], filter: {sameTime: true}, maxHops: 3`:                 nil,
			`through: [EMPLOYMENT], filter: {jobs: {titles: ["director"]}}`:               {byLou},
			`through: [EMPLOYMENT], filter: {jobs: {company: {countries: ["NZ"]}}}`:       {byLou},
			`through: [EMPLOYMENT], filter: {jobs: {company: {name: "Harrow Bank"}}}`:     {"bank max"},
			`through: [EMPLOYMENT], filter: {avoid: ["Person:lou-2", "Company:none"]}`:    {"bank max"},
			`through: [MENTION], filter: {avoid: ["Story:gala", "Person:max"]}`:           {"probe max"},
			`through: [MENTION], filter: {stories: {text: "\"harbour audit\""}}`:          {"probe max"},
			`through: [MENTION], filter: {stories: {text: "\"audit harbour\""}}`:          nil,
			`through: [MENTION], filter: {stories: {mentions: ["Person:lou-2"]}}`:         {"probe max"},
			`first: 1, filter: {sameTime: true, stories: {text: "nothing"}}, maxHops: 24`: {byLou},
		} {
			require.Equal(t, want, a.ways(`from: "Person:ida", to: "Person:max", `+arguments), arguments)
		}
		require.Equal(t, []string{"port", "port", "probe max port"}, a.ways(`from: "Person:lou-2", to: "Company:port"`), "each job is a direct link")
		require.Equal(t, []string{""}, a.ways(`from: "Person:lou-2", to: "Person:lou"`))
		require.Empty(t, a.ways(`from: "Person:nobody", to: "Person:nobody"`))
		a.expect(`{ path(from: "Person:max", to: "Person:lou", filter: {jobs: {status: [CURRENT]}}) { steps { employment { title } } } }`,
			`{"path": {"steps": [{"employment": {"title": "Director"}}, {"employment": {"title": "Treasurer"}}]}}`)
	})
}

func TestPathsRefuseWhatIsPastALimit(t *testing.T) {
	withBoards(t, func(_ *testing.T, a *api) {
		paths := func(arguments string) string {
			return `{ paths(from: "Person:ida", to: "Person:max", ` + arguments + `) { steps { kind } } }`
		}
		a.refuse(paths(`first: 11`), domain.CodeBadInput, "first must be from 0 to 10")
		a.refuse(paths(`maxHops: 25`), domain.CodeBadInput, "maxHops must be from 1 to 24")
		a.refuse(paths(`filter: {avoid: ["bank"]}`), domain.CodeBadInput, "Company:")
		a.refuse(paths(`filter: {avoid: ["Industry:banks"]}`), domain.CodeBadInput, "a path runs between")
		a.refuse(paths(`filter: {jobs: {company: `+strings.Repeat("{not: ", 20)+"{}"+strings.Repeat("}", 20)+`}}`), domain.CodeLimitExceeded, "nested")
		a.limits.VisitedNodes = 3
		a.refuse(paths(`first: 10`), domain.CodeLimitExceeded, "max-visited-nodes")
	})
}

func TestWalksObeyTheirFilter(t *testing.T) {
	withBoards(t, func(_ *testing.T, a *api) {
		a.expect(`{ person(key: "ida") { colleagues(depth: 2, filter: {titles: ["director"]}) { totalCount edges { depth node { key } via { start } } } } }`,
			`{"person": {"colleagues": {"totalCount": 2, "edges": [
				{"depth": 1, "node": {"key": "lou"}, "via": [{"start": "2000"}, {"start": "2008"}]},
				{"depth": 2, "node": {"key": "max"}, "via": [{"start": "2000"}, {"start": "2008"}, {"start": "2015"}, {"start": "2016"}]}]}}}`)
		a.expect(`{ person(key: "ida") { colleagues(depth: 4, filter: {company: {not: {countries: ["NZ"]}}}) { totalCount } } }`, `{"person": {"colleagues": {"totalCount": 1}}}`)
		for _, filter := range []string{`text: "audit"`, `mentions: ["Person:lou-2"]`} {
			edge := `{"storyCount": 1, "node": {"key": %q}, "stories": [{"key": "probe"}]}`
			a.expect(`{ person(key: "ida") { connectionsThroughStories(filter: {`+filter+`}) { edges { storyCount node { key } stories { key } } } } }`,
				fmt.Sprintf(`{"person": {"connectionsThroughStories": {"edges": [`+edge+`, `+edge+`]}}}`, "lou", "max"))
		}
	})
}

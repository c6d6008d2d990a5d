package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// Two funds have one board. Ann and Bo sat at both bank and mill, but only Ann at the same time.
const boardrooms = `mutation {
	upsertCompanies(inputs: [{key: "bank", name: "Bank", country: "GB"}, {key: "mill", name: "Mill", country: "GB"}, {key: "fund-a", name: "Fund A", country: "US"}, {key: "fund-b", name: "Fund B", country: "US"}]) { key }
	upsertPeople(inputs: [{key: "ann", name: "Ann", email: "ann@example.com"}, {key: "bo", name: "Bo"}, {key: "cy", name: "Cy"}, {key: "di", name: "Di"}, {key: "ed", name: "Ed"}, {key: "flo", name: "Flo"}]) { key }
	upsertEmployments(inputs: [
		{person: "ann", company: "bank", title: "Director", start: "2010", end: "2016"},
		{person: "ann", company: "bank", title: "Chairman", start: "2016", end: "2018"},
		{person: "ann", company: "mill", title: "Director", start: "2015", end: "2020"},
		{person: "bo", company: "bank", title: "Engineer", start: "2001", end: "2004"},
		{person: "bo", company: "mill", title: "Director", start: "2005", end: "2020"},
		{person: "ed", company: "bank", title: "Director", start: "2001", end: "2020"},
		{person: "ed", company: "mill", title: "Engineer"},
		{person: "flo", company: "bank", title: "Director", start: "2019"},
		{person: "cy", company: "mill", title: "Engineer", start: "1990", end: "1991"},
		{person: "cy", company: "fund-a", title: "Director", current: true}, {person: "cy", company: "fund-b", title: "Director", current: true},
		{person: "di", company: "fund-a", title: "Director", current: true}, {person: "di", company: "fund-b", title: "Director", current: true}]) { key }
}`

// pairs spells the interlocks that some arguments give.
func pairs(a *api, arguments string) string {
	a.t.Helper()
	list := decode[struct{ Interlocks pagedList[interlockNode] }](a, `{ interlocks(`+arguments+`) { nodes { company { key } other { key } count overlap people { key } } } }`, nil)
	return strings.Join(domain.Map(asModel(a, list.Interlocks.Nodes), func(i model.Interlock) string { return fmt.Sprint(i.Company, " ", i.Other, " ", i.Overlap, i.People) }), ", ")
}

func TestInterlocks(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(boardrooms, nil)
		for arguments, want := range map[string]string{
			`first: 20`:                             "fund-a fund-b 1 [cy di]",
			`minShared: 1`:                          "fund-a fund-b 1 [cy di], bank mill 0.25 [ann]",
			`minShared: 1, maxOverlap: 0.25`:        "bank mill 0.25 [ann]",
			`sameTime: false`:                       "bank mill 0.75 [ann bo ed], fund-a fund-b 1 [cy di]",
			`minShared: 1, filter: {asOf: "2017"}`:  "bank mill 0.5 [ann]",
			`minShared: 1, filter: {asOf: "2019"}`:  "",
			`minShared: 2147483647, maxOverlap: 0`:  "",
			`filter: {company: {keys: ["fund-a"]}}`: "",
			`minShared: 1, sameTime: false, filter: {seniorities: [BOARD], company: {countries: ["GB"]}}`: "bank mill 0.5 [ann]",
		} {
			require.Equal(t, want, pairs(a, arguments), arguments)
		}
		a.expect(`{ company(key: "mill") {
				interlocks(sameTime: false, first: 2) { totalCount nodes { company { key } other { key } count people(first: 1) { key } none: people(first: 0) { key } } }
				american: interlocks(sameTime: false, filter: {company: {countries: ["US"]}}) { totalCount } } }`,
			`{"company": {"american": {"totalCount": 0}, "interlocks": {"totalCount": 3, "nodes": [
				{"company": {"key": "mill"}, "other": {"key": "bank"}, "count": 3, "people": [{"key": "ann"}], "none": []},
				{"company": {"key": "mill"}, "other": {"key": "fund-a"}, "count": 1, "people": [{"key": "cy"}], "none": []}]}}}`)
	})
}

func TestBoardsRefuseBadArguments(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(boardrooms, nil)
		cursor := decode[struct{ Interlocks pagedList[withKey] }](a, `{ interlocks { pageInfo { endCursor } } }`, nil).Interlocks.PageInfo.EndCursor
		for query, message := range map[string]string{
			`{ interlocks(minShared: 0) { totalCount } }`:                                     "minShared must be 1 or more",
			`{ interlocks(maxOverlap: 1.5) { totalCount } }`:                                  "maxOverlap must be from 0 to 1",
			`{ company(key: "bank") { interlocks(maxOverlap: -1) { totalCount } } }`:          "maxOverlap must be from 0 to 1",
			`{ company(key: "bank") { interlocks(after: "` + cursor + `") { totalCount } } }`: "another list",
			`{ revolvingDoor(after: "` + cursor + `") { totalCount } }`:                       "another list",
			`{ revolvingDoor(withinYears: -1) { totalCount } }`:                               "withinYears must not be negative",
		} {
			a.refuse(query, domain.CodeBadInput, message)
		}
	})
}

func TestBoardsCheckScopesInsideFilters(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(boardrooms, nil)
		const list = `(filter: {company: {any: [{not: {employeeEmail: "ann@example.com"}}]}}) { totalCount }`
		for _, query := range []string{`{ interlocks` + list + ` }`, `{ company(key: "bank") { interlocks` + list + ` } }`, `{ revolvingDoor` + list + ` }`} {
			a.scopes = []domain.Scope{domain.ScopeRead}
			a.refuse(query, domain.CodeForbidden, "contact")
			a.scopes = domain.Scopes
			a.data(query, nil)
		}
	})
}

func TestInterlocksFollowMergesAndErasures(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(boardrooms, nil)
		a.data(`mutation { mergeEntities(keep: "Company:fund-a", others: ["Company:fund-b"]) { key } }`, nil)
		require.Empty(t, pairs(a, `first: 20`), "a company is no pair with itself")
		require.Equal(t, "fund-a mill 0.5 [cy]", pairs(a, `minShared: 1, sameTime: false, filter: {company: {keys: ["fund-b", "mill"]}}`))
		a.expect(`{ company(key: "fund-b") { interlocks(sameTime: false) { nodes { company { key } other { key } } } } }`,
			`{"company": {"interlocks": {"nodes": [{"company": {"key": "fund-a"}, "other": {"key": "mill"}}]}}}`)
		a.data(`mutation { erasePerson(key: "ann") }`, nil)
		require.Empty(t, pairs(a, `minShared: 1`))
	})
}

func TestInterlocksAreBatched(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, firms(25)...)
		run := func(n int, fields string) int64 {
			a.statements.Store(0)
			answer := a.data(`query ($n: Int!) { companies(first: $n) { nodes { interlocks(sameTime: false, maxOverlap: 0.9) { nodes { count `+fields+` } } } } }`, vars{"n": n})
			require.Equal(t, 2*n, strings.Count(answer, `"count":20`))
			return a.statements.Load()
		}
		const nested = `overlap other { industries { id } } people { employers { totalCount } }`
		run(1, "") // the embedded store reads its adjacency lists once
		require.Equal(t, run(1, nested), run(25, nested))
		require.Less(t, run(25, ""), run(25, "overlap"))
	})
}

func TestInterlocksAreMetered(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		records := firms(100)
		for c := range 100 {
			records = append(records, &kinds.Employment{Key: fmt.Sprint("nominee", c), Person: "c000-p00", Company: fmt.Sprintf("c%03d", c)})
		}
		testdb.Put(t, a.store, records...)

		// The 2,000 people and their 2,000 pairs fit, but not the nominee's 4,950 pairs.
		a.limits.VisitedNodes = 4500
		a.expect(`{ interlocks(sameTime: false, first: 1) { totalCount nodes { count } } }`, `{"interlocks": {"totalCount": 100, "nodes": [{"count": 21}]}}`)
		a.refuse(`{ interlocks(sameTime: false, minShared: 1) { totalCount } }`, domain.CodeLimitExceeded, "max-visited-nodes")

		a.limits.VisitedNodes, a.limits.ReadRows = 500, 500
		a.expect(`{ company(key: "c050") { interlocks(sameTime: false) { totalCount } } }`, `{"company": {"interlocks": {"totalCount": 99}}}`)
		a.limits.VisitedNodes = 5000
		a.refuse(`{ interlocks(sameTime: false) { totalCount } }`, domain.CodeLimitExceeded, "max-read-rows")

		a.limits = domain.DefaultLimits()
		a.limits.ResponseNodes = 100
		a.refuse(`{ interlocks(sameTime: false) { nodes { people { key } } } }`, domain.CodeLimitExceeded, "max-response-nodes")
	})
}

const careerInOffice = `mutation {
	upsertCompanies(inputs: [{key: "trade", name: "Ministry of Trade"}, {key: "acme", name: "Acme"}]) { key }
	upsertPeople(inputs: [{key: "ilka", name: "Ilka"}, {key: "namesake", name: "Osric Tellwright"}]) { key }
	upsertMinisters(inputs: [{key: "m", name: "Ilka", person: "ilka"}, {key: "other", name: "Osric Tellwright"}]) { key }
	upsertPosts(inputs: [
		{key: "junior", minister: "m", title: "Whip", start: "2008-01-10", end: "2010-05-11"},
		{key: "senior", minister: "m", title: "Minister for Trade", organisation: "trade", start: "2015", end: "2019-03-01"},
		{key: "undated", minister: "m", title: "Envoy"}, {minister: "other", title: "Whip", start: "2015", end: "2016"}]) { key }
	upsertEmployments(inputs: [
		{key: "before", person: "ilka", company: "acme", start: "2001", end: "2007-12-31"},
		{key: "clerk", person: "ilka", company: "trade", start: "1995", end: "1999"},
		{key: "itself", person: "ilka", company: "trade", start: "2015", end: "2019"},
		{key: "same-year", person: "ilka", company: "acme", title: "Adviser", start: "2019", end: "2019"},
		{key: "a-year-on", person: "ilka", company: "acme", title: "Director", start: "2020-03-01", current: true},
		{key: "a-day-more", person: "ilka", company: "acme", title: "Chairman", start: "2020-03-02", current: true},
		{key: "undated", person: "ilka", company: "acme", title: "Partner"}, {person: "namesake", company: "acme", start: "2017"}]) { key }
}`

func TestRevolvingDoor(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(careerInOffice, nil)
		type node struct {
			Post, Employment withKey
			GapDays          int
		}
		const all = "same-year senior 0, before junior -10, a-year-on senior 366, a-day-more senior 367, clerk junior -2932"
		for arguments, want := range map[string]string{
			`first: 20`:                            all,
			`withinYears: 2147483647`:              all,
			`withinYears: 1`:                       "same-year senior 0, before junior -10, a-year-on senior 366",
			`withinYears: 0`:                       "same-year senior 0",
			`filter: {seniorities: [BOARD]}`:       "a-year-on senior 366, a-day-more senior 367",
			`filter: {company: {keys: ["trade"]}}`: "clerk junior -2932",
		} {
			list := decode[struct{ RevolvingDoor pagedList[node] }](a, `{ revolvingDoor(`+arguments+`) { nodes { post { key } employment { key } gapDays } } }`, nil)
			require.Equal(t, want, strings.Join(domain.Map(list.RevolvingDoor.Nodes, func(n node) string { return fmt.Sprint(n.Employment.Key, " ", n.Post.Key, " ", n.GapDays) }), ", "), arguments)
		}
	})
}

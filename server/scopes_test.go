package server_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

// guard is a way to guarded data: an operation that must fail without the scope, and work with it.
type guard struct {
	scope     domain.Scope
	operation string
}

func contact(operation string) guard  { return guard{domain.ScopeContact, operation} }
func identity(operation string) guard { return guard{domain.ScopeIdentity, operation} }
func write(mutation string) guard     { return guard{domain.ScopeWrite, "mutation { " + mutation + " }"} }

func setOnBo(field string) string {
	return `mutation { upsertPeople(inputs: [{key: "cy"}, {key: "bo", ` + field + `}]) { key } }`
}

const maidID = `"Maid:` + maid + `"`

// guarded lists the fields and input fields that need more than read, with each way to them.
var guarded = map[string][]guard{
	"Person.email": {contact(anasEmail), contact(`{ search(text: "Ana Lima") { node { ... on Person { e: email } } } }`),
		contact(`mutation { upsertPeople(inputs: [{key: "ana"}]) { email } }`),
		contact(`{ minister(key: "m") { person { email } } }`),
		contact(`{ identified(scheme: "officer", value: "1") { ... on Person { email } } }`),
		contact(`{ company(key: "acme") { owners { nodes { owner { ... on Person { email } } } } } }`),
		contact(`{ company(key: "acme") { ultimateOwners { owner { ... on Person { email } } } } }`)},
	"Person.phone":           {contact(`{ company(key: "acme") { employees { nodes { phone } } } }`)},
	"Person.maids":           {identity(`{ person(key: "ana") { maids { id } } }`), identity(`{ person(key: "cy") { maids { __typename } } }`)},
	"Query.resolveMaid":      {identity(`{ resolveMaid(maid: "` + maid + `") { people { name } } }`)},
	"Query.resolveMaids":     {identity(`{ resolveMaids(maids: ["` + maid + `"]) { key } }`)},
	"PersonFilter.email":     {contact(`{ people(filter: {email: "` + email + `"}) { totalCount } }`)},
	"PersonMatchInput.email": {contact(`{ matchPeople(rows: [{name: "Bo"}, {email: "` + email + `"}]) { person { key } } }`)},
	"CompanyFilter.employeeEmail": {
		contact(`{ companies(filter: {employeeEmail: "` + email + `"}) { totalCount } }`),
		contact(`{ employments(filter: {company: {employeeEmail: "` + email + `"}}) { totalCount } }`),
		contact(`{ person(key: "ana") { colleagues(filter: {company: {employeeEmail: "` + email + `"}}) { totalCount } } }`),
		contact(`{ path(from: "Person:ana", to: "Person:ana", filter: {jobs: {company: {employeeEmail: "` + email + `"}}}) { steps { kind } } }`),
		contact(`{ paths(from: "Person:ana", to: "Person:bo", filter: {jobs: {company: {not: {employeeEmail: "` + email + `"}}}}) { steps { kind } } }`),
		contact(`{ companies(filter: {any: [{}, {not: {all: [{employeeEmail: "` + email + `"}]}}]}) { totalCount } }`),
		contact(`{ people(filter: {job: {company: {job: {company: {employeeEmail: "` + email + `"}}}}}) { totalCount } }`),
		contact(`{ company(key: "acme") { employees(filter: {company: {not: {employeeEmail: "` + email + `"}}}) { totalCount } } }`),
		contact(`{ person(key: "ana") { employments(filter: {company: {employeeEmail: "` + email + `"}}) { totalCount } } }`),
		contact(`{ similarCompanies(to: ["globex"], filter: {employeeEmail: "` + email + `"}) { score } }`),
		contact(`{ company(key: "globex") { similarCompanies(filter: {employeeEmail: "` + email + `"}) { score } } }`),
	},
	"PersonInput.email": {contact(setOnBo(`email: "bo@example.com"`)), contact(setOnBo(`email: null`))},
	"PersonInput.phone": {contact(setOnBo(`phone: "+44 20 7946 0002"`)), contact(setOnBo(`phone: null`))},
	"PersonInput.maids": {identity(setOnBo(`maids: ["` + maid + `"]`)), identity(setOnBo(`maids: []`)), identity(setOnBo(`maids: null`))},

	"Change.caller": {{domain.ScopeWrite, `{ person(key: "ana") { history { nodes { caller } } } }`}},
	"Change.hash":   {identity(`{ changes(filter: {types: ["Maid"]}) { nodes { hash } } }`)},

	// A Maid is guarded where it is reached.
	"Maid.id":     {identity(`{ node(id: ` + maidID + `) { id } }`)},
	"Maid.key":    {identity(`{ nodes(ids: ["Person:ana", ` + maidID + `]) { key } }`)},
	"Maid.people": {identity(`{ node(id: ` + maidID + `) { ... on Maid { people { name } } } }`)},

	"Mutation.upsertCompanies":   {write(`upsertCompanies(inputs: [{key: "acme"}]) { key }`)},
	"Mutation.upsertPeople":      {write(`upsertPeople(inputs: [{key: "bo"}]) { key }`)},
	"Mutation.upsertMinisters":   {write(`upsertMinisters(inputs: [{key: "m", name: "Mo Reyes"}]) { key }`)},
	"Mutation.upsertStories":     {write(`upsertStories(inputs: [{key: "s"}]) { key }`)},
	"Mutation.upsertEmployments": {write(`upsertEmployments(inputs: [{person: "bo", company: "globex"}]) { key }`)},
	"Mutation.deleteEmployments": {write(`deleteEmployments(keys: ["none"])`)},
	"Mutation.upsertInvestments": {write(`upsertInvestments(investor: "acme", inputs: [{company: "globex"}]) { key }`)},
	"Mutation.deleteInvestments": {write(`deleteInvestments(keys: ["none"])`)},
	"Mutation.setCompetition":    {write(`setCompetition(a: "acme", b: "globex")`)},
	"Mutation.upsertOwnerships":  {write(`upsertOwnerships(inputs: [{owner: "Person:bo", company: "globex"}]) { key }`)},
	"Mutation.deleteOwnerships":  {write(`deleteOwnerships(keys: ["none"])`)},
	"Mutation.upsertPosts":       {write(`upsertPosts(inputs: [{minister: "m", title: "Clerk"}]) { key }`)},
	"Mutation.deletePosts":       {write(`deletePosts(keys: ["none"])`)},
	"Mutation.deleteNodes":       {write(`deleteNodes(ids: ["Person:none"])`)},
	"Mutation.withdrawClaims":    {write(withdrawing("skills")), contact("mutation { " + withdrawing("phone") + " }"), identity("mutation { " + withdrawing("maids") + " }")},
	"Mutation.setMention":        {write(`setMention(story: "s", entity: "Person:bo", verdict: PINNED) { key }`)},
	"Mutation.settleMention":     {write(`settleMention(story: "s", text: "Bo", entity: "Person:bo") { key }`)},
	"Mutation.reopenMention":     {write(`reopenMention(story: "s", text: "Bo") { key }`)},
	"Mutation.setLinking":        {write(`setLinking(entity: "Person:bo", linking: NEVER) { key }`)},
	"Mutation.mergeEntities":     {write(`mergeEntities(keep: "Company:m1", others: ["Company:m2"]) { key }`)},
	"Mutation.unmergeEntity":     {write(`unmergeEntity(id: "Company:m3") { key }`)},
	"Mutation.markDifferent":     {write(`markDifferent(a: "Company:acme", b: "Company:globex")`)},
	"Mutation.mergeTraits":       {write(`mergeTraits(keep: "Hashtag:a", others: ["Hashtag:b"]) { key }`)},
	"Mutation.unmergeTrait":      {write(`unmergeTrait(id: "Hashtag:c") { key }`)},
	"Mutation.erasePerson":       {write(`erasePerson(key: "none")`)},
	"Mutation.refreshEmbeddings": {write(`refreshEmbeddings { __typename }`)},
	"Mutation.optOutMaids":       {write(optOut), identity("mutation { " + optOut + " }")},
}

func withdrawing(field string) string {
	return `withdrawClaims(id: "Person:cy", fields: ["` + field + `"]) { key }`
}

const optOut = `optOutMaids(maids: ["11111111-2222-3333-4444-555555555555"])`

func TestEveryFieldIsClassified(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		type named struct{ Name string }
		var data struct {
			Schema struct {
				Types []struct {
					Name                string
					Fields, InputFields []named
				}
			} `json:"__schema"`
		}
		require.NoError(t, json.Unmarshal([]byte(s.ask(`{ __schema { types { name fields(includeDeprecated: true) { name } inputFields { name } } } }`).ok()), &data))
		for _, definition := range data.Schema.Types {
			for _, field := range append(definition.Fields, definition.InputFields...) {
				_, isGuarded := guarded[definition.Name+"."+field.Name]
				isPublic := strings.HasPrefix(definition.Name, "__") || slices.Contains(publicFields(definition.Name), field.Name)
				assert.NotEqual(t, isGuarded, isPublic, "list %s.%s as either guarded or public", definition.Name, field.Name)
			}
		}
	})
}

func TestEachWayToGuardedDataNeedsItsScope(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.ask(`mutation {
			upsertStories(inputs: [{key: "s", title: "Bo speaks"}]) { key }
			upsertMinisters(inputs: [{key: "m", name: "Mo Reyes", person: "ana"}]) { key }
			upsertPeople(inputs: [{key: "ana", identifiers: [{scheme: "officer", value: "1"}]}]) { key }
			upsertOwnerships(inputs: [{owner: "Person:ana", company: "acme"}]) { key }
			upsertCompanies(inputs: [{key: "m1", name: "M", hashtags: ["a", "b", "c"]}, {key: "m2", name: "M"}, {key: "m3", name: "M"}]) { key }
			mergeEntities(keep: "Company:m1", others: ["Company:m3"]) { key }
			mergeTraits(keep: "Hashtag:a", others: ["Hashtag:c"]) { key }
			` + optOut + `
		}`).ok()
		all, without := s.key("all", domain.Scopes...), keysLackingOneScope(s)
		for field, guards := range guarded {
			for _, guard := range guards {
				r := s.ask(guard.operation, without[guard.scope])
				assert.Contains(t, r.fails(http.StatusOK, domain.CodeForbidden), guard.scope, field)
				requireNothingPrivate(t, r.Body.String())
				s.ask(guard.operation, all).ok()
			}
		}
		requireNothingPrivate(t, s.log.String()+s.audit.String())
	})
}

func keysLackingOneScope(s *site) map[domain.Scope]option {
	keys := map[domain.Scope]option{}
	for i, scope := range domain.Scopes {
		keys[scope] = s.key("no "+string(scope), slices.Delete(slices.Clone(domain.Scopes), i, i+1)...)
	}
	return keys
}

func TestADeniedFieldLeavesTheRestWhole(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		r := s.ask(`{ person(key: "ana") { name email maids { key } } }`, s.key("reader", domain.ScopeRead))
		assert.JSONEq(t, `{"person":{"name":"Ana Lima","email":null,"maids":null}}`, string(r.Data))
		assert.Len(t, r.Errors, 2)
	})
}

// Each of these would tell whether a private value is stored, if its answer depended on that.
func TestNoAnswerBetraysPrivateData(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		key := s.key("partner", domain.ScopeRead, domain.ScopeWrite)
		const otherEmail, otherMaid = "zed.secret@example.com", "99900000-8cf0-11bd-b23e-10b96e40000d"
		unknown := strings.NewReplacer(email, otherEmail, maid, otherMaid)
		for _, operation := range []string{
			`{ path(from: ` + maidID + `, to: "Person:ana") { steps { kind } } }`,
			`{ path(from: "Company:acme", to: ` + maidID + `) { steps { from { id } } } }`,
			`{ paths(from: "Person:ana", to: "Company:acme", filter: {avoid: [` + maidID + `]}) { steps { kind } } }`,
			`{ path(from: ` + maidID + `, to: ` + maidID + `) { steps { kind } } }`,
			`{ ask(question: "companies with an employee whose email is ` + email + `") { companies { totalCount } } }`,
			`{ changes(filter: {about: [` + maidID + `]}) { nodes { kind } } }`,
			`{ search(text: "` + email + `") { node { id } } }`,
			`{ matchCompanies(rows: [{domain: "` + email + `"}]) { candidates { node { id } } } }`,
			`{ matchPeople(rows: [{name: "` + email + `"}, {name: "Ana Lima", company: "` + email + `"}]) { candidates { score reasons } } }`,
			`{ identified(scheme: "email", value: "` + email + `") { id } }`,
			`{ identified(scheme: "maid", value: "` + maid + `") { id } }`,
			`mutation { upsertOwnerships(inputs: [{owner: ` + maidID + `, company: "acme"}]) { key } }`,
			`mutation { deleteNodes(ids: [` + maidID + `]) }`,
			`mutation { setMention(story: "s", entity: ` + maidID + `, verdict: PINNED) { key } }`,
		} {
			assert.Equal(t, s.ask(unknown.Replace(operation), key).Body.String(), unknown.Replace(s.ask(operation, key).Body.String()), operation)
		}
	})
}

func TestWritingDoesNotGrantReading(t *testing.T) {
	eachSite(t, func(_ *testing.T, s *site) {
		key := s.key("feed", domain.ScopeWrite)
		s.ask(rename, key).ok()
		s.ask(acmeName, key).fails(http.StatusForbidden, domain.CodeForbidden)
		s.ask(`mutation { upsertCompanies(inputs: [{key: "acme"}]) { employees { nodes { key } } } }`, key).fails(http.StatusForbidden, domain.CodeForbidden)
	})
}

func TestEachLookupIsAudited(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		key := s.key("adtech", domain.ScopeRead, domain.ScopeIdentity)
		for operation, counts := range map[string]string{
			`{ resolveMaid(maid: "` + maid + `") { key } }`:                                `"asked":1,"found":1`,
			`{ resolveMaids(maids: ["` + maid + `", "` + domain.ZeroMaid + `"]) { key } }`: `"asked":2,"found":1`,
			`{ node(id: ` + maidID + `) { id } }`:                                          `"asked":1,"found":1`,
			`{ nodes(ids: [` + maidID + `, "Person:bo"]) { id } }`:                         `"asked":1,"found":1`,
		} {
			audited := s.with(func(*setup) {})
			audited.ask(operation, key).ok()
			assert.Regexp(t, `^\{"time":"[^"]+","level":"INFO","msg":"ad-ID lookup","caller":"key:adtech",`+counts+"}\n$", audited.audit.String())

			r := s.with(func(c *setup) { c.Audit = fullDisk{} }).ask(operation, key)
			r.fails(http.StatusOK, domain.CodeUnavailable)
			requireNothingPrivate(t, r.Body.String())
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

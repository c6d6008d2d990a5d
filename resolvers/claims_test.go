package resolvers_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

const twoOpinions = `mutation {
	a: upsertCompanies(dataset: "register", inputs: [{key: "alder", name: "Alder", city: "Oslo", headcount: 100, industries: ["Tools", "Steel"]}]) { key }
	b: upsertCompanies(dataset: "crm", inputs: [{key: "alder", name: "Alder", headcount: 90, city: null, industries: ["Retail"]}]) { key }
	c: upsertPeople(dataset: "register", inputs: [{key: "ida", name: "Ida", phone: "1", maids: ["11111111-2222-3333-4444-555555555555"]}]) { key }
	d: upsertEmployments(dataset: "register", inputs: [{key: "j", person: "ida", company: "alder", start: "2011"}]) { key }
	e: upsertEmployments(dataset: "crm", inputs: [{key: "j", person: "ida", company: "alder", start: "2012"}]) { key }
}`

func claim(field, values, dataset string, shown bool) string {
	return fmt.Sprintf(`{"field": %q, "values": [%s], "dataset": {"name": %q}, "shown": %t}`, field, values, dataset, shown)
}

const claimFields = `{ field values dataset { name } shown }`

func TestClaimsSayWhoDisagrees(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(twoOpinions, nil)
		a.expect(`{ employments { nodes { start claims(fields: ["start"]) `+claimFields+` } } }`,
			`{"employments": {"nodes": [{"start": "2011", "claims": [`+claim("start", `"2011"`, "register", true)+","+claim("start", `"2012"`, "crm", false)+`]}]}}`)
		a.expect(`mutation { upsertCompanies(inputs: [{key: "alder", city: null, industries: ["Tools"]}]) { city datasets { name rank records } claims `+claimFields+` } }`,
			`{"upsertCompanies": [{"city": null,
			"datasets": [{"name": "default", "rank": 1, "records": 1}, {"name": "register", "rank": 2, "records": 3}, {"name": "crm", "rank": 3, "records": 2}],
			"claims": [`+claim("city", ``, "default", true)+","+claim("city", `"Oslo"`, "register", false)+","+
				claim("headcount", `"100"`, "register", true)+","+claim("headcount", `"90"`, "crm", false)+","+
				claim("industries", `"Tools"`, "default", true)+","+claim("industries", `"Steel", "Tools"`, "register", true)+","+claim("industries", `"Retail"`, "crm", false)+","+
				claim("name", `"Alder"`, "register", true)+","+claim("name", `"Alder"`, "crm", true)+`]}]}`)
		a.refuse(`{ company(key: "alder") { claims(fields: ["staff"]) { field } } }`, domain.CodeBadInput, `"staff" is not one of aliases, city`)
		a.refuse(`mutation { deleteNodes(ids: [], dataset: "") }`, domain.CodeBadInput, "cannot name a dataset")
		a.refuse(`mutation { withdrawClaims(id: "Company:alder", fields: ["city"], dataset: "cmr") { key } }`, domain.CodeNotFound, `no dataset is named "cmr"`)
		a.refuse(`{ imports(dataset: "cmr") { totalCount } }`, domain.CodeNotFound, `no dataset is named "cmr"`)
	})
}

func TestWithdrawingAClaimShowsTheNext(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(twoOpinions, nil)
		a.data(`mutation { upsertCompanies(inputs: [{key: "alder", city: null, headcount: 5, industries: []}]) { key } }`, nil)
		withdraw := func(arguments, want string) {
			a.expect(`mutation { node: withdrawClaims(id: "Company:alder", `+arguments+`) { ... on Company { city headcount industries { key } datasets { name } } } }`, `{"node": `+want+`}`)
		}
		const rest = `"industries": [{"key": "retail"}, {"key": "steel"}, {"key": "tools"}], "datasets": [{"name": "register"}, {"name": "crm"}]}`
		withdraw(`fields: ["city", "headcount", "industries"]`, `{"city": "Oslo", "headcount": 100, `+rest)
		withdraw(`fields: ["headcount"], dataset: "register"`, `{"city": "Oslo", "headcount": 90, `+rest)
		a.expect(`mutation { deleteNodes(ids: ["Company:alder"]) }`, `{"deleteNodes": 1}`)
		a.refuse(`mutation { upsertEmployments(dataset: "crm", inputs: [{person: "ida", company: "alder"}]) { key } }`, domain.CodeNotFound, "an editor has deleted")
		withdraw(`fields: ["city"]`, `null`)
		withdraw(`fields: ["deleted"]`, `{"city": "Oslo", "headcount": 90, "industries": [], "datasets": [{"name": "register"}, {"name": "crm"}]}`)
	})
}

func TestClaimsLeaveOutWhatIsGuarded(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(twoOpinions, nil)
		for scope, want := range map[domain.Scope]string{
			domain.ScopeWrite: `{"field": "name"}`, domain.ScopeContact: `{"field": "name"}, {"field": "phone"}`, domain.ScopeIdentity: `{"field": "maids"}, {"field": "name"}`,
		} {
			a.scopes = []domain.Scope{domain.ScopeRead, scope}
			a.expect(`{ person(key: "ida") { all: claims { field } named: claims(fields: ["name", "phone", "maids"]) { field } } }`, `{"person": {"all": [`+want+`], "named": [`+want+`]}}`)
		}
	})
}

func TestEachFieldHasTheTimeOfItsOwnWrite(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, &kinds.Company{Naming: kinds.Naming{Key: "old", Name: "Old"}, City: "Oslo"})
		answer := a.data(`mutation { upsertCompanies(inputs: [{key: "old", name: "Old", city: "Bergen"}]) { claims { field key since } } }`, nil)
		require.Regexp(t, `"field":"city","key":"old","since":"`+time.Now().UTC().Format("2006")+`-[^"]+"},{"field":"name","key":"old","since":null}`, answer)
	})
}

func TestClaimsAreReadInBatches(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		var statements []int64
		for i := range 12 {
			for _, dataset := range []string{"register", "crm"} {
				a.data(fmt.Sprintf(`mutation { upsertCompanies(dataset: %q, inputs: [{key: "c%d", name: "C", industries: ["I%[2]d"]}]) { key } }`, dataset, i), nil)
			}
			a.statements.Store(0)
			a.data(`{ companies { nodes { claims { since dataset { lastImport { key } } } datasets { name } } } }`, nil)
			statements = append(statements, a.statements.Load())
		}
		require.Equal(t, statements[0], statements[len(statements)-1])
	})
}

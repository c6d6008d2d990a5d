package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func firm(number int) domain.ID {
	return domain.ID{Kind: domain.KindCompany, Key: fmt.Sprint("c", number)}
}

func holder(number int) domain.ID {
	return domain.ID{Kind: domain.KindPerson, Key: fmt.Sprint("p", number)}
}

// register makes so many companies and three people, and the stakes.
func register(companies int, stakes ...*kinds.Ownership) (records []kinds.Record) {
	for i := range companies {
		records = append(records, &kinds.Company{Naming: kinds.Naming{Key: firm(i).Key}}, &kinds.Person{Naming: kinds.Naming{Key: holder(i % 3).Key}})
	}
	for i, stake := range stakes {
		stake.Key = fmt.Sprint("s", i)
	}
	return append(records, kinds.Records(stakes)...)
}

func stake(owner domain.ID, company int, share float64) *kinds.Ownership {
	return &kinds.Ownership{Owner: owner, Company: firm(company).Key, Share: &share}
}

type ultimate struct {
	Owner struct{ ID string }
	Share *float64
	Via   []struct {
		Key string
	}
}

type stakeList struct {
	TotalCount int
	Nodes      []struct{ Key string }
}

func (l stakeList) keys() []string {
	return domain.Map(l.Nodes, func(node struct{ Key string }) string { return node.Key })
}

const ownersQuery = `query ($asOf: PartialDate) { companies(first: 100) { nodes {
	key
	owners(asOf: $asOf, first: 50) { totalCount nodes { key } }
	holdings(asOf: $asOf, first: 50) { totalCount nodes { key } }
	ultimateOwners(asOf: $asOf, first: 100) { owner { id } share via { key } }
} } }`

func TestOwnersEqualTheModel(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		known, unknown := 0, 0
		for seed := range uint64(8) {
			graph := model.NewRandom(seed, 24).CrossHoldings()
			testdb.Put(t, a.store, graph.Records()...)
			for _, asOf := range []domain.PartialDate{"", "2019", "2019-04", "2021-06-30"} {
				variables := vars{}
				if asOf != "" {
					variables["asOf"] = string(asOf)
				}
				for _, company := range decode[struct {
					Companies struct {
						Nodes []struct {
							Key              string
							Owners, Holdings stakeList
							UltimateOwners   []ultimate
						}
					}
				}](a, ownersQuery, variables).Companies.Nodes {
					id, where := domain.ID{Kind: domain.KindCompany, Key: company.Key}, fmt.Sprintf("seed %d, %s as of %q", seed, company.Key, asOf)
					require.Equal(t, domain.Map(kinds.Records(graph.Owners(company.Key, asOf)), kinds.KeyOf), company.Owners.keys(), where)
					require.Equal(t, domain.Map(kinds.Records(graph.Holdings(id, asOf)), kinds.KeyOf), company.Holdings.keys(), where)
					require.Len(t, company.Owners.Nodes, company.Owners.TotalCount, where)
					checkUltimate(t, graph, company.Key, asOf, company.UltimateOwners, where)
					for _, top := range company.UltimateOwners {
						if top.Share == nil {
							unknown++
						} else {
							known++
						}
					}
				}
			}
			testdb.Remove(t, a.store, graph.Records()...)
		}
		require.Greater(t, known, 50)
		require.Positive(t, unknown)
	})
}

func checkUltimate(t *testing.T, graph *model.Graph, company string, asOf domain.PartialDate, got []ultimate, where string) {
	want := graph.UltimateOwners(company, asOf)
	require.Len(t, got, len(want), where)
	for i, top := range got {
		owner, err := domain.ParseID(top.Owner.ID)
		require.NoError(t, err)
		require.Contains(t, want, owner, where)
		require.Equal(t, want[owner] == nil, top.Share == nil, where)
		if top.Share != nil {
			require.InEpsilon(t, *want[owner], *top.Share, 1e-9, where)
			require.True(t, i == 0 || *got[i-1].Share >= *top.Share, where)
		}
		via := domain.Map(top.Via, func(link struct{ Key string }) string { return link.Key })
		chains := slices.DeleteFunc(graph.Chains(company, asOf), func(chain []*kinds.Ownership) bool { return chain[0].Owner != owner })
		at := slices.IndexFunc(chains, func(chain []*kinds.Ownership) bool {
			return slices.Equal(via, domain.Map(kinds.Records(chain), kinds.KeyOf))
		})
		require.GreaterOrEqual(t, at, 0, where)
		for _, other := range chains {
			if rival := model.Carried(other); rival != nil {
				require.GreaterOrEqual(t, *model.Carried(chains[at])*(1+1e-9), *rival, where)
			}
		}
	}
}

func TestUltimateOwnersByHand(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		unknown := stake(holder(2), 0, 0)
		unknown.Share = nil
		testdb.Put(t, a.store, register(6,
			stake(firm(1), 0, 58), stake(firm(2), 0, 30), stake(holder(0), 1, 50), stake(holder(0), 2, 100), stake(holder(1), 1, 10),
			stake(firm(0), 1, 40), unknown, stake(firm(4), 3, 100), stake(firm(5), 4, 100), stake(firm(4), 5, 100))...)
		a.expect(`{ company(key: "c0") { ultimateOwners { owner { id } share via { key } } } }`, `{"company": {"ultimateOwners": [
			{"owner": {"id": "Person:p0"}, "share": 59, "via": [{"key": "s3"}, {"key": "s1"}]},
			{"owner": {"id": "Person:p1"}, "share": 5.8, "via": [{"key": "s4"}, {"key": "s0"}]},
			{"owner": {"id": "Person:p2"}, "share": null, "via": [{"key": "s6"}]}]}}`)
		a.expect(`{ company(key: "c0") { some: ultimateOwners(minShare: 59) { owner { key } } one: ultimateOwners(first: 1) { owner { key } } }
			ring: company(key: "c3") { ultimateOwners { share } } }`,
			`{"company": {"some": [{"owner": {"key": "p0"}}, {"owner": {"key": "p2"}}], "one": [{"owner": {"key": "p0"}}]}, "ring": {"ultimateOwners": []}}`)
	})
}

// crossHeld gives each of the companies a stake in every other, and the last an owner.
func crossHeld(companies int) []kinds.Record {
	stakes := []*kinds.Ownership{stake(holder(0), companies-1, 10)}
	for owner := range companies {
		for company := range companies {
			if owner != company {
				stakes = append(stakes, stake(firm(owner), company, 2))
			}
		}
	}
	return register(companies, stakes...)
}

func TestUltimateOwnersKeepToTheVisitLimit(t *testing.T) {
	const query = `{ company(key: "c0") { ultimateOwners { share } } }`
	onEachStore(t, func(t *testing.T, a *api) {
		a.limits.VisitedNodes = 50_000
		// Forty diamonds in a row make a trillion chains.
		ladder := []*kinds.Ownership{stake(holder(0), 40, 100)}
		for level := range 40 {
			ladder = append(ladder, stake(firm(level+1), level, 75), stake(firm(level+1), level, 25))
		}
		records := register(41, ladder...)
		testdb.Put(t, a.store, records...)
		a.expect(query, `{"company": {"ultimateOwners": [{"share": 100}]}}`)
		a.limits.ResponseNodes = 30
		a.data(query, nil)
		a.refuse(`{ company(key: "c0") { ultimateOwners { via { key } } } }`, domain.CodeLimitExceeded, "max-response-nodes")
		testdb.Remove(t, a.store, records...)

		testdb.Put(t, a.store, crossHeld(8)...)
		want := model.New(crossHeld(8)...).UltimateOwners("c0", "")[holder(0)]
		require.InEpsilon(t, *want, *decode[struct {
			Company struct{ UltimateOwners []ultimate }
		}](a, query, nil).Company.UltimateOwners[0].Share, 1e-9)

		testdb.Put(t, a.store, crossHeld(30)...)
		a.refuse(query, domain.CodeLimitExceeded, "max-visited-nodes")
	})
}

func TestStakesAreWrittenPagedAndDeleted(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, register(3)...)
		const write = `mutation { upsertOwnerships(inputs: [
			{owner: "Person:p0", company: "c0", share: 12.5, start: "2010"}, {owner: "Company:c1", company: "c0", start: "2010", end: "2014"},
			{key: "own", owner: "Company:c2", company: "c0", share: 51, start: "2009", current: true, source: "register"}]) { key } }`
		require.Equal(t, a.data(write, nil), a.data(write, nil))
		for _, asOf := range []string{"", `asOf: "2010",`} {
			var owners []string
			for after := any(nil); ; {
				page := decode[struct {
					Company struct {
						Owners struct {
							Edges []struct {
								Cursor string
								Node   struct{ Owner struct{ ID string } }
							}
						}
					}
				}](a, `query ($after: String) { company(key: "c0") { owners(`+asOf+` first: 1, after: $after) { edges { cursor node { owner { id } } } } } }`,
					vars{"after": after}).Company.Owners.Edges
				if len(page) == 0 {
					break
				}
				owners, after = append(owners, page[0].Node.Owner.ID), page[0].Cursor
			}
			require.Equal(t, []string{"Company:c2", "Person:p0", "Company:c1"}, owners)
		}
		a.expect(`{ company(key: "c1") { holdings { nodes { share end current source company { key } } } } }`,
			`{"company": {"holdings": {"nodes": [{"share": null, "end": "2014", "current": false, "source": null, "company": {"key": "c0"}}]}}}`)
		for input, want := range map[string]string{
			`owner: "Person:p0", share: 0`: "inputs[0].share", `owner: "Person:p0", share: 100.1`: "at most 100", `owner: "p0"`: "Company:acme",
			`owner: "Minister:p0"`: "a Company or a Person", `owner: "Company:c0"`: "its own owner", `owner: "Person:p0", start: "2020", end: "2019"`: "the stake ends",
		} {
			a.refuse(`mutation { upsertOwnerships(inputs: [{company: "c0", `+input+`}]) { key } }`, domain.CodeBadInput, want)
		}
		a.refuse(`mutation { upsertOwnerships(inputs: [{company: "c0", owner: "Person:c1"}]) { key } }`, domain.CodeNotFound, "inputs[0].owner")
		a.expect(`mutation { deleteOwnerships(keys: ["own", "own", "none"]) erasePerson(key: "p0") }`, `{"deleteOwnerships": 1, "erasePerson": true}`)
		a.refuse(write, domain.CodeBadInput, "erased")
		a.expect(`{ company(key: "c0") { owners { totalCount } } }`, `{"company": {"owners": {"totalCount": 1}}}`)
	})
}

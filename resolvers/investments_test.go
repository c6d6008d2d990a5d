package resolvers_test

import "testing"

func TestAnEditedInvestmentIsKnownByItsNewDate(t *testing.T) {
	const invest = `mutation($v: InvestmentInput!) { upsertCompanies(inputs: [{key: "mill", name: "Mill"}, {key: "fund", name: "Fund", investments: [$v]}]) { key } }`
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(invest, vars{"v": vars{"company": "mill", "date": "2015", "amount": 1}})
		key := decode[struct {
			Company struct {
				Investments struct{ Nodes []struct{ Key string } }
			}
		}](a, `{ company(key: "fund") { investments { nodes { key } } } }`, nil).Company.Investments.Nodes[0].Key
		a.data(invest, vars{"v": vars{"key": key, "company": "mill", "date": "2016"}})
		a.data(invest, vars{"v": vars{"company": "mill", "date": "2016"}})
		a.expect(`{ company(key: "fund") { investments { nodes { key amount } } } }`, `{"company": {"investments": {"nodes": [{"key": "`+key+`", "amount": 1}]}}}`)
	})
}

package search

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func located(key, name, host, country string) kinds.Entity {
	return &kinds.Company{Naming: kinds.Naming{Key: key, Name: name}, Domain: host, Country: country}
}

var matchable = []kinds.Entity{
	located("acme-us", "Acme Inc", "acme.com", "US"),
	located("acme-gb", "Acme Ltd", "acme.co.uk", "GB"),
	located("nordvik", "Nordvik Shipping A/S", "nordvik.no", "NO"),
	located("nordvik-labs", "Deepwater Labs", "labs.nordvik.no", "NO"),
	located("petrovia-oil", "Petrovia Oil", "petrovia.com", ""),
	located("petrovia-gas", "Petrovia Gas", "petrovia.com", ""),
	located("yahoo", "Yahoo", "yahoo.com", "US"),
	located("linkedin", "LinkedIn", "linkedin.com", "US"),
	located("fund", "Harbour Growth Fund 2019", "", ""),
	located("carnavel-corp", "CARNAVEL CORP /DE/", "", ""),
	located("carnavel-plc", "CARNAVEL PUBLIC LTD CO", "", ""),
	located("dzelme", "SIA Dzelme", "", ""),
	located("bando", "バンドウ電機株式会社", "", ""),
	located("page", "Somebody", "somebody.github.io", ""),
}

// matches gives each row's company; "" where none may be chosen.
var matches = map[MatchRow]string{
	{}:                                                        "",
	{Name: "NORDVIK SHIPPING"}:                                "nordvik",
	{Name: "Nordvik Shiping"}:                                 "nordvik",
	{Name: "Nordvik Shipping Ltd"}:                            "nordvik",
	{Name: "Carnavel Corporation"}:                            "carnavel-corp",
	{Name: "Carnavel plc"}:                                    "carnavel-plc",
	{Name: "Carnavel GmbH"}:                                   "",
	{Name: "Dzelme"}:                                          "dzelme",
	{Name: "Dzelme Inc"}:                                      "",
	{Name: "AB Dzelme"}:                                       "",
	{Name: "㈱ﾊﾞﾝﾄﾞｳ電機"}:                                       "bando",
	{Name: "ハントウ電機"}:                                          "",
	{Name: "Nord"}:                                            "",
	{Name: "Acme"}:                                            "",
	{Name: "Acme", Country: "UK"}:                             "acme-gb",
	{Name: "Acme", Domain: "acme.com"}:                        "acme-us",
	{Name: "Acme Ltd", Domain: "acme.com"}:                    "acme-us",
	{Name: "Yahoo", Country: "JP"}:                            "",
	{Name: "Harbour Growth Fund 2018"}:                        "",
	{Domain: "https://WWW.acme.co.uk/about"}:                  "acme-gb",
	{Domain: "pat@mail.nordvik.no"}:                           "nordvik",
	{Domain: "pat@labs.nordvik.no"}:                           "nordvik-labs",
	{Domain: "other.co.uk"}:                                   "",
	{Domain: "other.github.io"}:                               "",
	{Domain: "petrovia.com"}:                                  "",
	{Name: "Petrovia Gas", Domain: "petrovia.com"}:            "petrovia-gas",
	{Domain: "yahoo.com"}:                                     "yahoo",
	{Domain: "pat@yahoo.com"}:                                 "",
	{Name: "Nordvik Shipping", Domain: "pat@yahoo.com"}:       "nordvik",
	{Name: "Petrovia Oil", Domain: "linkedin.com/company/po"}: "petrovia-oil",
	{Name: "Petrovia Oil", Domain: "n/a", Country: "?"}:       "petrovia-oil",
	{Name: "Nordvik Shipping", Domain: "acme.com"}:            "",
}

func TestUnreadableDomainCostsNothing(t *testing.T) {
	service := serviceOver(t, testdb.Embedded(t), matchable...)
	for _, cell := range []string{"", "n/a", "none", "-", "NULL"} {
		found, err := service.MatchCompanies(t.Context(), []MatchRow{{Name: "Nordvik Shipping A/S", Domain: cell}})
		require.NoError(t, err)
		assert.InDelta(t, 1, found[0].Candidates[0].Score, 0.001, cell)
	}
}

func TestMatchCompanies(t *testing.T) {
	rows := slices.Collect(maps.Keys(matches))
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := serviceOver(t, db, matchable...)
		_, err := service.Search(t.Context(), "Acme", nil, 1) // the first lookup also checks the index
		require.NoError(t, err)
		var statements atomic.Int64
		ctx := store.Observe(t.Context(), store.Observer{Ran: func(context.Context, store.Statement) { statements.Add(1) }})
		found, err := service.MatchCompanies(ctx, rows)
		require.NoError(t, err)
		for i, row := range rows {
			key := ""
			if found[i].Company != nil {
				key = found[i].Company.Key
			}
			assert.Equal(t, matches[row], key, "%+v", row)
		}
		assert.Equal(t, []string{"acme-gb", "acme-us"}, keysOf(found[slices.Index(rows, MatchRow{Name: "Acme"})].Candidates))

		few := statements.Swap(0)
		_, err = service.MatchCompanies(ctx, slices.Repeat(rows, 10))
		require.NoError(t, err)
		assert.Equal(t, few, statements.Load())
	})
}

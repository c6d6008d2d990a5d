package ingest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store"
	"interlock/store/testdb"
)

var ends = files{"companies.csv": "key,name\nacme,Acme\nfund,Fund\n", "people.csv": "key,name\npia,Pia Tennick\n"}

func TestKeylessRowsGiveTheSameWhereverBatchesEnd(t *testing.T) {
	rows := files{
		"employments.csv": "person,company,title,start,end\npia,acme,Temp,,\npia,acme,Temp,,2001\npia,acme,Temp,,2003\npia,acme,Temp,,2001\n" +
			"pia,acme,G\u00e9rante,2019,9999-12-31\npia,acme,Ge\u0301rante,2019,9999-12-31\n",
		"investments.csv": "investor,company,date,amount\nfund,acme,,1\nfund,acme,,2\nfund,acme,2020,3\n",
	}
	for _, batchRows := range []int{1, 100} {
		t.Run(fmt.Sprint(batchRows), func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				st, options := db.Open(t), Options{BatchRows: batchRows}
				ends.loadClean(t, st, options)
				require.Equal(t, 2, rows.loadClean(t, st, options).Tables[0].Repeated)
				require.ElementsMatch(t, []kinds.Employment{
					{Person: "pia", Company: "acme", Title: "Temp"},
					{Person: "pia", Company: "acme", Title: "Temp", Stint: kinds.Stint{End: "2001", Current: new(false)}},
					{Person: "pia", Company: "acme", Title: "Temp", Stint: kinds.Stint{End: "2003", Current: new(false)}},
					{Person: "pia", Company: "acme", Title: "G\u00e9rante", Stint: kinds.Stint{Start: "2019", Current: new(true)}},
				}, jobsOf(t, st, "pia"))
				require.ElementsMatch(t, []string{" 1", " 2", "2020 3"}, domain.Map(funding(t, st), describeInvestment))
				require.False(t, rows.loadClean(t, st, options).Changed)
			})
		})
	}
}

func TestKeylessRowsOfTwoSourcesStayTwo(t *testing.T) {
	dir := files{
		"now.csv": "person,company,end\npia,acme,\n", "before.csv": "person,company,end\npia,acme,2001\n",
		"m.yaml": "sources:\n- {file: now.csv, tables: [{table: employments}]}\n- {file: before.csv, tables: [{table: employments}]}\n",
	}.write(t)
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		ends.loadClean(t, st, Options{})
		for _, first := range []bool{true, false} {
			require.Equal(t, first, loadMapping(t, st, filepath.Join(dir, "m.yaml"), dir, mapping.Settings{}).Changed)
			require.Len(t, jobsOf(t, st, "pia"), 2)
		}
	})
}

func TestAKeylessInvestmentOverwritesNoOther(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		load := func(rows string) {
			investments := files{"investments.csv": "key,investor,company,date,amount\n" + rows}
			investments.loadClean(t, st, Options{})
			require.False(t, investments.loadClean(t, st, Options{}).Changed)
		}
		ends.loadClean(t, st, Options{})
		load(",fund,acme,2015,1\n")
		load(funding(t, st)[0].Key + ",fund,acme,2020,2\nown,fund,acme,2015,3\n")
		load(",fund,acme,2015,4\n,fund,acme,,5\n")
		load(",fund,acme,2015,6\n,fund,acme,,7\n")
		require.ElementsMatch(t, []string{"2020 2", "2015 3", "2015 6", " 7"}, domain.Map(funding(t, st), describeInvestment))
	})
}

func funding(t *testing.T, st store.Store) []*kinds.Investment {
	return follow[*kinds.Investment](t, st, store.Hop{Link: kinds.Investments, At: kinds.To}, domain.KindCompany, "acme")
}

func describeInvestment(investment *kinds.Investment) string {
	return fmt.Sprintf("%s %v", investment.Date, *investment.Amount)
}

package ingest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store"
	"interlock/store/testdb"
)

func shares(t *testing.T, st store.Store) []float64 {
	stakes := follow[*kinds.Ownership](t, st, store.Hop{Link: kinds.Ownerships, At: kinds.To}, domain.KindCompany, "acme")
	return domain.Map(stakes, func(stake *kinds.Ownership) float64 { return *stake.Share })
}

func TestOwnershipsPostsAndIdentifiersLoad(t *testing.T) {
	rows := files{
		"companies.csv":  "key,name,identifiers\nacme,Acme,cik:1|Ticker:ACM\nfund,Fund,\nbad,Bad,ACM\n",
		"people.csv":     "key,name\npia,Pia Tennick\n",
		"ministers.csv":  "key,name,person\nm,P. Tennick,pia\nn,Nobody,ghost\n",
		"ownerships.csv": "Owner;Company;Share;Start\nPerson:pia;acme;33,333;2001\nPerson:pia;acme;12.5 %;2002\nCompany:fund;acme;0.5;\npia;acme;1;\nPerson:pia;fund;1,200.5;\n",
		"posts.csv":      "minister,title,organisation,start\nm,Whip,,April 2019\nm,Chair,fund,2020\nm,,fund,2021\n",
	}
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		for _, options := range []Options{{DryRun: true}, {}} {
			require.Equal(t, []string{"identifiers", "person", "owner", "share", "title"},
				domain.Map(rows.load(t, st, options).Rejections, func(r Rejection) string { return r.Column }))
		}
		require.False(t, rows.load(t, st, Options{}).Changed)
		require.Equal(t, []string{"cik:1", "ticker:ACM"}, company(t, st, "acme").Identifiers)
		require.Equal(t, []float64{33.333, 12.5, 0.5}, shares(t, st))
		require.Equal(t, []string{"Chair fund 2020", "Whip  2019-04"}, domain.Map(follow[*kinds.Post](t, st, store.Hop{Link: kinds.Posts}, domain.KindMinister, "m"),
			func(post *kinds.Post) string { return post.Title + " " + post.Organisation + " " + string(post.Start) }))
		require.Equal(t, "pia", follow[*kinds.SamePerson](t, st, store.Hop{Link: kinds.SamePeople}, domain.KindMinister, "m")[0].Person)
	})
}

func TestASheetsPerCentCellsAreNotFractions(t *testing.T) {
	dir, book := ends.write(t), excelize.NewFile()
	for i, row := range [][]any{{"owner", "company", "share", "key"}, {"Person:pia", "acme", 0.58, "a"}, {"Person:pia", "acme", 0.07125, "b"}, {"Person:pia", "acme", 0.25, "c"}} {
		require.NoError(t, book.SetSheetRow("Sheet1", must(excelize.CoordinatesToCellName(1, i+1)), &row))
	}
	for cell, style := range map[string]*excelize.Style{"C2": {NumFmt: 9}, "C3": {CustomNumFmt: new(`0.0 %`)}, "C4": {CustomNumFmt: new(`0.00"%"`)}} {
		require.NoError(t, book.SetCellStyle("Sheet1", cell, cell, must(book.NewStyle(style))))
	}
	require.NoError(t, book.SaveAs(filepath.Join(dir, "ownerships.xlsx")))
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		require.Empty(t, must(Folder(t.Context(), st, dir, Options{})).Rejections)
		require.Equal(t, []float64{58, 7.125, 0.25}, shares(t, st))
	})
}

func TestAMappingMakesIdentifiersAndShares(t *testing.T) {
	dir := files{
		"r.csv": "id,name,cik,parent,fraction\nfund,Fund,7,,\nacme,Acme,12,fund,0.29\n",
		"m.yaml": "sources:\n- file: r.csv\n  tables:\n  - {table: companies, columns: {key: id, name: name, identifiers: {column: cik, prefix: 'cik:'}}}\n" +
			"  - {table: ownerships, skip_empty: [owner], columns: {company: id, owner: {column: parent, prefix: 'Company:'}, share: {column: fraction, scale: 100}}}\n",
	}.write(t)
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		require.Empty(t, loadMapping(t, st, filepath.Join(dir, "m.yaml"), dir, mapping.Settings{}).Rejections)
		require.Equal(t, []string{"cik:12"}, company(t, st, "acme").Identifiers)
		require.Equal(t, []float64{29}, shares(t, st))
	})
}

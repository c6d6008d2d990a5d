package ingest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store/testdb"
)

func TestAWorkbooksDoubtfulCellsRejectTheirRows(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	for i, row := range [][]any{
		{"key", "name", "country", "revenue", "unread"},
		{1234567890123456, "Alder", "GB", 1234.56},
		{1234567890123457, "Birch", nil, 5000000},
		{"c", "Cedar", nil, 7}, {"d", "Damson", nil, 7}, {"e", "Elm"},
	} {
		require.NoError(t, book.SetSheetRow(sheet, must(excelize.CoordinatesToCellName(1, i+1)), &row))
	}
	for cell, code := range map[string]string{"D2": "0000", "D3": "#,##0 USD", "D4": `"£"#,##0`, "D5": "#,##0 CHF"} {
		require.NoError(t, book.SetCellStyle(sheet, cell, cell, must(book.NewStyle(&excelize.Style{CustomNumFmt: &code}))))
	}
	require.NoError(t, book.MergeCell(sheet, "C2", "C3"))
	require.NoError(t, book.SetCellFormula(sheet, "D6", "D5*2"))
	require.NoError(t, book.SetCellFormula(sheet, "E2", "D2*2"))
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		report := files{"companies.xlsx": must(book.WriteToBuffer()).String()}.load(t, st, Options{})
		require.Len(t, report.Rejections, 3)
		for i, cause := range []string{`"£7" is not in US dollars`, `"CHF 7" is not`, "the cell D6 has a formula"} {
			assert.Contains(t, report.Rejections[i].Cause, cause)
		}
		for key, revenue := range map[string]float64{"1234567890123456": 1234.56, "1234567890123457": 5000000} {
			stored := company(t, st, key)
			assert.Equal(t, "GB", stored.Country)
			assert.Equal(t, &revenue, stored.Revenue)
		}
	})
}

func TestAParquetTimesDayIsThatOfItsZone(t *testing.T) {
	dir := files{
		"t.parquet": string(must(os.ReadFile("source/testdata/fastparquet.parquet"))),
		"m.yaml": `sources:
- file: t.parquet
  tables:
  - {table: companies, skip_empty: [key], columns: {key: key, name: key, industries: tags}}
  - {table: people, skip_empty: [key], columns: {key: key, name: key}}
  - {table: employments, skip_empty: [person], columns: {person: key, company: key, start: berlin}}
`,
	}.write(t)
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		require.Empty(t, loadMapping(t, st, filepath.Join(dir, "m.yaml"), dir, mapping.Settings{}).Rejections)
		assert.Equal(t, []string{"x", "y"}, traitsOf(t, st, "a"))
		assert.Equal(t, []domain.PartialDate{"2020-01-01"}, domain.Map(jobsOf(t, st, "a"), func(job kinds.Employment) domain.PartialDate { return job.Start }))
	})
}

package source

import (
	"bytes"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func TestParquetTypes(t *testing.T) {
	type place struct {
		City string `parquet:"city"`
	}
	type row struct {
		Key     int64            `parquet:"key"`
		Name    *string          `parquet:"name,optional"`
		Tags    []string         `parquet:"tags,list"`
		Day     int32            `parquet:"day,date"`
		At      int64            `parquet:"at,timestamp(microsecond)"`
		Spark   deprecated.Int96 `parquet:"spark"`
		Price   int64            `parquet:"price,decimal(3:12)"`
		Wide    [9]byte          `parquet:"wide,decimal(2:20)"`
		Ratio   float32          `parquet:"ratio"`
		Current bool             `parquet:"current"`
		Place   place            `parquet:"place"`
	}
	minusOne := [9]byte(bytes.Repeat([]byte{0xff}, 9))
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, []row{
		{7, new("=A"), []string{"x|y", "z"}, 18016, 1556634600000001, deprecated.Int96{1e9, 0, 2458604}, 1234, minusOne, 0.1, true, place{"Oslo"}},
		{Key: 8, Day: -1, Spark: deprecated.Int96{0, 0, 2440588}, Price: 7000},
	}))
	assert.Equal(t, []string{
		`key=7; name==A; tags=["x|y" "z"]; day=2019-04-30; at=2019-04-30T14:30:00.000001Z; spark=2019-04-30T00:00:01Z; price=1.234; wide=-0.01; ratio=0.1; current=true; place.city=Oslo`,
		`key=8; name=; tags=; day=1969-12-31; at=1970-01-01T00:00:00Z; spark=1970-01-01T00:00:00Z; price=7; wide=0; ratio=0; current=false; place.city=`,
	}, readFile(t, "t.parquet", file.String(), Dialect{}))
}

func TestWorkbookCellsAreReadWhateverTheyShow(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "Read me"))
	_, err := book.NewSheet("Data")
	require.NoError(t, err)
	day := time.Date(2020, 4, 3, 0, 0, 0, 0, time.UTC)
	require.NoError(t, book.SetSheetRow("Data", "A1", &[]any{"Our companies"}))
	require.NoError(t, book.SetSheetRow("Data", "A3", &[]any{"Key", "Name", "day", "custom", "month", "money", "current", "empty"}))
	require.NoError(t, book.SetSheetRow("Data", "A5", &[]any{42, "Acme", day, day, day, 1234567.891, true}))
	for cell, style := range map[string]*excelize.Style{
		"A5": {CustomNumFmt: new("00000")}, "C5": {NumFmt: 14}, "D5": {CustomNumFmt: new("dd/mm/yy")}, "E5": {NumFmt: 17},
		"F5": {CustomNumFmt: new(`[Red]#,##0,, "million dollars"`)},
	} {
		id, err := book.NewStyle(style)
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Data", cell, cell, id))
	}
	file, err := book.WriteToBuffer()
	require.NoError(t, err)

	files := map[string]string{"c.xlsx": file.String()}
	rows, err := readFiles(t, "c.xlsx", Dialect{}, files)
	require.NoError(t, err)
	assert.Equal(t, []string{"key=00042; name=Acme; day=2020-04-03 00:00:00; custom=2020-04-03 00:00:00; month=2020-04; money=1234567.891; current=TRUE; empty="}, described(rows))
	assert.Equal(t, 5, rows[0].Line)
	assert.Equal(t, Number, rows[0].Cells[5].Kind)

	_, err = readFiles(t, "c.xlsx", Dialect{Sheet: "Other"}, files)
	assert.ErrorContains(t, err, `there is no sheet "Other", only ["Sheet1" "Data"]`)
}

package source

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"interlock/domain"
	"interlock/internal/layout"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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

// writtenByOthers reads a file that testdata/parquet.py made.
func writtenByOthers(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata", name+".parquet"))
	require.NoError(t, err)
	return string(content)
}

func TestParquetOfOtherWriters(t *testing.T) {
	unsupported := regexp.MustCompile(`the Parquet value is ([^,]*), which[^;]*`)
	for name, want := range map[string][]string{
		"pyarrow": {
			`half=0.1; tokyo=2020-01-01T00:00:00+09:00; offset=2020-01-01T00:30:00+09:30; meantime=1856-01-01T00:00:02-04:56; ` +
				`nowhere=the column's time zone, "Mars/Olympus", is unknown; naive=2019-12-31T15:00:00; inner.tags=["a"]; inner.at=2020-01-01T00:00:00+09:00; ` +
				`date64=2019-12-31; clock=14:30:00; duration=<a duration>; large=["a" "b"]; fixed=["1" "2"]; category=a; json=["x" "y"]; bool8=true; ` +
				`opaque=<of the Arrow extension type arrow.opaque>; null=; map=<a map>; lists=<a list of lists>; jobs=<a list of structs>; jobs.title=["CEO" "Chair"]`,
			`half=2050; tokyo=; offset=; meantime=; nowhere=; naive=; inner.tags=; inner.at=; date64=; clock=; duration=; large=; fixed=["3" "4"]; ` +
				`category=; json=z; bool8=false; opaque=; null=; map=; lists=; jobs=; jobs.title=`,
		},
		"pandas":       {"y=1969; m=1969-04; d=1969-04-30; q=<a pandas period of the frequency Q-DEC>; key=10", "y=; m=; d=; q=; key=20"},
		"pandas-index": {"key=a", "key=b", "key=c"},
		"fastparquet":  {`key=a; tags=["x" "y"]; berlin=2020-01-01T00:00:00+01:00; duration=<a duration>`, "key=; tags=; berlin=; duration="},
		"polars":       {"tokyo=2019-12-31T15:00:00+09:00; duration=<a duration>; wide=<an integer of 128 bits>; enum=a"},
		"duckdb":       {`jsons=["a" "1"]; span=<an interval>; day=infinity; moment=-infinity; variant=<a variant>; point=<a geometry>`},
		"empty-groups": {"key=a", "key=b"},
	} {
		rows := readFile(t, "t.parquet", writtenByOthers(t, name), Dialect{})
		assert.Equal(t, want, domain.Map(rows, func(row string) string { return unsupported.ReplaceAllString(row, "<$1>") }), name)
	}
}

func TestParquetPartsWithoutRows(t *testing.T) {
	rows, err := readFiles(t, "t", Dialect{}, map[string]string{
		"t/0.parquet": writtenByOthers(t, "no-rows"), "t/1.parquet": "", "t/2.parquet": writtenByOthers(t, "empty-groups"),
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"key=a", "key=b"}, described(rows))
}

// The library prints its warnings past os.Stderr, so only another process can see them.
func TestParquetIsReadInSilence(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestParquetOfOtherWriters$").CombinedOutput()
	require.NoError(t, err)
	assert.NotContains(t, string(output), "warning")
}

func TestParquetListsSpanPagesAndLongRowsAreRejected(t *testing.T) {
	type row struct {
		Key  string   `parquet:"key"`
		Tags []string `parquet:"tags,list"`
	}
	many := domain.Map(make([]string, 1000), func(string) string { return "tag" })
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, []row{
		{"a", many}, {"b", slices.Repeat([]string{strings.Repeat("x", 1<<20)}, 9)}, {"c", nil}, {"d", many},
	}, parquet.PageBufferSize(256)))
	rows, err := readFiles(t, "t.parquet", Dialect{}, map[string]string{"t.parquet": file.String()})
	require.NoError(t, err)
	require.Len(t, rows, 4)
	assert.Equal(t, many, rows[0].Cells[1].Items)
	assert.Equal(t, []string{"line 2: the row is longer than 8 MB", "key=c; tags="}, described(rows[1:3]))
	assert.Equal(t, many, rows[3].Cells[1].Items)

	_, err = readFiles(t, "t.parquet", Dialect{}, map[string]string{"t.parquet": writtenByOthers(t, "huge-cell")})
	assert.ErrorIs(t, err, errPagesTooLarge)
}

func TestADamagedArrowSchemaIsRefused(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, []struct{ Key string }{{"a"}}, parquet.KeyValueMetadata("ARROW:schema", "/////xAAAAAQAAAA")))
	_, err := readFiles(t, "t.parquet", Dialect{}, map[string]string{"t.parquet": file.String()})
	assert.ErrorContains(t, err, "t.parquet: cannot be read as Parquet: the file is damaged")
}

func TestAnExportsTextsAreAllMeant(t *testing.T) {
	type row struct{ Key string }
	firstRelease := parquet.CreatedBy("github.com/parquet-go/parquet-go", "0.32.1", "")
	for option, want := range map[*parquet.WriterOption]bool{
		new(parquet.KeyValueMetadata(layout.VerbatimKey, "true")): true,
		&firstRelease: true,
		new(parquet.CreatedBy("another", "1", "")): false,
	} {
		var file bytes.Buffer
		require.NoError(t, parquet.Write(&file, []row{{"N/A"}}, parquet.CreatedBy("later", "2", ""), *option))
		rows, err := readFiles(t, "t.parquet", Dialect{}, map[string]string{"t.parquet": file.String()})
		require.NoError(t, err)
		assert.Equal(t, want, rows[0].Header.Verbatim)
	}
}

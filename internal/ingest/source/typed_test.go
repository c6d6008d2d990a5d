package source

import (
	"bytes"
	"testing"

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

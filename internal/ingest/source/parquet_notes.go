package source

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"
)

// typeNote is what a writer says in a file's metadata about a leaf, because Parquet's own types cannot.
type typeNote struct {
	zone      string
	wallClock bool
	tick      time.Duration
	// period is the frequency of a pandas period.
	period string
	json   bool
	// refused names a type that cannot be read.
	refused string
	// plain reads the leaf if Parquet takes it for a plain integer.
	plain parquetConverter
}

// readTypeNotes gives a note for each leaf, from the metadata of Arrow or else pandas, and of GeoParquet.
func readTypeNotes(file *parquet.File) ([]typeNote, error) {
	encoded, _ := file.Lookup("ARROW:schema")
	arrow, err := arrowNotes(encoded)
	if err != nil {
		return nil, err
	}
	pandas, geometries := pandasNotes(file), jsonMetadata(file, "geo").Get("columns").Map()
	var notes []typeNote
	for _, field := range file.Root().Columns() {
		name, own := field.Name(), make([]typeNote, len(leavesUnder(field)))
		switch {
		case len(own) == 1 && geometries[name].Exists():
			own[0].refused = "a geometry"
		case len(own) == len(arrow[name]):
			own = arrow[name]
		case len(own) == 1:
			own[0] = pandas[name]
		}
		notes = append(notes, own...)
	}
	return notes, nil
}

func jsonMetadata(file *parquet.File, key string) gjson.Result {
	text, _ := file.Lookup(key)
	return gjson.Parse(text)
}

// pandasNotes serves for fastparquet, which writes no Arrow schema.
func pandasNotes(file *parquet.File) map[string]typeNote {
	notes := map[string]typeNote{}
	for _, column := range jsonMetadata(file, "pandas").Get("columns").Array() {
		note, numpyType := typeNote{zone: column.Get("metadata.timezone").Str}, column.Get("numpy_type").Str
		if frequency, isPeriod := strings.CutPrefix(numpyType, "period["); isPeriod {
			note.period = strings.TrimSuffix(frequency, "]")
		} else if strings.HasPrefix(numpyType, "timedelta") {
			note.refused = "a duration"
		}
		note.wallClock = note.zone == "" && strings.HasPrefix(numpyType, "datetime64")
		notes[cmp.Or(column.Get("field_name").Str, column.Get("name").Str)] = note
	}
	return notes
}

func isUnnamedIndex(name string) bool { return strings.HasPrefix(name, "__index_level_") }

// rangeIndex is a named index of evenly spaced numbers, such as the keys 1, 2, 3. pandas stores only its ends.
type rangeIndex struct {
	name        string
	start, step int64
}

func (r rangeIndex) cell(row int) Cell {
	return numberCell(strconv.FormatInt(r.start+r.step*int64(row), 10))
}

// rangeIndexes leaves out an index of another length than the file's: it is that of the table of which this is a part.
func rangeIndexes(file *parquet.File) (indexes []rangeIndex) {
	for _, stored := range jsonMetadata(file, "pandas").Get("index_columns").Array() {
		index := rangeIndex{stored.Get("name").Str, stored.Get("start").Int(), stored.Get("step").Int()}
		if index.name == "" || index.step == 0 || file.Root().Column(index.name) != nil {
			continue
		}
		if length := math.Ceil(float64(stored.Get("stop").Int()-index.start) / float64(index.step)); int64(length) == file.NumRows() {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

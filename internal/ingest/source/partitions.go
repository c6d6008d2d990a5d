package source

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

const nullPartition = "__HIVE_DEFAULT_PARTITION__"

// withPartitions puts back the columns that Spark's partitionBy moves into folder names, as in country=GB/part-0.csv.
func withPartitions(path string, visit Visitor) Visitor {
	var names []string
	var cells []Cell
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
		name, escaped, isPartition := strings.Cut(folder, "=")
		if value, err := url.PathUnescape(escaped); isPartition && err == nil {
			names, cells = append(names, name), append(cells, textCell(strings.TrimPrefix(value, nullPartition)))
		}
	}
	if names == nil {
		return visit
	}
	var widened *Header
	partitioned := visit
	partitioned.Header = func(header *Header) error {
		// Some writers keep the column in the files as well.
		for i, name := range slices.Backward(names) {
			if slices.Contains(header.Names, name) {
				names, cells = slices.Delete(names, i, i+1), slices.Delete(cells, i, i+1)
			}
		}
		widened = new(*header)
		widened.Names = slices.Concat(names, header.Names)
		return visit.Header(widened)
	}
	partitioned.Row = func(row Row) error {
		row.Header, row.Cells = widened, slices.Concat(cells, row.Cells)
		return visit.Row(row)
	}
	return partitioned
}

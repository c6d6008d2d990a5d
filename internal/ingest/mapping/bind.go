package mapping

import (
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/source"
)

// wanted lists the source's columns that the rules read.
func (f *Feed) wanted() []source.Wanted {
	var wanted []source.Wanted
	for i, rule := range f.Rules {
		if rule == nil {
			continue
		}
		column := f.Table.Columns[i]
		for _, name := range rule.Columns {
			wanted = append(wanted, source.Wanted{Name: name, Multiline: column.Type == kinds.LongText, Required: column.Required})
		}
	}
	return domain.Distinct(wanted)
}

// bind finds, for each of the table's columns, the places in a row that its rule reads; -1 for a column that is not there.
func (f *Feed) bind(header *source.Header) ([][]int, error) {
	keys := domain.Map(header.Names, source.NameKey)
	places := make([][]int, len(f.Rules))
	for i, rule := range f.Rules {
		if rule == nil {
			continue
		}
		for _, name := range rule.Columns {
			place, err := placeOf(name, header.Names, keys)
			if err == nil && place < 0 && !header.Growing && f.needs(i) {
				err = missingColumn(name, header)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", header.Origin, err)
			}
			places[i] = append(places[i], place)
		}
	}
	return places, nil
}

// needs reports whether the source must have what the rule for a table's column reads.
func (f *Feed) needs(column int) bool {
	return !f.ByName || f.Table.Columns[column].Required || f.Table.Columns[column].Expected
}

func placeOf(name string, names, keys []string) (int, error) {
	key := source.NameKey(name)
	place := slices.Index(keys, key)
	if place >= 0 && slices.Contains(keys[place+1:], key) {
		return 0, domain.Invalid("two columns are named %q: rename or remove one", domain.Excerpt(names[place]))
	}
	return place, nil
}

// missingColumn quotes no other name than one that is nearly right: without a header, the names are data.
func missingColumn(name string, header *source.Header) error {
	if meant, near := nearest(name, header.Names); near {
		return domain.Invalid("there is no column %q: is it %q? Rename it, or name it in a mapping", name, domain.Excerpt(meant))
	}
	return domain.Invalid("there is no column %q: a header must name it, or a mapping say where it is", name)
}

// unknownColumns names the columns that a source in the layout should not have.
func (f *Feed) unknownColumns(header *source.Header) []string {
	if !f.ByName {
		return nil
	}
	known := f.Table.ColumnNames()
	keys := domain.Map(known, source.NameKey)
	var warnings []string
	for _, name := range header.Names {
		if key := source.NameKey(name); key != "" && !slices.Contains(keys, key) {
			name = domain.Excerpt(strings.TrimSpace(name))
			warnings = append(warnings, fmt.Sprintf("%s: the column %q is unknown and was not read%s", f.Source.Name(), name, suggestion(name, known)))
		}
	}
	return warnings
}

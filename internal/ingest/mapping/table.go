package mapping

import (
	"fmt"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

type tableEntry struct {
	Table     string               `yaml:"table"`
	Columns   map[string]ruleEntry `yaml:"columns"`
	SkipEmpty []string             `yaml:"skip_empty"`
}

func (e *tableEntry) feed(from source.Source, spelling Spelling) (*Feed, error) {
	table := layout.Named(spelledAs(e.Table, layout.TableNames()))
	if table == nil {
		return nil, domain.Invalid("there is no table %q%s", e.Table, suggestion(e.Table, layout.TableNames()))
	}
	names := slices.Sorted(maps.Keys(e.Columns))
	for _, name := range slices.Concat(names, e.SkipEmpty) {
		if table.Index(name) < 0 {
			return nil, domain.Invalid("%s has no column %q%s", table.Name, name, suggestion(name, table.ColumnNames()))
		}
	}
	feed := byName(from, table, spelling)
	if feed.SkipEmpty = e.SkipEmpty; len(names) == 0 {
		return feed, nil
	}
	feed.Rules, feed.ByName = make([]*Rule, len(table.Columns)), false
	for i, column := range table.Columns {
		entry, given := e.Columns[column.Name]
		var err error
		if given {
			feed.Rules[i], err = entry.rule(column, spelling)
		} else if column.Required || column.Expected {
			err = domain.Invalid("it is required")
		}
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", table.Name, column.Name, err)
		}
	}
	return feed, nil
}

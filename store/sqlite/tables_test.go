package sqlite

import (
	"database/sql/driver"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// disagreements compares the columns that the declaration writes with those that the file has.
func disagreements(t *testing.T, s *Store) (found []string) {
	compare := func(kind *kinds.Kind, table string, cells ...cell) {
		stored := must(all(t.Context(), reader{s.writers}, statement{text: "SELECT name FROM pragma_table_info(?1)", args: args(table)}, (*row).text))
		declared := []string{}
		for _, c := range cells {
			for _, column := range c.columns {
				owner := string(kind.Name)
				if c.field != nil {
					owner += "." + c.field.Name
				}
				if declared = append(declared, column); !slices.Contains(stored, column) {
					found = append(found, owner+" needs a migration that adds "+table+"."+column)
				}
			}
		}
		for _, column := range stored {
			if !slices.Contains(declared, column) {
				found = append(found, "no field of "+string(kind.Name)+" is stored in "+table+"."+column)
			}
		}
	}
	for _, kind := range kinds.All {
		switch cells := tables[kind].cells; {
		case kind.Key == nil:
			compare(kind, kind.SQL, cells...)
		case !isAttachment(kind):
			compare(kind, kind.SQL, append([]cell{{columns: []string{"id"}}}, cells...)...)
		}
		for _, p := range tables[kind].parts {
			compare(kind, p.table, p.cell)
		}
	}
	return found
}

func TestTheMigrationsAgreeWithTheDeclaration(t *testing.T) {
	s := openAt(t, newPath(t))
	require.Empty(t, disagreements(t, s))

	onWriter(t, s, "ALTER TABLE minister RENAME party TO faction")
	assert.Equal(t, []string{
		"Minister.party needs a migration that adds minister.party", "no field of Minister is stored in minister.faction",
	}, disagreements(t, s))
}

func TestALinkToNoNodeFailsTheWrite(t *testing.T) {
	s := openAt(t, newPath(t))
	changes := creating([]kinds.Record{person("ann"), &kinds.Employment{Key: "job", Person: "ann", Company: "none"}})
	require.ErrorIs(t, store.Apply(t.Context(), s, changes), errDangling)
	require.Equal(t, []kinds.Record{nil}, must(s.Nodes(t.Context(), []domain.ID{person("ann").ID()})))
}

func TestListsReadAsTheyWereWritten(t *testing.T) {
	for _, items := range [][]string{nil, {""}, {"a", "", "é b"}, {","}, {",", ","}, {"a", ",", "b"}, {`a","b`}, {`\`, "<", "]"}} {
		r := row{values: []driver.Value{list(items)}}
		assert.Equal(t, items, r.texts())
		assert.Equal(t, len(items), r.items)
	}
}

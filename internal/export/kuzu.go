package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
)

// These are the names that IMPORT DATABASE looks for.
const (
	kuzuSchema = "schema.cypher"
	kuzuCopy   = "copy.cypher"
)

var kuzuTypes = map[kinds.Type]string{
	kinds.List: "STRING[]", kinds.Integer: "INT64", kinds.Year: "INT64",
	kinds.Amount: "DOUBLE", kinds.Percentage: "DOUBLE", kinds.Time: "TIMESTAMP", kinds.Boolean: "BOOLEAN",
}

func newKuzu(out *folder, model Model) form {
	g := graph{model, map[slot]*table{}, map[domain.ID]bool{}, func(key string) string { return key }, func(kinds.Record) []string { return nil }, (*kinds.Kind).UsualTypeOf}
	nodes, links := shapes(true)
	var schema, copies strings.Builder
	for _, s := range nodes {
		file := g.open(out, s, slot{name: s.name}, parquetFiles, s.properties)
		fmt.Fprintf(&schema, "CREATE NODE TABLE %s(%s, PRIMARY KEY(`key`));\n", s.name, strings.Join(kuzuColumns(s), ", "))
		fmt.Fprintf(&copies, "COPY %s FROM \"%s\";\n", s.name, file)
	}
	for _, s := range links {
		var pairs []string
		for _, at := range s.linkSlots() {
			file := g.open(out, s, at, parquetFiles, slices.Concat(ends, s.properties))
			pairs = append(pairs, fmt.Sprintf("FROM %s TO %s", at.from, at.to))
			fmt.Fprintf(&copies, "COPY %s FROM \"%s\" (from='%s', to='%s');\n", s.name, file, at.from, at.to)
		}
		fmt.Fprintf(&schema, "CREATE REL TABLE %s(%s);\n", s.name, strings.Join(append(pairs, kuzuColumns(s)...), ", "))
	}
	out.text(kuzuSchema, schema.String())
	out.text(kuzuCopy, copies.String())
	return g
}

func kuzuColumns(s shape) []string {
	return domain.Map(s.properties, func(column layout.Column) string {
		return fmt.Sprintf("`%s` %s", column.Name, cmp.Or(kuzuTypes[column.Type], "STRING"))
	})
}

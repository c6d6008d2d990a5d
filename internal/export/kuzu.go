package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/layout"
)

// These are the names that IMPORT DATABASE looks for.
const (
	kuzuSchema = "schema.cypher"
	kuzuCopy   = "copy.cypher"
)

var kuzuTypes = map[layout.Type]string{
	layout.List: "STRING[]", layout.Integer: "INT64", layout.Year: "INT64",
	layout.Amount: "DOUBLE", layout.Time: "TIMESTAMP", layout.Boolean: "BOOLEAN",
}

func newKuzu(out *folder, model Model) form {
	g := newGraph(model, func(key string) string { return key }, func(domain.Node) []string { return nil })
	var schema, copies strings.Builder
	for _, s := range nodeShapes {
		file := out.table(s.name, parquetFiles, s.properties)
		g.nodes[domain.Kind(s.name)] = file
		fmt.Fprintf(&schema, "CREATE NODE TABLE %s(%s, PRIMARY KEY(`key`));\n", s.name, strings.Join(kuzuColumns(s), ", "))
		fmt.Fprintf(&copies, "COPY %s FROM \"%s\";\n", s.name, file.Name)
	}
	for _, s := range linkShapes {
		var pairs []string
		for _, to := range s.to {
			file := out.table(s.linkFile(to), parquetFiles, slices.Concat(ends, s.properties))
			g.links[linkTable{s.name, to}] = file
			pairs = append(pairs, fmt.Sprintf("FROM %s TO %s", s.from, to))
			fmt.Fprintf(&copies, "COPY %s FROM \"%s\" (from='%s', to='%s');\n", s.name, file.Name, s.from, to)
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

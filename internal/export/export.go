// Package export writes a store's whole graph to a folder: in the import
// layout, or as the nodes and links that another graph database loads.
package export

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Format is a kind of export, spelled as on the command line.
type Format string

// The formats.
const (
	CSV     Format = "csv"
	Parquet Format = "parquet"
	Kuzu    Format = "kuzu"
	Neo4j   Format = "neo4j"
)

// Model is the Neo4j store's own account of how it holds the graph. The formats
// Kuzu and Neo4j follow it, so that they cannot drift from the store.
type Model interface {
	StoredKey(key string) string
	Properties(records ...any) map[string]any
}

// Source is the part of a store that an export reads.
type Source interface {
	Snapshot(ctx context.Context, read func(store.Reader) error) error
}

// File is one table of an export.
type File struct {
	Name string
	Rows int
}

// Write exports the graph into dir, which it creates if need be, and lists the tables.
// They appear there only once all are complete.
func Write(ctx context.Context, st Source, dir string, format Format, model Model) ([]File, error) {
	begin, known := formats[format]
	if !known {
		return nil, domain.Invalid("the format is csv, parquet, kuzu or neo4j")
	}
	out, err := stage(dir)
	if err != nil {
		return nil, err
	}
	defer out.discard()
	into := begin(out, model)
	if err := st.Snapshot(ctx, func(from store.Reader) error { return walker{from, into, out}.walk(ctx) }); err != nil {
		return nil, err
	}
	return out.publish()
}

var formats = map[Format]func(*folder, Model) form{
	CSV:     func(out *folder, _ Model) form { return newTables(out, plainCSV) },
	Parquet: func(out *folder, _ Model) form { return newTables(out, parquetFiles) },
	Kuzu:    newKuzu,
	Neo4j:   newNeo4j,
}

// form turns the graph's records into the rows of some tables.
type form interface {
	// holds reports whether nodes of the kind have a table.
	holds(*kinds.Kind) bool
	nodes(ctx context.Context, from store.Reader, page []bundle) error
	suppression(domain.Suppression)
}

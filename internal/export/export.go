// Package export writes a store's whole graph to a folder: in the import
// layout, or as the nodes and links that another graph database loads.
package export

import (
	"context"
	"errors"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/feed"
	"interlock/internal/place"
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

// Result is what an export holds.
type Result struct {
	Files []File
	// Cursor is in its file too. The tables show every change up to it and, without a snapshot, some later ones.
	Cursor feed.Cursor
}

// Write exports the graph into dir, on disk or in a bucket. An import takes the tables only once all are complete.
func Write(ctx context.Context, st Source, dir string, format Format, model Model) (Result, error) {
	begin, known := formats[format]
	if !known {
		return Result{}, domain.Invalid("the format is csv, parquet, kuzu or neo4j")
	}
	return write(ctx, st, dir, &folder{}, func(out *folder) form { return begin(out, model) })
}

// WriteParts is Write for Parquet, with each table as a folder of parts of about partBytes.
func WriteParts(ctx context.Context, st Source, dir string, partBytes int64) (Result, error) {
	// A part ends with a row group, so smaller groups keep it nearer to its size.
	const groupsInAPart = 4
	of := parquetIn(min(partBytes/groupsInAPart, rowGroupBytes))
	return write(ctx, st, dir, &folder{partBytes: partBytes}, func(out *folder) form { return newLayout(out, of) })
}

func write(ctx context.Context, st Source, address string, out *folder, begin func(*folder) form) (result Result, err error) {
	dir, err := place.Parse(address)
	if err != nil {
		return Result{}, err
	}
	if out.batch, err = place.NewFolder(ctx, dir, clashes); err != nil {
		return Result{}, err
	}
	defer func() {
		if left := out.batch.Discard(); left != nil {
			err = errors.Join(err, left)
		}
	}()
	into := begin(out)
	err = st.Snapshot(ctx, func(from store.Reader) (err error) {
		// Without a snapshot, the changes after this cursor mend whatever is written during the walk.
		if result.Cursor, err = feed.Head(ctx, from); err != nil {
			return err
		}
		return walker{from, into, out}.walk(ctx)
	})
	if err != nil {
		return Result{}, err
	}
	out.text(place.Cursor, result.Cursor.String()+"\n")
	result.Files, err = out.publish()
	return result, err
}

var formats = map[Format]func(*folder, Model) form{
	CSV:     func(out *folder, _ Model) form { return newLayout(out, plainCSV) },
	Parquet: func(out *folder, _ Model) form { return newLayout(out, parquetFiles) },
	Kuzu:    newKuzu,
	Neo4j:   newNeo4j,
}

// form turns the graph's records into the rows of some tables.
type form interface {
	// holds reports whether nodes of the kind have a table.
	holds(*kinds.Kind) bool
	// begin and end come before and after all pages of nodes.
	begin(context.Context, store.Reader) error
	nodes(ctx context.Context, from store.Reader, page []bundle) error
	end(context.Context, store.Reader) error
	suppression(domain.Suppression)
}

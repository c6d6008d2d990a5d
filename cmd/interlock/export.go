package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"interlock/internal/export"
	"interlock/internal/similar"
	"interlock/store"
	"interlock/store/neo4j"
)

type exportCommand struct {
	Dir    string        `arg:"" help:"Folder to write. It must hold no tables yet."`
	Format export.Format `enum:"csv,parquet,kuzu,neo4j" default:"csv" help:"csv or parquet in the import layout, kuzu for Kuzu and Ladybug, or neo4j for neo4j-admin."`
	storeFlags
}

func (c *exportCommand) Run(ctx context.Context, to console) error {
	return withStore(ctx, c.openExisting, func(st store.Store) error {
		settings, err := similar.New(st).Settings(ctx)
		if err != nil {
			return err
		}
		files, err := export.Write(ctx, st, c.Dir, c.Format, neo4j.Model{})
		if err != nil && ctx.Err() != nil {
			return errors.New("the export was interrupted, and wrote nothing")
		} else if err != nil {
			return err
		}
		grid := tabwriter.NewWriter(to.out, 0, 0, 2, ' ', 0)
		fmt.Fprintf(grid, "file\t%10s\n", "rows")
		for _, file := range files {
			fmt.Fprintf(grid, "%s\t%10s\n", file.Name, humanize.Comma(int64(file.Rows)))
		}
		fmt.Fprintln(grid, "Load it with:", c.loading())
		if c.Format != export.Kuzu && settings.String() != similar.Default().String() {
			fmt.Fprintln(grid, "Then restore the similarity settings with: interlock tune --apply", settings)
		}
		return grid.Flush()
	})
}

func (c *exportCommand) loading() string {
	switch c.Format {
	case export.Kuzu:
		return fmt.Sprintf("IMPORT DATABASE %q", c.Dir)
	case export.Neo4j:
		return "sh " + filepath.Join(c.Dir, "import.sh")
	default:
		return "interlock import " + c.Dir
	}
}

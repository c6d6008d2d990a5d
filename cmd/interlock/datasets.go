package main

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"interlock/domain"
	"interlock/internal/claims"
	"interlock/internal/datasets"
	"interlock/store"
)

// datasetName is a flag's value. An empty one, as an unset variable gives, is refused and not taken for the default.
type datasetName string

func (n *datasetName) UnmarshalText(text []byte) error {
	*n = datasetName(text)
	return claims.CheckName(string(text))
}

func (n *datasetName) String() string {
	if n == nil {
		return ""
	}
	return string(*n)
}

type datasetsCommand struct {
	storeFlags
	List   listDatasetsCommand  `cmd:"" help:"List the datasets, highest first."`
	Rank   rankDatasetCommand   `cmd:"" help:"Move a dataset up or down. Where two disagree, the higher one shows."`
	Rename renameDatasetCommand `cmd:"" help:"Give a dataset another name. From default, this moves what was imported, and leaves what editors said."`
	Remove removeDatasetCommand `cmd:"" help:"Withdraw all that a dataset says. This cannot be undone."`
}

type listDatasetsCommand struct{}

func (listDatasetsCommand) Run(ctx context.Context, parent *datasetsCommand, to console) error {
	return withStore(ctx, parent.openExisting, func(st store.Store) error {
		catalog, err := claims.ReadCatalog(ctx, st)
		if err != nil {
			return err
		}
		records, err := claims.CountRecords(ctx, st, catalog.Datasets)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(to.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "RANK\tNAME\tRECORDS\tURL")
		for i, dataset := range catalog.Datasets {
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", i+1, dataset.Name, domain.Comma(records[dataset.ID]), dataset.URL)
		}
		for _, dataset := range catalog.Datasets {
			if busy := dataset.Busy(); busy != nil {
				fmt.Fprintln(to.err, "warning:", busy)
			}
		}
		return table.Flush()
	})
}

// resumable runs a command that goes in batches, and prints what it returns.
func (f storeFlags) resumable(ctx context.Context, to console, do func(store.Store) (string, error)) error {
	return withStore(ctx, f.openExisting, func(st store.Store) error {
		done, err := do(st)
		if err != nil && ctx.Err() != nil {
			return errors.New("it was interrupted: run the same command again to finish")
		} else if err == nil {
			_, err = fmt.Fprintln(to.out, done)
		}
		if err == nil {
			_, err = sayIfVectorsWait(ctx, st, nil, to)
		}
		return err
	})
}

type rankDatasetCommand struct {
	Name string `arg:"" help:"The dataset's name."`
	Rank int    `arg:"" help:"Its new place. 2 is the highest, since default is always 1."`
}

func (c *rankDatasetCommand) Run(ctx context.Context, parent *datasetsCommand, to console) error {
	return parent.resumable(ctx, to, func(st store.Store) (string, error) {
		return fmt.Sprintf("%s has rank %d.", c.Name, c.Rank), datasets.Rank(ctx, st, c.Name, c.Rank)
	})
}

type renameDatasetCommand struct {
	Old string `arg:"" help:"The dataset's name."`
	New string `arg:"" help:"A name that no dataset has."`
}

func (c *renameDatasetCommand) Run(ctx context.Context, parent *datasetsCommand, to console) error {
	return parent.resumable(ctx, to, func(st store.Store) (string, error) {
		done := fmt.Sprintf("Renamed %s to %s.", c.Old, c.New)
		if claims.SameName(c.Old, claims.DefaultName) {
			done = fmt.Sprintf("What was imported without a name is now the dataset %s. Editors' changes stay in %s.", c.New, claims.DefaultName)
		}
		return done, datasets.Rename(ctx, st, c.Old, c.New)
	})
}

type removeDatasetCommand struct {
	Name string `arg:"" help:"The dataset's name."`
}

func (c *removeDatasetCommand) Run(ctx context.Context, parent *datasetsCommand, to console) error {
	return parent.resumable(ctx, to, func(st store.Store) (string, error) {
		done := fmt.Sprintf("Removed %s.", c.Name)
		keys, err := st.APIKeys(ctx)
		for _, key := range keys {
			if !key.Revoked && claims.SameName(key.Dataset, c.Name) {
				done += fmt.Sprintf("\nThe key %q still writes as it, and would start it anew: revoke that if it is no longer wanted.", key.Name)
			}
		}
		if err != nil {
			return "", err
		}
		return done, datasets.Remove(ctx, st, c.Name)
	})
}

type importsCommand struct {
	storeFlags
	List listImportsCommand `cmd:"" help:"List the imports that changed something, newest first."`
	Undo undoImportCommand  `cmd:"" help:"Take back a dataset's latest import. Later writes stay."`
}

type listImportsCommand struct{}

func (listImportsCommand) Run(ctx context.Context, parent *importsCommand, to console) error {
	return withStore(ctx, parent.openExisting, func(st store.Store) error {
		catalog, err := claims.ReadCatalog(ctx, st)
		if err != nil {
			return err
		}
		imports, err := claims.AllImports(ctx, st)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(to.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "KEY\tDATASET\tSTARTED\tCREATED\tUPDATED\tREMOVED\tREJECTED\tSTATE")
		for _, one := range imports {
			if dataset := catalog.Numbered(one.Dataset); dataset != nil {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", one.Key(), dataset.Name, one.Started.Format(time.RFC3339),
					domain.Comma(one.Created), domain.Comma(one.Updated), domain.Comma(one.Removed), domain.Comma(one.Rejected), stateOf(one))
			}
		}
		return table.Flush()
	})
}

func stateOf(one *claims.Import) string {
	switch {
	case one.Undone:
		return "undone"
	case one.Finished == nil:
		return "unfinished"
	}
	return "finished"
}

type undoImportCommand struct {
	Key string `arg:"" help:"The import's key, as the list shows it."`
}

func (c *undoImportCommand) Run(ctx context.Context, parent *importsCommand, to console) error {
	return parent.resumable(ctx, to, func(st store.Store) (string, error) {
		return fmt.Sprintf("Undid import %s.", c.Key), datasets.Undo(ctx, st, c.Key)
	})
}

package mapping

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
	"interlock/internal/place"
)

// Folder finds the tables of the layout in a folder, on disk or in a bucket.
func Folder(ctx context.Context, address string, settings Settings) (*Plan, error) {
	dir, err := place.Parse(address)
	if err != nil {
		return nil, err
	}
	entries, err := listFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, entry := range entries {
		if err := plan.addEntry(ctx, entry, settings); err != nil {
			return nil, err
		}
	}
	if plan.Feeds == nil {
		problem := fmt.Sprintf("%s holds no table: name the files %s, with .csv, .tsv, .json, .jsonl, .parquet or .xlsx, or give --mapping",
			dir, strings.Join(layout.TableNames(), ", "))
		return nil, domain.Invalid("%s", strings.Join(append([]string{problem}, plan.Warnings...), "; "))
	}
	return plan, plan.finish(settings)
}

func listFolder(ctx context.Context, dir place.Place) ([]place.Entry, error) {
	switch found, err := dir.Stat(ctx); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, domain.Invalid("there is no folder %s", dir)
	case err != nil:
		return nil, err
	case !found.IsFolder:
		return nil, domain.Invalid("%s is a file: name the folder that holds the tables, or give --mapping", dir)
	}
	// An export that ended between a listing and the check would pass with some of its files.
	if err := source.CheckFolder(ctx, dir); err != nil {
		return nil, err
	}
	return dir.List(ctx)
}

func (p *Plan) addEntry(ctx context.Context, entry place.Entry, settings Settings) error {
	name := entry.Name()
	if source.Hidden(name) {
		return nil
	}
	stem, format := source.SplitName(name)
	readable := format != "" || entry.IsFolder && stem == name
	meant, near := nearest(stem, layout.TableNames())
	switch exact := source.NameKey(stem) == source.NameKey(meant); {
	case exact && readable:
		return p.addTable(ctx, entry, layout.Named(meant), settings)
	case exact:
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: save it as %s.csv, .tsv, .json, .jsonl, .parquet or .xlsx", name, meant))
	case near:
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: did you mean the table %s?", name, meant))
	case format != "":
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: no table has that name", name))
	}
	return nil
}

func (p *Plan) addTable(ctx context.Context, entry place.Entry, table *layout.Table, settings Settings) error {
	if i := slices.IndexFunc(p.Feeds, func(feed *Feed) bool { return feed.Table == table }); i >= 0 {
		return domain.Invalid("%s and %s are both the table %s: keep one, or put both in a folder named %[3]s", p.Feeds[i].Source.Name(), entry.Name(), table.Name)
	}
	files, err := source.FilesAt(ctx, entry, entry.Name(), settings.Dialect)
	p.Feeds = append(p.Feeds, byName(files, table, settings.Spelling))
	return err
}

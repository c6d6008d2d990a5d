package mapping

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

// Folder finds the tables of the layout in a folder.
func Folder(dir string, settings Settings) (*Plan, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, domain.Invalid("there is no folder %s", dir)
	} else if err == nil && !info.IsDir() {
		return nil, domain.Invalid("%s is a file: name the folder that holds the tables, or give --mapping", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, entry := range entries {
		if err := plan.addEntry(dir, entry.Name(), settings); err != nil {
			return nil, err
		}
	}
	if plan.Feeds == nil {
		problem := fmt.Sprintf("%s holds no table: name the files %s, with .csv, .tsv, .jsonl, .parquet or .xlsx, or give --mapping",
			dir, strings.Join(layout.TableNames(), ", "))
		return nil, domain.Invalid("%s", strings.Join(append([]string{problem}, plan.Warnings...), "; "))
	}
	return plan, plan.finish(settings)
}

func (p *Plan) addEntry(dir, name string, settings Settings) error {
	if source.Hidden(name) {
		return nil
	}
	stem, format := source.SplitName(name)
	info, err := os.Stat(filepath.Join(dir, name))
	readable := format != "" || err == nil && info.IsDir() && stem == name
	meant, near := nearest(stem, layout.TableNames())
	switch exact := source.NameKey(stem) == source.NameKey(meant); {
	case exact && readable:
		return p.addTable(dir, name, layout.Named(meant), settings)
	case exact:
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: save it as %s.csv, .tsv, .jsonl, .parquet or .xlsx", name, meant))
	case near:
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: did you mean the table %s?", name, meant))
	case format != "":
		p.Warnings = append(p.Warnings, fmt.Sprintf("%q was not read: no table has that name", name))
	}
	return nil
}

func (p *Plan) addTable(dir, name string, table *layout.Table, settings Settings) error {
	if i := slices.IndexFunc(p.Feeds, func(feed *Feed) bool { return feed.Table == table }); i >= 0 {
		return domain.Invalid("%s and %s are both the table %s: keep one, or put both in a folder named %[3]s", p.Feeds[i].Source.Name(), name, table.Name)
	}
	files, err := source.Files(dir, name, settings.Dialect)
	p.Feeds = append(p.Feeds, byName(files, table, settings.Spelling))
	return err
}

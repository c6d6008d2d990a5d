package mapping

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"interlock/domain"
	"interlock/internal/claims"
	"interlock/internal/ingest/source"
	"interlock/internal/place"
)

type document struct {
	Dataset string        `yaml:"dataset"`
	URL     string        `yaml:"url"`
	Sources []sourceEntry `yaml:"sources"`
}

type sourceEntry struct {
	File           string `yaml:"file"`
	source.Dialect `yaml:",inline"`

	Database    string `yaml:"database"`
	PasswordEnv string `yaml:"password_env"`
	Query       string `yaml:"query"`
	Since       string `yaml:"since"`

	Spelling `yaml:",inline"`
	Tables   []tableEntry `yaml:"tables"`
}

// File reads a YAML mapping. Its files are found in dir or, if that is "", beside it.
func File(ctx context.Context, address, dir string, settings Settings) (*Plan, error) {
	path, err := place.Parse(address)
	if err != nil {
		return nil, err
	}
	folder := path.Join("..")
	if dir != "" {
		if folder, err = place.Parse(dir); err != nil {
			return nil, err
		}
	}
	text, err := place.ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	var doc document
	if err := decode(text, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(doc.Sources) == 0 {
		return nil, domain.Invalid("%s: there are no sources", path)
	}
	if err := claims.CheckURL(doc.URL); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	plan := &Plan{Dataset: doc.Dataset, URL: doc.URL}
	for i, entry := range doc.Sources {
		feeds, err := entry.feeds(ctx, folder, i+1, settings)
		if err != nil {
			return nil, fmt.Errorf("%s: source %d: %w", path, i+1, err)
		}
		plan.Feeds = append(plan.Feeds, feeds...)
	}
	return plan, plan.finish(settings)
}

func (e *sourceEntry) feeds(ctx context.Context, dir place.Place, number int, settings Settings) ([]*Feed, error) {
	from, err := e.open(ctx, dir, number, settings)
	if err != nil {
		return nil, err
	}
	if len(e.Tables) == 0 {
		return nil, domain.Invalid("it feeds no tables")
	}
	feeds := make([]*Feed, len(e.Tables))
	for i, table := range e.Tables {
		if feeds[i], err = table.feed(from, e.over(settings.Spelling)); err != nil {
			return nil, err
		}
	}
	return feeds, e.Spelling.Check()
}

func (e *sourceEntry) open(ctx context.Context, dir place.Place, number int, settings Settings) (source.Source, error) {
	switch {
	case e.File == "" && e.Database != "" && e.Query != "":
		return e.openQuery(fmt.Sprintf("query %d", number), settings.Since)
	case e.File == "" || e.Database+e.Query+e.PasswordEnv+e.Since != "":
		return nil, domain.Invalid("give either file, or database and query")
	}
	dialect := e.Dialect
	dialect.Encoding = cmp.Or(dialect.Encoding, settings.Encoding)
	dialect.Separator = cmp.Or(dialect.Separator, settings.Separator)
	dialect.Quoting = cmp.Or(dialect.Quoting, settings.Quoting)
	dialect.Sheet = cmp.Or(dialect.Sheet, settings.Sheet)
	files, err := source.Files(ctx, dir, e.File, dialect)
	if errors.Is(err, fs.ErrNotExist) && !place.IsAddress(e.File) {
		return nil, domain.Invalid("there is no file %s in %s", e.File, dir)
	}
	return files, err
}

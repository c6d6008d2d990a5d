package mapping

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"interlock/domain"
	"interlock/internal/ingest/source"
)

type document struct {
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
func File(path, dir string, settings Settings) (*Plan, error) {
	text, err := os.ReadFile(path)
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
	plan := &Plan{}
	for i, entry := range doc.Sources {
		feeds, err := entry.feeds(cmp.Or(dir, filepath.Dir(path)), i+1, settings)
		if err != nil {
			return nil, fmt.Errorf("%s: source %d: %w", path, i+1, err)
		}
		plan.Feeds = append(plan.Feeds, feeds...)
	}
	return plan, plan.finish(settings)
}

func (e *sourceEntry) feeds(dir string, number int, settings Settings) ([]*Feed, error) {
	from, err := e.open(dir, number, settings)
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

func (e *sourceEntry) open(dir string, number int, settings Settings) (source.Source, error) {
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
	files, err := source.Files(dir, e.File, dialect)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, domain.Invalid("there is no file %s in %s", e.File, dir)
	}
	return files, err
}

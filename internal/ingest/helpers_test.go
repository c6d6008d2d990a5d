package ingest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/store"
	"interlock/store/storetest/model"
)

// files are the contents of a folder, by name.
type files map[string]string

func (f files) write(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range f {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func (f files) load(t *testing.T, st store.Store, options Options) *Report {
	t.Helper()
	report, err := Folder(t.Context(), st, f.write(t), options)
	require.NoError(t, err)
	return report
}

// loadClean is load for files in which every row is good.
func (f files) loadClean(t *testing.T, st store.Store, options Options) *Report {
	t.Helper()
	report := f.load(t, st, options)
	require.Empty(t, report.Rejections)
	return report
}

func loadMapping(t *testing.T, st store.Store, path, dir string, settings mapping.Settings) *Report {
	t.Helper()
	plan, err := mapping.File(t.Context(), path, dir, settings)
	require.NoError(t, err)
	report, err := Run(t.Context(), st, plan, Options{})
	require.NoError(t, err)
	return report
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func record[T kinds.Record](t *testing.T, st store.Store, kind *kinds.Kind, key string) T {
	return model.Unstamped(must(store.Read[T](t.Context(), st, kind, []string{key}))[0])
}

func follow[T kinds.Record](t *testing.T, st store.Store, hop store.Hop, kind domain.Kind, key string) []T {
	return domain.Map(must(store.Follow[T](t.Context(), st, hop, []domain.ID{{Kind: kind, Key: key}}))[0], model.Unstamped)
}

func company(t *testing.T, st store.Store, key string) *kinds.Company {
	return record[*kinds.Company](t, st, kinds.Companies, key)
}

func person(t *testing.T, st store.Store, key string) *kinds.Person {
	return record[*kinds.Person](t, st, kinds.People, key)
}

// jobsOf leaves out the jobs' keys.
func jobsOf(t *testing.T, st store.Store, person string) []kinds.Employment {
	return domain.Map(follow[*kinds.Employment](t, st, store.Hop{Link: kinds.Employments}, domain.KindPerson, person), func(job *kinds.Employment) kinds.Employment {
		job.Key = ""
		return *job
	})
}

func traitsOf(t *testing.T, st store.Store, company string) []string {
	return domain.Map(follow[*kinds.TraitLink](t, st, store.Hop{Link: kinds.TraitLinks}, domain.KindCompany, company), func(link *kinds.TraitLink) string {
		name := record[*kinds.Trait](t, st, kinds.Named(link.Trait.Kind), link.Trait.Key).Name
		if link.Former {
			return "formerly " + name
		}
		return name
	})
}

func rejections(report *Report) []string { return domain.Map(report.Rejections, Rejection.String) }

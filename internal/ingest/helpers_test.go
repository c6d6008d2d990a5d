package ingest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/ingest/mapping"
	"interlock/store"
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
	plan, err := mapping.File(path, dir, settings)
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

func company(t *testing.T, st store.Store, key string) *domain.Company {
	return must(store.NodesOf[*domain.Company](t.Context(), st, domain.KindCompany, []string{key}))[0]
}

func person(t *testing.T, st store.Store, key string) *domain.Person {
	return must(store.NodesOf[*domain.Person](t.Context(), st, domain.KindPerson, []string{key}))[0]
}

// jobsOf leaves out the jobs' keys.
func jobsOf(t *testing.T, st store.Store, person string) []domain.Employment {
	page := must(st.Employments(t.Context(), domain.KindPerson, []string{person}, nil, domain.Everything))[0]
	return domain.Map(page.Items, func(job *domain.Employment) domain.Employment {
		job.Key = ""
		return *job
	})
}

func traitsOf(t *testing.T, st store.Store, company string) []string {
	return domain.Map(must(st.TraitLinks(t.Context(), []string{company}, nil))[0], func(link domain.TraitLink) string {
		if link.Former {
			return "formerly " + link.Trait.Name
		}
		return link.Trait.Name
	})
}

func rejections(report *Report) []string { return domain.Map(report.Rejections, Rejection.String) }

package mapping

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFaultsInAMappingAreNamed(t *testing.T) {
	withColumns := func(columns string) string {
		return "sources: [{file: a.csv, tables: [{table: companies, columns: {" + columns + "}}]}]"
	}
	for text, cause := range map[string]string{
		"":               "there are no sources",
		"sources: a.csv": "line 1: a text does not belong here",
		"sources:\n  - file: a.csv\n    nuls: [x]":   `line 3: there is no key nuls: did you mean "nulls"?`,
		"sources: [{file: a.csv, scale: 2}]":         "the key scale does not belong here",
		"sources: [{file: b.csv}]":                   "source 1: there is no file b.csv",
		"sources: [{file: a.csv}]":                   "it feeds no tables",
		"sources: [{file: a.csv, query: x}]":         "give either file, or database and query",
		"sources: [{file: a.csv, encoding: ebcdic}]": `"ebcdic" is not an encoding`,

		"sources: [{file: a.csv, tables: [{table: company}]}]":                            `there is no table "company": did you mean "companies"?`,
		"sources: [{database: 'mysql://u:secret@db/news', query: x}]":                     "keep the password out of the mapping",
		"sources: [{database: 'mysql://u@db/news', password_env: NO_SUCH_ONE, query: x}]": "the environment variable NO_SUCH_ONE is not set",
		"sources: [{database: 'mysql://u@db/news', query: 'SELECT :since'}]":              "the query uses :since: give --since",

		withColumns("name: n"):                                         "companies.key: it is required",
		withColumns("key: id, revenu: n"):                              `companies has no column "revenu": did you mean "revenue"?`,
		withColumns("key: id, revenue: {column: n, scal: 2}"):          `there is no key scal: did you mean "scale"?`,
		withColumns("key: id, name: {column: n, scale: 2}"):            "companies.name: a scale is",
		withColumns("key: id, name: "):                                 "give one of column, columns and value",
		withColumns("key: id, revenue: [a, b]"):                        "only a key, a text or a list",
		withColumns("key: id, founded: {column: n, date_format: YMD}"): "the date format is",
		withColumns("key: id, name: Company Nam"):                      `a.csv: there is no column "Company Nam": is it "company_name"?`,
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "a.csv"), []byte("id,company_name\n"), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "m.yaml"), []byte(text), 0o600))
		plan, err := File(t.Context(), filepath.Join(dir, "m.yaml"), "", Settings{})
		if err == nil {
			err = plan.Feeds[0].Check(t.Context())
		}
		assert.ErrorContains(t, err, cause, text)
	}
}

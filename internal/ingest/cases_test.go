package ingest

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest/mapping"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// sharedCase is what one of the folders in ../shared/cases/files must give.
type sharedCase struct {
	// settings are pairs of a text in its mapping and what replaces it.
	settings []string
	// records counts all that is stored. As JSON, that holds each of stored.
	records int
	stored  []string
	// absent, unless empty, is a pattern that it does not match.
	absent string
	// said is in the error or the report.
	said string
}

var sharedCases = map[string]sharedCase{
	"country-in-its-language":    {records: 3, stored: []string{`"Country":"BR"`, `"Country":"DE"`, `"Country":"ES"`}},
	"csv-python-list":            {records: 6, stored: []string{`"Name":"Space"`, `"Name":"Tools"`}},
	"delta-table":                {said: "is a Delta table"},
	"domain-that-is-none":        {records: 4, said: "companies.csv:5: domain: no domain was stored", absent: `"Domain":"[^"]`},
	"end-present":                {records: 3, stored: []string{`"Start":"2023-06","End":"","Current":true`}},
	"headcount-band":             {records: 2, stored: []string{`"Headcount":51,`, `"Headcount":10001,`}, said: "a band was read as its lower end"},
	"json-array":                 {records: 2},
	"json-keyed-object":          {records: 700, stored: []string{`"Key":"699","Name":"Firm 699"`}},
	"parquet-json-list":          {records: 8, stored: []string{`"Name":"x"`, `"Name":"y"`}},
	"parquet-no-rows":            {said: "Nothing changed."},
	"parquet-period":             {records: 3, stored: []string{`"Founded":1999`, `"Founded":2015`}},
	"parquet-zoned-midnight":     {records: 4, stored: []string{`"Start":"2020-01-01"`}},
	"xlsx-error-cells":           {said: "the cell B2 holds the error #N/A"},
	"xlsx-formula-without-value": {said: "the workbook has no computed value"},
	"xlsx-long-keys":             {records: 3, stored: []string{`"Key":"1234567890123456"`, `"Key":"1234567890123457"`}},
	"xlsx-merged-cells":          {records: 2, absent: `"Country":""`},
	"xlsx-number-formats":        {records: 2, stored: []string{`"Headcount":1200,"Revenue":5000000,`, `"Revenue":1234.56,`}, said: `"£7000000" is not in US dollars`},
	"local-times": {
		settings: []string{"    tables:", "    time_zone: America/New_York\n    tables:"},
		records:  2, stored: []string{"2020-07-17T23:51:00Z", "2020-02-29T00:24:00Z"},
	},
	"single-quotes-no-key": {
		settings: []string{"    tables:", "    quoting: single\n    tables:", "key: text", "key: {columns: [topic, text], hash: true}"},
		records:  4,
	},
}

func TestSharedCases(t *testing.T) {
	root := testdb.SharedData(t, "../cases/files")
	for name, want := range sharedCases {
		t.Run(name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				st := db.Open(t)
				var said strings.Builder
				plan, err := planOfCase(t, filepath.Join(root, name), want.settings)
				if err == nil {
					must(Run(t.Context(), st, plan, Options{})).Print(&said)
				} else {
					said.WriteString(err.Error())
				}
				assert.Contains(t, said.String(), cmp.Or(want.said, "loaded"))
				records := must(model.Read(t.Context(), st)).Records()
				require.Len(t, records, want.records, said.String())
				stored := string(must(json.Marshal(records)))
				for _, part := range want.stored {
					assert.Contains(t, stored, part)
				}
				if want.absent != "" {
					assert.NotRegexp(t, want.absent, stored)
				}
			})
		})
	}
}

func planOfCase(t *testing.T, dir string, settings []string) (*mapping.Plan, error) {
	text, err := os.ReadFile(filepath.Join(dir, "m.yaml"))
	if err != nil {
		return mapping.Folder(t.Context(), dir, mapping.Settings{})
	}
	edited := files{"m.yaml": strings.NewReplacer(settings...).Replace(string(text))}.write(t)
	return mapping.File(t.Context(), filepath.Join(edited, "m.yaml"), dir, mapping.Settings{})
}

package source

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/googleapis/gax-go/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/ingest/sqltest"
)

// bigQueryWith has five keys, on three pages, unless the result has columns of its own.
func bigQueryWith(t *testing.T, result sqltest.Result) *sqltest.BigQuery {
	usual := bigQueryPauses
	t.Cleanup(func() { bigQueryPauses = usual })
	bigQueryPauses = gax.Backoff{Initial: time.Millisecond, Max: time.Millisecond}
	if result.Fields == "" {
		result.Fields = `[{"name": "key", "type": "STRING"}]`
		result.Rows = domain.Map(strings.Split("abcde", ""), func(key string) string { return fmt.Sprintf(`[{"v": %q}]`, key) })
	}
	return sqltest.NewBigQuery(t, result)
}

var fiveKeys = []string{"key=a", "key=b", "key=c", "key=d", "key=e"}

func bigQuerySource(t *testing.T, address, statement, since string) Source {
	from, err := SQL("query 1", Query{Address: address, Statement: statement, Since: since})
	require.NoError(t, err)
	return from
}

func TestBigQueryTypes(t *testing.T) {
	const place = `"type": "RECORD", "fields": [{"name": "city", "type": "STRING"}, {"name": "tags", "type": "STRING", "mode": "REPEATED"}]`
	const oslo = `{"f": [{"v": "Oslo"}, {"v": [{"v": "port"}]}]}`
	cases := []struct {
		field, value string
		want         []string
	}{
		{`"type": "STRING"`, `"Nestlé"`, []string{"v=Nestlé"}},
		{`"type": "STRING"`, `null`, []string{"v="}},
		{`"type": "INTEGER"`, `"9007199254740993"`, []string{"v=#9007199254740993"}},
		{`"type": "FLOAT"`, `"1.25E10"`, []string{"v=#12500000000"}},
		{`"type": "FLOAT"`, `"NaN"`, []string{"v="}},
		{`"type": "FLOAT"`, `"-Infinity"`, []string{"v=!the number is not finite"}},
		{`"type": "NUMERIC"`, `"1.234"`, []string{"v=#1.234"}},
		{`"type": "BIGNUMERIC"`, `"700.00"`, []string{"v=#700"}},
		{`"type": "BOOLEAN"`, `"true"`, []string{"v=true"}},
		{`"type": "DATE"`, `"2019-04-30"`, []string{"v=2019-04-30"}},
		{`"type": "TIME"`, `"16:30:00"`, []string{"v=16:30:00"}},
		{`"type": "DATETIME"`, `"2019-04-30T16:30:00.250000"`, []string{"v=2019-04-30T16:30:00.25"}},
		{`"type": "TIMESTAMP"`, `"1556634600000001"`, []string{"v=2019-04-30T14:30:00.000001Z"}},
		{`"type": "TIMESTAMP"`, `"-1"`, []string{"v=1969-12-31T23:59:59.999999Z"}},
		{`"type": "TIMESTAMP"`, `"1.5566346E9"`, []string{"v=!" + bigQueryMisshapen.Text}},
		{`"type": "INTERVAL"`, `"1-2 0 0:0:0"`, []string{"v=1-2 0 0:0:0"}},
		{`"type": "GEOGRAPHY"`, `"POINT(1 2)"`, []string{"v=POINT(1 2)"}},
		{`"type": "BYTES"`, `"YWNtZQ=="`, []string{"v=acme"}},
		{`"type": "BYTES"`, `"/wA="`, []string{"v=!the value is binary, not text"}},
		{`"type": "JSON"`, `"[\"a\",1]"`, []string{`v=["a" "1"]`}},
		{`"type": "JSON"`, `"{\"a\":1}"`, []string{"v=nested"}},
		{`"type": "RANGE", "rangeElementType": {"type": "DATE"}`, `"[2019-01-01, UNBOUNDED)"`, []string{"v=!the value is a range"}},
		{`"type": "STRING", "mode": "REPEATED"`, `[{"v": "Space"}, {"v": "a|b"}]`, []string{`v=["Space" "a|b"]`}},
		{`"type": "STRING", "mode": "REPEATED"`, `[]`, []string{"v=[]"}},
		{`"type": "TIMESTAMP", "mode": "REPEATED"`, `[{"v": "0"}]`, []string{`v=["1970-01-01T00:00:00Z"]`}},
		{place, oslo, []string{"v.city=Oslo", `v.tags=["port"]`}},
		{place, `null`, []string{"v.city=", "v.tags="}},
		{place, `{"f": [{"v": "Oslo"}]}`, []string{"v.city=Oslo", "v.tags=!" + bigQueryMisshapen.Text}},
		{place + `, "mode": "REPEATED"`, `[{"v": ` + oslo + `}, {"v": {"f": [{"v": null}, {"v": []}]}}, {"v": {"f": [{"v": "Leeds"}, {"v": []}]}}]`,
			[]string{`v.city=["Oslo" "Leeds"]`, "v.tags=nested"}},
		{`"type": "RECORD", "fields": [{"name": "seat", ` + place + `}]`, `{"f": [{"v": ` + oslo + `}]}`, []string{"v.seat.city=Oslo", `v.seat.tags=["port"]`}},
	}
	var fields, values, want, got []string
	for _, c := range cases {
		fields, values, want = append(fields, `{"name": "v", `+c.field+`}`), append(values, `{"v": `+c.value+`}`), append(want, c.want...)
	}
	server := bigQueryWith(t, sqltest.Result{Fields: "[" + strings.Join(fields, ",") + "]", Rows: []string{"[" + strings.Join(values, ",") + "]"}})
	rows, err := collect(t, bigQuerySource(t, server.Address, "SELECT * FROM typed", ""))
	require.NoError(t, err)
	for i, name := range rows[0].Header.Names {
		got = append(got, name+"="+spelled(rows[0].Cells[i]))
	}
	assert.Equal(t, want, got)
}

func TestBigQueryBillsOneJobForAllReadings(t *testing.T) {
	server := bigQueryWith(t, sqltest.Result{Polls: 3})
	from := bigQuerySource(t, server.Address+"&maximum_bytes_billed=50GB", "SELECT key FROM firms", "")
	ctx, end := context.WithCancel(t.Context())
	err := from.Read(ctx, Visitor{Header: func(*Header) error { return nil }, Row: func(Row) error {
		rows, err := collect(t, from) // as a survey does
		require.NoError(t, err)
		assert.Equal(t, fiveKeys, described(rows))
		return assert.AnError
	}})
	end()
	require.Same(t, assert.AnError, err)
	rows, err := collect(t, from)
	require.NoError(t, err)
	assert.Equal(t, fiveKeys, described(rows))

	require.Len(t, server.Jobs(), 1)
	assert.False(t, server.Jobs()[0].Cancelled)
	assert.JSONEq(t, `{"query": "SELECT key FROM firms", "useLegacySql": false, "maximumBytesBilled": "50000000000",
		"defaultDataset": {"projectId": "press", "datasetId": "crm"}}`, server.Jobs()[0].Query.Raw)
}

func TestBigQueryWithoutRowsHasAHeader(t *testing.T) {
	server := bigQueryWith(t, sqltest.Result{Fields: `[{"name": "key", "type": "STRING"}]`})
	var names []string
	from := bigQuerySource(t, strings.Replace(server.Address, "/crm", "/archive.crm", 1), "SELECT key FROM firms", "")
	require.NoError(t, from.Read(t.Context(), Visitor{Header: func(header *Header) error { names = header.Names; return nil }}))
	assert.Equal(t, []string{"key"}, names)
	assert.JSONEq(t, `{"projectId": "archive", "datasetId": "crm"}`, server.Jobs()[0].Query.Get("defaultDataset").Raw)
}

func TestBigQuerySinceTakesTheColumnsType(t *testing.T) {
	// The types of parameter that GoogleSQL's rules of coercion let each column be compared with.
	accepts := map[string][]string{
		"DATE": {"STRING", "DATETIME"}, "DATETIME": {"STRING", "DATETIME"}, "TIMESTAMP": {"STRING", "TIMESTAMP"},
		"INT64": {"INT64", "BIGNUMERIC"}, "STRING": {"STRING"},
	}
	const statement = "SELECT ':since', '''it's :since''', r\"\\\" :since\", `:since` /* :since */ FROM firms # :since\nWHERE updated > %s OR made > %[1]s"
	for _, c := range []struct{ column, since, want string }{
		{"DATE", "2026-01-31", "STRING 2026-01-31"},
		{"DATE", "2026-01-31 12:00", "DATETIME 2026-01-31 12:00:00"},
		{"DATETIME", "2026-01-31T12:00:00.5Z", "DATETIME 2026-01-31 12:00:00.5"},
		{"TIMESTAMP", "2026-01-31", "STRING 2026-01-31"},
		{"TIMESTAMP", "2026-01-31T00:30:00+02:00", "TIMESTAMP 2026-01-30 22:30:00+00:00"},
		{"TIMESTAMP", "2026-01-31 12:00:00 UTC", "TIMESTAMP 2026-01-31 12:00:00+00:00"},
		{"INT64", "20260131", "INT64 20260131"},
		{"INT64", "1.5", "BIGNUMERIC 1.5"},
		{"STRING", "007", "STRING 007"},
		{"STRING", "2026-01-31T12:00:00Z", "STRING 2026-01-31T12:00:00Z"},
		{"STRING", `O'Brien \ ; --`, `STRING O'Brien \ ; --`},
	} {
		server := bigQueryWith(t, sqltest.Result{SinceTypes: accepts[c.column]})
		_, err := collect(t, bigQuerySource(t, server.Address, fmt.Sprintf(statement, ":since"), c.since))
		require.NoError(t, err)
		require.Len(t, server.Jobs(), 1)
		query := server.Jobs()[0].Query
		assert.Equal(t, fmt.Sprintf(statement, "@since"), query.Get("query").Str)
		assert.Equal(t, c.want, query.Get("queryParameters.0.parameterType.type").Str+" "+query.Get("queryParameters.0.parameterValue.value").Str)
	}
}

func TestBigQueryFailures(t *testing.T) {
	fromCall := func(first, status int) func(string) int {
		calls := 0
		return func(string) int {
			if calls++; calls >= first {
				return status
			}
			return 0
		}
	}
	for name, c := range map[string]struct {
		result                sqltest.Result
		options, query, cause string
		billed                int
	}{
		"a write":        {result: sqltest.Result{Statement: "DELETE"}, cause: "read-only: the query must be one SELECT, and this is DELETE"},
		"a script":       {result: sqltest.Result{Statement: "SCRIPT"}, cause: "this is SCRIPT"},
		"invalid":        {query: " WHERE updated > :since", cause: "query 1: BigQuery answers: No matching signature for a parameter of the type STRING"},
		"elsewhere":      {options: "&location=US", cause: "not found in location US"},
		"forbidden":      {result: sqltest.Result{Fault: fromCall(1, http.StatusForbidden)}, cause: "query 1: BigQuery answers: Forbidden"},
		"a failed job":   {result: sqltest.Result{Polls: 1, Failure: "division by zero"}, cause: "job interlock_.*: BigQuery answers: division by zero", billed: 1},
		"an outage":      {result: sqltest.Result{Fault: fromCall(3, http.StatusServiceUnavailable)}, cause: "could not be cancelled, and may still run", billed: 1},
		"a missing page": {result: sqltest.Result{Fault: fromCall(5, http.StatusBadGateway)}, cause: "broke off after row 2: BigQuery answers: Bad Gateway", billed: 1},
		"missing rows":   {result: sqltest.Result{LostRows: 1}, cause: "broke off after row 5: BigQuery counts 6 rows", billed: 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := bigQueryWith(t, c.result)
			_, err := collect(t, bigQuerySource(t, server.Address+c.options, "SELECT key FROM firms"+c.query, "2026-01-31"))
			assert.Regexp(t, c.cause, err)
			assert.Len(t, server.Jobs(), c.billed)
		})
	}
}

func TestBigQueryOutlastsPassingFailures(t *testing.T) {
	calls := 0
	server := bigQueryWith(t, sqltest.Result{Polls: 2, Fault: func(string) int {
		calls++
		return []int{0, http.StatusServiceUnavailable, http.StatusTooManyRequests}[calls%3]
	}})
	rows, err := collect(t, bigQuerySource(t, server.Address, "SELECT key FROM firms", ""))
	require.NoError(t, err)
	assert.Equal(t, fiveKeys, described(rows))
	assert.Len(t, server.Jobs(), 1)
}

func TestAnInterruptCancelsTheBigQueryJob(t *testing.T) {
	// The first call is the dry run, and the second starts the job.
	for _, during := range []int{2, 4} {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		calls := 0
		server := bigQueryWith(t, sqltest.Result{Polls: math.MaxInt, Fault: func(string) int {
			if calls++; calls == during {
				interrupt()
			}
			return 0
		}})
		require.ErrorIs(t, bigQuerySource(t, server.Address, "SELECT key FROM firms", "").Read(ctx, Visitor{}), context.Canceled)
		require.Len(t, server.Jobs(), 1)
		assert.True(t, server.Jobs()[0].Cancelled)
	}
}

func TestBigQueryCredentials(t *testing.T) {
	server := bigQueryWith(t, sqltest.Result{})
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			http.Error(w, `{"error": "invalid_grant"}`, http.StatusBadRequest)
			return
		}
		assert.Empty(t, r.Header.Get("Authorization"))
		server.Handler.ServeHTTP(w, r)
	}))
	defer plain.Close()
	rows, err := collect(t, bigQuerySource(t, "bigquery://press?endpoint="+plain.URL, "SELECT key FROM firms", ""))
	require.NoError(t, err)
	assert.Equal(t, fiveKeys, described(rows))

	path := os.Getenv("GOOGLE_APPLICATION_CREDENTIALS")
	credentials, err := os.ReadFile(path)
	require.NoError(t, err)
	_, endpoint, _ := strings.Cut(server.Address, "endpoint=")
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(credentials), endpoint, plain.URL, 1)), 0o600))
	_, err = collect(t, bigQuerySource(t, server.Address, "SELECT key FROM firms", ""))
	assert.Regexp(t, "query 1: Google gave no token for the credentials: (?s:.*)invalid_grant", err)

	require.NoError(t, os.Remove(path))
	_, err = collect(t, bigQuerySource(t, server.Address, "SELECT key FROM firms", ""))
	assert.Regexp(t, "query 1: cannot connect to the database: .*credentials.json", err)
}

func TestBigQueryAddresses(t *testing.T) {
	for address, cause := range map[string]string{
		"bigquery://":                              "bigquery://project/dataset",
		"bigquery://press/crm/firms":               "bigquery://project/dataset",
		"bigquery://reader@press":                  "takes no user or password",
		"bigquery://press?region=EU":               "unknown option region",
		"bigquery://press?maximum_bytes_billed=0":  "a size such as",
		"bigquery://press?endpoint=localhost:9050": "endpoint is a URL",
	} {
		_, err := SQL("query 1", Query{Address: address})
		assert.ErrorContains(t, err, cause, address)
	}
}

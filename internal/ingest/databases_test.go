package ingest

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/sqltest"
	"interlock/store/testdb"
)

// queryMapping writes a mapping with one source, whose further keys are given.
func queryMapping(t *testing.T, address, keys string) string {
	return filepath.Join(files{"mapping.yaml": "sources:\n  - database: " + address + keys}.write(t), "mapping.yaml")
}

const withPassword = "\n    password_env: " + sqltest.PasswordVariable

func TestPostgresOwnTypesReachTheGraph(t *testing.T) {
	server := sqltest.Postgres(t)
	server.Exec(t, "CREATE TYPE industry AS ENUM ('Space', 'Tools')")
	t.Cleanup(func() { server.Exec(t, "DROP TYPE industry") })
	path := queryMapping(t, server.Address, withPassword+`
    query: >
      SELECT 'Acme' AS firm, ARRAY['Space', 'Tools']::industry[] AS industries, 1234.56::real AS revenue, *
      FROM (VALUES ('Ann', DATE '2019-04-30', TIMESTAMPTZ 'infinity'), ('Bob', '-infinity', '2020-01-31')) AS jobs (who, began, ended)
    tables:
      - table: companies
        columns: {key: firm, name: firm, industries: industries, revenue: revenue}
      - table: people
        columns: {key: who, name: who}
      - table: employments
        columns: {person: who, company: firm, start: began, end: ended}`)
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		require.Empty(t, rejections(loadMapping(t, st, path, "", mapping.Settings{})))
		assert.Equal(t, new(1234.56), company(t, st, "Acme").Revenue)
		assert.Equal(t, []string{"Space", "Tools"}, traitsOf(t, st, "Acme"))
		term := func(person string) [3]string {
			job := jobsOf(t, st, person)[0]
			return [3]string{string(job.Start), string(job.End), string(job.Status())}
		}
		assert.Equal(t, [3]string{"2019-04-30", "", "CURRENT"}, term("Ann"))
		assert.Equal(t, [3]string{"", "2020-01-31", "FORMER"}, term("Bob"))
	})
}

func TestTimeZoneMovesOnlyTimesWithoutOne(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		server.Exec(t, map[string]string{
			"mysql":    "SET time_zone = '+00:00'; CREATE TABLE clocks (wall DATETIME, instant TIMESTAMP NULL); INSERT INTO clocks VALUES ('2024-07-01 12:00', '2024-07-01 12:00')",
			"postgres": "CREATE TABLE clocks (wall TIMESTAMP, instant TIMESTAMPTZ); INSERT INTO clocks VALUES ('2024-07-01 12:00', '2024-07-01 12:00Z')",
		}[server.Name])
		t.Cleanup(func() { server.Exec(t, "DROP TABLE clocks") })
		path := queryMapping(t, server.Address, withPassword+`
    query: SELECT * FROM clocks
    time_zone: Europe/Oslo
    tables:
      - table: stories
        columns: {key: {value: wall}, title: {value: Noon}, published: wall}
      - table: stories
        columns: {key: {value: instant}, title: {value: Noon}, published: instant}`)
		testdb.Each(t, func(t *testing.T, db testdb.DB) {
			st := db.Open(t)
			require.Empty(t, rejections(loadMapping(t, st, path, "", mapping.Settings{})))
			for key, hour := range map[string]int{"wall": 10, "instant": 12} {
				assert.Equal(t, new(time.Date(2024, 7, 1, hour, 0, 0, 0, time.UTC)), record[*kinds.Story](t, st, kinds.Stories, key).Published)
			}
		})
	})
}

func TestBigQueryFeedsSeveralTablesFromOneJob(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		server := sqltest.NewBigQuery(t, sqltest.Result{
			SinceTypes: []string{"STRING"},
			Fields: `[{"name": "id", "type": "INTEGER"}, {"name": "name", "type": "STRING"},
				{"name": "address", "type": "RECORD", "fields": [{"name": "city", "type": "STRING"}]},
				{"name": "lines", "type": "RECORD", "mode": "REPEATED", "fields": [{"name": "sector", "type": "STRING"}]},
				{"name": "chief", "type": "STRING"}, {"name": "appointed", "type": "STRING"}]`,
			Rows: []string{
				`[{"v": "1"}, {"v": "Acme"}, {"v": {"f": [{"v": "Oslo"}]}}, {"v": [{"v": {"f": [{"v": "Space"}]}}, {"v": {"f": [{"v": "Tools"}]}}]}, {"v": "Ann"}, {"v": "03/04/2020"}]`,
				`[{"v": "2"}, {"v": "Nordvik"}, {"v": null}, {"v": []}, {"v": "Bob"}, {"v": null}]`,
				`[{"v": "3"}, {"v": "Quillon"}, {"v": null}, {"v": []}, {"v": "Cy"}, {"v": "30/04/2020"}]`,
			},
		})
		path := queryMapping(t, server.Address, `
    query: SELECT * FROM firms WHERE updated > :since
    since: 1970-01-02
    tables:
      - table: companies
        columns: {key: id, name: name, city: address.city, industries: lines.sector}
      - table: people
        columns: {key: chief, name: chief}
      - table: employments
        columns: {person: chief, company: id, start: appointed}`)
		st := db.Open(t)
		report, err := Run(t.Context(), st, must(mapping.File(t.Context(), path, "", mapping.Settings{})), Options{Strict: true})
		require.NoError(t, err)
		require.Empty(t, rejections(report))
		assert.Equal(t, "Oslo", company(t, st, "1").City)
		assert.Equal(t, []string{"Space", "Tools"}, traitsOf(t, st, "1"))
		assert.Equal(t, domain.PartialDate("2020-04-03"), jobsOf(t, st, "Ann")[0].Start, "the last page settles the order of day and month")
		assert.Len(t, server.Jobs(), 1)
	})
}

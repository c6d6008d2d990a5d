package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest/sqltest"
)

func TestPostgresTypes(t *testing.T) {
	server := sqltest.Postgres(t)
	server.Exec(t, `CREATE SCHEMA own; SET LOCAL search_path = own; CREATE EXTENSION citext; CREATE EXTENSION hstore;
		CREATE TYPE sector AS ENUM ('Space', 'Tools, hand'); CREATE TYPE place AS (city text, country text);
		CREATE DOMAIN label AS text; CREATE DOMAIN labels AS label[]; CREATE DOMAIN price AS real; CREATE DOMAIN fee AS price`)
	t.Cleanup(func() { server.Exec(t, "DROP SCHEMA own CASCADE") })
	// Settings that a server or a role may have, and that change how values are spelled.
	address := server.Address + "?search_path=own&DateStyle=German&TimeZone=Asia/Tokyo&extra_float_digits=-3&bytea_output=escape"
	for expression, want := range map[string]string{
		`ARRAY['a,b', 'c "d"', NULL, 'NULL']`:      `["a,b" "c \"d\"" "NULL"]`,
		`ARRAY['Space', 'Tools, hand']::sector[]`:  `["Space" "Tools, hand"]`,
		`ARRAY['Space', 'Tools']::citext[]`:        `["Space" "Tools"]`,
		`ARRAY['Space', 'Tools']::label[]`:         `["Space" "Tools"]`,
		`ARRAY['Space', 'Tools']::labels`:          `["Space" "Tools"]`,
		`'[0:1]={7.50,8}'::numeric[]`:              `["7.5" "8"]`,
		`ARRAY[1234.56]::fee[]`:                    `["1234.56"]`,
		`ARRAY[DATE '2019-04-30']`:                 `["2019-04-30"]`,
		`ARRAY['"a"', '1']::jsonb[]`:               `["a" "1"]`,
		`'{}'::sector[]`:                           `[]`,
		`NULL::sector[]`:                           ``,
		`ARRAY[['a'], ['b']]`:                      `nested`,
		`ARRAY[ARRAY['a']::labels]::labels[]`:      `nested`,
		`'{Space,Tools}'::citext`:                  `{Space,Tools}`,
		`'Space'::sector`:                          `Space`,
		`true`:                                     `true`,
		`9007199254740993`:                         `#9007199254740993`,
		`1234.56::real`:                            `#1234.56`,
		`1234.56::fee`:                             `#1234.56`,
		`1e20::real`:                               `#100000000000000000000`,
		`0.1::float8 + 0.2`:                        `#0.30000000000000004`,
		`'NaN'::real`:                              ``,
		`'NaN'::numeric`:                           ``,
		`'-Infinity'::float8`:                      `!the number is not finite`,
		`'Infinity'::numeric`:                      `!the number is not finite`,
		`100.00`:                                   `#100`,
		`1234.5::money`:                            `$1,234.50`,
		`DATE '2019-04-30'`:                        `2019-04-30`,
		`TIMESTAMP '2019-04-30 16:30:00.25'`:       `2019-04-30T16:30:00.25`,
		`TIMESTAMPTZ '2019-04-30 16:30:00+02'`:     `2019-04-30T14:30:00Z`,
		`DATE 'infinity'`:                          `infinity`,
		`TIMESTAMP '-infinity'`:                    `-infinity`,
		`TIMESTAMPTZ 'infinity'`:                   `infinity`,
		`DATE '0044-03-15 BC'`:                     `!the date is before the year 1`,
		`INTERVAL '14 months'`:                     `1 year 2 mons`,
		`'6F9619FF8B86D011B42D00C04FC964FF'::uuid`: `6f9619ff-8b86-d011-b42d-00c04fc964ff`,
		`'["x", 1]'::jsonb`:                        `["x" "1"]`,
		`'"x"'::json`:                              `x`,
		`'null'::jsonb`:                            ``,
		`'{"city": "Oslo"}'::jsonb`:                `nested`,
		`'Nestlé'::bytea`:                          `Nestlé`,
		`'\xff00'::bytea`:                          `!the value is binary, not text`,
		`'a=>b'::hstore`:                           `!the value is an hstore`,
		`('Oslo', 'NO')::place`:                    `!the value is a record`,
		`ARRAY[('Oslo', 'NO')::place]`:             `!the value is a record`,
		`ROW(1, 2)`:                                `!the value is a record`,
		`daterange('2019-01-01', '2020-01-01')`:    `!the value is a range`,
		`int4multirange(int4range(1, 2))`:          `!the value is a multirange`,
		`E'\' :since' || $$ it's :since$$ || '\'`:  `' :since it's :since\`,
	} {
		assertFirstCell(t, address, "SELECT "+expression, want)
	}
}

func TestPostgresInAnotherEncoding(t *testing.T) {
	server := sqltest.Postgres(t)
	server.Exec(t, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
	t.Cleanup(func() { server.Exec(t, "DROP DATABASE latin WITH (FORCE)") })
	got, err := firstCell(t, strings.TrimSuffix(server.Address, "postgres")+"latin", "SELECT 'Nestl' || chr(233)")
	require.NoError(t, err)
	assert.Equal(t, "Nestlé", got)
}

func TestPostgresOptionsAreCheckedBeforeConnecting(t *testing.T) {
	for options, cause := range map[string]string{
		"ssl-mode=REQUIRED": "unknown option ssl-mode",
		"sslMode=require":   "unknown option sslMode",
		"tls=true":          "unknown option tls",
		"ssl-ca=ca.pem":     "unknown option ssl-ca",
		"sslmode=verify-full&sslrootcert=absent.pem": "open absent.pem",
	} {
		_, err := SQL("query 1", Query{Address: "postgres://reader@127.0.0.1/news?" + options})
		assert.ErrorContains(t, err, cause, options)
	}
}

package source

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest/sqltest"
)

func TestMySQLTypes(t *testing.T) {
	server := sqltest.MySQL(t)
	t.Cleanup(func() { server.Exec(t, "DROP TABLE IF EXISTS one_value") })
	for _, c := range []struct{ column, value, want string }{
		{"SET('Space', 'Tools', 'Oil')", "'Space,Tools'", `["Space" "Tools"]`},
		{"SET('Space')", "''", `[]`},
		{"ENUM('Space', 'Tools, hand')", "2", "Tools, hand"},
		{"YEAR", "1949", "#1949"},
		{"YEAR", "0", ""},
		{"BIT(1)", "1", "#1"},
		{"BIT(8)", "55", "!the bits could be two numbers"},
		{"BIT(12)", "258", "#258"},
		{"TINYINT(1)", "2", "#2"},
		{"INT UNSIGNED", "4294967295", "#4294967295"},
		{"BIGINT UNSIGNED", "18446744073709551615", "#18446744073709551615"},
		{"DECIMAL(9, 2) UNSIGNED", "100", "#100"},
		{"FLOAT", "1234.56", "#1234.56"},
		{"FLOAT", "1234567", "#1234567"},
		{"DOUBLE", "1e21", "#1000000000000000000000"},
		{"DATE", "'2019-04-30'", "2019-04-30"},
		{"DATE", "'2019-04-00'", "2019-04"},
		{"DATE", "'2019-00-00'", "2019"},
		{"DATE", "'0000-00-00'", ""},
		{"DATETIME(3)", "'2019-04-30 16:30:00.25'", "2019-04-30T16:30:00.25"},
		{"DATETIME", "'2019-04-30'", "2019-04-30T00:00:00"},
		{"DATETIME", "'0000-00-00'", ""},
		{"TIMESTAMP", "'2019-04-30 16:30:00'", "2019-04-30T14:30:00Z"},
		{"TIMESTAMP", "'0000-00-00'", ""},
		{"TIME", "'16:30'", "16:30:00"},
		{"BINARY(16)", "x'6F9619FF8B86D011B42D00C04FC96400'", "6f9619ff-8b86-d011-b42d-00c04fc96400"},
		{"BINARY(16)", "'acme'", "acme"},
		{"BINARY(4)", "x'FF000102'", "!the value is binary, not text"},
		{"VARBINARY(20)", "'Nestlé'", "Nestlé"},
		{"BLOB", "x'0102'", "!the value is binary, not text"},
		{"VARCHAR(9) CHARACTER SET latin1", "'Nestlé'", "Nestlé"},
		{"POINT", "POINT(1, 2)", "!the value is a geometry"},
	} {
		server.Exec(t, "SET time_zone = '+02:00', sql_mode = ''; DROP TABLE IF EXISTS one_value; CREATE TABLE one_value (v "+c.column+"); INSERT INTO one_value VALUES ("+c.value+")")
		for _, options := range []string{"", "?parseTime=true&loc=Asia/Tokyo"} {
			assertFirstCell(t, server.Address+options, "SELECT v /* "+c.column+" */ FROM one_value", c.want)
		}
	}
}

func TestMySQLFlagThroughAFunction(t *testing.T) {
	server := sqltest.MySQL(t)
	server.Exec(t, "CREATE TABLE flags (flag BIT(1)); INSERT INTO flags VALUES (0), (1)")
	t.Cleanup(func() { server.Exec(t, "DROP TABLE flags") })
	assertFirstCell(t, server.Address, "SELECT COALESCE(flag, flag) FROM flags WHERE flag = 1", "true")
	assertFirstCell(t, server.Address, "SELECT COALESCE(flag, flag) FROM flags WHERE flag = 0", "false")
}

func TestMySQLJoinsLongListsWhole(t *testing.T) {
	assertFirstCell(t, sqltest.MySQL(t).Address, "SELECT GROUP_CONCAT('item' SEPARATOR '') FROM seq_1_to_500", strings.Repeat("item", 500))
}

func TestMySQLWarningsOfMissingRowsAreErrors(t *testing.T) {
	server := sqltest.MySQL(t)
	server.Exec(t, "CREATE TABLE changed (at DATETIME); INSERT INTO changed VALUES ('2026-01-31 06:00'), ('2026-01-31 12:00')")
	t.Cleanup(func() { server.Exec(t, "DROP TABLE changed") })
	// The sum warns too, of a value that is the query's own business.
	const changed = "SELECT at, 'x' + 1 AS one FROM changed WHERE at >= :since"
	for since, want := range map[string]int{"0": 2, "2026-01-31": 2, "2026-01-31 10:00": 1, "2026-01-31T10:00:00Z": 1, "2026-01-31 10:00:00+00": 1} {
		rows, err := runQuery(t, server, changed, since)
		assert.NoError(t, err, since)
		assert.Len(t, rows, want, since)
	}
	for _, since := range []string{"2026-01-31T10:00:00+05:00", "2026-01-31 10:00 CET", "31/01/2026", "yesterday"} {
		_, err := runQuery(t, server, changed, since)
		assert.ErrorContains(t, err, "the server misread :since", since)
	}
	for statement, cause := range map[string]string{
		"WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 3000) SELECT n FROM up": "max_recursive_iterations",
		"SELECT REPEAT('x', 2e9)": "max_allowed_packet",
	} {
		_, err := runQuery(t, server, statement, "")
		assert.ErrorContains(t, err, cause)
	}
}

func TestMySQLWaitsForAStalledReader(t *testing.T) {
	count, err := readManyRows(t, sqltest.MySQL(t), func(string) error {
		time.Sleep(3 * time.Second) // the server's own net_write_timeout is one
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, manyRows, count)
}

const isEncrypted = "SELECT variable_value <> '' FROM information_schema.session_status WHERE variable_name = 'Ssl_cipher'"

func TestMySQLOverTLS(t *testing.T) {
	address := sqltest.MySQL(t).Address
	otherName := strings.Replace(address, "127.0.0.1", "localhost", 1)
	certified := strings.Replace(address, "//interlock@", "//certified@", 1)
	authority, stranger := sqltest.Certificate("authority.pem"), sqltest.Certificate("stranger.pem")
	for _, options := range []string{"", "ssl-mode=DISABLED", "sslmode=disable", "useSSL=false&verifyServerCertificate=false", "tls=false"} {
		assertFirstCell(t, address+"?"+options, isEncrypted, "#0")
	}

	stripped := withoutTLS(t, address)
	for _, options := range []string{
		"ssl-mode=REQUIRED", "sslmode=require", "sslMode=Required", "ssl_mode=PREFERRED", "ssl-mode=REQUIRED&tls=preferred",
		"ssl-mode=REQUIRED&allowFallbackToPlaintext=true", "useSSL=true&requireSSL=true", "tls=skip-verify",
		"sslaccept=accept_invalid_certs", `ssl={"rejectUnauthorized":false}`,
		"ssl-ca=" + authority, "ssl-mode=VERIFY_IDENTITY&ssl-ca=" + url.QueryEscape(authority), "sslmode=verify-full&sslrootcert=" + authority,
		"ssl_ca=" + authority + "&ssl_verify_cert=true&ssl_verify_identity=true", "tls=true&ssl-ca=" + authority,
	} {
		assertFirstCell(t, address+"?"+options, isEncrypted, "#1")
		_, err := firstCell(t, stripped+"?"+options, isEncrypted)
		assert.ErrorContains(t, err, "asks for TLS, which the server does not offer", options)
	}
	assertFirstCell(t, otherName+"?ssl-mode=VERIFY_CA&ssl-ca="+authority, isEncrypted, "#1")
	assertFirstCell(t, certified+"?ssl-cert="+sqltest.Certificate("client.pem")+"&ssl-key="+sqltest.Certificate("client.key"), isEncrypted, "#1")

	for refused, cause := range map[string]string{
		otherName + "?ssl-mode=VERIFY_IDENTITY&ssl-ca=" + authority: "wanted to match localhost",
		address + "?ssl-mode=VERIFY_CA&ssl-ca=" + stranger:          "unknown authority",
		address + "?ssl-mode=REQUIRED&ssl-ca=" + stranger:           "unknown authority",
		address + "?ssl-mode=VERIFY_CA":                             "failed to verify certificate",
		address + "?sslaccept=strict":                               "failed to verify certificate",
		address + `?ssl={"rejectUnauthorized":true}`:                "failed to verify certificate",
		address + "?sslrootcert=system":                             "failed to verify certificate",
		address + "?tls=true":                                       "failed to verify certificate",
		certified + "?ssl-mode=REQUIRED":                            "Access denied",
	} {
		_, err := firstCell(t, refused, isEncrypted)
		assert.ErrorContains(t, err, cause, refused)
	}
}

// withoutTLS is the address of a relay that greets as the server would if it had no certificate.
func withoutTLS(t *testing.T, address string) string {
	target, err := url.Parse(address)
	require.NoError(t, err)
	relay, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { relay.Close() })
	greet := func(client net.Conn) {
		defer client.Close()
		server, err := net.Dial("tcp", target.Host)
		if !assert.NoError(t, err) {
			return
		}
		defer server.Close()
		const headerBytes, versionToFlags, sslFlag = 4, 15, 0x08
		greeting := make([]byte, 1024)
		size, _ := server.Read(greeting)
		greeting[headerBytes+bytes.IndexByte(greeting[headerBytes:], 0)+versionToFlags] &^= sslFlag
		_, _ = client.Write(greeting[:size])
		sent, _ := io.CopyN(io.Discard, client, 1)
		assert.Zero(t, sent, "the client went on in plain text")
	}
	go func() {
		for client, err := relay.Accept(); err == nil; client, err = relay.Accept() {
			greet(client)
		}
	}()
	return strings.Replace(address, target.Host, relay.Addr().String(), 1)
}

func TestMySQLOptionsAreCheckedBeforeConnecting(t *testing.T) {
	for options, cause := range map[string]string{
		"sql_mode=ANSI":                      "unknown option sql_mode",
		"timeout=5s&ssl-mod=REQUIRED":        "unknown option ssl-mod",
		"secure":                             "unknown option secure",
		"strict=true":                        "unknown option strict",
		"ssl-mode=REQIRED":                   "unknown value for ssl-mode",
		"ssl-mode=":                          "unknown value for ssl-mode",
		"ssl-mode=REQUIRED&tls=false":        "another turns it off",
		"ssl-ca=absent.pem":                  "ssl-ca: open absent.pem",
		"ssl-ca=mysql_test.go":               "holds no certificate",
		"sslcert=server-ca.pem":              "the server's certificate is ssl-ca",
		"ssl-cert=absent.pem&ssl-key=absent": "ssl-cert and ssl-key: open absent.pem",
	} {
		_, err := SQL("query 1", Query{Address: "mysql://reader@127.0.0.1/news?" + options})
		assert.ErrorContains(t, err, cause, options)
	}
}

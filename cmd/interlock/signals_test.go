//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/store/testdb"
)

// asProgram, in the environment, makes the test binary behave as interlock.
const asProgram = "INTERLOCK_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func serveInChild(t *testing.T, db testdb.DB) *rig.Server {
	t.Setenv(asProgram, "1")
	program, err := os.Executable()
	require.NoError(t, err)
	return rig.Serve(t, program, "serve", "--store", db.Address, "--timeout", rig.Patience.String())
}

func TestSIGKILLLosesNoAcknowledgedWriteAndLeavesNoStoryUnlinked(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		var ledger rig.Ledger
		for range 2 {
			ledger.CrashWhileWriting(t, serveInChild(t, db))
		}
		ledger.Verify(t, serveInChild(t, db).Client)
	})
}

func TestSIGTERMDrainsARequestUnderWay(t *testing.T) {
	const body = `{"query": "mutation { upsertCompanies(inputs: [{key: \"acme\", name: \"Acme\"}]) { name } }"}`
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		server := serveInChild(t, db)
		host := strings.TrimPrefix(server.URL, "http://")
		conn, err := net.Dial("tcp", host)
		require.NoError(t, err)
		defer conn.Close()
		answers := bufio.NewReader(conn)
		send := func(text string) (int, string) {
			_, err := io.WriteString(conn, text)
			require.NoError(t, err)
			response, err := http.ReadResponse(answers, nil)
			require.NoError(t, err)
			defer response.Body.Close()
			answer, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			return response.StatusCode, string(answer)
		}

		// The server asks for the body only once its handler is running.
		status, _ := send(fmt.Sprintf("POST /graphql HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", host, len(body)))
		require.Equal(t, http.StatusContinue, status)
		require.NoError(t, server.Signal(syscall.SIGTERM))
		rig.Await(t, "the listener to close", func() bool { _, alive := server.Page("/healthz"); return !alive })

		_, answer := send(body)
		assert.Contains(t, answer, `{"upsertCompanies":[{"name":"Acme"}]}`)
		assert.NoError(t, server.Wait())
	})
}

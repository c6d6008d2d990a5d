// Package rig runs the server as a child process, and checks what survives when it is mistreated.
package rig

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Patience bounds every wait. It is long so that a busy machine fails nothing.
const Patience = 10 * time.Minute

// Process is a child that ends with the test, if not before.
type Process struct {
	*os.Process
	// Wait waits for the end, and fails unless the exit status is 0. It can be called again.
	Wait func() error
}

// Spawn starts a command, waits for a line of its output that matches ready, and returns the match.
func Spawn(t testing.TB, command *exec.Cmd, ready *regexp.Regexp) (*Process, string) {
	t.Helper()
	printed, err := command.StdoutPipe()
	require.NoError(t, err)
	command.Stderr = t.Output()
	require.NoError(t, command.Start())
	process := &Process{command.Process, sync.OnceValue(command.Wait)}
	t.Cleanup(process.Crash)
	defer time.AfterFunc(Patience, process.Crash).Stop()
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if match := ready.FindString(lines.Text()); match != "" {
			return process, match
		}
	}
	require.FailNow(t, "the process ended before it was ready", "%s: %v", command, process.Wait())
	return nil, ""
}

// Crash sends SIGKILL and waits for the end.
func (p *Process) Crash() {
	_ = p.Kill() // It fails only if the process has ended.
	_ = p.Wait()
}

// Server is a running `interlock serve`, with a client of it.
type Server struct {
	*Process
	*Client
}

var address = regexp.MustCompile(`http://\S+`)

// Serve runs a command line that ends in `serve` and its flags, on a free loopback port.
func Serve(t testing.TB, program string, args ...string) *Server {
	t.Helper()
	process, url := Spawn(t, exec.Command(program, slices.Concat(args, []string{"--listen", "127.0.0.1:0"})...), address)
	return &Server{process, NewClient(url)}
}

// Await waits until done, and returns how long that took.
func Await(t testing.TB, what string, done func() bool) time.Duration {
	t.Helper()
	start := time.Now()
	for !done() {
		require.Less(t, time.Since(start), Patience, "still waiting for %s", what)
		time.Sleep(20 * time.Millisecond)
	}
	return time.Since(start)
}

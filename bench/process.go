package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	interlock      = "./interlock"
	neo4jAddress   = "bolt://127.0.0.1:" + neo4jPort
	neo4jPort      = "17687"
	otherNeo4jPort = "17688"
	neo4jPassword  = "benchmark"
)

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), "NEO4J_URI="+neo4jAddress, "NEO4J_USERNAME=neo4j", "NEO4J_PASSWORD="+neo4jPassword, "NEO4J_DATABASE=neo4j", "NODE_ENV=production")
	cmd.Stderr = os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// finish runs a command to its end, and returns what it printed and its peak resident memory.
func finish(cmd *exec.Cmd) (printed []byte, peakMB float64, err error) {
	if printed, err = cmd.Output(); err != nil {
		return nil, 0, fmt.Errorf("%s: %w: %s", cmd, err, printed)
	}
	return printed, megabytes(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss), nil
}

func megabytes(kibibytes int64) float64 { return float64(kibibytes) * 1024 / 1e6 }

// server is a child that runs until it is stopped.
type server struct {
	*exec.Cmd
	// said is the part of its output that showed it to be listening.
	said    string
	started time.Time
}

func start(cmd *exec.Cmd, listening *regexp.Regexp) (*server, error) {
	printed, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s := &server{Cmd: cmd, started: time.Now()}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if s.said = listening.FindString(lines.Text()); s.said != "" {
			go func() { _, _ = io.Copy(io.Discard, printed) }() // a full pipe would block the server
			return s, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("%s ended before it listened", cmd), cmd.Wait())
}

func (s *server) stop() {
	_ = s.Cancel() // it fails only if the process has ended
	_ = s.Wait()
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// peakMB adds up the peak resident memory of the server and its workers. It is 0 without Linux's /proc.
func (s *server) peakMB() (sum float64) {
	pid := strconv.Itoa(s.Process.Pid)
	workers, _ := os.ReadFile(filepath.Join("/proc", pid, "task", pid, "children"))
	for _, process := range append(strings.Fields(string(workers)), pid) {
		status, _ := os.ReadFile(filepath.Join("/proc", process, "status"))
		if match := highWater.FindSubmatch(status); match != nil {
			size, _ := strconv.ParseInt(string(match[1]), 10, 64)
			sum += megabytes(size)
		}
	}
	return sum
}

// startNeo4j gives the server enough memory to hold the large graph.
func startNeo4j(ctx context.Context, home string) (*server, error) {
	return startNeo4jAt(ctx, home, neo4jPort)
}

func startNeo4jAt(ctx context.Context, home, port string) (*server, error) {
	cmd := command(ctx, "scripts/neo4j.sh", "serve")
	cmd.Env = append(cmd.Env, "NEO4J_HOME="+home, "NEO4J_PORT="+port, "NEO4J_HEAP=4g", "NEO4J_PAGE_CACHE=5g")
	return start(cmd, regexp.MustCompile(` Started\.$`))
}

package rig

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Fleet is the servers of one store, as a load balancer would offer them.
type Fleet struct {
	program, store string
	servers        []atomic.Pointer[Server]
}

// NewFleet starts so many replicas.
func NewFleet(t testing.TB, program, store string, replicas int) *Fleet {
	f := &Fleet{program, store, make([]atomic.Pointer[Server], replicas)}
	for i := range f.servers {
		f.start(t, i)
	}
	return f
}

// start lifts the time limit, which a cold Neo4j's first writes can pass.
func (f *Fleet) start(t testing.TB, i int) {
	f.servers[i].Store(Serve(t, f.program, "serve", "--store", f.store, "--timeout", Patience.String(), "--audit-log", os.DevNull))
}

// Any picks a server, which may just have been killed.
func (f *Fleet) Any() *Server { return f.servers[rand.N(len(f.servers))].Load() }

// CrashOne kills a server, and starts another in its place.
func (f *Fleet) CrashOne(t testing.TB) {
	i := rand.N(len(f.servers))
	f.servers[i].Load().Crash()
	f.start(t, i)
}

// Command is a command of the program on the store.
func (f *Fleet) Command(args ...string) *exec.Cmd {
	return exec.Command(f.program, append(args, "--store", f.store)...)
}

// Run runs a command that must succeed.
func (f *Fleet) Run(t testing.TB, args ...string) {
	t.Helper()
	said, err := f.Command(args...).CombinedOutput()
	require.NoError(t, err, "%s", said)
}

// ReplicasOn is how many servers a drill gives a kind of store.
func ReplicasOn(store string) int {
	if store == "neo4j" {
		return 2
	}
	return 1
}

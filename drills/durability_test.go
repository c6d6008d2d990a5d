//go:build drill

package drills

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
	"interlock/store/testdb"
)

func TestFiftyKills(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		var ledger rig.Ledger
		for range 50 {
			// A cold Neo4j can take longer than the time limit to plan the first writes.
			ledger.CrashWhileWriting(t, serve(t, db.Address, "--timeout", rig.Patience.String()))
		}
		server := serve(t, db.Address)
		ledger.Write(server.Client).Into(t, new(any))
		ledger.Verify(t, server.Client)
	})
}

func TestFullDisk(t *testing.T) {
	disk := newSmallDisk(t)
	var ledger rig.Ledger
	fill := func(server *rig.Server) {
		var reply rig.Reply
		rig.Await(t, "a full disk", func() bool { reply = ledger.Write(server.Client); return reply.Code != rig.OK })
		t.Logf("after %d writes: %s in %v: %s", ledger.Acknowledged(), reply.Code, reply.Took, reply.Message)
		require.Equal(t, domain.CodeUnavailable, reply.Code)
		server.Ask(`{ stories { totalCount } }`, nil).Into(t, new(any))
	}
	recovers := func(server *rig.Server) {
		disk.grow(t, server)
		ledger.Write(server.Client).Into(t, new(any))
		ledger.Verify(t, server.Client)
	}

	server := disk.serve(t)
	fill(server)
	recovers(server)

	fill(server)
	server.Crash()
	server = disk.serve(t)
	fill(server)
	recovers(server)
}

// smallDisk is a tmpfs or, where mounting is not allowed, a limit on the size of the server's files.
type smallDisk struct {
	dir     string
	size    int
	mounted bool
}

// diskStep is small, since SQLite's log stops growing at a few MB and the store then fills slowly.
const diskStep = 1 << 20

func newSmallDisk(t *testing.T) *smallDisk {
	d := &smallDisk{dir: t.TempDir(), size: 2 * diskStep}
	d.mounted = exec.Command("mount", "-t", "tmpfs", "-o", fmt.Sprint("size=", d.size), "tmpfs", d.dir).Run() == nil
	if !d.mounted {
		need(t, "prlimit")
		t.Log("the disk is a file-size limit")
		return d
	}
	t.Log("the disk is a tmpfs")
	t.Cleanup(func() { execute(t, "umount", d.dir) })
	return d
}

func (d *smallDisk) serve(t *testing.T) *rig.Server {
	store := filepath.Join(d.dir, "interlock.db")
	if d.mounted {
		return serve(t, store)
	}
	return rig.Serve(t, "prlimit", d.fileLimit(), binary, "serve", "--store", store)
}

// grow makes room under a running server.
func (d *smallDisk) grow(t *testing.T, server *rig.Server) {
	d.size += diskStep
	if d.mounted {
		execute(t, "mount", "-o", fmt.Sprint("remount,size=", d.size), d.dir)
	} else {
		execute(t, "prlimit", "--pid", strconv.Itoa(server.Pid), d.fileLimit())
	}
}

// fileLimit is a soft limit, which can be raised again.
func (d *smallDisk) fileLimit() string { return fmt.Sprintf("--fsize=%d:", d.size) }

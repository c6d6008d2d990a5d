//go:build drill

package drills

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/internal/export"
	"interlock/store"
	"interlock/store/testdb"
)

var seeds = flag.Uint64("seeds", 3, "how many seeds each drill of the feed tries")

// onEachSeed gives the drill two replicas on Neo4j.
func onEachSeed(t *testing.T, drill func(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store)) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				drill(t, seed, rig.NewFleet(t, binary, db.Address, rig.ReplicasOn(db.Name)), db.Open(t))
			})
		})
	}
}

func TestFeedAlone(t *testing.T) {
	onEachSeed(t, func(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store) {
		audience, churn := rig.NewAudience(t, fleet, stored), rig.NewChurn(fleet, seed)
		churn.Fill(t)
		churn.Crashes = true
		for range 8 {
			churn.During(t, 15, func() {
				churn.Import(t)
				time.Sleep(rand.N(200 * time.Millisecond))
				fleet.CrashOne(t)
			})
		}
		require.Zero(t, audience.Verify(t, churn), "reloads")
	})
}

func generated(t *testing.T, seed uint64, people int) string {
	tables := t.TempDir()
	execute(t, binary, "generate", tables, "--people", strconv.Itoa(people), "--seed", fmt.Sprint(seed+1))
	return tables
}

// killLoad imports until the store shows a part of the table that the seed picks.
func killLoad(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store, tables string) {
	const fewerThanAnyTable = 100
	load := fleet.Command("import", tables)
	require.NoError(t, load.Start())
	defer func() {
		require.NoError(t, load.Process.Kill())
		require.EqualError(t, load.Wait(), "signal: killed")
	}()
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		counts, err := stored.Counts(t.Context())
		require.NoError(t, err)
		if []int{counts.People, counts.Employments, counts.Companies}[seed%3] > fewerThanAnyTable {
			t.Logf("the import is killed at %+v", counts)
			return
		}
		require.Less(t, time.Since(start), rig.Patience)
	}
}

// A batch is one transaction on the embedded store. On Neo4j it is many, so one that is cut off must become a reload.
func TestFeedAfterAKilledLoad(t *testing.T) {
	onEachSeed(t, func(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store) {
		audience, churn, tables := rig.NewAudience(t, fleet, stored), rig.NewChurn(fleet, seed), generated(t, seed, people)
		churn.Fill(t)
		churn.During(t, 10, func() { killLoad(t, seed, fleet, stored, tables) })
		reloads := audience.Verify(t, churn)
		require.LessOrEqual(t, reloads, rig.ReplicasOn(stored.Profile().Name)-1)

		churn.During(t, 10, func() { fleet.Run(t, "import", tables) })
		require.Equal(t, reloads, audience.Verify(t, churn), "the rerun is listed")
	})
}

func TestFeedAfterAKilledFirstImport(t *testing.T) {
	onEachSeed(t, func(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store) {
		audience, churn, tables := rig.NewAudience(t, fleet, stored), rig.NewChurn(fleet, seed), generated(t, seed, people)
		killLoad(t, seed, fleet, stored, tables)
		churn.Fill(t)
		churn.Write(t, 40)
		require.Equal(t, 1, audience.Verify(t, churn), "reloads")

		churn.During(t, 10, func() { fleet.Run(t, "import", tables) })
		audience.Verify(t, churn)
	})
}

// Writes land after every statement of each export. All are then followed to the end by examples/copy, which is killed on its way.
func TestFeedMendsExports(t *testing.T) {
	onEachSeed(t, func(t *testing.T, seed uint64, fleet *rig.Fleet, stored store.Store) {
		churn := rig.NewChurn(fleet, seed)
		var copies []*rig.Example
		for range 4 {
			churn.Fill(t)
			churn.Write(t, 25)
			dir := filepath.Join(t.TempDir(), "export")
			disturbed := store.Observe(t.Context(), store.Observer{Ran: func(context.Context, store.Statement) { churn.Write(t, 3) }})
			_, err := export.Write(disturbed, stored, dir, export.CSV, nil)
			require.NoError(t, err)
			example := rig.NewExample(t, "..", fleet)
			example.Export = []string{"cp", "-R", dir}
			copies = append(copies, example)
		}
		copies[0].CatchUp(t)
		churn.During(t, 10, func() {
			for range 10 {
				following := copies[0].Start(t)
				time.Sleep(rand.N(600 * time.Millisecond))
				following.Crash()
			}
		})
		fleet.Any().Settle(t)
		want := rig.NewExample(t, "..", fleet).CatchUp(t)
		for _, example := range copies {
			require.Equal(t, want, example.CatchUp(t))
			require.Equal(t, 1, example.Loads())
			example.RequireWithout(t, churn.Erased())
		}
	})
}

//go:build drill

package drills

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
)

func TestNeo4jOutage(t *testing.T) {
	const period, timeLimit = 15 * time.Second, 10 * time.Second
	db := newNeo4j(t)
	populate(t, db.address)
	server := serve(t, db.address)
	rig.Await(t, "readiness", server.Ready)
	warmUp(t, server)
	crowd := gather(t, server, 20, time.Second)
	time.Sleep(period)
	require.NotEmpty(t, crowd.tally(t, "before", rig.OK))

	db.Crash()
	t.Log("not ready after", rig.Await(t, "/readyz to fail", func() bool { return !server.Ready() }))
	time.Sleep(period)
	// Answers that were on their way at the crash may still be good.
	refusals := crowd.tally(t, "while down", domain.CodeUnavailable, rig.OK)[domain.CodeUnavailable]
	require.NotEmpty(t, refusals)
	assert.Less(t, quantile(refusals, 1), timeLimit)
	_, alive := server.Page("/healthz")
	assert.True(t, alive, "/healthz")
	assert.False(t, server.Ready(), "/readyz")

	db.start(t)
	t.Log("ready again, from Neo4j's saying that it has started, after", rig.Await(t, "/readyz to pass", server.Ready))
	time.Sleep(2 * period)
	// A Neo4j that has just started plans every statement anew, which can outlast the time limit.
	crowd.tally(t, "while starting", domain.CodeUnavailable, domain.CodeTimeout, rig.OK)

	time.Sleep(period)
	crowd.stop()
	require.NotEmpty(t, crowd.tally(t, "after", rig.OK))
	crowd.ledger.Verify(t, server.Client)
}

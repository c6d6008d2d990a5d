package neo4j_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// hoard collects one string many times. Neo4j counts a quarter of a megabyte for each against its pool, though they take no room.
func hoard(times int) string {
	return fmt.Sprintf(`WITH reduce(text = 'x', i IN range(1, 19) | text + text) AS text
UNWIND range(1, %d) AS i WITH collect(text) AS texts `, times)
}

// crowd holds all of the memory that transactions share but for some megabytes, until leave.
func crowd(t *testing.T, db testdb.DB, spared int) (leave func()) {
	ctx, cfg := context.Background(), testdb.Neo4jConfig(db.Address)
	driver, err := bolt.NewDriverWithContext(cfg.URI, bolt.BasicAuth(cfg.Username, cfg.Password, ""))
	require.NoError(t, err)
	hold := func(times int) (bolt.SessionWithContext, bool) {
		session := driver.NewSession(ctx, bolt.SessionConfig{FetchSize: 1})
		result, err := session.Run(ctx, hoard(times)+`UNWIND range(1, 100000) AS i RETURN size(texts[i % 2])`, nil)
		if err != nil || !result.Next(ctx) {
			_ = session.Close(ctx)
			return nil, false
		}
		return session, true
	}
	spare, _ := hold(4 * spared)
	var hoarders []bolt.SessionWithContext
	for times := 1 << 12; times > 1; {
		if hoarder, fits := hold(times); fits {
			hoarders = append(hoarders, hoarder)
		} else {
			times /= 2
		}
	}
	require.NoError(t, spare.Close(ctx))
	leave = func() {
		for _, hoarder := range hoarders {
			require.NoError(t, hoarder.Close(ctx))
		}
		require.NoError(t, driver.Close(ctx))
	}
	t.Cleanup(leave)
	return leave
}

func TestAStatementThatOthersCrowdOutIsRepeated(t *testing.T) {
	db := testdb.Neo4j(t)
	st, leave := open(t, db), crowd(t, db, 20)
	ctx, crowdedOut := failing(request(t), 2)
	wait := start(func() error { return second(st.Run(ctx, hoard(400)+`RETURN [size(texts)]`)) })
	require.Eventually(t, func() bool { return happened(crowdedOut) }, time.Minute, time.Millisecond)
	leave()
	require.NoError(t, wait())
}

func TestAStatementThatNeverFitsIsRefused(t *testing.T) {
	_, err := open(t, testdb.Neo4j(t)).Run(request(t), hoard(1_000_000)+`RETURN [size(texts)]`)
	require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))
}

func TestALoadThatLacksMemoryGoesInSmallerParts(t *testing.T) {
	db := testdb.Neo4j(t)
	st, edits := open(t, db), model.Edits{}
	for i := range 64 {
		edits.Put = append(edits.Put, &kinds.Company{Naming: kinds.Naming{Key: fmt.Sprint(i)}, Description: strings.Repeat("x", 1<<19)})
	}
	leave := crowd(t, db, 20)
	ctx, lacked := failing(t.Context(), 1)
	require.NoError(t, st.Load(ctx, edits.Plan(t.Context())))
	require.True(t, happened(lacked))
	leave()
	require.Equal(t, []any{int64(64)}, db.Cypher(t, `MATCH (n:Company) RETURN count(n)`))
}

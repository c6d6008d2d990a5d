package neo4j_test

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/store"
	"interlock/store/testdb"
)

func TestAReadCarriesTheBookmarkOfTheLastWrite(t *testing.T) {
	st, relay := openRelayed(t, testdb.Neo4j(t))
	for _, fate := range []testdb.Fate{testdb.Deliver, testdb.Drop} {
		before := st.Bookmarks()
		relay.Once(fate, answersCommit)
		require.NoError(t, store.Apply(t.Context(), st, acme()))
		after := st.Bookmarks()
		require.Len(t, after, 1)
		require.NotEqual(t, before, after)

		carried := relay.Once(testdb.Deliver, sends(after[0]))
		require.NoError(t, second(st.Counts(t.Context())))
		require.True(t, happened(carried))
	}
}

// ahead is a bookmark of the same database that it will never reach.
// The format is a list of 19 bytes that name the database, a transaction's number, and an empty list.
func ahead(t *testing.T, bookmark string) string {
	packed, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(bookmark, "FB:"))
	require.NoError(t, err)
	return "FB:" + base64.StdEncoding.EncodeToString(append(packed[:19], 0xCA, 0x7F, 0, 0, 0, 0x90))
}

func TestAServerThatIsBehindIsNotReadUntilTheBookmarksLapse(t *testing.T) {
	st := open(t, testdb.Neo4j(t))
	st.AddBookmark(ahead(t, st.Bookmarks()[0]))
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, second(st.Counts(ctx)), context.DeadlineExceeded)

	st.AgeBookmarks()
	require.NoError(t, second(st.Counts(request(t))))
}

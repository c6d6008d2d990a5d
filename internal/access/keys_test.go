package access_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/store"
	"interlock/store/testdb"
)

var readOnly = []domain.Scope{domain.ScopeRead}

func TestKeys(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		ctx, st := t.Context(), db.Open(t)
		secret, err := access.CreateKey(ctx, st, "crm", []domain.Scope{"write", "read", "read"})
		require.NoError(t, err)

		_, err = access.CreateKey(ctx, st, " crm ", readOnly)
		require.ErrorContains(t, err, "is in use")
		_, err = access.CreateKey(ctx, st, "other", []domain.Scope{"read", "admin"})
		require.ErrorContains(t, err, "scopes")
		_, err = access.CreateKey(ctx, st, "two\nlines", readOnly)
		require.ErrorContains(t, err, "printable")

		require.NoError(t, access.RevokeKey(ctx, st, "crm"))
		require.Equal(t, domain.CodeNotFound, domain.CodeOf(access.RevokeKey(ctx, st, "crm")))
		_, err = access.CreateKey(ctx, st, "crm", readOnly)
		require.NoError(t, err, "a revoked key's name is free")

		keys, err := access.ListKeys(ctx, st)
		require.NoError(t, err)
		require.Len(t, keys, 2)
		assert.True(t, keys[0].Revoked)
		assert.Equal(t, []domain.Scope{"read", "write"}, keys[0].Scopes)
		assert.False(t, keys[1].Revoked)
		assert.NotContains(t, fmt.Sprint(keys), secret[len(access.KeyPrefix):])
	})
}

// keyReads counts the reads of the keys, and fails them on request.
type keyReads struct {
	store.SettingReader
	count atomic.Int32
	down  atomic.Bool
}

func (r *keyReads) APIKeys(context.Context) ([]domain.APIKey, error) {
	if r.count.Add(1); r.down.Load() {
		return nil, errors.New("connection refused")
	}
	return nil, nil
}

func TestKeyringReadsSeldomAndFailsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, reads := t.Context(), &keyReads{}
		keyring := access.NewKeyring(reads)
		for range 1000 {
			closed, err := keyring.Closed(ctx)
			require.NoError(t, err)
			require.False(t, closed)
			time.Sleep(time.Millisecond)
		}
		assert.EqualValues(t, 2, reads.count.Swap(0))

		for end := time.Now().Add(time.Second); time.Now().Before(end); time.Sleep(time.Millisecond) {
			_, err := keyring.Identify(ctx, "ilk_wrong")
			require.Equal(t, domain.CodeUnauthenticated, domain.CodeOf(err))
		}
		assert.LessOrEqual(t, reads.count.Load(), int32(11))

		reads.down.Store(true)
		time.Sleep(time.Second)
		closed, err := keyring.Closed(ctx)
		assert.True(t, closed)
		assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
		synctest.Wait()
	})
}

// slowKeys takes twenty seconds over each read.
type slowKeys struct{ store.SettingReader }

func (slowKeys) APIKeys(ctx context.Context) ([]domain.APIKey, error) {
	select {
	case <-ctx.Done():
	case <-time.After(20 * time.Second):
	}
	return nil, ctx.Err()
}

func TestKeyringWaitsForASlowStoreOnlyAtTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keyring := access.NewKeyring(slowKeys{})
		_, err := keyring.Closed(t.Context())
		require.NoError(t, err)
		_, err = keyring.Closed(t.Context())
		assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
		synctest.Wait()
	})
}

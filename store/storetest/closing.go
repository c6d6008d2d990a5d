package storetest

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/store"
)

// A server's background readers may still be at work when it closes its store.
func testClosingWhileInUse(t *testing.T, f *fixture) {
	read := func() error { return errorOf(f.LogMarks(t.Context(), 0)) }
	write := func() error { return f.Write(t.Context(), planned(nil)) }
	var begun, ended sync.WaitGroup
	for _, call := range []func() error{read, read, read, write} {
		begun.Add(1)
		ended.Go(func() {
			err := call()
			for begun.Done(); err == nil; {
				err = call()
			}
			assert.ErrorIs(t, err, store.ErrClosed)
		})
	}
	begun.Wait()
	require.NoError(t, f.Close())
	ended.Wait()
	assert.ErrorIs(t, f.Ping(t.Context()), store.ErrClosed)
}

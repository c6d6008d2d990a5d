package sqlite

import (
	"testing"

	"interlock/store"
	"interlock/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Opener {
		path := newPath(t)
		return func() store.Store { return openAt(t, path) }
	})
}

func TestASnapshotSeesNoLaterWrite(t *testing.T) { storetest.CheckIsolation(t, openAt(t, newPath(t))) }

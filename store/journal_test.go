package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
)

func TestEachKindHasATouchOfItsOwn(t *testing.T) {
	for _, kind := range kinds.All {
		require.Same(t, kind, (touchOf(kind) | Touch(KeyTag("some key"))).Kind(), kind.Name)
	}
}

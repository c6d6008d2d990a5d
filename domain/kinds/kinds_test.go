package kinds_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
)

func TestDerivedKeysDoNotClash(t *testing.T) {
	one, other := &kinds.Employment{Person: "a_b", Company: "c"}, &kinds.Employment{Person: "a", Company: "b_c"}
	require.NotEqual(t, kinds.DerivedKey(one), kinds.DerivedKey(other))
	// Stores hold these keys, so a later release must derive the same.
	require.Equal(t, "cj7tkcrvmnmgsfs4bayaya68", kinds.DerivedKey(one))
}

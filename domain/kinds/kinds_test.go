package kinds_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
)

func TestDerivedKeysDoNotClash(t *testing.T) {
	one, other := &kinds.Employment{Person: "a_b", Company: "c"}, &kinds.Employment{Person: "a", Company: "b_c"}
	require.NotEqual(t, kinds.DerivedKey(one), kinds.DerivedKey(other))
	// Stores hold these keys, so a later release must derive the same.
	require.Equal(t, "cj7tkcrvmnmgsfs4bayaya68", kinds.DerivedKey(one))
}

func TestAKnownZeroIsNotUnknown(t *testing.T) {
	limits := domain.DefaultLimits()
	for want, values := range map[kinds.Record]kinds.Values{
		&kinds.Story{Key: "k", Published: &time.Time{}}:                                       {"key": "k", "published": &time.Time{}},
		&kinds.Company{Naming: kinds.Naming{Key: "k"}, Headcount: new(0), Revenue: new(0.0)}:  {"key": "k", "headcount": new(0), "revenue": new(0.0)},
		&kinds.Employment{Person: "p", Company: "c", Stint: kinds.Stint{Current: new(false)}}: {"person": "p", "company": "c", "current": new(false)},
	} {
		check := &kinds.Check{Limits: &limits}
		require.Equal(t, want, kinds.Of(want).Input(values).Clean(check).Over(nil))
		require.NoError(t, check.Err)
	}
}

package fair_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/fair"
)

func TestAPoolLeavesSomeForTheNextCaller(t *testing.T) {
	pool := fair.NewPool(512)
	takeAll := func(account string) (taken int) {
		for pool.Take(account, 1) {
			taken++
		}
		return taken
	}
	assert.False(t, pool.Take("a", 449))
	assert.Equal(t, []int{448, 56, 7, 1, 0}, []int{takeAll("a"), takeAll("b"), takeAll("c"), takeAll("d"), takeAll("e")})
	pool.Give("a", 448)
	assert.True(t, pool.Take("e", 392))
	assert.False(t, pool.Take("e", 1))
}

func TestCallersWhoWaitTakeTurnsInRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, order := fair.NewTurns(1), ""
		for _, account := range []string{"a", "a", "a", "a", "b", "b"} {
			go func() {
				assert.NoError(t, turns.Take(t.Context(), account))
				defer turns.End(account)
				order += account
				time.Sleep(time.Second)
			}()
			synctest.Wait()
		}
		time.Sleep(time.Minute)
		require.NoError(t, turns.Take(t.Context(), "c"))
		assert.Equal(t, "ababaa", order)
	})
}

func TestAWaitThatIsGivenUpLosesNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := fair.NewStore(6)
		for i := range 200 {
			go func() {
				// Many of these end at the very moment when their turn comes.
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i%10)*time.Second)
				defer cancel()
				_, _ = fair.Read(store.Admit(ctx, fmt.Sprint(i%7)), func() (any, error) { time.Sleep(time.Second); return nil, nil })
			}()
		}
		time.Sleep(time.Minute)

		started, ended := time.Now(), make(chan time.Duration)
		for i := range 7 {
			go func() {
				_, err := fair.Read(store.Admit(t.Context(), fmt.Sprint(i)), func() (any, error) { time.Sleep(time.Second); return nil, nil })
				assert.NoError(t, err)
				ended <- time.Since(started)
			}()
		}
		for range 6 {
			assert.Equal(t, time.Second, <-ended)
		}
		assert.Equal(t, 2*time.Second, <-ended)
	})
}

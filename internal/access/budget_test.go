package access_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"interlock/internal/access"
)

func TestBudgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budgets := access.NewBudgets(600)
		assert.Equal(t, 100, budgets.Charge("a", 500))
		assert.Zero(t, budgets.Wait("a"))

		assert.Zero(t, budgets.Charge("a", 1300))
		assert.Equal(t, 2*time.Minute, budgets.Wait("a"), "a debt of 1,200 points")
		assert.Zero(t, budgets.Wait("b"))

		time.Sleep(90 * time.Second)
		assert.Equal(t, 590, budgets.Charge("b", 10))
		assert.Equal(t, 30*time.Second, budgets.Wait("a"), "forgetting full accounts forgives no debt")

		time.Sleep(time.Hour)
		assert.Equal(t, 599, budgets.Charge("a", 1), "only a minute's worth is saved up")
	})
}

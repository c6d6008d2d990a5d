package store

import (
	"context"

	"interlock/domain"
)

// RowOverhead is about what a row of so many values takes in memory beside their text, for Meter.Read.
func RowOverhead(values int) int { return 64 + 16*values }

// ChargeTotals charges the context's meter for lists whose items were counted one by one.
func ChargeTotals[T any](ctx context.Context, pages ...domain.Page[T]) error {
	counted := 0
	for _, page := range pages {
		counted += page.Total
	}
	return domain.MeterOf(ctx).Count(counted)
}

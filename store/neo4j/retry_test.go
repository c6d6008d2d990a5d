package neo4j

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/assert"

	"interlock/domain"
)

func TestHowLongEachFailureIsRetried(t *testing.T) {
	answer := func(code string) error { return &bolt.Neo4jError{Code: code} }
	var (
		newLeader = answer("Neo.ClientError.Cluster.NotALeader")
		starting  = answer("Neo.TransientError.General.DatabaseUnavailable")
		dropped   = &bolt.ConnectivityError{Inner: io.EOF}
	)
	const second, unavailable, limit = time.Second, domain.CodeUnavailable, domain.CodeLimitExceeded
	for name, test := range map[string]struct {
		failure               error
		deadline, least, most time.Duration
		code                  domain.Code
	}{
		"deadlock":                  {answer(codeDeadlock), 0, 30 * second, 32 * second, unavailable},
		"new leader":                {newLeader, time.Minute, 30 * second, 32 * second, unavailable},
		"new leader, near deadline": {newLeader, 10 * second, 7 * second, 10*second - answerMargin, unavailable},
		"dropped":                   {dropped, 0, 30 * second, 32 * second, unavailable},
		"dropped, awaited":          {dropped, time.Minute, 1, second / 3, unavailable},
		"starting":                  {starting, 0, 30 * second, 32 * second, unavailable},
		"starting, awaited":         {starting, time.Minute, 1, second / 3, unavailable},
		"full pool":                 {answer(codeMemoryPool), 0, 30 * second, 32 * second, limit},
		"full pool, awaited":        {answer(codeMemoryPool), time.Minute, 2 * second, 4 * second, limit},
		"its own memory limit":      {answer("Neo.ClientError.General.TransactionOutOfMemoryError"), 0, 0, 0, limit},
		"wrong password":            {answer(codeUnauthorized), 0, 0, 0, unavailable},
		"refused by the meter":      {domain.Errorf(limit, "too many rows"), 0, 0, 0, limit},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, began := t.Context(), time.Now()
				if test.deadline > 0 {
					var cancel context.CancelFunc
					ctx, cancel = context.WithTimeout(ctx, test.deadline)
					defer cancel()
				}
				// One within another, as a plan's reads are within a write.
				err := retry(ctx, func() (bool, error) {
					err := retry(ctx, func() (bool, error) {
						err := new(Store).classify(test.failure)
						return mayPass(err), err
					})
					return mayPass(err), err
				})
				assert.Equal(t, test.code, domain.CodeOf(err))
				assert.WithinRange(t, time.Now(), began.Add(test.least), began.Add(test.most))
			})
		})
	}
}

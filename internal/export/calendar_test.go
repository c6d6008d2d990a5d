package export_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/store"
	"interlock/store/testdb"
)

func TestAnExportKeepsTermsAndSaysWhichHaveRunOut(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, all := db.Open(t), awkward()
		term := func(start, end domain.PartialDate) *domain.Employment {
			return &domain.Employment{Key: string(start), Person: "nameless", Company: "nameless", Start: start, End: end, Current: new(true), Scheduled: true}
		}
		over, running, ahead := term("2000", "2001"), term("2002", "2997"), term("2998", "2999")
		require.NoError(t, store.Apply(t.Context(), st, &store.Changes{
			Companies: all.Companies[:1], People: all.People[:1], Employments: []*domain.Employment{over, running, ahead},
		}))
		dir, _ := exported(t, st, export.CSV)
		copied := testdb.Embedded(t).Open(t)
		load(t, copied, dir, ingest.Options{})
		over.Current, over.Scheduled = new(false), false
		require.Equal(t, map[string]*domain.Employment{"2000": over, "2002": running, "2998": ahead}, read(t, copied).Employments)
	})
}

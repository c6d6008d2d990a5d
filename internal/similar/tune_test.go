package similar

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store/testdb"
)

func TestTuneFindsWhatCompetitorsShare(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		// Competitors share a product and never an industry.
		var graph records
		for i := range 90 {
			key := fmt.Sprint("c", i)
			addCompany(&graph, key, fmt.Sprint("industry", i%4), fmt.Sprint("product", i/2))
			graph = append(graph, &kinds.Competition{Company: key, Competitor: fmt.Sprint("c", i^1)})
		}
		judge, err := built(t, db.Open(t), graph).NewJudge(t.Context())
		require.NoError(t, err)
		assert.Equal(t, 90, judge.Companies())

		classic, err := judge.Try(t.Context(), Classic())
		require.NoError(t, err)
		best, err := judge.Tune(t.Context(), classic)
		require.NoError(t, err)
		assert.Less(t, classic.HeldOut, 0.2)
		assert.Greater(t, best.HeldOut, 0.9)
		assert.Equal(t, Classic(), classic.Settings)
	})
}

func TestTuneNeedsCompetitors(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := append(market(), &kinds.Competition{Company: "bank00", Competitor: "bank01"}, &kinds.Competition{Company: "bank00", Competitor: "blank"})
		_, err := built(t, db.Open(t), graph).NewJudge(t.Context())
		assert.ErrorContains(t, err, "too few competitor links to compare settings: 1 ")
	})
}

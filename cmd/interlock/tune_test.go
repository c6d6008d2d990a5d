package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/similar"
	"interlock/store/testdb"
)

// rivalPairs is companies whose competitor shares their product and never their industry.
func rivalPairs(count int) (records []kinds.Record) {
	for i := range count {
		key := fmt.Sprint("c", i)
		industry, product := kinds.NewTrait(domain.KindIndustry, fmt.Sprint("industry", i%4)), kinds.NewTrait(domain.KindProduct, fmt.Sprint("product", i/2))
		records = append(records, &kinds.Company{Naming: kinds.Naming{Key: key, Name: key}}, &kinds.Competition{Company: key, Competitor: fmt.Sprint("c", i^1)},
			industry, product, &kinds.TraitLink{Company: key, Trait: industry.ID()}, &kinds.TraitLink{Company: key, Trait: product.ID()})
	}
	return records
}

func TestTuneCommand(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		tune := func(wantStatus int, flags ...string) string {
			var output strings.Builder
			status := run(t.Context(), append([]string{"tune", "--store", db.Address}, flags...), console{&output, &output})
			require.Equal(t, wantStatus, status, output.String())
			return output.String()
		}
		stored := func() similar.Settings {
			settings, err := similar.New(st).Settings(t.Context())
			require.NoError(t, err)
			return settings
		}
		testdb.Put(t, st, rivalPairs(10)...)
		assert.Contains(t, tune(exitFailed), "too few competitor links")
		assert.Contains(t, tune(exitUsage, "--weights", "colour=2"), "the kinds are industry")
		assert.Contains(t, tune(exitUsage, "--dimension", "0"), "from 32 to 1024")

		tune(0, "--preset", "classic", "--dimension", "64", "--weights", "hashtag=0,technology=2", "--iterations", "0,1,2", "--size-share", "0.2", "--apply")
		given := similar.Settings{
			Dimension: 64, Iterations: []float64{0, 1, 2}, SizeShare: 0.2, Strangers: true,
			Weights: map[string]float64{"industry": 15, "product": 4, "hashtag": 0, "technology": 2},
		}
		assert.Equal(t, given, stored())

		testdb.Put(t, st, rivalPairs(90)...)
		assert.Regexp(t, `given .* `+similar.Default().String(), tune(0, strings.Fields(similar.Default().String())...))
		assert.Equal(t, given, stored())

		assert.Regexp(t, `(?s)current +0\..*classic +0\..*winner +1\.000 +1\.000`, tune(0, "--apply"))
		matches, err := similar.New(st).ToEach(t.Context(), []string{"c40"}, nil, 1)
		require.NoError(t, err)
		assert.Equal(t, "c41", matches[0][0].Company)
	})
}

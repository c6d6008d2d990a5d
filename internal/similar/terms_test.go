package similar

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
)

func TestFeaturesIgnoreSpelling(t *testing.T) {
	company := &kinds.Company{Description: "The CAFÉS of our cities: a café business"}
	traits := []domain.ID{kinds.NewTrait(domain.KindHashtag, "Flat-Whites").ID()}
	assert.Equal(t, []string{"hashtag:flat-whites", "word:business", "word:cafe", "word:city", "word:flat", "word:white"}, termsOf(company.Description, traits))
}

func TestOnlyADescriptionsOpeningCounts(t *testing.T) {
	company := &kinds.Company{Description: strings.Repeat("wind ", 1000) + "solar"}
	assert.Equal(t, []string{"word:wind"}, termsOf(company.Description, nil))
}

func TestSizeTakesItsShareByRatio(t *testing.T) {
	settings := Default()
	score := func(a, b size) (cosine float64) {
		one, other := a.appendTo([]float32{1}, settings), b.appendTo([]float32{1}, settings)
		for i := range one {
			cosine += float64(one[i]*other[i]) * (1 - settings.SizeShare)
		}
		return cosine
	}
	of := func(staff int) size { return size{headcount: &staff, revenue: new(float64(staff) * leastRevenue)} }
	assert.InDelta(t, 1, score(of(50), of(50)), 1e-6)
	assert.InDelta(t, score(of(10), of(100)), score(of(1000), of(10_000)), 1e-6)
	assert.InDelta(t, 1-settings.SizeShare, score(of(10), of(10_000)), 1e-6)
	assert.InDelta(t, 1-2*settings.SizeShare, score(of(0), of(2_000_000)), 1e-6)
}

func TestBadSettingsAreRefused(t *testing.T) {
	assert.NoError(t, Default().Validate())
	assert.NoError(t, Classic().Validate())
	for i, spoil := range []func(*Settings){
		func(s *Settings) { s.Dimension = 8 },
		func(s *Settings) { s.Dimension = 5000 },
		func(s *Settings) { s.Weights["colour"] = 1 },
		func(s *Settings) { s.Weights["word"] = -1 },
		func(s *Settings) { s.Weights["word"] = math.NaN() },
		func(s *Settings) { s.Weights = map[string]float64{"word": 0} },
		func(s *Settings) { s.Iterations = nil },
		func(s *Settings) { s.Iterations = []float64{1, math.Inf(1)} },
		func(s *Settings) { s.Iterations = []float64{1, 1, 1, 1, 1, 1, 1} },
		func(s *Settings) { s.SizeShare = 1 },
		func(s *Settings) { s.Prominence = 0.9 },
		func(s *Settings) { s.MeaningShare = 1 },
		func(s *Settings) { s.SizeShare = math.NaN() },
	} {
		settings := Default()
		spoil(&settings)
		assert.Equal(t, domain.CodeBadInput, domain.CodeOf(settings.Validate()), "case %d", i)
	}
}

func TestSettingsOfAnOlderStoreStay(t *testing.T) {
	classic, err := decodeRecipe(classicBeforeFormat10)
	require.NoError(t, err)
	assert.Equal(t, &recipe{Settings: Classic()}, classic)

	tuned, err := decodeSettings(`{"dimension":64,"weights":{"word":2},"rarity":true,"iterations":[1],"sizeShare":0.2}`)
	require.NoError(t, err)
	assert.Equal(t, Settings{
		Dimension: 64, Weights: map[string]float64{"word": 2}, Rarity: true, Iterations: []float64{1}, SizeShare: 0.2, MeaningShare: Default().MeaningShare,
	}, tuned)
}

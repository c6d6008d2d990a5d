package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
)

func TestTermsStayFew(t *testing.T) {
	assert.LessOrEqual(t, len(Terms(person("p", "Maria Lindqvist"))), 26)
	assert.Empty(t, Terms(company("placeholder", "")))
}

// requireIndexed checks that a name which passes the filter is among the filter's candidates, and is not lost by narrowing to its band.
func requireIndexed(t *testing.T, text, stored string) {
	for _, entity := range []kinds.Entity{company("key", stored), person("key", stored)} {
		terms, typed := Terms(entity), ParseName(entity.ID().Kind, text)
		score := scoreEntity(typed, entity).Score
		require.True(t, score >= 0 && score <= 1)
		matches := func(query store.TermQuery) bool {
			return !slices.ContainsFunc(query.Groups, func(group []string) bool {
				return !slices.ContainsFunc(group, func(term string) bool { return slices.Contains(terms, term) })
			})
		}
		if score >= filterScore {
			require.True(t, slices.ContainsFunc(everyMatch(typed), matches), "%q scores %v for the %s %q", text, score, entity.ID().Kind, stored)
			for _, query := range append(everyMatch(typed), exactWords(typed)...) {
				inSomeBand := false
				for band := range len(bandEnds) + 1 {
					inSomeBand = inSomeBand || matches(typed.inBand(query, band))
				}
				require.Equal(t, matches(query), inSomeBand, "%q for %q", text, stored)
			}
		}
	}
}

func TestIndexFindsWhatTheScorerPasses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		name := randomName(random) + "s"
		requireIndexed(t, mistype(name, random), name)
		requireIndexed(t, name[:1+random.IntN(len(name))], name)
		requireIndexed(t, randomName(random), randomName(random))
	}
}

func FuzzNames(f *testing.F) {
	for name, texts := range typedFor {
		f.Add(texts[len(texts)-1], name)
	}
	f.Fuzz(func(t *testing.T, text, stored string) {
		requireIndexed(t, text, stored)
		for _, term := range Terms(company("key", stored)) {
			require.Regexp(t, `^c[a-z](?:[a-z0-9]|[^\x00-\x7f\PL]|[^\x00-\x7f\PN]|\pM)*$`, term)
			require.LessOrEqual(t, len(term), maxTermBytes)
		}
	})
}

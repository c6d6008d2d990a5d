package similar

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/meaning"
	"interlock/internal/meaning/meaningtest"
	"interlock/store"
	"interlock/store/testdb"
)

// thesaurus is a language model to which "a7" and "b7" mean the same. It hears a word's letter too, as loudly as style says.
func thesaurus(style float32) func(string) []float32 {
	return func(text string) []float32 {
		vector := make([]float32, 128)
		add := func(seed string, weight float32) {
			hash := fnv.New64a()
			hash.Write([]byte(seed))
			random := rand.New(rand.NewPCG(hash.Sum64(), 0))
			for i := range vector {
				vector[i] += weight * float32(random.NormFloat64())
			}
		}
		word := text[strings.LastIndex(text, " ")+1:]
		add(word[1:], 1)
		add(word[:1], style)
		add(text, 0.2)
		add("what all texts have", 2)
		return vector
	}
}

// synonyms is two datasets that have no word in common. Each has two companies in each of 20 trades.
func synonyms() (graph records) {
	for i := range 40 {
		addTo(&graph, 1, fmt.Sprintf("a%02d", i), fmt.Sprint("a", i/2))
		addTo(&graph, 2, fmt.Sprintf("b%02d", i), fmt.Sprint("b", i/2))
	}
	return graph
}

func understanding(t *testing.T, st store.Store, server meaning.Server) *Service {
	source := meaning.New(st, server)
	require.NoError(t, source.Adopt(t.Context()))
	service := New(st).Using(source)
	require.NoError(t, service.Rebuild(t.Context()))
	return service
}

func TestMeaningCrossesDatasetsWhateverTheirStyles(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		assert.Equal(t, []Match{twinOf("a06", "a07")}, similarTo(t, built(t, st, synonyms()), "a06", everywhere, 10))

		matches := similarTo(t, understanding(t, st, meaningtest.New(t, thesaurus(1)).For("thesaurus")), "a06", everywhere, 10)
		require.ElementsMatch(t, []string{"a07", "b06", "b07"}, companiesOf(matches))
		for _, match := range matches {
			assert.True(t, match.CloseInMeaning)
			assert.Greater(t, match.Score, 0.7, "with its style, a text is only half its trade")
		}
	})
}

func TestAnUpdateAsksOnlyForNewTextsAndFitsItsGeneration(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, server := db.Open(t), meaningtest.New(t, thesaurus(0))
		testdb.Put(t, st, synonyms()...)
		service := understanding(t, st, server.For("thesaurus"))
		before := similarTo(t, service, "a06", everywhere, 10)
		assert.Len(t, server.Asked(), 80)

		var graph records
		addTo(&graph, 1, "newcomer").Description = "c9."
		change(t, service, graph, "newcomer", "a06")
		assert.Equal(t, []string{"newcomer. c9"}, server.Asked())
		assert.Equal(t, before, similarTo(t, service, "a06", everywhere, 10))
		assert.ElementsMatch(t, []string{"a18", "a19", "b18", "b19"}, companiesOf(similarTo(t, service, "newcomer", everywhere, 10)))

		require.NoError(t, service.Rebuild(t.Context()))
		assert.Empty(t, server.Asked())
	})
}

func TestACompanyWhoseTextIsRefusedIsFoundByItsTraits(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, server := db.Open(t), meaningtest.New(t, thesaurus(0))
		server.Intercept(func(w http.ResponseWriter, _ *http.Request, texts []string) bool {
			refused := strings.Contains(strings.Join(texts, ""), "a06")
			if refused {
				w.WriteHeader(http.StatusInternalServerError)
			}
			return refused
		})
		testdb.Put(t, st, synonyms()...)
		service := understanding(t, st, server.For("thesaurus"))
		assert.Equal(t, []string{"a07"}, companiesOf(similarTo(t, service, "a06", everywhere, 10)))
		assert.ElementsMatch(t, []string{"a06", "b06", "b07"}, companiesOf(similarTo(t, service, "a07", everywhere, 10)))
	})
}

func TestClassicAsksNoLanguageModel(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, server := db.Open(t), meaningtest.New(t, thesaurus(0))
		service := built(t, st, market())
		rebuildWith(t, service, Classic())
		before := similarTo(t, service, "farm00", everywhere, 20)
		assert.Equal(t, before, similarTo(t, understanding(t, st, server.For("thesaurus")), "farm00", everywhere, 20))
		assert.Empty(t, server.Asked())
	})
}

func TestFewCompaniesAndShortVectorsHaveMeaningToo(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		server := meaningtest.New(t, func(text string) []float32 {
			if strings.Contains(text, "bread") {
				return []float32{0, 1}
			}
			return []float32{1, 0}
		})
		service := understanding(t, st, server.For("short"))
		var graph records
		for key, description := range map[string]string{"inn": "lodging", "hotel": "rooms", "bakery": "bread"} {
			addTo(&graph, 1, key).Description = description
		}
		change(t, service, graph, "inn", "hotel", "bakery")
		require.NoError(t, service.Rebuild(t.Context()))
		assert.Equal(t, []Match{{Company: "hotel", SimilarTo: "inn", Score: 1, CloseInMeaning: true}}, similarTo(t, service, "inn", everywhere, 5))
	})
}

func TestStirringKeepsCosinesAndCanBeUndone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{32, 100, 256, 1023} {
		draw := func(float32) float32 { return float32(random.NormFloat64()) }
		a, b := scaled(domain.Map(make([]float32, length), draw), 1), scaled(domain.Map(make([]float32, length), draw), 1)
		was, cosine := append([]float32{}, a...), dot(a, b)
		stir(a)
		stir(b)
		assert.InDelta(t, cosine, dot(a, b), 1e-5)
		unstir(a)
		assert.InDeltaSlice(t, was, a, 1e-5)
	}
}

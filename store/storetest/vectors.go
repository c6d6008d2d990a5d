package storetest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
	"interlock/store/storetest/model"
)

const dimension = 32

func vectorModel(settings string) store.VectorModel {
	return store.VectorModel{Dimension: dimension, Settings: settings, Features: map[string][]byte{settings: {0, 255}, "both": []byte(settings)}}
}

func randomVectors(seed uint64, keys []string) []store.CompanyVector {
	random := rand.New(rand.NewPCG(seed, 0))
	return domain.Map(keys, func(key string) store.CompanyVector {
		vector := make(store.Vector, dimension)
		for i := range vector {
			vector[i] = byte(random.IntN(255) - 127)
		}
		return store.CompanyVector{Company: key, Vector: vector}
	})
}

func keyed(keys []string) store.Predicate {
	return store.OneOf{Field: kinds.Companies.Key, Values: keys}
}

// exactly answers a query, whose Where is nil or lists keys, by comparing all vectors.
func exactly(generation int, vectors []store.CompanyVector, query store.NearestQuery) store.Neighbourhoods {
	want := store.Neighbourhoods{Generation: generation}
	among, narrowed := query.Where.(store.OneOf)
	for _, to := range nearest.New(vectors).Vectors(query.To) {
		var all []store.Neighbour
		for _, other := range vectors {
			admitted := !narrowed || slices.Contains(among.Values, other.Company)
			if to.Vector != nil && admitted && other.Company != to.Company && !slices.Contains(query.Except, other.Company) {
				score := store.Score(to.Vector.Dot(other.Vector), to.Vector.Length(), other.Vector.Length())
				all = append(all, store.Neighbour{CompanyVector: other, Score: score})
			}
		}
		want.Vectors, want.Lists = append(want.Vectors, to.Vector), append(want.Lists, nearest.Top(all, query.First))
	}
	return want
}

func testVectorGenerations(t *testing.T, f *fixture) {
	keys := numbered("c", 12)
	f.put(t, companies(keys...))
	other, query := f.secondHandle(), store.NearestQuery{To: []string{keys[3], unknown, keys[0], keys[3]}, First: 20}
	require.NoError(t, f.UpdateVectors(t.Context(), randomVectors(0, keys), 1))
	yields(t, store.Generation{})(other.Generation(t.Context()))
	assert.Equal(t, exactly(0, nil, query), must(other.Nearest(t.Context(), query)))

	for number := 1; number <= 3; number++ {
		vectors, settings := randomVectors(uint64(number), keys[number-1:]), fmt.Sprint("settings ", number)
		require.NoError(t, f.ReplaceVectors(t.Context(), vectorModel(settings), vectors))
		yields(t, store.Generation{Number: number, Settings: settings, Size: len(vectors)})(other.Generation(t.Context()))
		assert.Equal(t, exactly(number, vectors, query), must(other.Nearest(t.Context(), query)))
		yields(t, [][]byte{[]byte(settings), nil, {0, 255}})(other.VectorFeatures(t.Context(), []string{"both", fmt.Sprint("settings ", number-1), settings}))
	}
}

func testVectorChanges(t *testing.T, f *fixture) {
	keys := numbered("c", 12)
	f.put(t, companies(keys...))
	vectors := randomVectors(1, keys)
	require.NoError(t, f.ReplaceVectors(t.Context(), vectorModel("s"), slices.Concat(vectors[:11], randomVectors(1, []string{unknown}))))
	other := f.secondHandle()
	check := func(vectors []store.CompanyVector) {
		t.Helper()
		for _, query := range []store.NearestQuery{
			{To: keys, First: 20},
			{To: keys, First: 2, Where: keyed(keys[:7]), Except: []string{keys[5], unknown}},
			{To: keys, First: 2, Where: keyed(nil)},
		} {
			assert.Equal(t, exactly(1, vectors, query), must(other.Nearest(t.Context(), query)))
		}
	}
	check(vectors[:11])

	vectors[4].Vector = vectors[6].Vector
	require.NoError(t, f.UpdateVectors(t.Context(), []store.CompanyVector{{Company: keys[0]}, vectors[4]}, 2))
	require.NoError(t, f.UpdateVectors(t.Context(), []store.CompanyVector{vectors[11], {Company: unknown, Vector: vectors[0].Vector}}, 3))
	assert.Equal(t, 5, must(other.Generation(t.Context())).Drift)
	check(vectors[1:])

	f.put(t, companies(keys...))
	check(vectors[1:])
	f.apply(t, model.Edits{Remove: companies(keys[1], keys[11])})
	check(vectors[2:11])
	f.put(t, companies(keys[1], keys[11], unknown))
	check(vectors[2:11])
}

// testVectorReplacement looks in after each statement of a replacement, and interrupts ever later ones.
func testVectorReplacement(t *testing.T, f *fixture) {
	keys := numbered("c", 12)
	f.put(t, companies(keys...))
	generations := [][]store.CompanyVector{1: randomVectors(1, keys), 2: randomVectors(2, keys[:8])}
	require.NoError(t, f.ReplaceVectors(t.Context(), vectorModel("old"), generations[1]))
	other, query := f.secondHandle(), store.NearestQuery{To: keys, First: 20}
	current := func() int {
		found := must(other.Nearest(t.Context(), query))
		assert.Equal(t, exactly(found.Generation, generations[found.Generation], query), found)
		return found.Generation
	}
	for allowed := 1; current() == 1; allowed++ {
		require.Less(t, allowed, 50)
		ctx, cancel := context.WithCancel(t.Context())
		left := allowed
		err := f.ReplaceVectors(store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) {
			if left--; left == 0 {
				current()
				cancel()
			}
		}}), vectorModel("new"), generations[2])
		cancel()
		if err != nil {
			require.ErrorIs(t, err, context.Canceled)
		}
	}
	assert.Equal(t, "new", must(other.Generation(t.Context())).Settings)
}

func testManyVectors(t *testing.T, f *fixture) {
	keys := numbered("c", nearest.ExactLimit+500)
	all, vectors := companies(keys...), randomVectors(1, keys)
	byDistance := exactly(1, vectors, store.NearestQuery{To: keys[:1], First: len(keys)}).Lists[0]
	farthest := domain.Map(byDistance[len(byDistance)-8:], func(n store.Neighbour) string { return n.Company })
	nearer := domain.Map(byDistance[:len(byDistance)-8], func(n store.Neighbour) string { return n.Company })
	inCountry := map[string][]string{}
	for i, company := range kinds.As[*kinds.Company](all) {
		company.Country = []string{"US", "GB"}[i%2]
		if slices.Contains(farthest, company.Key) {
			company.Country = "DK"
		}
		inCountry[company.Country] = append(inCountry[company.Country], company.Key)
	}
	require.NoError(t, f.Write(t.Context(), model.Edits{Put: all}.Plan(t.Context())))
	require.NoError(t, f.ReplaceVectors(t.Context(), vectorModel("s"), vectors))

	for name, query := range map[string]store.NearestQuery{
		"everywhere":          {},
		"GB, a broad filter":  {Where: store.CompanyFilter(&domain.CompanyFilter{Countries: []string{"GB"}})},
		"DK, a selective one": {Where: store.CompanyFilter(&domain.CompanyFilter{Countries: []string{"DK"}})},
		"among few":           {Where: keyed(farthest)},
		"except most":         {Except: nearer},
	} {
		query.To, query.First = keys[:5], 5
		found := must(f.Nearest(t.Context(), query))
		if admitted := inCountry[name[:2]]; admitted != nil {
			query.Where = keyed(admitted)
		}
		assertNearly(t, exactly(1, vectors, query), found, name)
	}
}

// assertNearly lets an approximate search miss one neighbour, and another in each thirty.
func assertNearly(t *testing.T, want, found store.Neighbourhoods, name string) {
	t.Helper()
	assert.Equal(t, want.Vectors, found.Vectors, name)
	missed, wanted := 0, 0
	for i, list := range want.Lists {
		require.Len(t, found.Lists[i], len(list), name)
		assert.True(t, slices.IsSortedFunc(found.Lists[i], store.Neighbour.Compare), name)
		wanted += len(list)
		for _, neighbour := range found.Lists[i] {
			if !slices.ContainsFunc(list, func(n store.Neighbour) bool { return n.Compare(neighbour) == 0 }) {
				missed++
			}
		}
	}
	assert.LessOrEqual(t, missed, 1+wanted/30, name)
}

// companiesWithFacts leaves each fact unknown for some.
func companiesWithFacts(keys []string) []kinds.Record {
	all := companies(keys...)
	for i, company := range kinds.As[*kinds.Company](all) {
		company.Country, company.City = []string{"US", "GB", "DK", "FR", ""}[i%5], []string{"Århus", "Leeds", ""}[i%3]
		company.Description = []string{"Makes boats", "Sells tea"}[i%2]
		if i%7 != 0 {
			company.Headcount = new(i % 100)
		}
		if i%11 != 0 {
			company.Revenue = new(float64(i%40) / 4)
		}
		if i%13 != 0 {
			company.Founded = new(1990 + i%31)
		}
	}
	return all
}

// testFilteredVectors has enough companies for a store to filter inside an index.
func testFilteredVectors(t *testing.T, f *fixture) {
	keys := numbered("c", nearest.ExactLimit+500)
	vectors := randomVectors(1, keys[:len(keys)-1])
	require.NoError(t, f.Write(t.Context(), model.Edits{Put: companiesWithFacts(keys)}.Plan(t.Context())))
	require.NoError(t, f.ReplaceVectors(t.Context(), vectorModel("s"), vectors))
	type filter = domain.CompanyFilter
	between := func(low, high float64) *domain.Range { return &domain.Range{Min: &low, Max: &high} }
	search := func(name string, given filter, first int, to ...string) store.Neighbourhoods {
		t.Helper()
		query := store.NearestQuery{To: to, Where: store.CompanyFilter(&given), First: first}
		found := must(f.Nearest(t.Context(), query))
		passing := must(f.Find(t.Context(), kinds.Companies, query.Where, kinds.Order{}, domain.Everything))
		admitted := domain.Map(passing.Items, kinds.KeyOf)
		query.Where = keyed(admitted)
		assertNearly(t, exactly(1, vectors, query), found, name)
		for _, neighbour := range slices.Concat(found.Lists...) {
			assert.True(t, slices.Contains(admitted, neighbour.Company), "%s: %s does not pass", name, neighbour.Company)
		}
		return found
	}

	for name, given := range map[string]filter{
		"no filter":          {},
		"several countries":  {Countries: []string{"GB", "DK", "SE"}},
		"nobody's country":   {Countries: []string{"SE"}},
		"a city":             {Cities: []string{"århus"}},
		"at least":           {Headcount: &domain.Range{Min: new(90.0)}},
		"at most":            {Headcount: &domain.Range{Max: new(10.0)}},
		"fractional bounds":  {Headcount: between(9.5, 20.5)},
		"the widest bounds":  {Headcount: between(-math.MaxFloat64, math.MaxFloat64)},
		"both bounds count":  {Revenue: between(2.25, 2.5)},
		"one year":           {Founded: between(2000, 2000)},
		"negative zero":      {Revenue: &domain.Range{Max: new(math.Copysign(0, -1))}},
		"every fact":         {Countries: []string{"US", "GB"}, Headcount: between(0, 80), Revenue: between(0, 9), Founded: between(1995, 2020)},
		"one fact twice":     {Headcount: between(10, 60), All: []filter{{Headcount: between(40, 90)}}},
		"countries twice":    {Countries: []string{"US", "GB"}, All: []filter{{Countries: []string{"GB", "DK"}}}},
		"either of two":      {Any: []filter{{Countries: []string{"DK"}}, {Founded: between(1990, 1995)}}},
		"unknown values":     {Not: &filter{Headcount: between(0, 100)}},
		"a fact and a word":  {Countries: []string{"US"}, Text: "boats"},
		"a fact and no link": {Countries: []string{"US"}, Not: &filter{Industries: []string{"tea"}}},
	} {
		search(name, given, 5, keys[0], unknown, keys[1], keys[len(keys)-1])
	}
	search("a long list", filter{}, 200, keys[0])
	search("a longer list than pass", filter{Countries: []string{"GB"}}, 640, keys[0])

	closest := search("before any change", filter{}, 1, keys[0]).Lists[0][0].Company
	largeInUS := filter{Countries: []string{"US"}, Headcount: between(50, 100)}
	for _, change := range []struct {
		country   string
		headcount *int
		passes    bool
	}{{"US", new(60), true}, {"US", new(40), false}, {"US", new(50), true}, {"", nil, false}, {"US", new(100), true}, {"GB", new(100), false}} {
		changed := companies(closest)
		company := kinds.As[*kinds.Company](changed)[0]
		company.Country, company.Headcount = change.country, change.headcount
		require.NoError(t, f.Write(t.Context(), model.Edits{Put: changed}.Plan(t.Context())))
		assert.Equal(t, change.passes, search("after a change", largeInUS, 5, keys[0]).Lists[0][0].Company == closest, change)
		assert.Equal(t, closest, search("unfiltered after a change", filter{}, 5, keys[0]).Lists[0][0].Company, change)
	}

	late := store.CompanyVector{Company: keys[len(keys)-1], Vector: vectors[0].Vector}
	require.NoError(t, f.UpdateVectors(t.Context(), []store.CompanyVector{late}, 1))
	vectors = append(vectors, late)
	assert.Equal(t, late, search("a late vector, without a country", filter{Headcount: between(50, 100)}, 5, keys[0]).Lists[0][0].CompanyVector)
}

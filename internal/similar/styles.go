package similar

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"interlock/internal/resolve"
	"interlock/internal/similar/fastrp"
)

// A dataset has a style: one gives slogans and tags, another a register's classes. A language model hears that as well as
// the business. The style is what still differs between companies that are each other's nearest across two datasets, so
// a dataset of banks does not lose its banking (Haghverdi and others, 2018, correct batches of cells so).
const (
	// The largest dataset is compared with the next, up to styledDatasets in all, by styleSample companies of each.
	styledDatasets = 5
	styleSample    = 1500
	// styleRounds is how many directions are taken away for each. Each round finds better pairs than the last.
	styleRounds = 3
	// leastPairCosine keeps datasets about different things from being paired.
	leastPairCosine = closeCosine / 2
)

// largestDatasets lists the companies of those whose styles are learnt, the largest first.
func largestDatasets(datasets []resolve.Dataset) [][]int {
	members := membersOf(datasets)
	var lists [][]int
	for _, dataset := range slices.Sorted(maps.Keys(members)) {
		if len(members[dataset]) >= leastCompanies {
			lists = append(lists, members[dataset])
		}
	}
	slices.SortStableFunc(lists, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	return lists[:min(len(lists), styledDatasets)]
}

// stylesOf finds the directions in which the other samples' styles differ from the first's. It takes them out of the rows.
func stylesOf(ctx context.Context, samples [][][]float32) (styles [][]float32, _ error) {
	for other := 1; other < len(samples); other++ {
		for range styleRounds {
			style, err := difference(ctx, samples[0], samples[other])
			if err != nil {
				return nil, err
			} else if style == nil {
				break
			}
			styles = append(styles, style)
			for _, row := range slices.Concat(samples...) {
				removeParts(row, style)
			}
		}
	}
	return styles, nil
}

// difference is the mean direction between the rows that are each other's nearest, or nil if those are too few.
func difference(ctx context.Context, ours, theirs [][]float32) ([]float32, error) {
	if len(ours) == 0 {
		return nil, nil
	}
	for _, row := range slices.Concat(ours, theirs) {
		scaled(row, 1)
	}
	partners := make([]int, len(theirs))
	err := fastrp.Each(ctx, len(theirs), func(i int) {
		if partners[i] = nearestRow(theirs[i], ours); partners[i] >= 0 && nearestRow(ours[partners[i]], theirs) != i {
			partners[i] = -1
		}
	})
	sum, pairs := make([]float32, len(ours[0])), 0
	for i, partner := range partners {
		if partner >= 0 {
			blas.Saxpy(len(sum), 1, ours[partner], 1, sum, 1)
			blas.Saxpy(len(sum), -1, theirs[i], 1, sum, 1)
			pairs++
		}
	}
	if err != nil || pairs < leastCompanies {
		return nil, err
	}
	return scaled(sum, 1), nil
}

// nearestRow is -1 if none is near enough.
func nearestRow(to []float32, rows [][]float32) int {
	nearest, best := -1, leastPairCosine
	for i, row := range rows {
		if cosine := dot(to, row); cosine > best {
			nearest, best = i, cosine
		}
	}
	return nearest
}

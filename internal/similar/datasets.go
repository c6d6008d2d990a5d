package similar

import (
	"maps"
	"slices"

	"interlock/internal/resolve"
)

// noDataset stands for that of a company of which several datasets speak.
const noDataset resolve.Dataset = -1

// A feature is a marker if markerShare of a dataset has it, and nobody else. Among fewer than leastCompanies, inside or
// outside, that is no evidence.
const (
	markerShare    = 0.9
	leastCompanies = 10
)

// spread is how a feature's holders fall in and outside of the dataset in which it is commonest.
type spread struct {
	holdersInside, inside, holdersOutside, outside int
}

func membersOf(datasets []resolve.Dataset) map[resolve.Dataset][]int {
	members := map[resolve.Dataset][]int{}
	for company, dataset := range datasets {
		if dataset != noDataset {
			members[dataset] = append(members[dataset], company)
		}
	}
	return members
}

// spreadsOf counts each feature's holders by dataset.
func spreadsOf(links [][]int32, datasets []resolve.Dataset, features int) []spread {
	members, all := membersOf(datasets), 0
	for _, companies := range members {
		all += len(companies)
	}
	spreads, total := make([]spread, features), make([]int, features)
	if len(members) < 2 {
		return spreads
	}
	for _, dataset := range slices.Sorted(maps.Keys(members)) {
		holders, inside := map[int32]int{}, len(members[dataset])
		for _, company := range members[dataset] {
			for _, f := range links[company] {
				holders[f]++
			}
		}
		for f, count := range holders {
			total[f] += count
			if found := (spread{holdersInside: count, inside: inside, outside: all - inside}); found.share() > spreads[f].share() {
				spreads[f] = found
			}
		}
	}
	for f := range spreads {
		spreads[f].holdersOutside = total[f] - spreads[f].holdersInside
	}
	return spreads
}

// share is the part of the dataset that has the feature. It is drawn towards 0 where the dataset is small.
func (s spread) share() float64 { return float64(s.holdersInside) / float64(s.inside+leastCompanies) }

func (s spread) marksDataset() bool {
	return s.holdersOutside == 0 && min(s.inside, s.outside) >= leastCompanies && float64(s.holdersInside) >= markerShare*float64(s.inside)
}

// reach is 1 for a feature that the other datasets use as much as chance would have it, and nears 0 for one that they never use.
func (s spread) reach() float64 {
	return min(1, float64(s.holdersOutside+1)/(s.share()*float64(s.outside)+1))
}

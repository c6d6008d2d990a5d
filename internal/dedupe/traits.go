package dedupe

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/words"
	"interlock/internal/claims"
	"interlock/internal/match"
	"interlock/store"
)

const (
	traitsPerPage = 10_000
	// A trait's merge moves the links of all its companies, so a write takes few.
	traitsAtOnce = 20
)

var sameButForSpelling = match.Verdict{Score: 1, Reasons: []string{"only the spelling differs"}, Certain: true}

// mergeTraits merges those of one kind that differ only in spelling into the most used.
func (j *Job) mergeTraits(ctx context.Context) error {
	j.report.Preview = j.Preview
	for _, kind := range domain.TraitKinds {
		merges, err := respellings(ctx, j.Store, kinds.Named(kind))
		if err != nil {
			return err
		}
		for some := range slices.Chunk(merges, traitsAtOnce) {
			if _, err := j.apply(ctx, some); err != nil {
				return err
			}
		}
	}
	return nil
}

func respellings(ctx context.Context, from store.Reader, kind *kinds.Kind) (merges []Case, _ error) {
	bySpelling := map[string][]Side{}
	err := store.WalkKind(ctx, from, kind, traitsPerPage, func(page []kinds.Record) error {
		for _, trait := range kinds.As[*kinds.Trait](page) {
			spelling := words.Spelling(trait.Key)
			bySpelling[spelling] = append(bySpelling[spelling], Side{trait.ID(), trait.Name})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(bySpelling, func(_ string, alike []Side) bool { return len(alike) < 2 })
	ids := domain.Map(slices.Concat(slices.Collect(maps.Values(bySpelling))...), func(trait Side) domain.ID { return trait.ID })
	counts, err := from.Links(ctx, store.Hop{Link: kinds.TraitLinks, At: kinds.To, To: kinds.Companies, Nodes: true}, ids, domain.Window{Count: true})
	if err != nil {
		return nil, err
	}
	uses := map[domain.ID]int{}
	for i, id := range ids {
		uses[id] = counts[i].Total
	}
	for _, spelling := range slices.Sorted(maps.Keys(bySpelling)) {
		alike := bySpelling[spelling]
		slices.SortFunc(alike, func(a, b Side) int { return cmp.Or(uses[b.ID]-uses[a.ID], a.ID.Compare(b.ID)) })
		for _, other := range alike[1:] {
			merges = append(merges, Case{alike[0], other, sameButForSpelling})
		}
	}
	different, err := claims.AreDifferent(ctx, from, domain.Map(merges, func(m Case) [2]domain.ID { return [2]domain.ID{m.A.ID, m.B.ID} }))
	if err != nil {
		return nil, err
	}
	var open []Case
	for i, m := range merges {
		if !different[i] {
			open = append(open, m)
		}
	}
	return open, nil
}

package filters

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/words"
	"interlock/internal/claims"
	"interlock/store"
)

// followMerges gives every key and id its survivor's, in one statement.
func (s *survey) followMerges(ctx context.Context, from store.CardReader) error {
	ids := domain.Map(s.mentions, func(text *string) domain.ID {
		id, _ := domain.ParseID(*text) // the survey has checked it
		return id
	})
	for _, list := range s.keys {
		ids = append(ids, domain.IDs(list.kind, list.keys)...)
	}
	survivors, err := claims.Survivors(ctx, from, ids)
	for _, text := range s.mentions {
		*text, survivors = survivors[0].String(), survivors[1:]
	}
	for _, list := range s.keys {
		for i := range list.keys {
			list.keys[i], survivors = survivors[0].Key, survivors[1:]
		}
	}
	return err
}

// rewrites holds the conditions that replace parts of filters, until every part has been looked at.
type rewrites map[*domain.CompanyFilter][]domain.CompanyFilter

// apply adds them to the filters, inner ones first, since a list that holds a filter moves when it grows.
func (r rewrites) apply(filters []*domain.CompanyFilter) {
	for _, filter := range filters {
		filter.All = append(filter.All, r[filter]...)
	}
}

// addMergedTraits lets a subject find a trait under the names of those that were merged into it.
func (s *survey) addMergedTraits(ctx context.Context, from store.CardReader, into rewrites) error {
	if !slices.ContainsFunc(s.companies, func(filter *domain.CompanyFilter) bool { return len(filter.About) > 0 }) {
		return nil
	}
	homes := map[*kinds.Kind]map[string]string{}
	for _, kind := range []*kinds.Kind{kinds.Industries, kinds.Products, kinds.Hashtags, kinds.Technologies} {
		var err error
		if homes[kind], err = claims.MergedAway(ctx, from, kind); err != nil {
			return err
		}
	}
	for _, filter := range s.companies {
		survivors := func(kind *kinds.Kind) (keys []string) {
			spellings := store.NamingOneOf(kind, filter.About).AnyOf
			for _, name := range slices.Sorted(maps.Keys(homes[kind])) {
				if len(spellings) > 0 && words.Has(kinds.NewTrait(kind.Name, name).Words(), spellings) {
					keys = append(keys, homes[kind][name])
				}
			}
			return keys
		}
		ways := slices.DeleteFunc([]domain.CompanyFilter{
			{Industries: survivors(kinds.Industries)}, {Products: survivors(kinds.Products)},
			{Hashtags: survivors(kinds.Hashtags)}, {Technologies: survivors(kinds.Technologies)},
		}, func(way domain.CompanyFilter) bool {
			return len(way.Industries)+len(way.Products)+len(way.Hashtags)+len(way.Technologies) == 0
		})
		if len(ways) > 0 {
			into[filter], filter.About = append(into[filter], domain.CompanyFilter{Any: append(ways, domain.CompanyFilter{About: filter.About})}), nil
		}
	}
	return nil
}

// nameByKeys replaces each inner filter's name with the keys of those who bear it.
func (s *survey) nameByKeys(ctx context.Context, names Names, into rewrites) error {
	for _, filter := range s.companies {
		if filter.Name == "" || filter == s.outermost {
			continue
		}
		keys, err := names.KeysNamed(ctx, domain.KindCompany, filter.Name)
		if err != nil {
			return err
		}
		bearers := domain.CompanyFilter{Keys: keys}
		if len(keys) == 0 {
			bearers.Not = &domain.CompanyFilter{} // an empty list would set no condition
		}
		into[filter], filter.Name = append(into[filter], bearers), ""
	}
	return nil
}

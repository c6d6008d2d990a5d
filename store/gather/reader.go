package gather

import (
	"context"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// reader is a rider's. It answers the reads of which it can tell what would change them.
type reader struct{ *rider }

func (r reader) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return lookup[string, kinds.Record]{
		form: form{method: "Records", kind: kind},
		read: func(ctx context.Context, stored store.Reader, keys []string) ([]kinds.Record, error) {
			return stored.Records(ctx, kind, keys)
		},
		spot:  func(key string) spot { return recordSpot(kind.Name, key) },
		weigh: (*bill).record,
	}.ask(ctx, r.rider, keys)
}

func (r reader) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return lookup[domain.ID, kinds.Record]{
		form: form{method: "Nodes"},
		read: func(ctx context.Context, stored store.Reader, ids []domain.ID) ([]kinds.Record, error) {
			return stored.Nodes(ctx, ids)
		},
		spot:  func(id domain.ID) spot { return recordSpot(id.Kind, id.Key) },
		weigh: (*bill).record,
	}.ask(ctx, r.rider, ids)
}

func (r reader) Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error) {
	return lookup[string, bool]{
		form: form{method: "Exist", kind: kind},
		read: func(ctx context.Context, stored store.Reader, keys []string) ([]bool, error) {
			return stored.Exist(ctx, kind, keys)
		},
		spot: func(key string) spot { return existenceSpot(domain.ID{Kind: kind.Name, Key: key}) },
	}.ask(ctx, r.rider, keys)
}

func (r reader) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	if len(of) > 0 && (hop.Nodes || hop.Where != nil || hop.Far != nil || hop.Statuses != nil) {
		return nil, r.getOff()
	}
	pages, err := lookup[domain.ID, domain.Page[kinds.Record]]{
		form: form{method: "Links", kind: hop.Link, to: hop.To, number: int(hop.At), window: window},
		read: func(ctx context.Context, stored store.Reader, of []domain.ID) ([]domain.Page[kinds.Record], error) {
			return stored.Links(ctx, hop, of, window)
		},
		spot: func(node domain.ID) spot { return linksSpot(hop.Link, node) },
		weigh: func(b *bill, page domain.Page[kinds.Record]) {
			b.rows += page.Total
			for _, link := range page.Items {
				b.record(link)
			}
		},
	}.ask(ctx, r.rider, of)
	for i := range pages {
		pages[i].Items = slices.Clone(pages[i].Items) // A store may give repeats one list, and plans edit theirs.
	}
	return pages, err
}

func (r reader) Cards(ctx context.Context, place int, tags []int64) ([][]store.Card, error) {
	lists, err := lookup[int64, []store.Card]{
		form: form{method: "Cards", number: place},
		read: func(ctx context.Context, stored store.Reader, tags []int64) ([][]store.Card, error) {
			return stored.Cards(ctx, place, tags)
		},
		spot: func(tag int64) spot { return tagSpot(place, tag) },
		weigh: func(b *bill, cards []store.Card) {
			for _, card := range cards {
				b.row(2)
				b.weight.AddText(len(card.Body))
			}
		},
	}.ask(ctx, r.rider, tags)
	for i, cards := range lists {
		// A write that takes a card from a tag names only the card.
		lists[i], r.needs = slices.Clone(cards), append(r.needs, domain.Map(cards, func(card store.Card) spot { return cardSpot(card.Key) })...)
	}
	return lists, err
}

func (r reader) Tasks(ctx context.Context, ids []store.TaskID) ([]*store.Task, error) {
	return lookup[store.TaskID, *store.Task]{
		form: form{method: "Tasks"},
		read: func(ctx context.Context, stored store.Reader, ids []store.TaskID) ([]*store.Task, error) {
			return stored.Tasks(ctx, ids)
		},
		spot: taskSpot,
	}.ask(ctx, r.rider, ids)
}

func (r reader) Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error) {
	return lookup[domain.Suppression, bool]{
		form: form{method: "Suppressed"},
		read: func(ctx context.Context, stored store.Reader, suppressions []domain.Suppression) ([]bool, error) {
			return stored.Suppressed(ctx, suppressions)
		},
		spot: func(domain.Suppression) spot { return unshared },
	}.ask(ctx, r.rider, suppressions)
}

func (r reader) Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error) {
	page, err := askOne(ctx, r.rider, form{method: "Suppressions", text: string(kind), window: window}, unshared,
		func(ctx context.Context, stored store.Reader) (domain.Page[domain.Suppression], error) {
			return stored.Suppressions(ctx, kind, window)
		},
		func(b *bill, page domain.Page[domain.Suppression]) { b.rows += len(page.Items) + page.Total })
	page.Items = slices.Clone(page.Items)
	return page, err
}

func (r reader) Setting(ctx context.Context, name string) (string, error) {
	return askOne(ctx, r.rider, form{method: "Setting", text: name}, settingSpot(name),
		func(ctx context.Context, stored store.Reader) (string, error) { return stored.Setting(ctx, name) },
		func(b *bill, value string) {
			b.row(1)
			b.weight.AddText(len(value))
		})
}

// askOne is for a read without keys.
func askOne[A any](ctx context.Context, r *rider, f form, need spot, read func(context.Context, store.Reader) (A, error), weigh func(*bill, A)) (none A, _ error) {
	answers, err := lookup[spot, A]{
		form: f,
		read: func(ctx context.Context, stored store.Reader, askers []spot) ([]A, error) {
			one, err := read(ctx, stored)
			return slices.Repeat([]A{one}, len(askers)), err
		},
		spot:  func(need spot) spot { return need },
		weigh: weigh,
	}.ask(ctx, r, []spot{need})
	if err != nil {
		return none, err
	}
	return answers[0], nil
}

// Too many writes could change the answers of the other reads, so a plan that makes one gets off.

// unlessEmpty lets a plan stay that asks about nothing.
func (r reader) unlessEmpty(keys int) error {
	if keys == 0 {
		return nil
	}
	return r.getOff()
}

func (r reader) MaidHolders(_ context.Context, maids []string) ([][]*kinds.Person, error) {
	return nil, r.unlessEmpty(len(maids))
}

func (r reader) MatchEntities(_ context.Context, queries []store.TermQuery) ([][]kinds.Entity, error) {
	return nil, r.unlessEmpty(len(queries))
}

func (r reader) MatchStories(_ context.Context, terms []string, _ domain.Window) (domain.Page[string], error) {
	return domain.Page[string]{}, r.unlessEmpty(len(terms))
}

func (r reader) MatchSizes(_ context.Context, terms []string, _ int) ([]store.Sized, error) {
	return nil, r.unlessEmpty(len(terms))
}

func (r reader) EntriesBefore(_ context.Context, tags []int64, _, _ int) ([][]store.Entry, error) {
	return nil, r.unlessEmpty(len(tags))
}

func (r reader) Counts(context.Context) (store.Counts, error) { return store.Counts{}, r.getOff() }

func (r reader) Find(context.Context, *kinds.Kind, store.Predicate, kinds.Order, domain.Window) (domain.Page[kinds.Record], error) {
	return domain.Page[kinds.Record]{}, r.getOff()
}

func (r reader) Employments(context.Context, store.JobQuery, domain.Window) (domain.Page[kinds.Record], error) {
	return domain.Page[kinds.Record]{}, r.getOff()
}

func (r reader) Facets(context.Context, store.Predicate, *kinds.Kind, int) ([]store.Facet, error) {
	return nil, r.getOff()
}

func (r reader) Labels(context.Context, *kinds.Field) ([]string, error) { return nil, r.getOff() }

func (r reader) Sizes(context.Context, domain.Kind, []string, domain.Window) (domain.Page[store.Sized], error) {
	return domain.Page[store.Sized]{}, r.getOff()
}

func (r reader) DueTasks(context.Context, store.TaskKind, time.Time, int) ([]store.Task, error) {
	return nil, r.getOff()
}

func (r reader) LeasedKinds(context.Context, time.Time) ([]store.TaskKind, error) {
	return nil, r.getOff()
}

func (r reader) TaskCounts(context.Context) (pending, failed int, err error) { return 0, 0, r.getOff() }

func (r reader) APIKeys(context.Context) ([]domain.APIKey, error) { return nil, r.getOff() }

func (r reader) LogMarks(context.Context, int) (store.LogMarks, error) {
	return store.LogMarks{}, r.getOff()
}

func (r reader) Entries(context.Context, store.LogQuery) ([]store.Entry, error) {
	return nil, r.getOff()
}

func (r reader) CardKeys(context.Context, string, domain.Window) (domain.Page[string], error) {
	return domain.Page[string]{}, r.getOff()
}

func (r reader) WalkOwned(context.Context, *kinds.Kind, string, func([]string) error) error {
	return r.getOff()
}

func (r reader) CountOwned(context.Context, *kinds.Kind) (map[string]int, error) {
	return nil, r.getOff()
}

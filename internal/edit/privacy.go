package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/internal/mentions"
	"interlock/store"
)

func (p *Plan) suppress(kind domain.SuppressionKind, values ...string) {
	for _, value := range values {
		p.changes.Suppressions = append(p.changes.Suppressions, domain.Suppress(kind, value))
	}
}

// optOut plans the removal and suppression of parsed ad IDs, and returns how many someone held.
func (p *Plan) optOut(ctx context.Context, maids []string) (int, error) {
	maids = without(maids, []string{domain.ZeroMaid})
	p.suppress(domain.SuppressMaid, maids...)
	holders, err := p.reader.MaidHolders(ctx, maids)
	if err != nil {
		return 0, err
	}
	held := 0
	for _, people := range holders {
		held += min(len(people), 1)
	}
	people, optedOut := domain.Distinct(domain.Map(slices.Concat(holders...), personKey)), setOf(maids)
	lists, err := p.reader.Maids(ctx, people)
	for i, list := range lists {
		kept := slices.DeleteFunc(list, func(maid string) bool { return optedOut[maid] })
		p.changes.Maids = append(p.changes.Maids, store.PersonMaids{Person: people[i], Maids: kept})
	}
	return held, err
}

// erase plans the deletion and suppression of people, and returns how many exist.
func (p *Plan) erase(ctx context.Context, people []string) (int, error) {
	p.suppress(domain.SuppressPerson, people...)
	if err := p.suppressOwnMaids(ctx, people); err != nil {
		return 0, err
	}
	if err := p.dropAmbiguitiesOver(ctx, people); err != nil {
		return 0, err
	}
	return p.removeNodes(ctx, domain.IDs(domain.KindPerson, people))
}

// suppressOwnMaids keeps out the people's ad IDs that nobody else has.
func (p *Plan) suppressOwnMaids(ctx context.Context, people []string) error {
	lists, err := p.reader.Maids(ctx, people)
	if err != nil {
		return err
	}
	maids, erased := domain.Distinct(slices.Concat(lists...)), setOf(people)
	holders, err := p.reader.MaidHolders(ctx, maids)
	for i := range holders {
		if !slices.ContainsFunc(holders[i], func(holder *domain.Person) bool { return !erased[holder.Key] }) {
			p.suppress(domain.SuppressMaid, maids[i])
		}
	}
	return err
}

// ambiguitiesAtOnce bounds the stories whose candidates are in memory together.
const ambiguitiesAtOnce = 100

// dropAmbiguitiesOver takes the people's keys out of the stories at once. It drops each
// ambiguity whole, since only the linker, which their removal queues, knows what is left of it.
func (p *Plan) dropAmbiguitiesOver(ctx context.Context, people []string) error {
	// However many stories name someone, no limit may stand in the way of their erasure.
	ctx = domain.WithoutMeter(ctx)
	stories, err := p.storiesThatMayName(ctx, people)
	if err != nil {
		return err
	}
	erased := setOf(domain.IDs(domain.KindPerson, people))
	overErased := func(ambiguity domain.Ambiguity) bool {
		return slices.ContainsFunc(ambiguity.Candidates, func(id domain.ID) bool { return erased[id] })
	}
	for keys := range slices.Chunk(stories, ambiguitiesAtOnce) {
		lists, err := p.reader.Ambiguities(ctx, keys)
		if err != nil {
			return err
		}
		for i, list := range lists {
			if kept := slices.DeleteFunc(list, overErased); len(kept) < len(list) {
				p.changes.Ambiguities = append(p.changes.Ambiguities, store.StoryAmbiguities{Story: keys[i], Ambiguities: kept})
			}
		}
	}
	return nil
}

func (p *Plan) storiesThatMayName(ctx context.Context, keys []string) ([]string, error) {
	people, err := store.NodesOf[*domain.Person](ctx, p.reader, domain.KindPerson, keys)
	if err != nil {
		return nil, err
	}
	var anchors []string
	for _, person := range people {
		if person != nil {
			anchors = append(anchors, mentions.Anchors(person)...)
		}
	}
	stories, err := p.reader.MatchStories(ctx, domain.Distinct(anchors), domain.Everything)
	return stories.Items, err
}

func personKey(person *domain.Person) string { return person.Key }

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

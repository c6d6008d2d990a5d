package edit

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/names"
	"interlock/internal/linker"
	"interlock/internal/mentions"
	"interlock/internal/unknown"
	"interlock/store"
)

// doubtsAtOnce bounds the stories whose candidates are in memory together.
const doubtsAtOnce = 100

// spellings holds, for each person to be erased, the ways in which their name is stored or written.
type spellings map[domain.ID][]string

// add reports whether the entity is one of the people.
func (s spellings) add(entity domain.ID, spans ...domain.TextSpan) bool {
	if _, erased := s[entity]; !erased {
		return false
	}
	for _, span := range spans {
		s[entity] = append(s[entity], span.Text)
	}
	return true
}

// forgetNames takes people's keys out of the stories' doubts at once, and keeps their names from gathering those stories as unknown ones.
func (p *Plan) forgetNames(ctx context.Context, keys []string) error {
	// However many stories name someone, no limit may stand in the way of their erasure.
	ctx = domain.WithoutMeter(ctx)
	ids := domain.IDs(domain.KindPerson, keys)
	people, err := p.open(ctx, kinds.People, keys)
	if err != nil {
		return err
	}
	erased := spellings{}
	for _, id := range ids {
		erased[id] = nil
	}
	var anchors []string
	for _, person := range kinds.As[kinds.Entity](people) {
		anchors, erased[person.ID()] = append(anchors, mentions.Anchors(person)...), formsOf(person)
	}
	entries, err := p.Ledger.Open(ctx, kinds.People, keys)
	if err != nil {
		return err
	}
	for _, e := range entries {
		for _, past := range kinds.As[kinds.Entity](e.Past()) {
			erased[past.ID()] = append(erased[past.ID()], formsOf(past)...)
		}
	}
	if err := p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.To, ids); err != nil {
		return err
	}
	stories, err := p.graph.MatchStories(ctx, domain.Distinct(anchors), domain.Everything)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(stories.Items, doubtsAtOnce) {
		if err := p.dropDoubtsOver(ctx, some, erased); err != nil {
			return err
		}
	}
	if err := p.dropStaleSettlements(ctx, ids); err != nil {
		return err
	}
	for _, id := range ids {
		for _, link := range kinds.As[*kinds.StoryLink](p.graph.At(kinds.StoryLinks, kinds.To, id)) {
			erased.add(id, link.Spans...)
		}
		p.changes.Suppressions = append(p.changes.Suppressions, unknown.Suppress(id.Key, erased[id])...)
	}
	return nil
}

// dropStaleSettlements removes the people's settled names that their stories no longer have, and which would be the only copy.
func (p *Plan) dropStaleSettlements(ctx context.Context, people []domain.ID) error {
	if err := p.graph.OpenLinks(ctx, kinds.Settlements, kinds.To, people); err != nil {
		return err
	}
	for _, person := range people {
		for _, settlement := range kinds.As[*kinds.Settlement](p.graph.At(kinds.Settlements, kinds.To, person)) {
			_, texts, err := linker.ReadTexts(ctx, p.graph, []string{settlement.Story})
			if err != nil {
				return err
			} else if len(texts) > 0 && texts[0].Has(settlement.Name) {
				continue
			}
			stale, err := p.Ledger.Open(ctx, kinds.Settlements, []string{settlement.Key})
			if err != nil {
				return err
			}
			p.Ledger.Drop(stale)
		}
	}
	return nil
}

// formsOf gives a person's names as stored, and as a later story would write them.
func formsOf(person kinds.Entity) (forms []string) {
	for _, stored := range person.Names().All() {
		plain := names.ParsePerson(stored).Name
		forms = append(forms, stored, plain)
		if given, rest, several := strings.Cut(plain, " "); several {
			for _, nickname := range names.Nicknames(names.Fold(given)) {
				forms = append(forms, nickname+" "+rest)
			}
		}
	}
	return forms
}

// dropDoubtsOver drops each ambiguity whole, since only the linker, which the people's removal queues, knows what is left of it.
func (p *Plan) dropDoubtsOver(ctx context.Context, stories []string, erased spellings) error {
	stored, err := store.Read[*kinds.StoryDoubts](ctx, p.graph, kinds.Doubts, stories)
	if err != nil {
		return err
	}
	var changed []kinds.StoryDoubts
	for _, before := range stored {
		if before == nil {
			continue
		}
		after := *before
		after.Ambiguities = slices.DeleteFunc(slices.Clone(before.Ambiguities), func(one domain.Ambiguity) bool {
			return slices.Contains(domain.Map(one.Candidates, func(id domain.ID) bool { return erased.add(id, one.Span) }), true)
		})
		after.Suggestions = slices.DeleteFunc(slices.Clone(before.Suggestions), func(one domain.Suggestion) bool { return erased.add(one.Entity, one.Spans...) })
		if len(after.Ambiguities)+len(after.Suggestions) < len(before.Ambiguities)+len(before.Suggestions) {
			changed = append(changed, after)
		}
	}
	err = p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.From, domain.Map(changed, func(doubts kinds.StoryDoubts) domain.ID { return storyID(doubts.Story) }))
	for _, doubts := range changed {
		p.putDoubts(doubts)
	}
	return err
}

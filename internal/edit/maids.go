package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Maids plans the addition of mobile ad IDs to stored people.
func (p *Plan) Maids(ctx context.Context, inputs []domain.MaidInput) error {
	people := domain.Map(inputs, func(input domain.MaidInput) string { return input.Person })
	absent, err := p.absent(ctx, domain.KindPerson, people)
	if err != nil {
		return err
	}
	book, err := p.openMaids(ctx, people, domain.Map(inputs, func(input domain.MaidInput) string { return input.Maid }))
	if err != nil {
		return err
	}
	for i, input := range inputs {
		c := p.check()
		c.reference("person", input.Person, absent)
		if parsed := c.maids("maid", []string{input.Maid}); p.passes(i, c) {
			book.add(input.Person, parsed)
		}
	}
	p.Tally.Created = book.write()
	p.Tally.Unchanged = len(inputs) - len(p.Problems) - p.Tally.SkippedMaids - p.Tally.Created
	return nil
}

func (c *check) maids(field string, texts []string) []string {
	return domain.Map(texts, func(text string) string {
		maid, err := domain.ParseMaid(text)
		c.fail(field, err)
		return maid
	})
}

// maidBook holds people's ad IDs as stored and as edited.
type maidBook struct {
	plan     *Plan
	lists    *drafts[[]string]
	optedOut map[string]bool
}

// openMaids reads the people's lists, and which of the incoming, unparsed IDs are opted out.
func (p *Plan) openMaids(ctx context.Context, people, incoming []string) (*maidBook, error) {
	people = p.soundKeys(people)
	lists, err := p.reader.Maids(ctx, people)
	if err != nil {
		return nil, err
	}
	optedOut, err := p.suppressed(ctx, domain.SuppressMaid, p.check().maids("", incoming))
	return &maidBook{p, draftLists(people, lists), optedOut}, err
}

func (b *maidBook) replace(person string, maids []string) {
	b.lists.put(person, new([]string))
	b.add(person, maids)
}

func (b *maidBook) add(person string, maids []string) {
	list, _ := b.lists.base(person)
	for _, maid := range maids {
		if maid == domain.ZeroMaid || b.optedOut[maid] {
			b.plan.Tally.SkippedMaids++
		} else {
			list = append(list, maid)
		}
	}
	b.lists.put(person, &list)
}

// write records the lists that changed, and returns by how many IDs they grew.
func (b *maidBook) write() (grown int) {
	for _, r := range b.lists.revisions() {
		maids := slices.Compact(slices.Sorted(slices.Values(*r.after)))
		if !slices.Equal(maids, *r.before) {
			b.plan.changes.Maids = append(b.plan.changes.Maids, store.PersonMaids{Person: r.key, Maids: maids})
			grown += len(maids) - len(*r.before)
		}
	}
	return grown
}

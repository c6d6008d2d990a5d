package edit

import (
	"context"

	"interlock/domain"
	"interlock/store"
)

// Competitions plans the addition of competitor links.
func (p *Plan) Competitions(ctx context.Context, inputs []domain.Competition) error {
	var stating, named []string
	for _, input := range inputs {
		stating, named = append(stating, input.Company), append(named, input.Company, input.Competitor)
	}
	absent, err := p.absent(ctx, domain.KindCompany, named)
	if err != nil {
		return err
	}
	lists, err := p.draftCompetitors(ctx, stating)
	if err != nil {
		return err
	}
	sound := 0
	for i, input := range inputs {
		c := p.check()
		c.reference("company", input.Company, absent)
		c.competitor("competitor", input, absent)
		if p.passes(i, c) {
			list, _ := lists.base(input.Company)
			lists.put(input.Company, new(append(list, input.Competitor)))
			sound++
		}
	}
	writeCompetitors(lists, &p.changes)
	p.Tally.Created = len(p.changes.Competitions)
	p.Tally.Unchanged = sound - p.Tally.Created
	return nil
}

func (c *check) competitor(field string, link domain.Competition, absent map[string]error) {
	c.reference(field, link.Competitor, absent)
	if link.Competitor == link.Company {
		c.fail(field, domain.Invalid("a company cannot be its own competitor"))
	}
}

// draftCompetitors starts from the list that each company stated.
func (p *Plan) draftCompetitors(ctx context.Context, companies []string) (*drafts[[]string], error) {
	companies = p.soundKeys(companies)
	lists, err := p.reader.StatedCompetitors(ctx, companies)
	return draftLists(companies, lists), err
}

func writeCompetitors(lists *drafts[[]string], changes *store.Changes) {
	for _, r := range lists.revisions() {
		for _, competitor := range without(*r.after, *r.before) {
			changes.Competitions = append(changes.Competitions, domain.Competition{Company: r.key, Competitor: competitor})
		}
		for _, competitor := range without(*r.before, *r.after) {
			changes.RemoveCompetitions = append(changes.RemoveCompetitions, domain.Competition{Company: r.key, Competitor: competitor})
		}
	}
}

package edit

import (
	"context"

	"interlock/domain"
)

// People plans upserts, and returns each input's person as they will be stored.
func (p *Plan) People(ctx context.Context, inputs []domain.PersonInput) ([]*domain.Person, error) {
	var keys, employers, withMaids, maids []string
	for _, input := range inputs {
		keys = append(keys, input.Key)
		if input.AddEmployer != "" {
			employers = append(employers, input.AddEmployer)
		}
		if input.Maids.Set {
			withMaids, maids = append(withMaids, input.Key), append(maids, input.Maids.Value...)
		}
	}
	people, err := draftNodes[domain.Person](ctx, p, domain.KindPerson, keys)
	if err != nil {
		return nil, err
	}
	erased, err := p.suppressed(ctx, domain.SuppressPerson, keys)
	if err != nil {
		return nil, err
	}
	absent, err := p.absent(ctx, domain.KindCompany, employers)
	if err != nil {
		return nil, err
	}
	devices, err := p.openMaids(ctx, withMaids, maids)
	if err != nil {
		return nil, err
	}

	var hires []seat
	for i, input := range inputs {
		c := p.check()
		if erased[input.Key] {
			c.fail("key", ErrErased)
		}
		person := p.mergePerson(c, input, people)
		c.length("maids", len(input.Maids.Value))
		parsed := c.maids("maids", input.Maids.Value)
		if input.AddEmployer != "" {
			c.reference("addEmployer", input.AddEmployer, absent)
		}
		if !p.passes(i, c) {
			continue
		}
		people.put(input.Key, person)
		if input.Maids.Set {
			devices.replace(input.Key, parsed)
		}
		if input.AddEmployer != "" {
			hires = append(hires, seat{input.Key, input.AddEmployer})
		}
	}

	people.tally(p)
	for _, r := range people.differences() {
		p.changes.People = append(p.changes.People, r.after)
		p.indexEntity(r.before, r.after, r.created())
	}
	devices.write()
	return domain.Map(keys, people.get), p.hire(ctx, hires)
}

func (p *Plan) mergePerson(c *check, input domain.PersonInput, people *drafts[domain.Person]) *domain.Person {
	stored, known := people.base(input.Key)
	return &domain.Person{
		Naming: c.naming(input.NamingInput, stored.Naming, known || p.options.Placeholders),
		Email:  c.address("email", input.Email, stored.Email, parseEmail),
		Phone:  c.short("phone", input.Phone.Or(stored.Phone)),
		Skills: c.labels("skills", input.Skills.Or(stored.Skills)),
	}
}

// Ministers plans upserts, and returns each input's minister as they will be stored.
func (p *Plan) Ministers(ctx context.Context, inputs []domain.MinisterInput) ([]*domain.Minister, error) {
	keys := domain.Map(inputs, func(input domain.MinisterInput) string { return input.Key })
	ministers, err := draftNodes[domain.Minister](ctx, p, domain.KindMinister, keys)
	if err != nil {
		return nil, err
	}
	for i, input := range inputs {
		c := p.check()
		stored, known := ministers.base(input.Key)
		minister := &domain.Minister{
			Naming:    c.naming(input.NamingInput, stored.Naming, known || p.options.Placeholders),
			Portfolio: c.short("portfolio", input.Portfolio.Or(stored.Portfolio)),
			Party:     c.short("party", input.Party.Or(stored.Party)),
		}
		if p.passes(i, c) {
			ministers.put(input.Key, minister)
		}
	}
	ministers.tally(p)
	for _, r := range ministers.differences() {
		p.changes.Ministers = append(p.changes.Ministers, r.after)
		p.indexEntity(r.before, r.after, r.created())
	}
	return domain.Map(keys, ministers.get), nil
}

package edit

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// samePerson ties each minister to the person whom their input names. A person is at most one minister.
func (p *Plan) samePerson(ctx context.Context, updates []*update) (steps, error) {
	updates = giving(updates, "person")
	person := func(u *update) domain.ID { return personID(u.in.Text("person")) }
	people := slices.DeleteFunc(domain.Map(updates, person), func(id domain.ID) bool { return id.Key == "" })
	absent, err := p.absent(ctx, people)
	return steps{
			check: func(u *update) {
				u.Fail("person", absent[person(u)])
				for _, tie := range kinds.As[*kinds.SamePerson](p.graph.At(kinds.SamePeople, kinds.To, person(u))) {
					if tie.Minister != u.key {
						u.Fail("person", domain.Invalid("that person is already the minister %q: clear that one's person first", domain.Excerpt(tie.Minister)))
					}
				}
			},
			apply: func(u *update) {
				if p.replaceTies(kinds.SamePeople, "person", u, nil); person(u).Key != "" {
					p.graph.Put(&kinds.SamePerson{Minister: u.key, Person: person(u).Key})
				}
			},
		}, cmp.Or(err,
			p.graph.OpenLinks(ctx, kinds.SamePeople, kinds.From, domain.IDs(domain.KindMinister, keysOf(updates))),
			p.graph.OpenLinks(ctx, kinds.SamePeople, kinds.To, people))
}

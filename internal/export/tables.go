package export

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/layout"
)

// tables is the form of the import layout. It leaves out what an import derives again.
type tables map[*layout.Table]*table

func newTables(out *folder, of fileType) tables {
	t := tables{}
	for _, one := range layout.Tables {
		columns := slices.DeleteFunc(slices.Clone(one.Columns), func(column layout.Column) bool { return column.ImportOnly })
		t[one] = out.table(one.Name, of, columns)
	}
	return t
}

func (t tables) entity(into *layout.Table, naming domain.Naming, values record) {
	values["key"], values["name"], values["aliases"], values["placeholder"] = naming.Key, naming.Name, naming.Aliases, naming.Name == ""
	t[into].add(values)
}

func (t tables) company(c *domain.Company, links []domain.TraitLink) {
	names := func(kind domain.Kind, former bool) (names []string) {
		for _, link := range links {
			if link.Trait.Kind == kind && link.Former == former {
				names = append(names, link.Trait.Name)
			}
		}
		return names
	}
	t.entity(layout.Companies, c.Naming, record{
		"domain": c.Domain, "country": c.Country, "city": c.City, "description": c.Description,
		"headcount": c.Headcount, "revenue": c.Revenue, "founded": c.Founded,
		"industries": names(domain.KindIndustry, false), "hashtags": names(domain.KindHashtag, false),
		"products": names(domain.KindProduct, false), "former_products": names(domain.KindProduct, true),
		"technologies": names(domain.KindTechnology, false),
	})
}

func (t tables) person(p *domain.Person, maids []string) {
	t.entity(layout.People, p.Naming, record{"email": p.Email, "phone": p.Phone, "skills": p.Skills})
	for _, maid := range maids {
		t[layout.Maids].add(record{"person": p.Key, "maid": maid})
	}
}

func (t tables) minister(m *domain.Minister) {
	t.entity(layout.Ministers, m.Naming, record{"portfolio": m.Portfolio, "party": m.Party})
}

func (t tables) story(a *domain.Article, _ []domain.Ambiguity) {
	t[layout.Stories].add(record{"key": a.Key, "title": a.Title, "body": a.Body, "url": a.URL, "published": a.Published, "topics": a.Topics})
}

func (t tables) employment(e *domain.Employment) {
	t[layout.Employments].add(record{
		"person": e.Person, "company": e.Company, "key": e.Key, "title": e.Title,
		"start": e.Start, "end": e.End, "current": e.Current, "source": e.Source,
	})
}

func (t tables) competition(c domain.Competition) {
	t[layout.Competitors].add(record{"company": c.Company, "competitor": c.Competitor})
}

func (t tables) investment(i *domain.Investment) {
	t[layout.Investments].add(record{"investor": i.Investor, "company": i.Company, "key": i.Key, "amount": i.Amount, "date": i.Date})
}

func (t tables) storyLink(link domain.StoryLink) {
	add := func(verdict string) {
		t[layout.StoryLinks].add(record{"story": link.Story, "entity": link.Entity.String(), "verdict": verdict})
	}
	if link.Synced {
		add(layout.Synced)
	}
	if link.Verdict != domain.VerdictNone {
		add(strings.ToLower(string(link.Verdict)))
	}
}

func (t tables) suppression(s domain.Suppression) {
	t[layout.Suppressions].add(record{"kind": string(s.Kind), "hash": s.Hash})
}

func (tables) shared(context.Context, *walker) error { return nil }

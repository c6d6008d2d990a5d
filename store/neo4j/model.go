package neo4j

import (
	"encoding/json"
	"time"

	"interlock/domain"
)

// Each record has three things here: its properties, the columns by which
// a node n or a relationship r is read, and the function that decodes them.

func namingProperties(n *domain.Naming, others params) params {
	others["name"], others["aliases"] = orNull(n.Name), textsOrNull(n.Aliases)
	return others
}

func decodeNaming(row list) domain.Naming {
	return domain.Naming{Key: row.key(0), Name: row.text(1), Aliases: row.texts(2)}
}

func companyProperties(c *domain.Company) params {
	return namingProperties(&c.Naming, params{
		"domain": orNull(c.Domain), "country": orNull(c.Country), "city": orNull(c.City), "description": orNull(c.Description),
		"headcount": pointee(c.Headcount), "revenue": pointee(c.Revenue), "founded": pointee(c.Founded),
		"sortName": sortText(c.SortName()),
	})
}

var companyColumns = `[n.key, n.name, ` + longList(domain.KindCompany, "aliases") + `, n.domain, n.country, n.city,
  ` + longText(domain.KindCompany, "description") + `, n.headcount, n.revenue, n.founded]`

func decodeCompany(row list) *domain.Company {
	return &domain.Company{
		Naming: decodeNaming(row), Domain: row.text(3), Country: row.text(4), City: row.text(5), Description: row.text(6),
		Headcount: row.optionalWhole(7), Revenue: optional[float64](row, 8), Founded: row.optionalWhole(9),
	}
}

func personProperties(p *domain.Person) params {
	return namingProperties(&p.Naming, params{
		"email": orNull(p.Email), "emailKey": orNull(domain.EmailKey(p.Email)), "phone": orNull(p.Phone), "skills": textsOrNull(p.Skills),
	})
}

var personColumns = `[n.key, n.name, ` + longList(domain.KindPerson, "aliases") + `, n.email, n.phone,
  ` + longList(domain.KindPerson, "skills") + `]`

func decodePerson(row list) *domain.Person {
	return &domain.Person{Naming: decodeNaming(row), Email: row.text(3), Phone: row.text(4), Skills: row.texts(5)}
}

func ministerProperties(m *domain.Minister) params {
	return namingProperties(&m.Naming, params{"portfolio": orNull(m.Portfolio), "party": orNull(m.Party)})
}

var ministerColumns = `[n.key, n.name, ` + longList(domain.KindMinister, "aliases") + `, n.portfolio, n.party]`

func decodeMinister(row list) *domain.Minister {
	return &domain.Minister{Naming: decodeNaming(row), Portfolio: row.text(3), Party: row.text(4)}
}

func articleProperties(a *domain.Article) params {
	return params{
		"title": orNull(a.Title), "url": orNull(a.URL), "published": instant(a.Published), "topics": textsOrNull(a.Topics), "body": orNull(a.Body),
	}
}

var (
	storyColumns      = `[n.key, n.title, n.url, n.published, ` + longList(domain.KindStory, "topics") + `]`
	bodyColumn        = longText(domain.KindStory, "body")
	ambiguitiesColumn = longText(domain.KindStory, "ambiguities")
)

func decodeStory(row list) *domain.Story {
	story := &domain.Story{Key: row.key(0), Title: row.text(1), URL: row.text(2), Topics: row.texts(4)}
	if published, ok := row[3].(time.Time); ok {
		story.Published = new(published.UTC())
	}
	return story
}

const traitColumns = `[n.key, n.name]`

func traitDecoder(kind domain.Kind) func(list) *domain.Trait {
	return func(row list) *domain.Trait { return &domain.Trait{Kind: kind, Key: row.key(0), Name: row.text(1)} }
}

// traitTypes names the relationship from a company to each kind of trait that it has now.
var traitTypes = map[domain.Kind]string{
	domain.KindHashtag: "HAS_HASHTAG", domain.KindIndustry: "IN_INDUSTRY", domain.KindProduct: "HAS_PRODUCT", domain.KindTechnology: "USES",
}

const formerProductType = "HAD_PRODUCT"

func employmentProperties(e *domain.Employment) params {
	properties := params{
		"key": escape(e.Key), "title": orNull(e.Title), "start": orNull(string(e.Start)), "end": orNull(string(e.End)),
		"current": pointee(e.Current), "scheduled": orNull(e.Scheduled), "source": orNull(e.Source),
	}
	if span, dated := e.Dated(); dated {
		properties["firstDay"], properties["lastDay"] = int(span.From), int(span.To)
	}
	return properties
}

const employmentColumns = `[r.key, startNode(r).key, endNode(r).key, r.title, r.start, r.end, r.current, r.source, r.scheduled]`

func decodeEmployment(row list) *domain.Employment {
	return &domain.Employment{
		Key: row.key(0), Person: row.key(1), Company: row.key(2), Title: row.text(3),
		Start: domain.PartialDate(row.text(4)), End: domain.PartialDate(row.text(5)), Current: optional[bool](row, 6), Source: row.text(7), Scheduled: row.flag(8),
	}
}

func investmentProperties(i *domain.Investment) params {
	return params{"key": escape(i.Key), "amount": pointee(i.Amount), "date": orNull(string(i.Date))}
}

const investmentColumns = `[r.key, startNode(r).key, endNode(r).key, r.amount, r.date]`

func decodeInvestment(row list) *domain.Investment {
	return &domain.Investment{
		Key: row.key(0), Investor: row.key(1), Company: row.key(2), Amount: optional[float64](row, 3), Date: domain.PartialDate(row.text(4)),
	}
}

func storyLinkProperties(l domain.StoryLink) params {
	return params{"spans": jsonOrNull(l.Spans), "synced": orNull(l.Synced), "verdict": orNull(string(l.Verdict))}
}

var (
	spansColumn = mayBeLong("spans", `r.spans`, `size(r.spans)`, `[story.key, `+idOf("entity")+`]`,
		`MATCH (:Story {key: key[0]})-[r:MENTIONS|BLOCKED]->(entity) WHERE `+idOf("entity")+` = key[1]`)
	storyLinkColumns = `[story.key, ` + idOf("entity") + `, ` + spansColumn + `, r.synced, r.verdict]`
)

func decodeStoryLink(row list) domain.StoryLink {
	return domain.StoryLink{
		Story: row.key(0), Entity: row.id(1), Spans: fromJSON[domain.TextSpan](row, 2), Synced: row.flag(3), Verdict: domain.Verdict(row.text(4)),
	}
}

// kindOf is the kind of an entity or a story, whatever other labels it has been given.
func kindOf(node string) string {
	return `CASE WHEN ` + node + `:Person THEN 'Person' WHEN ` + node + `:Company THEN 'Company' WHEN ` + node + `:Story THEN 'Story' ELSE 'Minister' END`
}

func idOf(node string) string { return `[` + kindOf(node) + `, ` + node + `.key]` }

func (l list) id(i int) domain.ID {
	id := l.list(i)
	return domain.ID{Kind: domain.Kind(id.text(0)), Key: id.key(1)}
}

// jsonOrNull stores a list of spans or ambiguities, since a property cannot hold maps.
func jsonOrNull[T domain.TextSpan | domain.Ambiguity](items []T) any {
	if len(items) == 0 {
		return nil
	}
	text, _ := json.Marshal(items) // these types always encode
	return string(text)
}

// fromJSON gives nil for null, and for text that was damaged by hand: both are derived, and relinking restores them.
func fromJSON[T any](row list, i int) []T {
	var items []T
	if row[i] == nil || json.Unmarshal([]byte(row.text(i)), &items) != nil {
		return nil
	}
	return items
}

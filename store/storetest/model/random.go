package model

import (
	"maps"
	"math/rand/v2"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Random makes graphs, changes and queries. The same seed and calls give the same results.
type Random struct {
	*rand.Rand
	companies, people, ministers, stories, jobs, investments []string
}

// NewRandom makes graphs of about this many people, sparse enough to have long chains.
func NewRandom(seed uint64, people int) *Random {
	return &Random{
		Rand:      rand.New(rand.NewPCG(seed, 0)),
		companies: keyPool(people/2 + 2), people: keyPool(people), ministers: keyPool(people/10 + 1),
		stories: keyPool(people/2 + 1), jobs: keyPool(2 * people), investments: keyPool(people / 3),
	}
}

// Graph fills an empty store.
func (r *Random) Graph() *store.Changes {
	c := &store.Changes{}
	r.putNodes(c, 1)
	r.putLinks(c, New(c), 1)
	return c
}

// Changes adds, edits, moves and removes a part of everything in the graph, which it leaves as it is.
func (r *Random) Changes(g *Graph) *store.Changes {
	const put, removed = 0.25, 0.08
	c := &store.Changes{}
	r.putNodes(c, put)
	after := New(c)
	for _, id := range slices.Concat(g.Entities(), domain.IDs(domain.KindStory, Keys(g.Stories))) {
		if after.Node(id) == nil && r.chance(removed) {
			c.RemoveNodes = append(c.RemoveNodes, id)
		}
	}
	maps.Copy(after.Companies, g.Companies)
	maps.Copy(after.People, g.People)
	maps.Copy(after.Ministers, g.Ministers)
	maps.Copy(after.Stories, g.Stories)
	after.remove(c)
	r.putLinks(c, after, put)
	r.removeLinks(c, g, 2*removed)
	return c
}

func (r *Random) putNodes(c *store.Changes, share float64) {
	c.Companies = domain.Map(part(r, r.companies, share), r.company)
	c.People = domain.Map(part(r, r.people, share), r.person)
	c.Ministers = domain.Map(part(r, r.ministers, share), r.minister)
	c.Stories = domain.Map(part(r, r.stories, share), r.article)
}

// putLinks ties together some of the nodes.
func (r *Random) putLinks(c *store.Changes, nodes *Graph, share float64) {
	companies, people, stories, entities := Keys(nodes.Companies), Keys(nodes.People), Keys(nodes.Stories), nodes.Entities()
	if len(companies) < 2 || len(people) == 0 {
		return
	}
	for _, key := range part(r, r.jobs, share) {
		person, company := Pick(r, people), skewed(r, companies)
		if len(c.Employments) > 0 && r.chance(0.2) { // a promotion or a return
			earlier := Pick(r, c.Employments)
			person, company = earlier.Person, earlier.Company
		}
		c.Employments = append(c.Employments, r.job(key, person, company))
	}
	for _, key := range part(r, r.investments, share) {
		if investor, company := skewed(r, companies), skewed(r, companies); investor != company {
			c.Investments = append(c.Investments, &domain.Investment{
				Key: key, Investor: investor, Company: company, Amount: optional(r, revenues), Date: orZero(r, dates),
			})
		}
	}
	for _, company := range part(r, companies, share) {
		r.linkCompany(c, company, companies)
	}
	for _, person := range part(r, people, share) {
		c.Maids = append(c.Maids, store.PersonMaids{Person: person, Maids: part(r, MaidPool, 0.12)})
	}
	for _, story := range part(r, stories, share) {
		r.linkStory(c, story, entities)
	}
	for _, id := range part(r, slices.Concat(entities, domain.IDs(domain.KindStory, stories)), share) {
		c.Terms = append(c.Terms, store.Terms{Node: id, Terms: part(r, terms, 0.2)})
	}
}

func (r *Random) linkCompany(c *store.Changes, company string, companies []string) {
	for _, kind := range domain.TraitKinds {
		for _, name := range some(r, labels, 3) {
			former := kind == domain.KindProduct && r.chance(0.3)
			c.TraitLinks = append(c.TraitLinks, domain.TraitLink{Company: company, Trait: domain.NewTrait(kind, name), Former: former})
		}
	}
	for _, competitor := range some(r, companies, 2) {
		if competitor != company {
			c.Competitions = append(c.Competitions, domain.Competition{Company: company, Competitor: competitor})
		}
	}
}

func (r *Random) linkStory(c *store.Changes, story string, entities []domain.ID) {
	verdicts := []domain.Verdict{domain.VerdictNone, domain.VerdictNone, domain.VerdictNone, domain.VerdictPinned, domain.VerdictBlocked}
	// A few well-known entities share several stories.
	famous := []domain.ID{entities[0], entities[1], entities[len(entities)-1]}
	for _, entity := range domain.Distinct(slices.Concat(part(r, famous, 0.25), some(r, entities, 6))) {
		link := domain.StoryLink{Story: story, Entity: entity, Synced: r.chance(0.3), Verdict: Pick(r, verdicts)}
		for range r.IntN(3) {
			link.Spans = append(link.Spans, r.span())
		}
		c.StoryLinks = append(c.StoryLinks, link)
	}
	list := store.StoryAmbiguities{Story: story}
	for range r.IntN(3) {
		first := r.IntN(len(entities) - 1)
		list.Ambiguities = append(list.Ambiguities, domain.Ambiguity{Span: r.span(), Candidates: entities[first : first+2]})
	}
	c.Ambiguities = append(c.Ambiguities, list)
}

// removeLinks removes links that the changes do not put, some of which are not stored either.
func (r *Random) removeLinks(c *store.Changes, g *Graph, share float64) {
	put := New()
	put.putLinks(c)
	c.RemoveEmployments = slices.DeleteFunc(part(r, r.jobs, share), func(key string) bool { return put.Employments[key] != nil })
	c.RemoveInvestments = slices.DeleteFunc(part(r, r.investments, share), func(key string) bool { return put.Investments[key] != nil })
	for _, company := range Keys(g.Companies) {
		for _, link := range part(r, g.TraitLinksOf(company, nil), share) {
			if _, kept := put.TraitLinks[Pair{company, link.Trait.ID()}]; !kept {
				c.RemoveTraitLinks = append(c.RemoveTraitLinks, link)
			}
		}
		for _, competitor := range part(r, g.Competitors(company), share) {
			if !put.stated(company, competitor.Key) {
				c.RemoveCompetitions = append(c.RemoveCompetitions, domain.Competition{Company: company, Competitor: competitor.Key})
			}
		}
	}
	for _, story := range Keys(g.Stories) {
		for _, link := range part(r, g.StoryLinksOf(story), share) {
			if _, kept := put.StoryLinks[Pair{story, link.Entity}]; !kept {
				c.StoryLinks = append(c.StoryLinks, domain.StoryLink{Story: story, Entity: link.Entity, Verdict: link.Verdict})
			}
		}
	}
}

func (r *Random) chance(probability float64) bool { return r.Float64() < probability }

// Pick chooses one of the values.
func Pick[T any](r *Random, values []T) T { return values[r.IntN(len(values))] }

// skewed is Pick that favours the first values, which become hubs.
func skewed[T any](r *Random, values []T) T {
	return values[min(r.IntN(len(values)), r.IntN(len(values)))]
}

// part keeps about a share of the values, in order.
func part[T any](r *Random, values []T, share float64) []T {
	var kept []T
	for _, value := range values {
		if r.chance(share) {
			kept = append(kept, value)
		}
	}
	return kept
}

// some chooses none to most different values.
func some[T comparable](r *Random, values []T, most int) []T {
	chosen := make([]T, r.IntN(most+1))
	for i := range chosen {
		chosen[i] = Pick(r, values)
	}
	return domain.Distinct(chosen)
}

func optional[T any](r *Random, values []T) *T {
	if r.chance(0.25) {
		return nil
	}
	return new(Pick(r, values))
}

func orZero[T any](r *Random, values []T) (value T) {
	if chosen := optional(r, values); chosen != nil {
		value = *chosen
	}
	return value
}

package sqlite

import (
	"slices"

	"interlock/domain"
	"interlock/store/sqlite/adjacency"
)

func (w *writer) changeEmployments(put []*domain.Employment, remove []string) {
	put = those(put, func(e *domain.Employment) bool { return w.person(e.Person) != 0 && w.company(e.Company) != 0 })
	keys := slices.Concat(remove, domain.Map(put, func(e *domain.Employment) string { return e.Key }))
	deleteReturning(w, "employment", "key", keys, "person", w.employmentDeleted)
	const columns = "key, person, company, person_key, company_key, title, started, ended, status, source, recency"
	w.counts[employments.table] += insert(w, into("employment", columns, ""), put, func(add adder, e *domain.Employment) {
		person := w.person(e.Person)
		w.touch(adjacency.Person, person)
		add(e.Key, person, w.company(e.Company), e.Person, e.Company, textOrNull(e.Title), textOrNull(e.Start), textOrNull(e.End),
			storedStatus(e), textOrNull(e.Source), startRecency(e.Start))
	})
}

func (w *writer) employmentDeleted(r *row) {
	w.touch(adjacency.Person, r.int())
	w.counts[employments.table]--
}

func (w *writer) changeInvestments(put []*domain.Investment, remove []string) {
	put = those(put, func(i *domain.Investment) bool { return w.company(i.Investor) != 0 && w.company(i.Company) != 0 })
	keys := slices.Concat(remove, domain.Map(put, func(i *domain.Investment) string { return i.Key }))
	deleteReturning(w, "investment", "key", keys, "investor", w.companyLinkDeleted)
	const columns = "key, investor, company, investor_key, company_key, amount, date"
	insert(w, into("investment", columns, ""), put, func(add adder, i *domain.Investment) {
		w.touch(adjacency.Company, w.company(i.Investor))
		add(i.Key, w.company(i.Investor), w.company(i.Company), i.Investor, i.Company, valueOrNull(i.Amount), textOrNull(i.Date))
	})
}

func (w *writer) companyLinkDeleted(r *row) { w.touch(adjacency.Company, r.int()) }

func (w *writer) changeCompetitions(put, remove []domain.Competition) {
	stored := func(c domain.Competition) bool { return w.company(c.Company) != 0 && w.company(c.Competitor) != 0 }
	put, remove = those(put, stored), those(remove, stored)
	for _, c := range slices.Concat(put, remove) {
		w.touch(adjacency.Company, w.company(c.Company))
	}
	insert(w, replacing("competition", "company, competitor_key, competitor, company_key"), put, func(add adder, c domain.Competition) {
		add(w.company(c.Company), c.Competitor, w.company(c.Competitor), c.Company)
	})
	deletePairs(w, "competition", "company, competitor_key", remove, func(c domain.Competition) (any, any) {
		return w.company(c.Company), c.Competitor
	})
}

func (w *writer) changeTraitLinks(put, remove []domain.TraitLink) {
	put = those(put, func(l domain.TraitLink) bool { return w.company(l.Company) != 0 })
	traitOf := func(l domain.TraitLink) domain.ID { return l.Trait.ID() }
	insert(w, into("trait", "kind, key, name", "ON CONFLICT DO NOTHING"), domain.DistinctBy(put, traitOf), func(add adder, l domain.TraitLink) {
		add(string(l.Trait.Kind), l.Trait.Key, l.Trait.Name)
	})
	ids := w.traitIDs(domain.Distinct(domain.Map(slices.Concat(put, remove), traitOf)))
	insert(w, replacing("company_trait", "company, trait, kind, company_key, former"), put, func(add adder, l domain.TraitLink) {
		add(w.company(l.Company), ids[traitOf(l)], string(l.Trait.Kind), l.Company, l.Former)
	})
	deletePairs(w, "company_trait", "company, trait", remove, func(l domain.TraitLink) (any, any) {
		w.unlinked = append(w.unlinked, ids[traitOf(l)])
		return w.company(l.Company), ids[traitOf(l)]
	})
}

func (w *writer) traitIDs(named []domain.ID) map[domain.ID]int {
	ids := make(map[domain.ID]int, len(named))
	if len(named) > 0 {
		w.query(statement{"resolve-traits", "SELECT k.key, p.id" + listedTraits, args(list(named))}, func(r *row) {
			trait := named[r.int()]
			ids[trait] = r.int()
		})
	}
	return ids
}

func (w *writer) traitLinkDeleted(r *row) { w.unlinked = append(w.unlinked, r.int()) }

// sweepTraits deletes the traits that have lost their last link.
func (w *writer) sweepTraits() {
	if len(w.unlinked) > 0 {
		w.delete("trait", "id IN "+valuesOf("?1")+" AND NOT EXISTS (SELECT 1 FROM company_trait WHERE trait = trait.id)", list(w.unlinked), "", nil)
	}
}

func (w *writer) putStoryLinks(links []domain.StoryLink) {
	links = those(links, func(l domain.StoryLink) bool { return w.story(l.Story) != 0 && w.refs[l.Entity] != 0 })
	if len(links) == 0 {
		return
	}
	ends := pairs(links, func(l domain.StoryLink) (any, any) { return w.story(l.Story), w.refs[l.Entity] })
	w.delete("story_link", inPairs("story, entity"), ends, storyLinkTrace, w.storyLinkDeleted)
	recency := w.recencies(domain.Map(links, func(l domain.StoryLink) int { return w.story(l.Story) }))
	const columns = "story, entity, story_key, entity_key, recency, mentions, synced, verdict, spans"
	insert(w, into("story_link", columns, ""), links, func(add adder, l domain.StoryLink) {
		story := w.story(l.Story)
		if l.Mentions() {
			w.counts[storyLinks.table]++
			w.touch(adjacency.Story, story)
		}
		if !l.Empty() {
			add(story, int64(w.refs[l.Entity]), l.Story, l.Entity.Key, recency[story], l.Mentions(), l.Synced, textOrNull(l.Verdict), listOrNull(l.Spans))
		}
	})
}

func (w *writer) recencies(stories []int) map[int]int64 {
	recency := map[int]int64{}
	w.query(statement{"recencies", "SELECT id, recency FROM story WHERE id IN " + valuesOf("?1"), args(list(stories))}, func(r *row) {
		story := r.int()
		recency[story] = r.int64()
	})
	return recency
}

// storyLinkTrace is the columns that storyLinkDeleted reads.
const storyLinkTrace = "story, mentions"

func (w *writer) storyLinkDeleted(r *row) {
	if story, mentions := r.int(), r.bool(); mentions {
		w.touch(adjacency.Story, story)
		w.counts[storyLinks.table]--
	}
}

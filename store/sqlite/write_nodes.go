package sqlite

import (
	"strings"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// putNodes gives new nodes their ids and writes all. It returns the ids of those that were stored before.
func putNodes[T domain.Node](w *writer, kind adjacency.Kind, nodes []T, columns string, values func(add adder, id int, node T)) (stored []int) {
	if len(nodes) == 0 {
		return nil
	}
	table := tableOf(kind.Name())
	var last uint32
	w.query(statement{name: "last-id", text: "SELECT max(id) FROM " + table}, func(r *row) { last = r.id() })
	var fresh, old []T
	for _, node := range nodes {
		ref, ok := w.refs[node.ID()]
		if ok {
			old, stored = append(old, node), append(stored, int(ref.ID()))
		} else {
			last++
			fresh, ref = append(fresh, node), kind.Ref(last)
			w.refs[node.ID()] = ref
		}
		w.touched = append(w.touched, ref)
	}
	rowOf := func(add adder, node T) { values(add, int(w.refs[node.ID()].ID()), node) }
	update := "ON CONFLICT (id) DO UPDATE SET (" + columns + ") = (excluded." + strings.ReplaceAll(columns, ", ", ", excluded.") + ")"
	w.counts[table] += insert(w, into(table, "id, key, "+columns, ""), fresh, rowOf)
	insert(w, into(table, "id, key, "+columns, update), old, rowOf)
	return stored
}

func (w *writer) putCompanies(nodes []*domain.Company) {
	const columns = "name, aliases, domain, country, city, description, headcount, revenue, founded, sort_name"
	putNodes(w, adjacency.Company, nodes, columns, func(add adder, id int, c *domain.Company) {
		add(id, c.Key, c.Name, listOrNull(c.Aliases), textOrNull(c.Domain), textOrNull(c.Country), textOrNull(c.City),
			textOrNull(c.Description), valueOrNull(c.Headcount), valueOrNull(c.Revenue), valueOrNull(c.Founded), c.SortName())
	})
}

func (w *writer) putPeople(nodes []*domain.Person) {
	stored := putNodes(w, adjacency.Person, nodes, "name, aliases, email, phone, skills, email_key", func(add adder, id int, p *domain.Person) {
		add(id, p.Key, p.Name, listOrNull(p.Aliases), textOrNull(p.Email), textOrNull(p.Phone), listOrNull(p.Skills), textOrNull(domain.EmailKey(p.Email)))
	})
	deleteWhere(w, "person_skill", "person", stored)
	insert(w, into("person_skill", "person, skill, person_key", ""), nodes, func(add adder, p *domain.Person) {
		for _, skill := range tagKeys(p.Skills) {
			add(w.person(p.Key), skill, p.Key)
		}
	})
}

func (w *writer) putMinisters(nodes []*domain.Minister) {
	putNodes(w, adjacency.Minister, nodes, "name, aliases, portfolio, party", func(add adder, id int, m *domain.Minister) {
		add(id, m.Key, m.Name, listOrNull(m.Aliases), textOrNull(m.Portfolio), textOrNull(m.Party))
	})
}

func (w *writer) putStories(nodes []*domain.Article) {
	stored := putNodes(w, adjacency.Story, nodes, "title, url, recency, topics", func(add adder, id int, a *domain.Article) {
		add(id, a.Key, textOrNull(a.Title), textOrNull(a.URL), storyRecency(a.Published), listOrNull(a.Topics))
	})
	insert(w, replacing("story_body", "story, body"), nodes, func(add adder, a *domain.Article) { add(w.story(a.Key), a.Body) })
	deleteWhere(w, "story_topic", "story", stored)
	insert(w, into("story_topic", "story, topic, recency, story_key", ""), nodes, func(add adder, a *domain.Article) {
		for _, topic := range tagKeys(a.Topics) {
			add(w.story(a.Key), topic, storyRecency(a.Published), a.Key)
		}
	})
	if len(stored) > 0 {
		const recency = "(SELECT recency FROM story WHERE id = story_link.story)"
		w.exec(statement{"redate-links", "UPDATE story_link SET recency = " + recency + " WHERE story IN " + valuesOf("?1") + " AND recency <> " + recency, args(list(stored))})
	}
}

func (w *writer) putMaids(lists []store.PersonMaids) {
	owner := func(m store.PersonMaids) int { return w.person(m.Person) }
	lists = those(lists, func(m store.PersonMaids) bool { return owner(m) != 0 })
	deleteWhere(w, "maid", "person", domain.Map(lists, owner))
	insert(w, into("maid", "person, position, maid", ""), lists, func(add adder, m store.PersonMaids) {
		for position, maid := range m.Maids {
			packed, err := packMaid(maid)
			w.fail(err)
			add(owner(m), position, packed)
		}
	})
}

func (w *writer) putAmbiguities(lists []store.StoryAmbiguities) {
	owner := func(a store.StoryAmbiguities) int { return w.story(a.Story) }
	deleteWhere(w, "story_ambiguities", "story", domain.Map(lists, owner))
	insert(w, into("story_ambiguities", "story, ambiguities", ""), lists, func(add adder, a store.StoryAmbiguities) {
		if owner(a) != 0 && len(a.Ambiguities) > 0 {
			add(owner(a), list(a.Ambiguities))
		}
	})
}

// those returns the items that pass, and leaves the caller's list alone.
func those[T any](items []T, pass func(T) bool) []T {
	kept := make([]T, 0, len(items))
	for _, item := range items {
		if pass(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func (w *writer) removeNodes(nodes []domain.ID) {
	var ids [adjacency.Kinds][]uint32
	var entityRefs []adjacency.Ref
	for _, node := range nodes {
		if ref, ok := w.refs[node]; ok {
			delete(w.refs, node)
			ids[ref.Kind()] = append(ids[ref.Kind()], ref.ID())
			w.touched = append(w.touched, ref)
			w.counts[tableOf(node.Kind)]--
			if node.Kind.IsEntity() {
				entityRefs = append(entityRefs, ref)
			}
		}
	}
	deleteReturning(w, "story_link", "entity", entityRefs, storyLinkTrace, w.storyLinkDeleted)
	deleteWhere(w, "entity_terms", "rowid", entityRefs)
	w.detachCompanies(ids[adjacency.Company])
	w.detachPeople(ids[adjacency.Person])
	w.detachStories(ids[adjacency.Story])
	for kind := range adjacency.Kinds {
		deleteWhere(w, tableOf(kind.Name()), "id", ids[kind])
	}
}

func (w *writer) detachCompanies(ids []uint32) {
	deleteReturning(w, "employment", "company", ids, "person", w.employmentDeleted)
	deleteReturning(w, "company_trait", "company", ids, "trait", w.traitLinkDeleted)
	deleteWhere(w, "investment", "investor", ids)
	deleteReturning(w, "investment", "company", ids, "investor", w.companyLinkDeleted)
	deleteWhere(w, "competition", "company", ids)
	deleteReturning(w, "competition", "competitor", ids, "company", w.companyLinkDeleted)
}

func (w *writer) detachPeople(ids []uint32) {
	deleteReturning(w, "employment", "person", ids, "person", w.employmentDeleted)
	deleteWhere(w, "person_skill", "person", ids)
	deleteWhere(w, "maid", "person", ids)
}

func (w *writer) detachStories(ids []uint32) {
	deleteReturning(w, "story_link", "story", ids, storyLinkTrace, w.storyLinkDeleted)
	for _, table := range []string{"story_body", "story_topic", "story_ambiguities"} {
		deleteWhere(w, table, "story", ids)
	}
	deleteWhere(w, "story_terms", "rowid", domain.Map(ids, adjacency.Story.Ref))
}

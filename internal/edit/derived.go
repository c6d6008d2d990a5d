package edit

import (
	"context"
	"slices"
	"time"

	"interlock/domain"
	"interlock/internal/mentions"
	"interlock/internal/search"
	"interlock/store"
)

func (p *Plan) enqueue(kind store.TaskKind, subject string, delay time.Duration) {
	id := store.TaskID{Kind: kind, Subject: subject}
	if !p.queued[id] {
		p.queued[id] = true
		p.changes.Enqueue = append(p.changes.Enqueue, store.Work{TaskID: id, Due: p.now.Add(delay)})
	}
}

// deferredTo queues the rebuild, and reports true, if the plan leaves derived data to rebuilds.
func (p *Plan) deferredTo(rebuild store.TaskID) bool {
	if p.options.Deferred {
		p.enqueue(rebuild.Kind, rebuild.Subject, RebuildHold)
	}
	return p.options.Deferred
}

// indexEntity brings an entity's terms and mentions up to date. before is ignored for a created one.
func (p *Plan) indexEntity(before, after domain.Entity, created bool) {
	if !p.options.Deferred {
		if terms := termsOf(after); created || !slices.Equal(termsOf(before), terms) {
			p.changes.Terms = append(p.changes.Terms, store.Terms{Node: after.ID(), Terms: terms})
		}
	}
	if created {
		p.relink(after)
	} else if mentions.Differs(before, after) {
		p.relink(before)
		p.relink(after)
	}
}

func termsOf(entity domain.Entity) []string {
	return slices.Concat(search.Terms(entity), mentions.Anchors(entity))
}

// relink queues the stories that could name the entity.
func (p *Plan) relink(entity domain.Entity) {
	if !p.deferredTo(store.RelinkStories) {
		for _, anchor := range mentions.Anchors(entity) {
			p.enqueue(store.TaskLinkTerm, anchor, 0)
		}
	}
}

// relinkPeople is relink for people whose employers changed.
func (p *Plan) relinkPeople(ctx context.Context, keys []string) error {
	if len(keys) == 0 || p.deferredTo(store.RelinkStories) {
		return nil
	}
	people, err := store.NodesOf[*domain.Person](ctx, p.reader, domain.KindPerson, keys)
	for _, person := range people {
		if person != nil { // one that this plan creates is relinked as new
			p.relink(person)
		}
	}
	return err
}

func (p *Plan) indexStory(article *domain.Article) {
	if !p.deferredTo(store.RelinkStories) {
		p.changes.Terms = append(p.changes.Terms, store.Terms{Node: article.ID(), Terms: mentions.Probes(article)})
		p.enqueue(store.TaskLinkStory, article.Key, 0)
	}
}

func (p *Plan) embed(company string) {
	if !p.deferredTo(store.RebuildVectors) {
		p.enqueue(store.TaskEmbedCompany, company, 0)
	}
}

package edit

import (
	"context"
	"maps"
	"slices"
	"time"

	"interlock/domain/kinds"
	"interlock/internal/match"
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

// derive queues the work that the edits cause. It follows the overlay's Settle, so as to see cascades.
func (p *Plan) derive(ctx context.Context) error {
	for _, kind := range []*kinds.Kind{kinds.Companies, kinds.People, kinds.Ministers, kinds.Stories, kinds.TraitLinks} {
		for change, changed := range p.graph.Opened(kind) {
			if changed {
				p.deriveFrom(change)
			}
		}
	}
	workers, hires := p.jobChanges()
	for _, company := range slices.Sorted(maps.Keys(hires)) {
		if hires[company] != 0 && !p.queued[store.TaskID{Kind: store.TaskEmbedCompany, Subject: company}] && !p.deferredTo(store.RebuildVectors) {
			p.enqueue(store.TaskWeighCompany, company, 0)
		}
	}
	return p.relinkByFacts(ctx, workers, hires)
}

func (p *Plan) deriveFrom(change store.Change) {
	differs := func(fields ...string) bool {
		return slices.ContainsFunc(fields, func(name string) bool {
			field := change.Kind.Field(name)
			return field.Get(change.Kind.Copy(change.Before)) != field.Get(change.After)
		})
	}
	switch record := change.Record().(type) {
	case *kinds.TraitLink:
		p.embed(record.Company)
	case *kinds.Story:
		if change.After != nil && differs("title", "body") {
			p.indexStory(record)
		}
	case kinds.Entity:
		before, _ := change.Before.(kinds.Entity)
		after, _ := change.After.(kinds.Entity)
		if p.indexEntity(before, after); change.Kind == kinds.Companies && (after == nil || differs("name", "description", "headcount", "revenue")) {
			p.embed(change.Key)
		}
	}
}

// indexEntity brings an entity's terms and mentions up to date.
func (p *Plan) indexEntity(before, after kinds.Entity) {
	if after != nil && !p.options.Deferred {
		if terms := TermsOf(after); before == nil || !slices.Equal(TermsOf(before), terms) {
			p.changes.Terms = append(p.changes.Terms, store.Terms{Node: after.ID(), Terms: terms})
		}
	}
	if before == nil || after == nil || mentions.Differs(before, after) {
		p.relink(before)
		p.relink(after)
	}
}

// TermsOf gives an entity's entries in the text index.
func TermsOf(entity kinds.Entity) []string {
	return slices.Concat(search.Terms(entity), mentions.Anchors(entity), match.Terms(entity))
}

// relink queues the stories that could name the entity, unless it is nil.
func (p *Plan) relink(entity kinds.Entity) {
	if entity != nil && !p.deferredTo(store.RelinkStories) {
		for _, anchor := range mentions.Anchors(entity) {
			p.enqueue(store.TaskLinkTerm, anchor, 0)
		}
	}
}

func (p *Plan) indexStory(story *kinds.Story) {
	if !p.deferredTo(store.RelinkStories) {
		p.changes.Terms = append(p.changes.Terms, store.Terms{Node: story.ID(), Terms: mentions.Probes(story)})
		p.enqueue(store.TaskLinkStory, story.Key, 0)
	}
}

func (p *Plan) embed(company string) {
	if !p.deferredTo(store.RebuildVectors) {
		p.enqueue(store.TaskEmbedCompany, company, 0)
	}
}

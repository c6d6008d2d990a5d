package edit

import (
	"context"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/duplicates"
	"interlock/store"
)

// weighedLinks are those from which the matcher takes evidence, beside industries.
var weighedLinks = []*kinds.Kind{kinds.Employments, kinds.SamePeople, kinds.Ownerships, kinds.Investments, kinds.Competitions}

// unweighed are the fields of an entity that the matcher never reads.
var unweighed = []string{"description", "skills", "phone", "linking", "stamp", "provenance"}

// recheckDuplicates is for entities on which the plan passes a judgement.
func (p *Plan) recheckDuplicates(ids ...domain.ID) {
	p.judged = append(p.judged, slices.DeleteFunc(slices.Clone(ids), func(id domain.ID) bool { return !id.Kind.IsEntity() })...)
}

// keepDuplicates drops at once the listed pairs that the plan settles, and queues the entities whose pairs may change.
func (p *Plan) keepDuplicates(ctx context.Context) error {
	changed, weighed, gone := p.changedEntities()
	linked, tied := p.linkedEntities()
	stays := func(ids ...[]domain.ID) []domain.ID {
		return slices.DeleteFunc(domain.Distinct(slices.Concat(ids...)), func(id domain.ID) bool { return gone[id] })
	}
	p.Touched = stays(changed, linked, p.judged)
	left, err := p.dropSettledPairs(ctx, gone, tied)
	if err != nil {
		return err
	}
	for id := range gone {
		p.changes.RemoveTasks = append(p.changes.RemoveTasks, store.TaskID{Kind: store.TaskFindDuplicates, Subject: id.String()})
	}
	// Merges go in rounds, each of which would otherwise have the whole list made anew.
	due := slices.DeleteFunc(slices.Concat(weighed, linked, left, p.judged), func(id domain.ID) bool { return gone[id] })
	if len(due) == 0 || len(p.judged) == 0 && p.deferredTo(store.RebuildDuplicates) {
		return nil
	}
	employers, err := p.followRenames(ctx)
	for _, id := range stays(due, employers) {
		p.enqueue(store.TaskFindDuplicates, id.String(), 0)
	}
	return err
}

// changedEntities lists those that the plan changes, those of them that the matcher may now see otherwise, and those that go.
func (p *Plan) changedEntities() (changed, weighed []domain.ID, gone map[domain.ID]bool) {
	gone = map[domain.ID]bool{}
	for _, name := range domain.EntityKinds {
		for change, differs := range p.graph.Opened(kinds.Named(name)) {
			switch id := (domain.ID{Kind: name, Key: change.Key}); {
			case !differs:
			case change.After == nil:
				gone[id] = true
			case change.Before == nil || differsIn(change, func(field string) bool { return !slices.Contains(unweighed, field) }):
				weighed = append(weighed, id)
			default:
				changed = append(changed, id)
			}
		}
	}
	// Which datasets speak of an entity is evidence too.
	for _, e := range p.Ledger.Effects {
		if e.Kind.Name.IsEntity() && e.Before.Speaks() != e.After.Speaks() && p.graph.Get(e.Kind, e.Key) != nil {
			weighed = append(weighed, domain.ID{Kind: e.Kind.Name, Key: e.Key})
		}
	}
	return append(changed, weighed...), weighed, gone
}

func differsIn(change store.Change, counts func(field string) bool) bool {
	return slices.ContainsFunc(change.Kind.Fields, func(f *kinds.Field) bool {
		return counts(f.Name) && !reflect.DeepEqual(f.Get(change.Before), f.Get(change.After))
	})
}

// linkedEntities lists those whose weighed links change, and the ministers and people that the plan ties.
func (p *Plan) linkedEntities() (linked, tied []domain.ID) {
	for _, kind := range weighedLinks {
		for change, changed := range p.graph.Opened(kind) {
			for _, link := range []kinds.Record{change.Before, change.After} {
				if changed && link != nil {
					linked = append(linked, kinds.NodesOf(link)...)
				}
			}
			if changed && kind == kinds.SamePeople && change.After != nil {
				tied = append(tied, kinds.NodesOf(change.After)...)
			}
		}
	}
	for change, changed := range p.graph.Opened(kinds.TraitLinks) {
		if link := change.Record().(*kinds.TraitLink); changed && link.Trait.Kind == domain.KindIndustry {
			linked = append(linked, companyID(link.Company))
		}
	}
	return linked, tied
}

// dropSettledPairs returns the entities that lose a pair.
func (p *Plan) dropSettledPairs(ctx context.Context, gone map[domain.ID]bool, tied []domain.ID) (left []domain.ID, err error) {
	concerned := slices.Concat(p.judged, tied)
	for id := range gone {
		concerned = append(concerned, id)
	}
	listed, err := duplicates.Of(ctx, p.graph, domain.Distinct(concerned))
	if err != nil {
		return nil, err
	}
	var sides []domain.ID
	for _, pair := range listed {
		sides = append(sides, pair.A, pair.B)
	}
	entries, err := p.Ledger.OpenNodes(ctx, sides)
	if err != nil {
		return nil, err
	}
	isTied := domain.SetOf(tied)
	for i, pair := range listed {
		if gone[pair.A] || gone[pair.B] || pair.A.Kind != pair.B.Kind && isTied[pair.A] || p.Ledger.Differ(entries[2*i], entries[2*i+1]) {
			p.changes.RemoveCards, left = append(p.changes.RemoveCards, pair.Card), append(left, pair.A, pair.B)
		}
	}
	return left, nil
}

// followRenames is for the names by which the matcher knows a company's people, and a person's employers.
// It queues the staff of renamed companies, and lists the employers of renamed people.
func (p *Plan) followRenames(ctx context.Context) (employers []domain.ID, _ error) {
	var people []domain.ID
	isName := func(field string) bool {
		return slices.Contains([]string{"name", "aliases", "otherNames", "domain"}, field)
	}
	for _, kind := range []*kinds.Kind{kinds.Companies, kinds.People} {
		for change, changed := range p.graph.Opened(kind) {
			switch {
			case !changed || change.Before == nil || change.After == nil || !differsIn(change, isName):
			case kind == kinds.Companies:
				p.enqueue(store.TaskFindStaffDuplicates, change.Key, 0)
			default:
				people = append(people, personID(change.Key))
			}
		}
	}
	err := p.graph.OpenLinks(ctx, kinds.Employments, kinds.From, people)
	for _, person := range people {
		for _, job := range kinds.As[*kinds.Employment](p.graph.At(kinds.Employments, kinds.From, person)) {
			employers = append(employers, companyID(job.Company))
		}
	}
	return employers, err
}

package edit

import (
	"context"
	"errors"
	"slices"

	"interlock/domain"
)

// Relation is the whole list of one node's jobs, or synced story links, with one kind of node.
type Relation struct {
	Node        domain.ID
	RelatedKind domain.Kind
	Related     []string
}

// SyncResult counts what a sync changed.
type SyncResult struct {
	Added        int `json:"added"`
	Removed      int `json:"removed"`
	Placeholders int `json:"placeholders"`
}

// Sync makes the node's links with the related kind exactly the list: story links
// if one side is a story and the other an entity, jobs between a person and a company.
// An unknown key gets a placeholder. Erased people are left out of the list.
func (e *Editor) Sync(ctx context.Context, relation Relation) (SyncResult, error) {
	link, err := e.checkRelation(relation)
	if err != nil {
		return SyncResult{}, err
	}
	return write(ctx, e, func(p *Plan) (result SyncResult, err error) {
		present, err := p.ensure(ctx, relation.Node.Kind, []string{relation.Node.Key}, &result)
		if err != nil {
			return result, err
		}
		if len(present) == 0 {
			return result, ErrErased
		}
		synced := relation
		if synced.Related, err = p.ensure(ctx, relation.RelatedKind, domain.Distinct(relation.Related), &result); err != nil {
			return result, err
		}
		result.Added, result.Removed, err = link(p, ctx, synced)
		return result, err
	})
}

type syncer func(*Plan, context.Context, Relation) (added, removed int, err error)

func (e *Editor) checkRelation(relation Relation) (syncer, error) {
	if len(relation.Related) > e.limits.KeyListItems {
		return nil, domain.Errorf(domain.CodeLimitExceeded, "relatedNodeIDs has more than %d items (max-key-list-items)", e.limits.KeyListItems)
	}
	if err := keyProblem(relation.Node.Key, &e.limits); err != nil {
		return nil, domain.Errorf(domain.CodeOf(err), "nodeID: %v", err)
	}
	for i, key := range relation.Related {
		if err := keyProblem(key, &e.limits); err != nil {
			return nil, &domain.InputError{List: "relatedNodeIDs", Index: i, Err: err}
		}
	}
	switch one, other := relation.Node.Kind, relation.RelatedKind; {
	case one == domain.KindStory && other.IsEntity(), other == domain.KindStory && one.IsEntity():
		return (*Plan).syncStoryLinks, nil
	case one == domain.KindPerson && other == domain.KindCompany, one == domain.KindCompany && other == domain.KindPerson:
		return (*Plan).syncJobs, nil
	default:
		return nil, domain.Invalid("no relation joins a %s and a %s", one, other)
	}
}

// ensure plans a placeholder for each unknown key, and returns the keys without those of erased people.
func (p *Plan) ensure(ctx context.Context, kind domain.Kind, keys []string, result *SyncResult) ([]string, error) {
	absent, err := p.absent(ctx, kind, keys)
	keys = slices.DeleteFunc(keys, func(key string) bool { return errors.Is(absent[key], ErrErased) })
	for _, key := range keys {
		if absent[key] == nil {
			continue
		}
		result.Placeholders++
		switch unnamed := (domain.Naming{Key: key}); kind {
		case domain.KindCompany:
			p.changes.Companies = append(p.changes.Companies, &domain.Company{Naming: unnamed})
		case domain.KindPerson:
			p.changes.People = append(p.changes.People, &domain.Person{Naming: unnamed})
		case domain.KindMinister:
			p.changes.Ministers = append(p.changes.Ministers, &domain.Minister{Naming: unnamed})
		default:
			p.changes.Stories = append(p.changes.Stories, &domain.Article{Story: domain.Story{Key: key}})
		}
	}
	return keys, err
}

func (p *Plan) syncJobs(ctx context.Context, relation Relation) (added, removed int, err error) {
	jobs, err := p.openCareers(ctx, nil)
	if err != nil {
		return 0, 0, err
	}
	if err := jobs.read(ctx, relation.Node.Kind, []string{relation.Node.Key}); err != nil {
		return 0, 0, err
	}
	seats := domain.Map(relation.Related, func(key string) seat {
		if relation.Node.Kind == domain.KindPerson {
			return seat{relation.Node.Key, key}
		}
		return seat{key, relation.Node.Key}
	})
	wanted := setOf(seats)
	for key, job := range jobs.stored {
		if !wanted[seatOf(job)] {
			jobs.put(key, nil)
		}
	}
	vacant := slices.DeleteFunc(seats, func(where seat) bool { return len(jobs.at(where)) > 0 })
	if err := jobs.imply(ctx, vacant, nil); err != nil {
		return 0, 0, err
	}
	err = jobs.finish(ctx)
	return len(p.changes.Employments), len(p.changes.RemoveEmployments), err
}

func (p *Plan) syncStoryLinks(ctx context.Context, relation Relation) (added, removed int, err error) {
	before, err := p.syncedKeys(ctx, relation)
	if err != nil {
		return 0, 0, err
	}
	marking := func(synced bool) func(string) domain.StoryLinkInput {
		return func(key string) domain.StoryLinkInput {
			if relation.Node.Kind == domain.KindStory {
				return domain.StoryLinkInput{Story: relation.Node.Key, Entity: domain.ID{Kind: relation.RelatedKind, Key: key}, Synced: domain.Set(synced)}
			}
			return domain.StoryLinkInput{Story: key, Entity: relation.Node, Synced: domain.Set(synced)}
		}
	}
	gained, lost := without(relation.Related, before), without(before, relation.Related)
	inputs := slices.Concat(domain.Map(gained, marking(true)), domain.Map(lost, marking(false)))
	return len(gained), len(lost), p.mergeStoryLinks(ctx, inputs)
}

// syncedKeys returns the list as the last sync left it.
func (p *Plan) syncedKeys(ctx context.Context, relation Relation) ([]string, error) {
	if relation.Node.Kind != domain.KindStory {
		links, err := p.reader.SyncedLinks(ctx, relation.Node)
		return domain.Map(links, func(link domain.StoryLink) string { return link.Story }), err
	}
	links, err := p.reader.StoryLinks(ctx, []string{relation.Node.Key})
	var keys []string
	for _, link := range slices.Concat(links...) {
		if link.Synced && link.Entity.Kind == relation.RelatedKind {
			keys = append(keys, link.Entity.Key)
		}
	}
	return keys, err
}

package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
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
	if err := kinds.KeyProblem(relation.Node.Key, &e.limits); err != nil {
		return nil, domain.Errorf(domain.CodeOf(err), "nodeID: %v", err)
	}
	for i, key := range relation.Related {
		if err := kinds.KeyProblem(key, &e.limits); err != nil {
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
func (p *Plan) ensure(ctx context.Context, kind domain.Kind, keys []string, result *SyncResult) (present []string, err error) {
	ids := domain.IDs(kind, keys)
	absent, err := p.absent(ctx, ids)
	for _, id := range ids {
		if IsErased(absent[id]) {
			continue
		}
		if present = append(present, id.Key); absent[id] != nil {
			p.graph.Put(kinds.Named(kind).Input(kinds.Values{"key": id.Key}).Over(nil))
			result.Placeholders++
		}
	}
	return present, err
}

func (p *Plan) syncJobs(ctx context.Context, relation Relation) (added, removed int, err error) {
	side, seatWith := kinds.From, func(key string) seat { return seat{relation.Node.Key, key} }
	if relation.Node.Kind == domain.KindCompany {
		side, seatWith = kinds.To, func(key string) seat { return seat{key, relation.Node.Key} }
	}
	if err := p.graph.OpenLinks(ctx, kinds.Employments, side, []domain.ID{relation.Node}); err != nil {
		return 0, 0, err
	}
	seats := domain.Map(relation.Related, seatWith)
	wanted, held := setOf(seats), map[seat]bool{}
	for _, job := range p.graph.At(kinds.Employments, side, relation.Node) {
		if held[seatOf(job)] = true; !wanted[seatOf(job)] {
			p.graph.Remove(job)
			removed++
		}
	}
	vacant := slices.DeleteFunc(seats, func(where seat) bool { return held[where] })
	return len(vacant), removed, p.imply(ctx, vacant, nil)
}

func (p *Plan) syncStoryLinks(ctx context.Context, relation Relation) (added, removed int, err error) {
	synced := store.Hop{Link: kinds.StoryLinks, At: kinds.To, Where: store.Is{Field: kinds.StoryLinks.Field("synced"), Value: true}}
	far, linkWith := kinds.StoryLinks.From, func(key string) (string, domain.ID) { return key, relation.Node }
	if relation.Node.Kind == domain.KindStory {
		synced.At, far = kinds.From, kinds.StoryLinks.To
		linkWith = func(key string) (string, domain.ID) {
			return relation.Node.Key, domain.ID{Kind: relation.RelatedKind, Key: key}
		}
	}
	links, err := store.Follow[kinds.Record](ctx, p.graph.Reader, synced, []domain.ID{relation.Node})
	if err != nil {
		return 0, 0, err
	}
	before := domain.KeysOf(relation.RelatedKind, domain.Map(links[0], far.Node))
	gained, lost := without(relation.Related, before), without(before, relation.Related)
	changed := slices.Concat(gained, lost)
	err = p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.From, domain.Map(changed, func(key string) domain.ID {
		story, _ := linkWith(key)
		return domain.ID{Kind: domain.KindStory, Key: story}
	}))
	for i, key := range changed {
		story, entity := linkWith(key)
		p.editStoryLink(story, entity, func(link *kinds.StoryLink) { link.Synced = i < len(gained) })
	}
	return len(gained), len(lost), err
}

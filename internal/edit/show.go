package edit

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
)

// conclude makes the graph show what the claims now say. No claim changes after it.
func (p *Plan) conclude(ctx context.Context) error {
	if p.concluded {
		return nil
	} else if err := p.hear(ctx); err != nil {
		return err
	}
	p.concluded = true
	// However many links a node has, no limit may stand in the way of its removal.
	ctx = domain.WithoutMeter(ctx)
	s := conclusion{Plan: p, retied: map[claims.Subject]bool{}}
	gone, err := s.removedNodes(ctx)
	if err = cmp.Or(err, p.Ledger.Erase(ctx, p.changes.Suppressions), p.Ledger.Detach(ctx, gone)); err != nil {
		return err
	}
	mentioned, err := p.moveLinks(ctx)
	if err != nil {
		return err
	}
	for {
		entries, err := p.Ledger.Pending(ctx)
		if err != nil {
			return err
		} else if entries == nil {
			break
		} else if err := s.show(ctx, entries); err != nil {
			return err
		}
	}
	if err := cmp.Or(p.carryMentions(ctx, mentioned), p.shown.Detach(ctx, gone)); err != nil {
		return err
	}
	return s.dropUnneeded(ctx)
}

// conclusion is a plan's last turn from claims to records.
type conclusion struct {
	*Plan
	// gone are the nodes that an editor has deleted or erased, links and all.
	gone map[domain.ID]bool
	// vacated are those of which no dataset speaks any more.
	vacated []domain.ID
	// retied has the ministers whose stored tie has been looked at.
	retied map[claims.Subject]bool
}

// removedNodes lists them under all their keys. Those part, unless a dataset's silenced claims may yet return.
func (s *conclusion) removedNodes(ctx context.Context) (nodes []domain.ID, err error) {
	for kind := range kinds.StampedKinds {
		var keys []string
		for change := range s.shown.Opened(kind) {
			if change.After == nil {
				keys = append(keys, change.Key)
			}
		}
		entries, err := s.Ledger.Open(ctx, kind, keys)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			household := s.Ledger.Household(e)
			nodes = append(nodes, domain.Map(household, (*claims.Entry).ID)...)
			if !slices.ContainsFunc(household, func(one *claims.Entry) bool { return slices.ContainsFunc(one.Claims, (*resolve.Claim).Speaks) }) {
				s.dissolve(e)
			}
		}
	}
	slices.SortFunc(nodes, domain.ID.Compare)
	s.gone = domain.SetOf(nodes)
	return nodes, nil
}

func (s *conclusion) show(ctx context.Context, entries []*claims.Entry) error {
	ends := make([]domain.ID, 0, 2*len(entries))
	var ties, traitLinks []*claims.Entry
	for _, e := range entries {
		record := s.Ledger.Record(e)
		switch {
		case e.Kind == kinds.SamePeople:
			ties = append(ties, e)
		case record != nil:
			s.shown.Put(record)
		case e.Stored == nil || e.IsGuest():
			s.shown.Remove(e.Kind.Blank(e.Key))
		default:
			s.vacate(e)
		}
		if e.Kind == kinds.TraitLinks {
			traitLinks = append(traitLinks, e)
		}
		for _, end := range e.Kind.Ends() {
			if record != nil && end.Text(record) != "" && !end.Of[0].IsTrait() && (e.Stored == nil || end.Node(record) != end.Node(e.Stored)) {
				ends = append(ends, end.Node(record))
			}
		}
	}
	return cmp.Or(s.showTies(ctx, ties), s.supplyTraits(ctx, traitLinks), s.supplyEnds(ctx, ends))
}

// vacate is for a stored record on which no claim is heard. A node may be needed yet, and a story link may rest on the text.
func (s *conclusion) vacate(e *claims.Entry) {
	node, isNode := e.Stored.(domain.Node)
	switch {
	case isNode && !s.gone[node.ID()]:
		s.vacated = append(s.vacated, node.ID())
		fallthrough
	case e.Kind == kinds.StoryLinks:
		s.shown.Put(resolve.Vacated(e.Stored))
	default:
		s.shown.Remove(e.Stored)
	}
}

// showTies leaves out a minister's person who is another minister already, until that other lets go.
func (s *conclusion) showTies(ctx context.Context, entries []*claims.Entry) error {
	var ties []kinds.Record
	var left []domain.ID
	for _, e := range entries {
		if e.Stored != nil && !s.retied[e.Subject] {
			s.retied[e.Subject], left = true, append(left, e.Kind.To.Node(e.Stored))
		}
		s.shown.Remove(s.shown.At(e.Kind, kinds.From, domain.ID{Kind: domain.KindMinister, Key: e.Key})...)
		if tie := s.Ledger.Record(e); tie != nil {
			ties = append(ties, tie)
		}
	}
	err := s.shown.OpenLinks(ctx, kinds.SamePeople, kinds.To, domain.Map(ties, kinds.SamePeople.To.Node))
	for _, tie := range ties {
		if s.shown.At(kinds.SamePeople, kinds.To, kinds.SamePeople.To.Node(tie)) == nil {
			s.shown.Put(tie)
		}
	}
	left = slices.DeleteFunc(left, func(person domain.ID) bool { return s.shown.At(kinds.SamePeople, kinds.To, person) != nil })
	return cmp.Or(err, s.Ledger.TouchTiesTo(ctx, left))
}

// supplyTraits opens the links' traits, and makes again those that had gone with their last link.
func (s *conclusion) supplyTraits(ctx context.Context, links []*claims.Entry) error {
	traits := domain.Map(links, func(e *claims.Entry) domain.ID { return e.Kind.To.Node(e.Kind.Blank(e.Key)) })
	if err := cmp.Or(s.shown.OpenNodes(ctx, traits), s.Ledger.Learn(ctx, traits)); err != nil {
		return err
	}
	for i, trait := range traits {
		if heard := s.Ledger.Heard(links[i]); len(heard) > 0 && !links[i].IsGuest() && s.shown.Get(kinds.Named(trait.Kind), trait.Key) == nil {
			s.shown.Put(&kinds.Trait{Kind: trait.Kind, Key: trait.Key, Name: cmp.Or(s.Ledger.TraitName(trait), heard[0].Spelling, trait.Key)})
		}
	}
	return nil
}

// supplyEnds makes a placeholder for each node that a link needs, unless an editor has deleted it: then the link goes.
func (s *conclusion) supplyEnds(ctx context.Context, ends []domain.ID) error {
	var deleted []domain.ID
	for _, kind := range kinds.Claimed {
		keys := domain.KeysOf(kind.Name, ends)
		if keys == nil {
			continue
		}
		exist, err := s.shown.Exist(ctx, kind, keys)
		if err != nil {
			return err
		}
		var missing []string
		for i, key := range keys {
			if !exist[i] {
				missing = append(missing, key)
			}
		}
		entries, err := s.Ledger.Open(ctx, kind, domain.Distinct(missing))
		if err != nil {
			return err
		}
		for _, e := range entries {
			if node := (domain.ID{Kind: kind.Name, Key: e.Key}); s.gone[node] || e.Deletes() != nil && !s.options.Restoring {
				deleted = append(deleted, domain.Map(s.Ledger.Household(e), (*claims.Entry).ID)...)
			} else {
				s.shown.Put(kind.Blank(e.Key))
				s.Ledger.Note(e)
			}
		}
	}
	return s.Ledger.Detach(ctx, deleted)
}

// dropUnneeded removes the nodes of which no dataset speaks, and at which no dataset has a link.
func (s *conclusion) dropUnneeded(ctx context.Context) error {
	doubtful, err := s.unclaimedEndsOfLostLinks(ctx)
	if err != nil {
		return err
	}
	doubtful = domain.Distinct(append(doubtful, s.vacated...))
	needed := map[domain.ID]bool{}
	err = s.shown.EachAt(ctx, doubtful, func(end *kinds.Field, link kinds.Record) {
		needed[end.Node(link)] = needed[end.Node(link)] || claims.IsStated(link)
	})
	for _, node := range doubtful {
		if !needed[node] {
			s.shown.Remove(kinds.Named(node.Kind).Blank(node.Key))
		}
	}
	return err
}

func (s *conclusion) unclaimedEndsOfLostLinks(ctx context.Context) (unclaimed []domain.ID, err error) {
	var ends []domain.ID
	for _, kind := range kinds.Claimed {
		for link, changed := range s.shown.Opened(kind) {
			if changed && claims.IsStated(link.Before) && (!claims.IsStated(link.After) || !slices.Equal(kinds.NodesOf(link.Before), kinds.NodesOf(link.After))) {
				ends = append(ends, kinds.NodesOf(link.Before)...)
			}
		}
	}
	for _, kind := range kinds.Claimed {
		nodes, err := s.open(ctx, kind, domain.KeysOf(kind.Name, ends))
		if err != nil {
			return nil, err
		}
		entries, err := s.Ledger.Open(ctx, kind, domain.Map(slices.DeleteFunc(nodes, func(node kinds.Record) bool { return !claims.IsUnclaimed(node) }), kinds.KeyOf))
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if len(s.Ledger.Heard(e)) == 0 {
				unclaimed = append(unclaimed, domain.ID{Kind: kind.Name, Key: e.Key})
			}
		}
	}
	return unclaimed, nil
}

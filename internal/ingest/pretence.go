package ingest

import (
	"context"
	"hash/maphash"

	"interlock/domain"
	"interlock/store"
)

// pretence reads a store as if a dry run's batches had been written. It keeps only
// what decides the fate of later rows: which nodes exist, and what is suppressed.
type pretence struct {
	store.Reader
	seed maphash.Seed
	// named says, for the hash of each node's id, whether it has a name.
	named        map[uint64]bool
	suppressions map[domain.Suppression]bool
	// sample has one suppression of each kind.
	sample map[domain.SuppressionKind]domain.Suppression
}

func newPretence(stored store.Reader) *pretence {
	return &pretence{
		Reader: stored, seed: maphash.MakeSeed(), named: map[uint64]bool{},
		suppressions: map[domain.Suppression]bool{}, sample: map[domain.SuppressionKind]domain.Suppression{},
	}
}

func (p *pretence) load(plan store.Plan) error {
	changes, err := plan(p)
	if changes != nil {
		remember(p, changes.Companies)
		remember(p, changes.People)
		remember(p, changes.Ministers)
		remember(p, changes.Stories)
	}
	return err
}

func remember[T domain.Node](p *pretence, nodes []T) {
	for _, node := range nodes {
		entity, isEntity := domain.Node(node).(domain.Entity)
		p.named[maphash.Comparable(p.seed, node.ID())] = isEntity && entity.Names().Name != ""
	}
}

func (p *pretence) suppress(suppressions []domain.Suppression) {
	for _, suppression := range suppressions {
		p.suppressions[suppression], p.sample[suppression.Kind] = true, suppression
	}
}

func (p *pretence) erased(id domain.ID) bool {
	return id.Kind == domain.KindPerson && len(p.suppressions) > 0 && p.suppressions[domain.Suppress(domain.SuppressPerson, id.Key)]
}

// Exist implements store.Reader.
func (p *pretence) Exist(ctx context.Context, kind domain.Kind, keys []string) ([]bool, error) {
	exist, err := p.Reader.Exist(ctx, kind, keys)
	for i := range exist {
		id := domain.ID{Kind: kind, Key: keys[i]}
		_, pretended := p.named[maphash.Comparable(p.seed, id)]
		exist[i] = (exist[i] || pretended) && !p.erased(id)
	}
	return exist, err
}

// Nodes implements store.Reader. A pretended entity has its key for a name.
func (p *pretence) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	nodes, err := p.Reader.Nodes(ctx, ids)
	for i, node := range nodes {
		if named, pretended := p.named[maphash.Comparable(p.seed, ids[i])]; pretended && node == nil {
			nodes[i] = outline(ids[i], named)
		}
	}
	return nodes, err
}

func outline(id domain.ID, named bool) domain.Node {
	naming := domain.Naming{Key: id.Key}
	if named {
		naming.Name = id.Key
	}
	switch id.Kind {
	case domain.KindCompany:
		return &domain.Company{Naming: naming}
	case domain.KindPerson:
		return &domain.Person{Naming: naming}
	case domain.KindMinister:
		return &domain.Minister{Naming: naming}
	}
	return &domain.Story{Key: id.Key}
}

// Suppressed implements store.Reader.
func (p *pretence) Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error) {
	found, err := p.Reader.Suppressed(ctx, suppressions)
	for i := range found {
		found[i] = found[i] || p.suppressions[suppressions[i]]
	}
	return found, err
}

// Suppressions is good only for what a plan asks: whether there are any.
func (p *pretence) Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error) {
	if one, pretended := p.sample[kind]; pretended {
		return domain.Page[domain.Suppression]{Items: []domain.Suppression{one}}, nil
	}
	return p.Reader.Suppressions(ctx, kind, window)
}

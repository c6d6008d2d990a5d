package claims

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
)

// A part is a field of a node whose items are records of their own.
type part struct {
	field string
	kind  *kinds.Kind
}

var parts = map[*kinds.Kind][]part{
	kinds.Companies: append(domain.Map(kinds.TraitLists, func(list kinds.TraitList) part { return part{list.Name, kinds.TraitLinks} }), part{"competitors", kinds.Competitions}),
	kinds.People:    {{"maids", kinds.Maids}},
	kinds.Ministers: {{"person", kinds.SamePeople}},
}

// FieldNames lists the fields of a kind on which there can be claims, in order.
func FieldNames(kind *kinds.Kind) []string {
	names := append(domain.Map(resolve.Fields(kind), func(f *kinds.Field) string { return f.Name }), domain.Map(parts[kind], func(p part) string { return p.field })...)
	slices.Sort(names)
	return names
}

// CheckFields refuses a name that is not among the kind's FieldNames, nor a further one.
func CheckFields(kind *kinds.Kind, fields []string, further ...string) error {
	known := append(FieldNames(kind), further...)
	for i, field := range fields {
		if !slices.Contains(known, field) {
			return &domain.InputError{List: "fields", Index: i, Err: domain.Invalid("%q is not one of %s", domain.Excerpt(field), strings.Join(known, ", "))}
		}
	}
	return nil
}

// FieldsOfPart names the field of its node that a claim is about. A product that is hidden is hidden from both lists.
func FieldsOfPart(c *resolve.Claim) (fields []string) {
	kind := kinds.Of(c.Record)
	link, isTrait := c.Record.(*kinds.TraitLink)
	for i, p := range parts[kinds.Named(kind.From.Of[0])] {
		if p.kind == kind && (!isTrait || kinds.TraitLists[i].Of.Name == link.Trait.Kind && (c.Silent || kinds.TraitLists[i].Former == link.Former)) {
			fields = append(fields, p.field)
		}
	}
	return fields
}

// OpenParts reads, for nodes of one kind, the entries that make up the wanted fields, hidden ones too.
func (l *Ledger) OpenParts(ctx context.Context, nodes []domain.ID, wanted func(field string) bool) (map[domain.ID][]*Entry, error) {
	found := map[domain.ID][]*Entry{}
	if len(nodes) == 0 {
		return found, nil
	}
	some := slices.DeleteFunc(slices.Clone(parts[kinds.Named(nodes[0].Kind)]), func(p part) bool { return !wanted(p.field) })
	for _, p := range domain.DistinctBy(some, func(p part) *kinds.Kind { return p.kind }) {
		entries, err := l.openFrom(ctx, p.kind, nodes)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(entries, func(a, b *Entry) int { return strings.Compare(a.Key, b.Key) })
		for _, e := range slices.Compact(entries) {
			node := p.kind.From.Node(p.kind.Blank(e.Key))
			found[node] = append(found[node], e)
		}
	}
	return found, nil
}

func (l *Ledger) openFrom(ctx context.Context, kind *kinds.Kind, nodes []domain.ID) ([]*Entry, error) {
	if kind == kinds.Maids || kind == kinds.SamePeople {
		return l.Open(ctx, kind, domain.KeysOf(nodes[0].Kind, nodes))
	}
	if err := l.Graph.OpenLinks(ctx, kind, kinds.From, nodes); err != nil {
		return nil, err
	}
	var keys []string
	for _, node := range nodes {
		keys = append(keys, domain.Map(l.Graph.At(kind, kinds.From, node), kinds.KeyOf)...)
	}
	shown, err := l.Open(ctx, kind, keys)
	if err != nil {
		return nil, err
	}
	hidden, err := l.openAt(ctx, kind, kinds.From, nodes)
	return append(shown, hidden...), err
}

package model

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Random makes graphs, edits and queries. The same seed and calls give the same results.
type Random struct {
	*rand.Rand
	people int
	// nodes holds the ids of all that it may make.
	nodes map[domain.Kind][]domain.ID
}

// perPerson is how many records of a kind a graph has, where that is not a half.
var perPerson = map[*kinds.Kind]float64{
	kinds.People: 1, kinds.Ministers: 0.1, kinds.Employments: 2, kinds.Investments: 0.3, kinds.TraitLinks: 5, kinds.StoryLinks: 2.5,
	kinds.Ownerships: 0.7, kinds.Posts: 0.3, kinds.SamePeople: 0.08,
}

// NewRandom makes graphs of about this many people, sparse enough to have long chains.
func NewRandom(seed uint64, people int) *Random {
	r := &Random{rand.New(rand.NewPCG(seed, 0)), people, map[domain.Kind][]domain.ID{}}
	for _, kind := range kinds.All {
		if kind.Name.IsTrait() {
			r.nodes[kind.Name] = domain.IDs(kind.Name, domain.TraitKeys(labels))
		} else if kind.IsNode() {
			r.nodes[kind.Name] = domain.IDs(kind.Name, r.keys(kind))
		}
	}
	return r
}

// keys lists those that a kind's records may have, the awkward ones first.
func (r *Random) keys(kind *kinds.Kind) []string {
	keys, count := slices.Clone(AwkwardKeys), max(2, int(float64(r.people)*cmp.Or(perPerson[kind], 0.5)))
	for len(keys) < count {
		keys = append(keys, fmt.Sprintf("k%d", len(keys)))
	}
	return keys[:count]
}

// Graph makes a graph, without terms.
func (r *Random) Graph() *Graph { return New(r.Fill().Put...) }

// CrossHoldings is Graph with more stakes, known and held, so that they form diamonds and cycles. Each company owns
// part of the next and of the next but one. The chains multiply quickly: about 24 people are enough.
func (r *Random) CrossHoldings() *Graph {
	records, companies := r.Fill().Put, r.nodes[domain.KindCompany]
	hold := func(owner, company domain.ID) {
		since := kinds.Stint{Start: domain.PartialDate(Pick(r, dates[:len(dates)/2])), Current: new(true)}
		records = append(records, &kinds.Ownership{Key: fmt.Sprint("cross", len(records)), Owner: owner, Company: company.Key, Share: new(Pick(r, shares)), Stint: since})
	}
	hold(Pick(r, r.nodes[domain.KindPerson]), companies[0])
	for i, owner := range companies {
		for _, company := range companies[i+1 : min(i+3, len(companies))] {
			if hold(owner, company); r.chance(0.2) {
				hold(company, owner)
			}
		}
	}
	return New(records...)
}

// Fill makes the edits that fill an empty store.
func (r *Random) Fill() Edits { return r.edits(1) }

// Edits adds, edits, moves and removes a part of everything in the graph, which it leaves as it is.
// Some of its links lack a node, and some of what it removes is not there.
func (r *Random) Edits(g *Graph) Edits {
	e := r.edits(0.25)
	for _, record := range g.Records() {
		switch kind := kinds.Of(record); {
		case kind.Name.IsTrait():
		case r.chance(0.06):
			e.Remove = append(e.Remove, record)
		case kind.IsLink() && r.chance(0.15):
			ends := []domain.ID{kind.From.Node(record), kind.To.Node(record)}
			if moved := r.IntN(4); moved < len(ends) && kind.Key != nil {
				ends[moved] = r.end(kind.Ends()[moved])
			}
			e.Put = append(e.Put, r.link(kind, kinds.KeyOf(record), ends)...)
		}
	}
	e.Remove = append(e.Remove, slices.DeleteFunc(r.edits(0.03).Put, func(record kinds.Record) bool { return kinds.Of(record).Name.IsTrait() })...)
	return e
}

// edits puts a share of all that a graph may hold.
func (r *Random) edits(share float64) (e Edits) {
	for _, kind := range kinds.All {
		switch {
		case kind.Name.IsTrait():
			e.Put = append(e.Put, domain.Map(part(r, labels, share), func(name string) kinds.Record { return kinds.NewTrait(kind.Name, name) })...)
		case kind.IsNode():
			for _, node := range part(r, r.nodes[kind.Name], share) {
				e.Put = append(e.Put, r.record(kind, node.Key))
			}
			for _, node := range part(r, r.nodes[kind.Name], share) {
				e.Terms = append(e.Terms, store.Terms{Node: node, Terms: part(r, terms, 0.2)})
			}
		case kind.IsLink():
			e.Put = append(e.Put, r.links(kind, share)...)
		default:
			for _, node := range part(r, r.nodes[kind.From.Of[0]], share) {
				e.Put = append(e.Put, r.record(kind, node.Key, node))
			}
		}
	}
	return e
}

func (r *Random) links(kind *kinds.Kind, share float64) (links []kinds.Record) {
	for _, key := range part(r, r.keys(kind), share) {
		ends := domain.Map(kind.Ends(), r.end)
		if kind.Key != nil && links != nil && r.chance(0.2) { // such as a promotion or a return
			earlier := Pick(r, links)
			ends = []domain.ID{kind.From.Node(earlier), kind.To.Node(earlier)}
		}
		links = append(links, r.link(kind, key, ends)...)
	}
	return links
}

// link makes one, unless the ends cannot have it.
func (r *Random) link(kind *kinds.Kind, key string, ends []domain.ID) []kinds.Record {
	if ends[0] == ends[1] {
		return nil
	} else if kind == kinds.SamePeople { // each minister can be only one person, whom no other can be
		people := r.nodes[domain.KindPerson]
		ends[1] = people[(slices.Index(r.nodes[domain.KindMinister], ends[0])+1)%len(people)]
	}
	return []kinds.Record{r.record(kind, key, ends...)}
}

// end chooses a node. Links lead more often to the first of each kind, which become hubs.
func (r *Random) end(end *kinds.Field) domain.ID {
	nodes := r.nodes[Pick(r, end.Of)]
	if end == end.Kind.From {
		return Pick(r, nodes)
	} else if !end.Required && r.chance(0.3) {
		return domain.ID{}
	} else if end.Kind == kinds.StoryLinks && r.chance(0.25) { // a few well-known entities share several stories
		return nodes[0]
	}
	return nodes[min(r.IntN(len(nodes)), r.IntN(len(nodes)))]
}

func (r *Random) chance(probability float64) bool { return r.Float64() < probability }

// Pick chooses one of the values.
func Pick[T any](r *Random, values []T) T { return values[r.IntN(len(values))] }

// part keeps about a share of the values, in order.
func part[T any](r *Random, values []T, share float64) []T {
	var kept []T
	for _, value := range values {
		if r.chance(share) {
			kept = append(kept, value)
		}
	}
	return kept
}

// some chooses none to most different values.
func some[T comparable](r *Random, values []T, most int) []T {
	chosen := make([]T, r.IntN(most+1))
	for i := range chosen {
		chosen[i] = Pick(r, values)
	}
	return domain.Distinct(chosen)
}

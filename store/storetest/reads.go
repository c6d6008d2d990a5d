package storetest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"testing"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkState compares all that is stored with the model, in few statements.
func checkState(t *testing.T, r store.Reader, g *model.Graph) {
	t.Helper()
	yields(t, g.Records())(model.ReadRecords(t.Context(), r))
	yields(t, g.Counts())(r.Counts(t.Context()))
	for _, field := range []*kinds.Field{kinds.Stories.Field("topics"), kinds.People.Field("skills")} {
		yields(t, g.Labels(field), field.Name)(r.Labels(t.Context(), field))
	}
	checkEach(t, "MaidHolders", probe(model.MaidPool, domain.ZeroMaid), g.MaidHolders, r.MaidHolders)
}

func checkRecords(t *testing.T, f *fixture) {
	ids := []domain.ID{{Kind: domain.KindMaid, Key: model.MaidPool[0]}, {Kind: domain.KindProduct, Key: unknown}}
	for _, kind := range keyedKinds {
		keys := probe(slices.Concat(f.model.Keys(kind), model.AwkwardKeys), unknown)
		checkEach(t, "Records of "+string(kind.Name), keys,
			func(key string) kinds.Record { return f.model.Get(kind, key) },
			func(ctx context.Context, keys []string) (records, error) { return f.Records(ctx, kind, keys) })
		if kind.IsNode() {
			ids = append(ids, f.model.IDs(kind.Name)...)
			checkEach(t, "Exist as "+string(kind.Name), keys,
				func(key string) bool { return f.model.Get(kind, key) != nil },
				func(ctx context.Context, keys []string) ([]bool, error) { return f.Exist(ctx, kind, keys) })
		}
	}
	checkEach(t, "Nodes", probe(ids, personID(unknown)), f.model.Node, f.Nodes)
}

// plainHops has one for each side of each kind of link.
func plainHops() (hops []store.Hop) {
	for _, kind := range linkKinds {
		hops = append(hops, store.Hop{Link: kind, At: kinds.From}, store.Hop{Link: kind, At: kinds.To})
	}
	return hops
}

func describeHop(hop store.Hop) string {
	return fmt.Sprintf("%s at side %d to %q, nodes %t, statuses %v,", hop.Link.Name, hop.At, cmp.Or(hop.To, &kinds.Kind{}).Name, hop.Nodes, hop.Statuses)
}

// checkHop follows a hop from every node that could have such a link.
func checkHop[T kinds.Record](t *testing.T, f *fixture, hop store.Hop, want func(domain.ID) []T) {
	t.Helper()
	near, listed := hop.Link.End(hop.At%kinds.Either).Of, hop.Link
	if hop.Nodes {
		listed = hop.To
	}
	nodes, order := probe(f.model.IDs(near...), domain.ID{Kind: near[0], Key: unknown}), model.RecordOrder
	if listed.Key == nil {
		order.Position = nil
	}
	checkLists(t, describeHop(hop), nodes, order,
		func(node domain.ID) records { return kinds.Records(want(node)) },
		func(nodes []domain.ID, w domain.Window) (pages, error) { return f.Links(f.context(t), hop, nodes, w) })
}

// checkLinks reads what the API asks for, and then every kind of link from both sides: all of them, those to each kind of node, and those nodes.
func checkLinks(t *testing.T, f *fixture, filters []domain.StoryFilter) {
	checkCompanyLinks(t, f)
	checkEmployments(t, f)
	checkStoryLinks(t, f, filters)
	for _, hop := range plainHops() {
		far := hop.Link.End(kinds.To - hop.At)
		links := func(node domain.ID) records {
			return slices.DeleteFunc(f.model.LinksAt(hop.Link, hop.At, node), func(link kinds.Record) bool { return hop.To != nil && far.Node(link).Kind != hop.To.Name })
		}
		checkHop(t, f, hop, links)
		for _, kind := range far.Of {
			if hop.To, hop.Nodes = kinds.Named(kind), false; len(far.Of) > 1 {
				checkHop(t, f, hop, links)
			}
			hop.Nodes = true
			checkHop(t, f, hop, func(node domain.ID) records {
				return model.RecordOrder.Sort(domain.Map(domain.Distinct(domain.Map(links(node), far.Node)), f.model.Node))
			})
		}
	}
}

func checkCompanyLinks(t *testing.T, f *fixture) {
	present := store.Is{Field: kinds.TraitLinks.Field("former"), Value: false}
	checkHop(t, f, store.Hop{Link: kinds.TraitLinks, At: kinds.To, To: kinds.Companies, Where: present, Nodes: true}, f.model.TraitCompanies)
	checkHop(t, f, store.Hop{Link: kinds.TraitLinks, Where: present}, func(company domain.ID) []*kinds.TraitLink {
		return model.Where(f.model, kinds.TraitLinks, func(link *kinds.TraitLink) bool { return link.Company == company.Key && !link.Former })
	})
	for _, list := range kinds.TraitLists {
		checkHop(t, f, store.TraitsOf(list.Of, list.Former), func(company domain.ID) []*kinds.Trait { return f.model.TraitsOf(company.Key, list.Of, list.Former) })
	}
	checkHop(t, f, store.Hop{Link: kinds.Competitions, At: kinds.Either, To: kinds.Companies, Nodes: true},
		func(company domain.ID) []*kinds.Company { return f.model.Competitors(company.Key) })
}

func checkEmployments(t *testing.T, f *fixture) {
	for _, statuses := range [][]domain.JobStatus{{"CURRENT"}, {"FORMER"}, {"UNKNOWN"}, {"FORMER", "CURRENT"}} {
		hop := store.Hop{Link: kinds.Employments, Statuses: kinds.Admitted(statuses)}
		for _, hop.At = range []kinds.Side{kinds.From, kinds.To} {
			checkHop(t, f, hop, func(node domain.ID) []*kinds.Employment { return f.model.EmploymentsOf(node.Kind, node.Key, statuses) })
		}
		hop.At, hop.To, hop.Nodes = kinds.To, kinds.People, true
		checkHop(t, f, hop, func(company domain.ID) []*kinds.Person { return f.model.Employees(company.Key, statuses) })
		hop.At, hop.To = kinds.From, kinds.Companies
		checkHop(t, f, hop, func(person domain.ID) []*kinds.Company { return f.model.Employers(person.Key, statuses) })
	}
}

func checkStoryLinks(t *testing.T, f *fixture, filters []domain.StoryFilter) {
	for _, filter := range filters {
		hop := store.Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: store.Mentioning, Far: store.StoryFilter(&filter), Nodes: true}
		checkHop(t, f, hop, func(entity domain.ID) []*kinds.Story { return f.model.StoriesMentioning(filter, entity) })
	}
	synced := store.Hop{Link: kinds.StoryLinks, Where: store.Is{Field: kinds.StoryLinks.Field("synced"), Value: true}}
	for _, synced.At = range []kinds.Side{kinds.From, kinds.To} {
		checkHop(t, f, synced, func(node domain.ID) records {
			return slices.DeleteFunc(f.model.LinksAt(synced.Link, synced.At, node), func(link kinds.Record) bool { return !link.(*kinds.StoryLink).Synced })
		})
	}
}

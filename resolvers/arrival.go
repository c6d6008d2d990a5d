package resolvers

import (
	"context"
	"time"

	"interlock/domain"
	"interlock/graph"
	"interlock/loaders"
	"interlock/store"
)

// arrival makes the API's views of everything that one read returned, so that
// all of one kind share a set and their own fields load together.
type arrival struct {
	companies, people, ministers, stories, maids loaders.Set[string]

	traits      loaders.Set[domain.ID]
	employments loaders.Set[*domain.Employment]
	investments loaders.Set[*domain.Investment]
}

func (a *arrival) company(company *domain.Company) *graph.Company {
	return &graph.Company{Company: company, Keyed: graph.Keyed{Member: a.companies.Join(company.Key)}}
}

func (a *arrival) person(person *domain.Person) *graph.Person {
	return &graph.Person{Person: person, Keyed: graph.Keyed{Member: a.people.Join(person.Key)}}
}

func (a *arrival) minister(minister *domain.Minister) *graph.Minister {
	return &graph.Minister{Minister: minister, Keyed: graph.Keyed{Member: a.ministers.Join(minister.Key)}}
}

func (a *arrival) story(story *domain.Story) *graph.Story {
	return &graph.Story{Story: story, Keyed: graph.Keyed{Member: a.stories.Join(story.Key)}}
}

func (a *arrival) maid(key string) *graph.Maid {
	return &graph.Maid{Key: key, Keyed: graph.Keyed{Member: a.maids.Join(key)}}
}

func (a *arrival) employment(job *domain.Employment) *graph.Employment {
	return &graph.Employment{Employment: job.On(domain.DayOf(time.Now())), Member: a.employments.Join(job)}
}

func (a *arrival) investment(investment *domain.Investment) *graph.Investment {
	return &graph.Investment{Investment: investment, Member: a.investments.Join(investment)}
}

func (a *arrival) trait(trait *domain.Trait) graph.Trait {
	switch view := (graph.TraitView{Trait: trait, Member: a.traits.Join(trait.ID())}); trait.Kind {
	case domain.KindIndustry:
		return &graph.Industry{TraitView: view}
	case domain.KindProduct:
		return &graph.Product{TraitView: view}
	case domain.KindHashtag:
		return &graph.Hashtag{TraitView: view}
	default:
		return &graph.Technology{TraitView: view}
	}
}

// node returns nil for nil.
func (a *arrival) node(node domain.Node) graph.Node {
	switch node := node.(type) {
	case *domain.Company:
		return a.company(node)
	case *domain.Person:
		return a.person(node)
	case *domain.Minister:
		return a.minister(node)
	case *domain.Story:
		return a.story(node)
	case *domain.Trait:
		return a.trait(node)
	default:
		return nil
	}
}

// found holds the nodes behind some ids. One that another writer has deleted since its id was read is absent.
type found map[domain.ID]graph.Node

// find reads nodes of any kinds in one statement.
func find(ctx context.Context, from store.NodeReader, ids []domain.ID) (found, error) {
	ids = domain.Distinct(ids)
	nodes, err := from.Nodes(ctx, ids)
	views, arrived := make(found, len(nodes)), new(arrival)
	for i, node := range nodes {
		if node != nil {
			views[ids[i]] = arrived.node(node)
		}
	}
	return views, err
}

func (f found) has(id domain.ID) bool { return f[id] != nil }

// pick returns the node with the id as its own type, or nil.
func pick[T graph.Node](f found, id domain.ID) T {
	node, _ := f[id].(T)
	return node
}

// pickAll returns those of the nodes that are there.
func pickAll[T graph.Node](f found, ids []domain.ID) []T {
	var nodes []T
	for _, id := range ids {
		if f.has(id) {
			nodes = append(nodes, pick[T](f, id))
		}
	}
	return nodes
}

func companyID(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

func personID(key string) domain.ID { return domain.ID{Kind: domain.KindPerson, Key: key} }

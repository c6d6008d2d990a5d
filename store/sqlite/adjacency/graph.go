package adjacency

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/chains"
)

// Graph may be walked concurrently, but not while it is changed: that is any calls of the
// methods that add, and then one of Settle.
type Graph struct {
	keys [Kinds]lists[byte]
	// headcounts has the least number for unknown.
	headcounts []int
	recencies  []int64
	topics     lists[uint32]
	topicKeys  numbered

	// jobs are owned by people, mentions of each kind of entity by stories.
	jobs relation[job]
	// jobRoles numbers each job's role, by row id. Kept out of the lists, it costs a walk without a filter nothing.
	jobRoles []uint32
	roles    numbered
	// citations are the mentions that only credit a publisher. Kept apart, they cost a walk nothing to pass over.
	mentions, citations mentionLists
	// plain links are owned by the node that they are from, and know their row ids.
	plain map[way]*relation[uint32]
	route route
	sizes [Kinds]sizes
}

// PlainLinks are the kinds of link that only paths follow.
var PlainLinks = slices.DeleteFunc(slices.Clone(chains.Kinds), func(kind *kinds.Kind) bool { return kind == kinds.Employments || kind == kinds.StoryLinks })

// way is the links of one kind between two kinds of node.
type way struct {
	link     *kinds.Kind
	from, to Kind
}

type bare = struct{}

type mentionLists [Story]relation[bare]

// New makes an empty graph.
func New() *Graph {
	g := &Graph{plain: map[way]*relation[uint32]{}}
	addExits(g, way{kinds.Employments, Person, Company}, false, &g.jobs, admitJob)
	for _, link := range PlainLinks {
		for pair := range Kinds * Kinds {
			if by := (way{link, pair / Kinds, pair % Kinds}); slices.Contains(link.From.Of, by.from.Name()) && slices.Contains(link.To.Of, by.to.Name()) {
				g.plain[by] = new(relation[uint32])
				addExits(g, by, false, g.plain[by], admitPlain)
			}
		}
	}
	for entity := range Story {
		addExits(g, way{kinds.StoryLinks, Story, entity}, false, &g.mentions[entity], admitMention)
		addExits(g, way{kinds.StoryLinks, Story, entity}, true, &g.citations[entity], admitMention)
	}
	return g
}

func (g *Graph) key(node Ref) []byte { return g.keys[node.Kind()].of(node.ID()) }

func (g *Graph) id(node Ref) domain.ID {
	return domain.ID{Kind: node.Kind().Name(), Key: string(g.key(node))}
}

// AddNode adds a node, perhaps in the place of a deleted one.
func (g *Graph) AddNode(node Ref, key string) { g.keys[node.Kind()].set(node.ID(), []byte(key)) }

// AddCompany follows AddNode.
func (g *Graph) AddCompany(id uint32, headcount int) {
	g.headcounts = reaching(g.headcounts, id)
	g.headcounts[id] = headcount
}

// AddStory follows AddNode, with the keys of the story's topics.
func (g *Graph) AddStory(id uint32, recency int64, topics []string) {
	g.recencies = reaching(g.recencies, id)
	g.recencies[id] = recency
	g.topics.set(id, domain.Map(topics, g.topicKeys.number))
}

// AddMention adds a story's mention.
func (g *Graph) AddMention(story, entity Ref, cited bool) {
	lists := &g.mentions
	if cited {
		lists = &g.citations
	}
	lists[entity.Kind()].add(story, entity, bare{})
}

// AddLink adds one of the PlainLinks, with its row id if it has one.
func (g *Graph) AddLink(kind *kinds.Kind, from, to Ref, id uint32) {
	g.plain[way{kind, from.Kind(), to.Kind()}].add(from, to, id)
}

// Settle gives the touched nodes the added links in place of those that they owned.
// A deleted node is left without links, where no walk reaches it.
func (g *Graph) Settle(touched []Ref) {
	var owners [Kinds][]uint32
	for _, node := range touched {
		owners[node.Kind()] = append(owners[node.Kind()], node.ID())
	}
	g.jobs.settle(owners[Person])
	for kind := range g.mentions {
		g.mentions[kind].settle(owners[Story])
		g.citations[kind].settle(owners[Story])
	}
	for by, links := range g.plain {
		links.settle(owners[by.from])
	}
}

package adjacency

import (
	"cmp"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/chains"
	"interlock/store/paged"
)

// Graph is changed by one caller at a time: by any calls that add or drop, and then one of Settle. Walks take a Snapshot.
type Graph struct {
	// ids is, for each kind, more than any id.
	ids        [Kinds]uint32
	keys       [Kinds]paged.Lists[byte]
	headcounts paged.Lists[int]
	published  paged.Lists[int64]
	topics     paged.Lists[uint32]
	topicKeys  numbered

	jobs relation[job]
	// jobRoles numbers each job's role, by id. Kept out of the lists, it costs a walk without a filter nothing.
	jobRoles paged.Lists[uint32]
	roles    numbered
	// others has a relation for each of the ways. Its links know their ids, if they have keys.
	others []relation[uint32]

	// part is nil in a graph that is whole.
	part *part
}

// way is the links of one kind between two kinds of node.
type way struct {
	link     *kinds.Kind
	from, to Kind
	// cited marks the mentions that only credit a publisher. Kept apart, they cost a walk nothing to pass over.
	cited bool
}

// The ways begin with those from stories to each kind of entity.
const firstMention, firstCitation = 0, Story

var jobWay = way{link: kinds.Employments, from: Person, to: Company}

// ways lists all that paths follow, but for jobs.
var ways = func() (all []way) {
	for _, cited := range []bool{false, true} {
		for entity := range Story {
			all = append(all, way{kinds.StoryLinks, Story, entity, cited})
		}
	}
	for _, link := range chains.Kinds {
		for pair := range Kinds * Kinds {
			by := way{link: link, from: pair / Kinds, to: pair % Kinds}
			if by != jobWay && !slices.Contains(all, by) && slices.Contains(link.From.Of, by.from.Name()) && slices.Contains(link.To.Of, by.to.Name()) {
				all = append(all, by)
			}
		}
	}
	return all
}()

func (w way) end(at kinds.Side) Kind { return [...]Kind{w.from, w.to}[at] }

// New makes an empty graph.
func New() *Graph { return &Graph{others: make([]relation[uint32], len(ways))} }

// Snapshot is a settled graph as it is now. It may be walked concurrently, whatever happens to the original.
func (g *Graph) Snapshot() *Graph {
	copied := *g
	copied.others = slices.Clone(g.others)
	return &copied
}

// Bytes is about the memory that the graph takes.
func (g *Graph) Bytes() int {
	sum := g.headcounts.Bytes() + g.published.Bytes() + g.topics.Bytes() + g.topicKeys.bytes() + g.jobs.bytes() + g.jobRoles.Bytes() + g.roles.bytes()
	for kind := range Kinds {
		sum += g.keys[kind].Bytes()
	}
	for i := range g.others {
		sum += g.others[i].bytes()
	}
	return sum
}

func (g *Graph) key(node Ref) []byte { return g.keys[node.Kind()].Of(node.ID()) }

// ID names a node.
func (g *Graph) ID(node Ref) domain.ID {
	return domain.ID{Kind: node.Kind().Name(), Key: string(g.key(node))}
}

// AddNode adds a node, or with an empty key forgets one.
func (g *Graph) AddNode(node Ref, key string) {
	g.keys[node.Kind()].Set(node.ID(), []byte(key)...)
	g.ids[node.Kind()] = max(g.ids[node.Kind()], node.ID()+1)
	if key == "" && node.Kind() == Story {
		g.setTopics(node.ID(), nil)
	}
}

// AddCompany follows AddNode.
func (g *Graph) AddCompany(id uint32, headcount *int) {
	if headcount == nil {
		g.headcounts.Set(id)
	} else {
		g.headcounts.Set(id, *headcount)
	}
}

// AddStory follows AddNode.
func (g *Graph) AddStory(id uint32, published *time.Time, topics []string) {
	if published == nil {
		g.published.Set(id, undated)
	} else {
		g.published.Set(id, published.UnixMicro())
	}
	g.setTopics(id, topics)
}

func (g *Graph) setTopics(story uint32, topics []string) {
	g.topicKeys.release(g.topics.Of(story))
	g.topics.Set(story, domain.Map(domain.TraitKeys(topics), g.topicKeys.take)...)
}

// AddJob adds a person's job, with what Employment.Role gives.
func (g *Graph) AddJob(person, company Ref, id uint32, tenure kinds.Tenure, role string) {
	g.jobs.add(person, company, job{id, tenure})
	g.jobRoles.Set(id, g.roles.take(role))
}

// AddBareJob adds a job without its dates and role.
func (g *Graph) AddBareJob(person, company Ref, id uint32) { g.jobs.add(person, company, job{id: id}) }

// AddMention adds a story's mention.
func (g *Graph) AddMention(story, entity Ref, cited bool) {
	g.others[slices.Index(ways, way{kinds.StoryLinks, Story, entity.Kind(), cited})].add(story, entity, 0)
}

// AddLink adds any other of chains.Kinds, with its id if it has a key.
func (g *Graph) AddLink(kind *kinds.Kind, from, to Ref, id uint32) {
	g.others[slices.Index(ways, way{link: kind, from: from.Kind(), to: to.Kind()})].add(from, to, id)
}

// Drop takes out the settled links of a kind that are from a node. It returns the ids of those that have keys.
func (g *Graph) Drop(kind *kinds.Kind, owner Ref) (ids []uint32) {
	if kind == jobWay.link && owner.Kind() == jobWay.from {
		for _, e := range g.jobs.drop(owner.ID()) {
			g.roles.release(g.jobRoles.Of(e.data.id))
			ids = append(ids, e.data.id)
		}
		return ids
	}
	for i, by := range ways {
		if by.link == kind && by.from == owner.Kind() {
			if links := g.others[i].drop(owner.ID()); kind.Key != nil {
				ids = append(ids, domain.Map(links, func(e edge[uint32]) uint32 { return e.data })...)
			}
		}
	}
	return ids
}

// Flush is the part of Settle that is as cheap in many small steps as in one.
func (g *Graph) Flush() {
	for kind := range Kinds {
		g.keys[kind].Flush()
	}
	g.headcounts.Flush()
	g.published.Flush()
	g.topics.Flush()
	g.topicKeys.flush()
	g.jobRoles.Flush()
	g.roles.flush()
}

// Settle applies what was added and dropped. It keeps each node's jobs in an order of their ids.
func (g *Graph) Settle(jobOrder func(a, b uint32) int) {
	g.Flush()
	g.jobs.settle(func(a, b job) int { return jobOrder(a.id, b.id) })
	for i := range g.others {
		g.others[i].settle(cmp.Compare)
	}
}

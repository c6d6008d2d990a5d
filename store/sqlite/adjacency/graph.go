package adjacency

import (
	"math"

	"interlock/domain"
)

// Graph is empty at first. It may be walked concurrently, but not during Apply.
type Graph struct {
	keys [Kinds]lists[byte]
	// headcounts has math.MinInt for unknown.
	headcounts []int
	recencies  []int64
	topics     lists[uint32]
	topicIDs   map[string]uint32

	// jobs are owned by people, mentions of each kind of entity by stories.
	jobs                      relation[job]
	mentions                  [Story]relation[bare]
	investments, competitions relation[bare]
}

type bare = struct{}

// job is an employment's row id and what its known span depends on.
type job struct {
	id     uint32
	tenure domain.Tenure
}

func (j job) spanOn(today domain.Day) (domain.Period, bool) { return j.tenure.Span(today) }

func (g *Graph) key(node Ref) []byte { return g.keys[node.Kind()].of(node.ID()) }

func (g *Graph) id(node Ref) domain.ID {
	return domain.ID{Kind: node.Kind().Name(), Key: string(g.key(node))}
}

// Update is the present state of some nodes, with all the links that they own.
type Update struct {
	touched                   [Kinds][]uint32
	nodes                     []namedNode
	companies                 []companyFacts
	stories                   []storyFacts
	jobs                      []link[job]
	mentions                  [Story][]link[bare]
	investments, competitions []link[bare]
}

type namedNode struct {
	ref Ref
	key string
}

type companyFacts struct {
	id        uint32
	headcount int
}

type storyFacts struct {
	id      uint32
	recency int64
	topics  []string
}

// NewUpdate starts an update that takes from the touched nodes all links that it does not list.
func NewUpdate(touched []Ref) *Update {
	u := new(Update)
	for _, ref := range touched {
		u.touched[ref.Kind()] = append(u.touched[ref.Kind()], ref.ID())
	}
	return u
}

// Touched lists the touched nodes of a kind.
func (u *Update) Touched(kind Kind) []uint32 { return u.touched[kind] }

// Node adds a person or a minister.
func (u *Update) Node(ref Ref, key string) { u.nodes = append(u.nodes, namedNode{ref, key}) }

// Company adds a company.
func (u *Update) Company(id uint32, key string, headcount *int) {
	facts := companyFacts{id, math.MinInt}
	if headcount != nil {
		facts.headcount = *headcount
	}
	u.Node(Company.Ref(id), key)
	u.companies = append(u.companies, facts)
}

// Story adds a story with the keys of its topics.
func (u *Update) Story(id uint32, key string, recency int64, topics []string) {
	u.Node(Story.Ref(id), key)
	u.stories = append(u.stories, storyFacts{id, recency, topics})
}

// Job adds a person's job, of which only the dates and the status count.
func (u *Update) Job(person, company, id uint32, employment *domain.Employment) {
	u.jobs = append(u.jobs, link[job]{job{id, employment.Tenure()}, person, company})
}

// Mention adds a story's mention.
func (u *Update) Mention(story uint32, entity Ref) {
	u.mentions[entity.Kind()] = append(u.mentions[entity.Kind()], link[bare]{owner: story, target: entity.ID()})
}

// Investment adds an investor's investment.
func (u *Update) Investment(investor, company uint32) {
	u.investments = append(u.investments, link[bare]{owner: investor, target: company})
}

// Competition adds a company's statement.
func (u *Update) Competition(company, competitor uint32) {
	u.competitions = append(u.competitions, link[bare]{owner: company, target: competitor})
}

// Apply brings the graph up to date. A deleted node is left without links, where no walk reaches it.
func (g *Graph) Apply(u *Update) {
	for _, node := range u.nodes {
		keys := &g.keys[node.ref.Kind()]
		keys.cut(node.ref.ID(), 0)
		keys.add(node.ref.ID(), []byte(node.key)...)
	}
	for _, company := range u.companies {
		g.headcounts = reaching(g.headcounts, company.id)
		g.headcounts[company.id] = company.headcount
	}
	for _, story := range u.stories {
		g.recencies = reaching(g.recencies, story.id)
		g.recencies[story.id] = story.recency
		g.topics.cut(story.id, 0)
		g.topics.add(story.id, domain.Map(story.topics, g.topicID)...)
	}
	g.jobs.replace(u.touched[Person], u.jobs)
	for kind := range g.mentions {
		g.mentions[kind].replace(u.touched[Story], u.mentions[kind])
	}
	g.investments.replace(u.touched[Company], u.investments)
	g.competitions.replace(u.touched[Company], u.competitions)
}

func (g *Graph) topicID(topic string) uint32 {
	id, ok := g.topicIDs[topic]
	if !ok {
		if g.topicIDs == nil {
			g.topicIDs = map[string]uint32{}
		}
		id = uint32(len(g.topicIDs))
		g.topicIDs[topic] = id
	}
	return id
}

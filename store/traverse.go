package store

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Traverser walks the graph breadth first. Each walk charges domain.MeterOf(ctx)
// for the nodes that it visits, and goes no deeper than its window needs unless
// the window asks for a count. The start is never among the results.
type Traverser interface {
	// Colleagues orders by Depth, then Key.
	Colleagues(ctx context.Context, people []string, query ColleagueQuery, window domain.Window) ([]domain.Page[Colleague], error)
	// CoMentions orders by Depth, then descending StoryCount, then id.
	CoMentions(ctx context.Context, entities []domain.ID, query CoMentionQuery, window domain.Window) ([]domain.Page[CoMention], error)
	// SharedStories reads the first stories through which CoMentions, given the filter, ties each pair, in their kind's Order.
	SharedStories(ctx context.Context, pairs [][2]domain.ID, filter domain.StoryFilter, first int) ([][]*kinds.Story, error)
	// Paths finds chains of the links that the query admits, followed in both directions, between two different entities or
	// stories. No chain has a node twice. Each is the cheapest of those that pass a node which no earlier one does, or are a
	// direct link that no earlier one is. A chain costs its steps; among equals, the stories that it passes; and among those,
	// the links that the nodes which it passes have, of any kind that paths follow, admitted or not.
	Paths(ctx context.Context, from, to domain.ID, query PathQuery) ([][]Step, error)
}

// ColleagueQuery holds the arguments of Person.colleagues.
type ColleagueQuery struct {
	Depth int
	// SameTime makes a step need two jobs whose KnownSpan(Today) overlap.
	SameTime bool
	Today    domain.Day
	// MaxHeadcount keeps steps out of companies known to be larger.
	MaxHeadcount *int
	// Jobs, which is normalised, limits the jobs of every step.
	Jobs domain.JobFilter
	// Via asks for Colleague.Via.
	Via bool
}

// Colleague is a person at their least depth.
type Colleague struct {
	Person *kinds.Person
	Depth  int
	// Via is one shortest chain from the start: for each step, the nearer
	// person's job and then the farther one's at the same company.
	Via []*kinds.Employment
}

// Position is the colleague's place in the list.
func (c Colleague) Position() domain.Position {
	return domain.Position{Key: c.Person.Key, Depth: c.Depth}
}

// CoMentionQuery holds the arguments of Entity.connectionsThroughStories.
type CoMentionQuery struct {
	Depth int
	// Kinds, unless empty, limits the results but not the route.
	Kinds []domain.Kind
	// Filter, which is normalised, limits the stories of every step.
	Filter domain.StoryFilter
	// Via asks for CoMention.Via.
	Via bool
}

// CoMention is an entity at its least depth.
type CoMention struct {
	Entity domain.ID
	Depth  int
	// StoryCount is 0 beyond depth 1.
	StoryCount int
	// Via is one shortest chain from the start, without its ends: story, entity, story and so on.
	Via []domain.ID
}

// Position is the entity's place in the list.
func (c CoMention) Position() domain.Position {
	return domain.Position{Key: c.Entity.Key, Kind: c.Entity.Kind, Depth: c.Depth, Count: c.StoryCount}
}

// PathQuery holds the arguments of Query.paths.
type PathQuery struct {
	Through []*kinds.Kind
	MaxHops int
	// First is the most chains to find.
	First int
	// Avoid has nodes that no chain passes. It does not bar the ends.
	Avoid []domain.ID
	// SameTime makes two jobs in a row at one company need known spans that overlap, on domain.Today(ctx).
	SameTime bool
	// Jobs, which is normalised, limits the jobs that are followed.
	Jobs domain.JobFilter
	// Stories, which is normalised, limits the stories whose mentions are followed.
	Stories domain.StoryFilter
}

// Step is one link of a path.
type Step struct {
	From, To domain.ID
	Kind     *kinds.Kind
	// Link is the link itself, if its kind has a Key.
	Link kinds.Record
}

package model

import (
	"fmt"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// CheckColleague says what is wrong, if anything, with Via as a chain of Depth steps from the start.
func (g *Graph) CheckColleague(start string, query store.ColleagueQuery, found store.Colleague) error {
	if len(found.Via) != 2*found.Depth {
		return fmt.Errorf("%d jobs lead to %q at depth %d", len(found.Via), found.Person.Key, found.Depth)
	}
	passing := g.FindJobs(query.Jobs)
	for _, job := range found.Via {
		if job == nil || !reflect.DeepEqual(job, g.Employments[job.Key]) || !slices.Contains(passing, g.Employments[job.Key]) {
			return fmt.Errorf("the job %+v is not stored, or does not pass", job)
		}
	}
	at := start
	for step := range slices.Chunk(found.Via, 2) {
		if step[0].Person != at || !g.isStep(step[0], step[1], query) {
			return fmt.Errorf("the jobs %+v and %+v are no step from %q", step[0], step[1], at)
		}
		at = step[1].Person
	}
	if at != found.Person.Key {
		return fmt.Errorf("the chain to %q ends at %q", found.Person.Key, at)
	}
	return nil
}

// CheckCoMention says what is wrong, if anything, with Via as a chain of Depth stories from the start.
func (g *Graph) CheckCoMention(start domain.ID, query store.CoMentionQuery, found store.CoMention) error {
	if len(found.Via) != 2*found.Depth-1 {
		return fmt.Errorf("%v leads to %v at depth %d", found.Via, found.Entity, found.Depth)
	}
	chain := slices.Concat([]domain.ID{start}, found.Via, []domain.ID{found.Entity})
	for i := 1; i < len(chain); i += 2 {
		story, stored := g.Node(chain[i]).(*kinds.Story)
		if !stored || !g.connects(story.Key, chain[i-1], query.Filter) || !g.connects(story.Key, chain[i+1], query.Filter) {
			return fmt.Errorf("%v does not tie %v to %v", chain[i], chain[i-1], chain[i+1])
		}
	}
	return nil
}

package gather

import (
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A spot is something stored that one write can read and another can change.
type spot struct {
	area, of string
	node     domain.ID
	place    int
	tag      int64
}

func recordSpot(kind domain.Kind, key string) spot {
	return spot{area: "record", node: domain.ID{Kind: kind, Key: key}}
}

func existenceSpot(node domain.ID) spot { return spot{area: "existence", node: node} }

func linksSpot(kind *kinds.Kind, node domain.ID) spot {
	return spot{area: "links", of: string(kind.Name), node: node}
}

func cardSpot(key string) spot { return spot{area: "card", of: key} }

func tagSpot(place int, tag int64) spot { return spot{area: "tag", place: place, tag: tag} }

func taskSpot(id store.TaskID) spot {
	return spot{area: "task", of: string(id.Kind) + ":" + id.Subject}
}

func settingSpot(name string) spot { return spot{area: "setting", of: name} }

// unshared stands for all that only a write by itself changes.
var unshared = spot{}

// maxSize is the most changes in a shared commit, which all its writes wait for.
const maxSize = 5000

func sizeOf(c *store.Changes) int {
	return len(c.Records) + len(c.Cards) + len(c.RemoveCards) + len(c.Terms) + len(c.Enqueue) + len(c.Tasks) + len(c.RemoveTasks)
}

// mayShare leaves erasures to themselves, since they reach into the log and must find all that went before.
func mayShare(c *store.Changes) bool {
	return sizeOf(c) <= maxSize && len(c.Suppressions)+len(c.RemoveSuppressions)+len(c.APIKeys)+len(c.LateTerms)+len(c.Log.Rewrite)+c.Log.DropThrough == 0
}

// spotsOf lists what the changes replace, which no two writes of a commit may both do, and what else they alter.
func spotsOf(c *store.Changes) (replaced, altered []spot) {
	for _, change := range c.Records {
		replaced = append(replaced, recordSpot(change.Kind.Name, change.Key))
		if change.Kind.IsNode() && (change.Before == nil || change.After == nil) {
			altered = append(altered, existenceSpot(domain.ID{Kind: change.Kind.Name, Key: change.Key}))
		}
		for _, record := range []kinds.Record{change.Before, change.After} {
			if record != nil {
				altered = append(altered, domain.Map(kinds.NodesOf(record), func(node domain.ID) spot { return linksSpot(change.Kind, node) })...)
			}
		}
	}
	for _, terms := range c.Terms {
		replaced = append(replaced, recordSpot(terms.Node.Kind, terms.Node.Key))
	}
	for _, card := range c.Cards {
		replaced = append(replaced, cardSpot(card.Key))
		for place, tag := range card.Tags {
			altered = append(altered, tagSpot(place, tag))
		}
	}
	for name := range c.Settings {
		replaced = append(replaced, settingSpot(name))
	}
	// A store enqueues last, and once for each time that it is asked.
	altered = append(altered, domain.Map(c.Enqueue, func(work store.Work) spot { return taskSpot(work.TaskID) })...)
	tasks := domain.Map(c.Tasks, func(task store.Task) spot { return taskSpot(task.TaskID) })
	return slices.Concat(replaced, domain.Map(c.RemoveCards, cardSpot), tasks, domain.Map(c.RemoveTasks, taskSpot)), altered
}

// A load is the changes of several writes, in their order.
type load struct {
	all     store.Changes
	changed map[spot]bool
}

func (l *load) changesAny(spots []spot) bool {
	return slices.ContainsFunc(spots, func(s spot) bool { return l.changed[s] })
}

// admits reports whether a plan that has read these spots would give the same changes after the load, and whether they fit in.
func (l *load) admits(read []spot, c *store.Changes) bool {
	replaced, _ := spotsOf(c)
	return sizeOf(&l.all)+sizeOf(c) <= maxSize && !l.changesAny(read) && !l.changesAny(replaced)
}

func (l *load) add(c *store.Changes) {
	replaced, altered := spotsOf(c)
	for _, s := range append(replaced, altered...) {
		l.changed[s] = true
	}
	all := &l.all
	all.Records, all.Terms, all.Log.Append = append(all.Records, c.Records...), append(all.Terms, c.Terms...), append(all.Log.Append, c.Log.Append...)
	all.Cards, all.RemoveCards = append(all.Cards, c.Cards...), append(all.RemoveCards, c.RemoveCards...)
	all.Enqueue, all.Tasks, all.RemoveTasks = append(all.Enqueue, c.Enqueue...), append(all.Tasks, c.Tasks...), append(all.RemoveTasks, c.RemoveTasks...)
	if all.Settings == nil {
		all.Settings = map[string]string{}
	}
	maps.Copy(all.Settings, c.Settings)
}

// merged is the load as one write.
func (l *load) merged() *store.Changes {
	slices.SortStableFunc(l.all.Records, func(a, b store.Change) int { return slices.Index(kinds.All, a.Kind) - slices.Index(kinds.All, b.Kind) })
	return &l.all
}

package store

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Change is one record before and after a write. They differ, and either is nil where there is no record.
type Change struct {
	Kind          *kinds.Kind
	Key           string
	Before, After kinds.Record
}

// Record is the record as it was last known.
func (c Change) Record() kinds.Record {
	if c.After == nil {
		return c.Before
	}
	return c.After
}

// Changes is everything that one write does.
type Changes struct {
	// Records holds every change to the graph, as an Overlay gives them: each record once, kind after kind in the
	// order of kinds.All, and with Before exactly as it is stored. They leave no link or attachment without its nodes.
	// A store adds nothing but the upkeep of its indexes, such as dropping a removed node's terms and vector.
	Records []Change

	// Cards replace those with their keys, none of which is in RemoveCards.
	Cards       []Card
	RemoveCards []string

	Log LogChanges

	// Terms replaces each node's. An entry whose node does not exist afterwards is dropped.
	Terms []Terms
	// LateTerms each wait for more of them, for entities that Records put. They are computed, from the first on,
	// while the records are written. Only Load takes them.
	LateTerms []func() []Terms

	// Enqueue creates each task with Revision 1. For a stored one it raises Revision,
	// sets Due, resets Attempts and Failed, and keeps the lease. It is applied after Tasks and RemoveTasks.
	Enqueue     []Work
	Tasks       []Task
	RemoveTasks []TaskID

	// Suppressions, stored before or not, mark the write as an erasure: the
	// embedded store then owes a scrub of its files.
	Suppressions       []domain.Suppression
	RemoveSuppressions []domain.Suppression

	APIKeys  []domain.APIKey
	Settings map[string]string
}

// AwaitTerms moves LateTerms into Terms.
func (c *Changes) AwaitTerms() {
	// Asking for one that is not begun computes it, so this shares the work.
	for _, late := range slices.Backward(c.LateTerms) {
		late()
	}
	for _, late := range c.LateTerms {
		c.Terms = append(c.Terms, late()...)
	}
	c.LateTerms = nil
}

// ByKind cuts Records into the runs of each kind.
func (c *Changes) ByKind() (runs [][]Change) {
	start := 0
	for i, change := range c.Records {
		if i+1 == len(c.Records) || c.Records[i+1].Kind != change.Kind {
			runs, start = append(runs, c.Records[start:i+1]), i+1
		}
	}
	return runs
}

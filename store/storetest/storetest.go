// Package storetest is the contract suite that every store.Store passes.
// Most answers are checked against package model.
package storetest

import (
	"cmp"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// Opener opens a further handle on one database, as another process would, and closes it when the test ends.
type Opener func() store.Store

// Run checks a store against the contract. Each call of empty gives an empty database.
func Run(t *testing.T, empty func(t *testing.T) Opener) {
	run(t, empty, func(string) bool { return true })
}

// RunProjected is the part of Run that is about the reads which a projection answers.
func RunProjected(t *testing.T, empty func(t *testing.T) Opener) {
	projected := domain.SetOf([]string{
		"EmptyStore", "RandomGraph", "RandomChanges", "ExtremeValues", "EveryField", "ChangeRules", "TraitLifetime", "Ownerships", "Posts",
		"SameTime", "Careers", "CareersByCalendar", "PathRules", "SeveralPaths", "FilteredWalks", "Calendar", "Histories", "Metering", "LongValues",
	})
	run(t, empty, func(name string) bool { return projected[name] })
}

func run(t *testing.T, empty func(t *testing.T) Opener, wanted func(name string) bool) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, *fixture)
	}{
		{"EmptyStore", testEmptyStore},
		{"RandomGraph", testRandomGraph},
		{"RandomChanges", testRandomChanges},
		{"FilterTrees", testFilterTrees},
		{"ExtremeValues", testExtremeValues},
		{"EveryField", testEveryField},
		{"ChangeRules", testChangeRules},
		{"TraitLifetime", testTraitLifetime},
		{"Ownerships", testOwnerships},
		{"Posts", testPosts},
		{"PagingWhileRowsAreAdded", testPagingWhileRowsAreAdded},
		{"Terms", testTerms},
		{"Sizes", testSizes},
		{"Tasks", testTasks},
		{"Settings", testSettings},
		{"Cards", testCards},
		{"Owners", testOwners},
		{"Log", testLog},
		{"LogWhileItGrows", testLogWhileItGrows},
		{"InterruptedLoadsAreLogged", testInterruptedLoadsAreLogged},
		{"VectorGenerations", testVectorGenerations},
		{"VectorChanges", testVectorChanges},
		{"VectorReplacement", testVectorReplacement},
		{"ManyVectors", testManyVectors},
		{"FilteredVectors", testFilteredVectors},
		{"Meanings", testMeanings},
		{"SameTime", testSameTime},
		{"Careers", testCareers},
		{"CareersByCalendar", testCareersByCalendar},
		{"PathRules", testPathRules},
		{"SeveralPaths", testSeveralPaths},
		{"FilteredWalks", testFilteredWalks},
		{"Calendar", testCalendar},
		{"Histories", testHistories},
		{"Metering", testMetering},
		{"LongValues", testLongValues},
		{"Statements", testStatements},
		{"Plans", testPlans},
		{"InterruptedWrites", testInterruptedWrites},
		{"InterruptedLoadsKeepTerms", testInterruptedLoadsKeepTerms},
		{"ConcurrentWriters", testConcurrentWriters},
		{"SharedCommits", testSharedCommits},
		{"SharedStatements", testSharedStatements},
		{"WritesThatCannotShareTakeTurns", testWritesThatCannotShareTakeTurns},
		{"FailuresInASharedCommit", testFailuresInASharedCommit},
		{"LeavingASharedCommit", testLeavingASharedCommit},
		{"Cancellation", testCancellation},
		{"ClosingWhileInUse", testClosingWhileInUse},
	} {
		if !wanted(test.name) {
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			open := empty(t)
			test.run(t, &fixture{Store: open(), open: open, model: model.New()})
		})
	}
}

// fixture is a store, and the model of what it should hold.
type fixture struct {
	store.Store
	open  Opener
	model *model.Graph
	// today, unless 0, is the day on which lists are asked for.
	today domain.Day
}

func (f *fixture) context(t *testing.T) context.Context {
	return domain.WithToday(t.Context(), cmp.Or(f.today, domain.DayOf(time.Now())))
}

type writeFunc func(context.Context, store.Plan) error

// commit makes the edits in the store and in the model, and checks the list of changes on its way.
func (f *fixture) commit(t *testing.T, write writeFunc, edits model.Edits) {
	t.Helper()
	before, changes := outcome(f.model), &store.Changes{}
	require.NoError(t, write(t.Context(), func(stored store.Reader) (_ *store.Changes, err error) {
		changes, err = edits.Plan(t.Context())(stored)
		changes.Log.Append = []store.Entry{anEntry} // as in every real write, so that their statements are the ones checked
		return changes, err
	}))
	f.model.Apply(edits)
	checkChanges(t, before, f.model, changes.Records)
}

func (f *fixture) apply(t *testing.T, edits model.Edits) {
	t.Helper()
	f.commit(t, f.Write, edits)
}

func (f *fixture) put(t *testing.T, lists ...records) {
	t.Helper()
	f.apply(t, model.Edits{Put: slices.Concat(lists...)})
}

// keep writes what is kept beside the graph.
func (f *fixture) keep(t *testing.T, changes *store.Changes) {
	t.Helper()
	require.NoError(t, store.Apply(t.Context(), f, changes))
}

// secondHandle is the same database as another process sees it.
func (f *fixture) secondHandle() *fixture {
	return &fixture{Store: f.open(), open: f.open, model: f.model}
}

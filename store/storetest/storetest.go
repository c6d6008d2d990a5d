// Package storetest is the contract suite that every store.Store passes.
// Most answers are checked against package model.
package storetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// Opener opens a further handle on one database, as another process would, and closes it when the test ends.
type Opener func() store.Store

// Run checks a store against the contract. Each call of empty gives an empty database.
func Run(t *testing.T, empty func(t *testing.T) Opener) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, *fixture)
	}{
		{"EmptyStore", testEmptyStore},
		{"RandomGraph", testRandomGraph},
		{"RandomChanges", testRandomChanges},
		{"ExtremeValues", testExtremeValues},
		{"ChangeRules", testChangeRules},
		{"TraitLifetime", testTraitLifetime},
		{"PagingWhileRowsAreAdded", testPagingWhileRowsAreAdded},
		{"Terms", testTerms},
		{"Sizes", testSizes},
		{"Tasks", testTasks},
		{"Records", testRecords},
		{"VectorGenerations", testVectorGenerations},
		{"VectorChanges", testVectorChanges},
		{"VectorReplacement", testVectorReplacement},
		{"ManyVectors", testManyVectors},
		{"SameTime", testSameTime},
		{"Metering", testMetering},
		{"LongValues", testLongValues},
		{"Statements", testStatements},
		{"Plans", testPlans},
		{"InterruptedWrites", testInterruptedWrites},
		{"InterruptedLoadsKeepTerms", testInterruptedLoadsKeepTerms},
		{"ConcurrentWriters", testConcurrentWriters},
		{"Cancellation", testCancellation},
	} {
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
}

// apply writes the changes to the store and to the model.
func (f *fixture) apply(t *testing.T, changes *store.Changes) {
	t.Helper()
	require.NoError(t, store.Apply(t.Context(), f, changes))
	f.model.Apply(changes)
}

// secondHandle is the same database as another process sees it.
func (f *fixture) secondHandle() *fixture {
	return &fixture{Store: f.open(), open: f.open, model: f.model}
}

// unknown is a key that no test stores.
const unknown = "no such key"

func companyID(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

func personID(key string) domain.ID { return domain.ID{Kind: domain.KindPerson, Key: key} }

func storyID(key string) domain.ID { return domain.ID{Kind: domain.KindStory, Key: key} }

func named(key string) domain.Naming { return domain.Naming{Key: key, Name: "Name of " + key} }

func companies(keys ...string) []*domain.Company {
	return domain.Map(keys, func(key string) *domain.Company { return &domain.Company{Naming: named(key)} })
}

func people(keys ...string) []*domain.Person {
	return domain.Map(keys, func(key string) *domain.Person { return &domain.Person{Naming: named(key)} })
}

func stories(keys ...string) []*domain.Article {
	return domain.Map(keys, func(key string) *domain.Article { return &domain.Article{Story: domain.Story{Key: key}} })
}

func job(person, company string) *domain.Employment {
	return &domain.Employment{Key: person + " at " + company, Person: person, Company: company, Current: new(true)}
}

func mentions(story string, entities ...domain.ID) []domain.StoryLink {
	return domain.Map(entities, func(entity domain.ID) domain.StoryLink {
		return domain.StoryLink{Story: story, Entity: entity, Synced: true}
	})
}

func product(company, name string) domain.TraitLink {
	return domain.TraitLink{Company: company, Trait: domain.NewTrait(domain.KindProduct, name)}
}

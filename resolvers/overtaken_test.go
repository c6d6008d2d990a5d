package resolvers_test

import (
	"context"
	"testing"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

// overtaken runs another write right after each one.
type overtaken struct {
	store.Store
	next func()
}

func (o overtaken) Write(ctx context.Context, plan store.Plan) error {
	defer o.next()
	return o.Store.Write(ctx, plan)
}

func TestAStoryThatIsDeletedJustAfterAVerdictIsNotFound(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, story := db.Open(t), &kinds.Story{Key: "news", Title: "Acme grows"}
		a := apiOn(t, overtaken{st, func() { testdb.Remove(t, st, story) }})
		testdb.Put(t, st, &kinds.Company{Naming: kinds.Naming{Key: "acme", Name: "Acme"}})
		for _, mutation := range []string{
			`setMention(story: "news", entity: "Company:acme", verdict: BLOCKED)`,
			`settleMention(story: "news", text: "Acme", entity: "Company:acme")`,
			`reopenMention(story: "news", text: "Acme")`,
		} {
			testdb.Put(t, st, story)
			a.refuse("mutation { "+mutation+" { key } }", domain.CodeNotFound, "story: it has just been deleted")
		}
	})
}

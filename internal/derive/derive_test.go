package derive_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func TestLinksFollowNamesAndJobsButKeepVerdicts(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g, ctx := newGraph(t, db.Open(t)), t.Context()
		expect := func(entities ...domain.ID) {
			t.Helper()
			g.drain()
			require.Equal(t, entities, g.mentioned("s"))
		}
		g.write("s", "John Smith left Acme.")
		g.name(company("acme"), "Globex")
		g.name(person("1"), "John Smith")
		expect(person("1"))
		g.name(company("acme"), "Acme Ltd")
		g.name(person("2"), "John Smith")
		expect(company("acme"))
		assert.Equal(t, []domain.ID{person("1"), person("2")}, g.ambiguities("s")[0][0].Candidates)
		g.upsert(kinds.Employments, kinds.Values{"person": "2", "company": "acme"})
		expect(company("acme"), person("2"))
		assert.Empty(t, g.ambiguities("s")[0])

		require.NoError(t, g.SetMention(ctx, "s", person("1"), domain.VerdictPinned))
		require.NoError(t, g.SetMention(ctx, "s", company("acme"), domain.VerdictBlocked))
		g.write("s", "Nothing happened.")
		g.drain()
		assert.Equal(t, []*kinds.StoryLink{
			{Story: "s", Entity: company("acme"), Verdict: domain.VerdictBlocked},
			{Story: "s", Entity: person("1"), Verdict: domain.VerdictPinned},
		}, domain.Map(g.links("s")[0], model.Unstamped))
	})
}

func TestEditsThatChangeNoMentionQueueNoLinking(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g, ctx := newGraph(t, db.Open(t)), t.Context()
		g.upsert(kinds.Companies, kinds.Values{"key": "acme", "name": "Acme", "headcount": 5, "description": "Hammers"})
		g.name(person("jane"), "Jane Doe")
		g.write("s", "Jane Doe runs Acme.")
		g.upsert(kinds.Employments, kinds.Values{"key": "job", "person": "jane", "company": "acme"})
		g.drain()

		g.name(company("acme"), "Acme")
		g.write("s", "Jane Doe runs Acme.")
		g.upsert(kinds.Companies, kinds.Values{"key": "acme", "headcount": 7, "hashtags": []string{"steel"}, "description": "Anvils"})
		g.upsert(kinds.People, kinds.Values{"key": "jane", "email": "jane@example.com"})
		g.upsert(kinds.Stories, kinds.Values{"key": "s", "topics": []string{"Business"}})
		g.upsert(kinds.Employments, kinds.Values{"key": "job", "person": "jane", "company": "acme", "title": "Chair"})
		for _, kind := range []store.TaskKind{store.TaskLinkStory, store.TaskLinkTerm, store.TaskLinkStaff, store.TaskRebuildText} {
			queued, err := g.store.DueTasks(ctx, kind, time.Now().Add(time.Hour), 1)
			require.NoError(t, err)
			assert.Empty(t, queued)
		}
	})
}

func TestWritesDuringARebuildAreNotLost(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g, later := newGraph(t, db.Open(t)), time.Now().Add(time.Hour)
		testdb.Put(t, g.store, &kinds.Company{Naming: kinds.Naming{Key: "c", Name: "Acme"}},
			&kinds.Story{Key: "old", Body: "It is Acme."}, &kinds.Story{Key: "new", Body: "It is Globex."})
		g.enqueue(rebuildAt(later), store.Work{TaskID: store.RebuildVectors, Due: later})
		var reports []string
		require.NoError(t, derive.Catchup(t.Context(), g.store, func(stage string, done, total int) {
			reports = append(reports, fmt.Sprintf("%s %d/%d", stage, done, total))
			if stage == derive.StageMentions && done == 0 {
				g.name(company("c"), "Globex") // the rebuild's dictionary still says Acme
			}
		}))
		assert.Equal(t, []string{"text index 0/1", "text index 1/1", "mentions 0/2", "mentions 2/2", "vectors 0/1", "vectors 1/1"}, reports[:6])
		assert.Empty(t, g.mentioned("old"))
		assert.Equal(t, []domain.ID{company("c")}, g.mentioned("new"))
	})
}

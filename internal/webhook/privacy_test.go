package webhook_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/webhook"
	"interlock/internal/webhook/hooktest"
	"interlock/store"
)

const maid = "38400000-8cf0-11bd-b23e-10b96e40000d"

func hashOf(person string) string { return domain.Suppress(domain.SuppressPerson, person).Hash }

func TestEventsHaveNoGuardedValue(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		program, chat := d.hook(webhook.Spec{Name: "program"}), d.hook(webhook.Spec{Name: "chat", Format: webhook.Slack})
		d.put(kinds.People, kinds.Values{"key": "jane", "name": "Jane Quill", "email": "jq@example.com", "maids": []string{maid}})
		d.put(kinds.People, kinds.Values{"key": "jane", "phone": "+1 202 555 0143"})
		_, err := d.editor.OptOutMaids(t.Context(), []string{maid})
		require.NoError(t, err)
		d.serve(brisk)
		d.settle("program", "chat")

		page, err := feed.Read(t.Context(), d.st, feed.Filter{}, nil, 10)
		require.NoError(t, err)
		got := program.Got()
		require.Len(t, got, 3)
		for i, want := range [][2]string{
			{"person.created", `"kind": "CREATED", "type": "Person", "key": "jane", "about": ["Person:jane"], "dataset": "default",
				"fields": [{"field": "name", "before": [], "after": ["Jane Quill"]}]`},
			{"person.updated", `"kind": "UPDATED", "type": "Person", "key": "jane", "about": ["Person:jane"], "dataset": "default", "fields": []`},
			{"maid.erased", `"kind": "ERASED", "type": "Maid", "key": null, "about": [], "dataset": null, "fields": []`},
		} {
			cursor := page.Changes[i].Cursor
			assert.JSONEq(t, fmt.Sprintf(`{"type": %q, "timestamp": %q, "data": {"cursor": %q, "hash": null, %s}}`,
				want[0], cursor.At.Format(time.RFC3339Nano), cursor, want[1]), got[i].Body)
		}
		assert.Equal(t, []string{"Person added: Jane Quill"}, chat.Gists())
	})
}

func TestAnErasureReachesWhatIsWaitingOrRetried(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		d.companies("acme", 1)
		// One is between attempts at her first change. The other has read her changes, and waits for an answer to the one before.
		slow, answer := d.hook(webhook.Spec{Name: "slow"}), make(chan struct{})
		slow.Answer(func(http.ResponseWriter, *http.Request) { <-answer })
		d.companies("first", 1)
		retried, chat := d.hook(webhook.Spec{Name: "retried"}), d.hook(webhook.Spec{Name: "chat", Format: webhook.Slack})
		for _, receiver := range []*hooktest.Receiver{retried, chat} {
			receiver.Answer(func(w http.ResponseWriter, _ *http.Request) {
				if got := receiver.Got(); len(got) <= 2 {
					if len(got) == 2 {
						<-answer
					}
					http.Error(w, got[0].Body, http.StatusBadRequest)
				}
			})
		}
		d.put(kinds.People, kinds.Values{"key": "ilka-key", "name": "Ilka Varnhagen"})
		d.put(kinds.Employments, kinds.Values{"person": "ilka-key", "company": "acme00000", "title": "Lamplighter"})
		d.serve(brisk)
		slow.Await(1)
		assert.Contains(t, retried.Await(2)[1].Body, "Varnhagen")
		assert.Contains(t, chat.Await(2)[1].Body, "Varnhagen")
		d.erase("ilka-key")
		close(answer)
		d.settle("slow", "retried", "chat")

		redacted := []string{"person.created", "employment.created", "person.erased"}
		assert.Equal(t, redacted, domain.Map(slow.Got()[1:], hooktest.Message.Gist))
		assert.Equal(t, redacted, domain.Map(retried.Got()[2:], hooktest.Message.Gist))
		assert.Equal(t, hashOf("ilka-key"), retried.Got()[4].Data.Hash)
		assert.Equal(t, []string{"A person was erased. Earlier messages about them may need deleting."}, domain.Map(chat.Got()[2:], hooktest.Message.Gist))
		assert.NotRegexp(t, "ilka|Varnhagen|Lamplighter", fmt.Sprint(slow.Got()[1:], retried.Got()[2:], d.status("retried").Failure))
	})
}

func TestAWatchListThatErasureEmptiesPassesOnlyNotices(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		for _, key := range []string{"ilka", "osric", "stranger", "other"} {
			d.put(kinds.People, kinds.Values{"key": key, "name": key})
		}
		about := []string{"Person:ilka", "Person:osric"}
		program := d.hook(webhook.Spec{Name: "program", About: about})
		chat := d.hook(webhook.Spec{Name: "chat", Format: webhook.Slack, About: about, Types: []string{"Mention"}})
		typed := d.hook(webhook.Spec{Name: "typed", Types: []string{"Post"}})
		d.serve(brisk)
		d.erase("stranger")
		d.erase("ilka")
		assert.Equal(t, []domain.ID{{Kind: domain.KindPerson, Key: "osric"}}, d.status("chat").About)
		require.NoError(t, edit.Suppress(t.Context(), d.st, []domain.Suppression{domain.Suppress(domain.SuppressPerson, "osric")}, false))
		d.settle("program", "chat")

		d.companies("c", 1)
		d.put(kinds.People, kinds.Values{"key": "other", "name": "Another"})
		d.remove("Person:other")
		require.NoError(t, store.Apply(t.Context(), d.st, feed.Reload()))
		d.settle("program", "chat", "typed")

		assert.Equal(t, []string{"person.erased", "graph.reloaded"}, domain.Distinct(program.Gists()))
		assert.Equal(t, program.Gists(), typed.Gists())
		told := domain.Distinct(chat.Gists())
		require.Len(t, told, 2)
		assert.Contains(t, told[0], "on this watch list was erased")
		assert.Contains(t, told[1], "A large import")
		assert.Len(t, chat.Got(), 3)
		status := d.status("chat")
		assert.Empty(t, status.About)
		assert.Equal(t, []string{hashOf("ilka"), hashOf("osric")}, status.Erased)

		_, err := webhook.Create(t.Context(), d.st, webhook.Spec{Name: "again", URL: chat.URL, About: about[:1]})
		assert.ErrorContains(t, err, `"ilka" was erased`)
	})
}

package webhook_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/webhook"
)

// listen makes a chat's webhook, and returns what checks the texts that it has been sent since the last check.
func (d *desk) listen(types []string, about ...string) (hears func(texts ...string)) {
	receiver, heard := d.hook(webhook.Spec{Name: "chat", Format: webhook.Slack, Types: types, About: about}), 0
	return func(texts ...string) {
		d.Helper()
		server := d.serve(brisk)
		d.await("the chat", func() bool { return d.status("chat").Waiting == 0 })
		server.stop()
		got := receiver.Gists()
		assert.Equal(d, texts, append([]string(nil), got[heard:]...))
		heard = len(got)
	}
}

func TestANewsroomHearsWhichStoriesNameWhomItWatches(t *testing.T) {
	const story = "<https://news.example/1?a=1&amp;b=2|Profits up>"
	onEachStore(t, func(_ *testing.T, d *desk) {
		d.put(kinds.Companies, kinds.Values{"key": "acme", "name": "Zorbex Dynamics"}, kinds.Values{"key": "wire", "name": "Quillon News", "industries": []string{"News"}})
		d.put(kinds.People, kinds.Values{"key": "jane", "name": "Jane Quill", "addEmployer": "acme"}, kinds.Values{"key": "osric", "name": "Osric Tellwright"})
		d.put(kinds.Ministers, kinds.Values{"key": "m", "name": "Osric Tellwright", "person": "osric"})
		hears := d.listen([]string{"Mention"}, "Person:jane", "Person:osric", "Company:wire")
		judge := func(entity string, verdict domain.Verdict) {
			id, err := domain.ParseID(entity)
			require.NoError(d, err)
			require.NoError(d, d.editor.SetMention(d.Context(), "s", id, verdict))
		}
		write := func(body string) {
			d.put(kinds.Stories, kinds.Values{"key": "s", "title": "Profits up", "url": "https://news.example/1?a=1&b=2", "body": body})
			d.link()
		}

		write("Jane Quill of Zorbex Dynamics spoke.")
		hears(story + " names Jane Quill")

		judge("Person:jane", domain.VerdictPinned)
		judge("Person:osric", domain.VerdictBlocked)
		d.put(kinds.People, kinds.Values{"key": "jane", "skills": []string{"Chess"}})
		hears()

		judge("Person:jane", domain.VerdictBlocked)
		hears("Withdrawn by an editor: " + story + " is not about Jane Quill")

		// A naming that is undone before its turn is not told as one.
		judge("Person:jane", domain.VerdictNone)
		write("Nobody spoke.")
		hears("Withdrawn: " + story + " is no longer linked to Jane Quill")

		write("Prices rose, Quillon News reported.")
		hears(story + " credits Quillon News as a source")
		judge("Company:wire", domain.VerdictPinned)
		hears(story + " names Quillon News")

		d.put(kinds.Stories, kinds.Values{"key": "t", "title": "Budget", "body": "Finance Minister Osric Tellwright spoke."})
		d.link()
		hears("“Budget” names Osric Tellwright")

		d.remove("Story:t")
		d.remove("Company:wire")
		d.put(kinds.Ministers, kinds.Values{"key": "new", "name": "J. Quill", "person": "jane"})
		hears("Withdrawn: “Budget”, which was linked to Osric Tellwright, has been deleted", "Company removed: Quillon News", "Minister added: J. Quill (person: Jane Quill)")

		d.erase("osric")
		hears("A person on this watch list was erased, and is watched no more. Earlier messages about them may need deleting.")
	})
}

func TestAChatIsToldOfRecordsByTheirNames(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		hears := d.listen(nil)
		d.put(kinds.Companies, kinds.Values{"key": "a", "name": "Acme", "city": "Oslo"}, kinds.Values{"key": "b", "name": "B&B"})
		d.put(kinds.People, kinds.Values{"key": "p", "name": "Jane Quill"})
		d.put(kinds.Ministers, kinds.Values{"key": "m", "name": "Ann Lind"})
		d.put(kinds.Stories, kinds.Values{"key": "s", "body": "One."})
		d.put(kinds.Stories, kinds.Values{"key": "s", "body": "Two."})
		d.put(kinds.Companies, kinds.Values{"key": "a", "city": "", "headcount": 12, "industries": []string{"Tools", "Toys"}, "competitors": []string{"b"}})
		d.put(kinds.Employments, kinds.Values{"key": "j", "person": "p", "company": "a", "title": "CFO"})
		d.put(kinds.Employments, kinds.Values{"key": "j", "person": "p", "company": "a", "source": "filing"})
		d.put(kinds.Employments, kinds.Values{"key": "j", "person": "p", "company": "a", "title": "CEO"})
		d.put(kinds.Investments, kinds.Values{"investor": "a", "company": "b", "amount": 5000.0})
		d.put(kinds.Ownerships, kinds.Values{"owner": "Person:p", "company": "b", "share": 12.5})
		d.put(kinds.Posts, kinds.Values{"minister": "m", "title": "Chair", "organisation": "b"})
		hears(
			"Company added: Acme", "Company added: B&amp;B", "Person added: Jane Quill", "Minister added: Ann Lind",
			"Story added: An untitled story", "Story changed: An untitled story (body edited)",
			"Company changed: Acme (city: Oslo → none; headcount: 12; industries: Tools, Toys)", "Competitor added: Acme against B&amp;B",
			"Job added: Jane Quill at Acme (title: CFO)", "Job changed: Jane Quill at Acme (title: CFO → CEO)",
			"Investment added: Acme in B&amp;B (amount: 5000)", "Stake added: Jane Quill in B&amp;B (share: 12.5)",
			"Post added: Ann Lind (title: Chair; organisation: B&amp;B)",
		)
		d.remove("Person:p")
		hears("Person removed: Jane Quill")

		require.NoError(t, webhook.Remove(t.Context(), d.st, "chat"))
		hears = d.listen([]string{"Investment"}, "Company:b")
		d.remove("Company:a")
		hears("Investment removed: Acme in B&amp;B (amount: 5000)")
	})
}

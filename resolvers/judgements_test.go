package resolvers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

const storyState = `mentions { edges { node { id } origin confidence cited spans { text } } } ambiguousMentions { span { text } }`

type judged struct {
	Mentions struct {
		Edges []struct {
			Node       struct{ ID string }
			Origin     string
			Confidence float64
			Spans      []struct{ Text string }
		}
	}
	AmbiguousMentions []struct{ Span struct{ Text string } }
}

// people lists the story's links to people, and then its ambiguous names.
func (j judged) people() (list []string) {
	for _, edge := range j.Mentions.Edges {
		if strings.HasPrefix(edge.Node.ID, "Person:") {
			list = append(list, fmt.Sprint(edge.Node.ID, " ", edge.Origin, " ", edge.Confidence == 1 || edge.Origin == "TEXT", " ", edge.Spans))
		}
	}
	for _, ambiguity := range j.AmbiguousMentions {
		list = append(list, ambiguity.Span.Text+"?")
	}
	return list
}

// judge checks what a mutation of the story s returns, and that background work leaves it so.
func (a *api) judge(mutation string, want ...string) {
	a.t.Helper()
	require.Equal(a.t, want, decode[struct{ S judged }](a, `mutation { s: `+mutation+` { `+storyState+` } }`, nil).S.people())
	a.after(`refreshEmbeddings { __typename }`, want...)
}

// after checks the story s once a mutation's background work is done.
func (a *api) after(mutation string, want ...string) {
	a.t.Helper()
	a.data(`mutation { `+mutation+` }`, nil)
	a.settle()
	require.Equal(a.t, want, decode[struct{ Story judged }](a, `{ story(key: "s") { `+storyState+` } }`, nil).Story.people())
}

func setBody(body string) string {
	return `upsertStories(inputs: [{key: "s", body: "` + body + `"}]) { key }`
}

func namesakes(a *api) {
	a.after(`upsertCompanies(inputs: [{key: "kestwick", name: "Kestwick Marine"}]) { key }
		upsertPeople(inputs: [{key: "one", name: "Orla Venn"}, {key: "two", name: "Orla Venn", addEmployer: "kestwick"}, {key: "ned", name: "Ned Pike"}]) { key }
		`+setBody("Orla Venn spoke."), "Orla Venn?")
}

func settleOn(entity string) string {
	return `settleMention(story: "s", text: "orla venn", entity: ` + entity + `)`
}

func verdictOnOne(verdict string) string {
	return `setMention(story: "s", entity: "Person:one", verdict: ` + verdict + `)`
}

const settledOnOne = "Person:one EDITOR true [{Orla Venn}]"

func TestASettledNameOutlastsEveryChange(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		namesakes(a)
		a.toReview("s")
		a.judge(settleOn(`"Person:one"`), settledOnOne)
		a.toReview()
		a.after(setBody("Orla Venn of Kestwick Marine spoke."), settledOnOne)
		a.after(`upsertPeople(inputs: [{key: "three", name: "Orla Venn"}, {key: "one", name: "Orla Marsh"}]) { key }`, settledOnOne)
		a.after(`setLinking(entity: "Person:one", linking: NEVER) { id }`, settledOnOne)
		a.after(setBody("Nobody spoke."))
		a.expect(`{ status { mentions } story(key: "s") { blockedMentions { id } } }`, `{"status": {"mentions": 0}, "story": {"blockedMentions": []}}`)
		a.after(setBody("Orla Venn of Kestwick Marine spoke again."), settledOnOne)
		require.NoError(t, store.Apply(t.Context(), a.store, &store.Changes{Enqueue: []store.Work{{TaskID: store.RebuildText, Due: time.Now()}}}))
		a.after(`refreshEmbeddings { __typename }`, settledOnOne)

		// The name then means nobody, and does not fall to a namesake.
		a.after(`erasePerson(key: "one")`)
		settlements, err := store.Follow[*kinds.Settlement](t.Context(), a.store, store.Hop{Link: kinds.Settlements}, []domain.ID{id("Story:s")})
		require.NoError(t, err)
		require.Len(t, settlements[0], 1)
		require.Zero(t, settlements[0][0].Entity)
	})
}

func TestTheLatestJudgementHolds(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		namesakes(a)
		a.judge(settleOn("null"))
		a.judge(settleOn(`"Person:ned"`), "Person:ned EDITOR true [{Orla Venn}]")
		a.judge(verdictOnOne("BLOCKED"), "Person:ned EDITOR true [{Orla Venn}]")
		a.judge(settleOn(`"Person:one"`), settledOnOne)
		a.judge(verdictOnOne("BLOCKED"))
		a.judge(verdictOnOne("AUTOMATIC"), "Orla Venn?")
		a.toReview("s")
	})
}

func TestSettlingWithdrawsThePinOfAnotherBearer(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		namesakes(a)
		a.judge(verdictOnOne("PINNED"), settledOnOne)
		a.judge(settleOn(`"Person:two"`), "Person:two EDITOR true [{Orla Venn}]")
	})
}

func TestErasureLeavesNoSettledNameThatTheTextHasLost(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		namesakes(a)
		a.judge(settleOn(`"Person:one"`), settledOnOne)
		a.after(setBody("Somebody spoke."))
		a.after(`erasePerson(key: "one")`)
		settlements, err := store.Follow[*kinds.Settlement](t.Context(), a.store, store.Hop{Link: kinds.Settlements}, []domain.ID{id("Story:s")})
		require.NoError(t, err)
		require.Empty(t, settlements[0])
	})
}

func TestAPinnedBearerTakesTheName(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		namesakes(a)
		a.judge(verdictOnOne("PINNED"), settledOnOne)
		a.after(setBody("Orla Venn of Kestwick Marine spoke."), settledOnOne)
		a.judge(verdictOnOne("AUTOMATIC"), "Person:two TEXT true [{Orla Venn}]")
	})
}

func TestBadSettlementsChangeNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		namesakes(a)
		a.data(`mutation { erasePerson(key: "ned") }`, nil)
		for arguments, want := range map[string]struct {
			code    domain.Code
			message string
		}{
			`story: "s", text: "Orla Ven"`:                            {domain.CodeBadInput, `do not have "Orla Ven"`},
			`story: "s", text: " "`:                                   {domain.CodeBadInput, "text: "},
			`story: "s", text: "?!"`:                                  {domain.CodeBadInput, "text: a name needs a letter"},
			`story: "s", text: "` + strings.Repeat("Orla ", 50) + `"`: {domain.CodeLimitExceeded, "at most 200 characters"},
			`story: "none", text: "Orla Venn"`:                        {domain.CodeNotFound, "story: "},
			`story: "s", text: "Orla Venn", entity: "Person:none"`:    {domain.CodeNotFound, "entity: "},
			`story: "s", text: "Orla Venn", entity: "Person:ned"`:     {domain.CodeBadInput, "erased"},
			`story: "s", text: "Orla Venn", entity: "Story:s"`:        {domain.CodeBadInput, "entity: "},
		} {
			a.refuse(`mutation { settleMention(`+arguments+`) { key } }`, want.code, want.message)
		}
		a.after(`refreshEmbeddings { __typename }`, "Orla Venn?")

		var full []kinds.Record
		for i := range 200 {
			full = append(full, &kinds.Settlement{Key: fmt.Sprint(i), Story: "s", Name: fmt.Sprint("Name ", i)})
		}
		testdb.Put(t, a.store, full...)
		a.refuse(`mutation { `+settleOn("null")+` { key } }`, domain.CodeLimitExceeded, "at most 200 settled names")
	})
}

func TestSetLinking(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.after(`upsertPeople(inputs: [{key: "one", name: "Orla Venn"}]) { key } `+setBody("Orla Venn spoke."), "Person:one TEXT true [{Orla Venn}]")
		a.expect(`mutation { setLinking(entity: "Person:one", linking: NEVER) { id linking } }`, `{"setLinking": {"id": "Person:one", "linking": "NEVER"}}`)
		a.expect(`mutation { upsertPeople(inputs: [{key: "one", skills: ["Go"]}]) { linking } }`, `{"upsertPeople": [{"linking": "NEVER"}]}`)
		a.after(`refreshEmbeddings { __typename }`)
		a.after(`setLinking(entity: "Person:one", linking: WITH_EVIDENCE) { id }`)
		a.expect(`{ story(key: "s") { suggestedMentions { node { id } } } }`, `{"story": {"suggestedMentions": [{"node": {"id": "Person:one"}}]}}`)
		a.judge(verdictOnOne("PINNED"), settledOnOne)
		a.toReview()
		a.judge(verdictOnOne("AUTOMATIC"))
		a.toReview("s")
		a.after(`upsertPeople(inputs: [{key: "one", linking: AUTOMATIC}]) { key }`, "Person:one TEXT true [{Orla Venn}]")
		a.refuse(`mutation { setLinking(entity: "Person:none", linking: NEVER) { id } }`, domain.CodeNotFound, "none")
		a.refuse(`mutation { setLinking(entity: "Story:s", linking: NEVER) { id } }`, domain.CodeBadInput, "entity: ")
	})
}

func TestOneSettledNameIsReopenedAndTheOthersStay(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(`mutation {
			upsertPeople(inputs: [{key: "a", name: "Ada Zorvex"}, {key: "b", name: "Ada Zorvex"}]) { key }
			upsertStories(inputs: [{key: "s", body: "The case was heard by Ada Zorvex, known as the Owl."}]) { key }
			settleMention(story: "s", text: "the Owl", entity: "Person:a") { key }
			nobody: settleMention(story: "s", text: "Ada Zorvex") { key }
		}`, nil)
		a.expect(`mutation { reopenMention(story: "s", text: "THE OWL") { settledNames { text entity { id } } mentions { totalCount } } }`,
			`{"reopenMention": {"settledNames": [{"text": "Ada Zorvex", "entity": null}], "mentions": {"totalCount": 0}}}`)
		for range 2 {
			a.expect(`mutation { reopenMention(story: "s", text: "Ada Zorvex") { settledNames { text } ambiguousMentions { span { text } } } }`,
				`{"reopenMention": {"settledNames": [], "ambiguousMentions": [{"span": {"text": "Ada Zorvex"}}]}}`)
		}
		a.expect(`mutation { settleMention(story: "s", text: "Ada Zorvex", entity: "Person:b") { settledNames { entity { id } } } }`,
			`{"settleMention": {"settledNames": [{"entity": {"id": "Person:b"}}]}}`)
		a.refuse(`mutation { reopenMention(story: "none", text: "Ada") { key } }`, domain.CodeNotFound, "none")
	})
}

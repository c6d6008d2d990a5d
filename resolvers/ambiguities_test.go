package resolvers_test

import (
	"strconv"
	"testing"

	"interlock/domain"
)

func TestCrowdedNameIsSettledByPinningABearer(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		people := []any{vars{"key": "other", "name": "Ned Pike"}}
		for i := range domain.MaxCandidates + 1 {
			people = append(people, vars{"key": strconv.Itoa(i), "name": "Orla Venn"})
		}
		a.data(`mutation($v: [PersonInput!]!) { upsertPeople(inputs: $v) { key } upsertStories(inputs: [{key: "s", body: "Orla Venn spoke."}]) { key } }`, vars{"v": people})
		a.settle()
		a.expect(`mutation { setMention(story: "s", entity: "Person:other", verdict: PINNED) { ambiguousMentions { span { text } crowded candidates { id } } } }`,
			`{"setMention": {"ambiguousMentions": [{"span": {"text": "Orla Venn"}, "crowded": true, "candidates": []}]}}`)
		a.expect(`mutation { setMention(story: "s", entity: "Person:7", verdict: PINNED) { ambiguousMentions { crowded } } }`,
			`{"setMention": {"ambiguousMentions": []}}`)
	})
}

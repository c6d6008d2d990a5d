package unknown

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// The journal lists the stories whose unknown names may have changed, so that each server reads only those again.
// It is kept in settings: the page being filled, and a ring of full ones. These are part of both stores' formats.
const (
	journalHead = "unknown-names"
	pageEntries = 256
	ringPages   = 256
	// erasure is the entry for a change to the erased names. No story has that key.
	erasure = ""
)

type page struct {
	// End counts all entries ever, to the last of this page.
	End     int      `json:"end"`
	Stories []string `json:"stories"`
}

// slotOf names the setting for the full page that has this end.
func slotOf(end int) string { return fmt.Sprintf("%s/%d", journalHead, end/pageEntries%ringPages) }

// readPage takes one that is absent or damaged for empty, which makes readers start afresh.
func readPage(ctx context.Context, from store.SettingReader, name string) (p page, err error) {
	text, err := from.Setting(ctx, name)
	if json.Unmarshal([]byte(text), &p) != nil {
		return page{}, err
	}
	return p, err
}

func (p page) String() string {
	text, _ := json.Marshal(p) // cannot fail for these fields
	return string(text)
}

// Journal adds to a write's changes what tells every Service of them. It also lists
// the stories given, whose changes an interrupted Load may have stored without that.
func Journal(ctx context.Context, from store.SettingReader, changes *store.Changes, stories ...string) error {
	for _, change := range changes.Records {
		if concerns(change) {
			stories = append(stories, change.Key)
		}
	}
	if slices.ContainsFunc(slices.Concat(changes.Suppressions, changes.RemoveSuppressions), func(s domain.Suppression) bool { return s.Kind == domain.SuppressName }) {
		stories = append(stories, erasure)
	}
	if len(stories) == 0 {
		return nil
	}
	head, err := readPage(ctx, from, journalHead)
	if err != nil {
		return err
	}
	settings := map[string]string{}
	for _, story := range domain.Distinct(stories) {
		if head.End, head.Stories = head.End+1, append(head.Stories, story); head.End%pageEntries == 0 {
			settings[slotOf(head.End)], head.Stories = head.String(), nil
		}
	}
	settings[journalHead] = head.String()
	maps.Copy(settings, changes.Settings)
	changes.Settings = settings
	return nil
}

// concerns reports whether a change is to a story's unknown names, or to its place among the newest.
func concerns(change store.Change) bool {
	switch published := kinds.Stories.Order().By; change.Kind {
	case kinds.Doubts:
		return !slices.Equal(namesIn(change.Before), namesIn(change.After))
	case kinds.Stories:
		return change.Before != nil && change.After != nil && published.Get(change.Before) != published.Get(change.After)
	}
	return false
}

func namesIn(doubts kinds.Record) []string {
	if doubts == nil {
		return nil
	}
	return doubts.(*kinds.StoryDoubts).UnknownNames
}

// entriesSince reads those behind a count of entries. whole is false if the journal no longer has them all.
func entriesSince(ctx context.Context, from store.SettingReader, head page, seen int) (entries []string, whole bool, err error) {
	if seen > head.End || head.End-seen > pageEntries*(ringPages-1) {
		return nil, false, nil
	}
	entries = head.Stories
	for len(entries) < head.End-seen {
		end := head.End - len(entries)
		full, err := readPage(ctx, from, slotOf(end))
		if err != nil || full.End != end || len(full.Stories) == 0 {
			return nil, false, err
		}
		entries = append(full.Stories, entries...)
	}
	return entries[len(entries)-(head.End-seen):], true, nil
}

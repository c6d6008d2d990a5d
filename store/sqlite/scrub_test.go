package sqlite

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// secret is a person's key, name, address, ad ID, identifier and term, and the source of their stake.
func secret(person int) string {
	return domain.Suppress(domain.SuppressPerson, fmt.Sprint(person)).Hash[:32]
}

// crowd stores people in small batches, so that the pages of every index split and are rearranged.
func crowd(t *testing.T, s *Store, people int) {
	for batch := range slices.Chunk(rand.New(rand.NewPCG(1, 1)).Perm(people), 500) {
		changes := staff("acme")
		for _, i := range batch {
			key := secret(i)
			person := &kinds.Person{Naming: kinds.Naming{Key: key, Name: key, Identifiers: []string{"staff:" + key}}, Email: key + "@example.com", Skills: []string{"go"}}
			changes.put = append(changes.put, person, &kinds.Employment{Key: fmt.Sprint(i), Person: key, Company: "acme"},
				&kinds.Ownership{Key: fmt.Sprint(i), Owner: person.ID(), Company: "acme", Stint: kinds.Stint{Source: key}},
				minister(fmt.Sprint(i)), &kinds.SamePerson{Minister: fmt.Sprint(i), Person: key},
				&kinds.PersonMaids{Person: key, Maids: []string{must(domain.ParseMaid(key))}})
			changes.Terms = append(changes.Terms, store.Terms{Node: person.ID(), Terms: []string{"common", key}})
		}
		apply(t, s, changes)
	}
}

func erasure(keys ...string) *edits {
	changes := &edits{remove: kinds.Records(domain.Map(keys, person))}
	changes.Suppressions = domain.Map(keys, func(key string) domain.Suppression { return domain.Suppress(domain.SuppressPerson, "key "+key) })
	return changes
}

func bytesOf(t *testing.T, s *Store) []byte {
	file, err := os.ReadFile(s.path)
	require.NoError(t, err)
	log, err := os.ReadFile(s.path + "-wal")
	require.NoError(t, err)
	return append(file, log...)
}

// traced returns the secrets that the files hold as text or as an ad ID.
func traced(t *testing.T, s *Store, secrets ...string) []string {
	const length = 16
	needles := map[string]string{}
	for _, secret := range secrets {
		// The text index stores a term without what it shares with the one before.
		needles[secret[len(secret)-length:]], needles[string(packMaid(secret).([]byte))] = secret, secret
	}
	var found []string
	for content := bytesOf(t, s); len(content) >= length; content = content[1:] {
		if secret, is := needles[string(content[:length])]; is {
			found = append(found, secret)
		}
	}
	return domain.Distinct(found)
}

func scrubs(t *testing.T, scrubber *Scrubber) bool {
	t.Helper()
	finished, err := scrubber.Scrub(t.Context())
	require.NoError(t, err)
	return finished
}

func requireSound(t *testing.T, s *Store) {
	t.Helper()
	require.Equal(t, []string{"ok"}, must(all(t.Context(), reader{s.writers}, statement{text: "PRAGMA integrity_check"}, (*row).text)))
}

func TestAScrubRemovesTheCopiesThatDeletingLeaves(t *testing.T) {
	const people = 3000
	s := openAt(t, newPath(t))
	crowd(t, s, people)
	var erased, kept []string
	for i := 0; i < people; i += 3 {
		erased, kept = append(erased, secret(i)), append(kept, secret(i+1), secret(i+2))
	}
	apply(t, s, erasure(erased...))
	require.NoError(t, s.Scrubber().emptyLog(t.Context()))
	require.NotEmpty(t, traced(t, s, erased...), "the test needs stale copies in pages")

	require.True(t, scrubs(t, s.Scrubber()))
	require.Empty(t, traced(t, s, erased...))
	require.Len(t, traced(t, s, kept...), len(kept))
	require.Len(t, must(s.MatchEntities(t.Context(), []store.TermQuery{{Groups: [][]string{{"common"}}}}))[0], len(kept))
	requireSound(t, s)
	require.False(t, scrubs(t, s.Scrubber()), "nothing is owed any more")
}

func TestAScrubRemovesANameFromTheTextIndexsDirectory(t *testing.T) {
	s := openAt(t, newPath(t))
	keys := numbered("p", 300)
	changes := staff("acme", keys...)
	for i, key := range keys {
		// As in search, a name's terms begin alike, so that it takes most of one to tell it from the last.
		name := secret(i)
		changes.Terms = append(changes.Terms, store.Terms{Node: domain.ID{Kind: domain.KindPerson, Key: key}, Terms: []string{name[:20], name[:24], name}})
	}
	apply(t, s, changes)
	require.False(t, must(s.hasStaleTermBound(t.Context())))
	bound := must(one(t.Context(), s.reader, statement{text: "SELECT CAST(substr(term, 2, 20) AS TEXT) FROM entity_terms_idx WHERE length(term) > 20"}, (*row).text))
	owner := slices.IndexFunc(changes.Terms, func(terms store.Terms) bool { return terms.Terms[0] == bound })

	apply(t, s, erasure(keys[owner]))
	require.True(t, must(s.hasStaleTermBound(t.Context())))
	require.True(t, scrubs(t, s.Scrubber()))
	require.False(t, bytes.Contains(bytesOf(t, s), []byte(bound[4:])))
	require.False(t, must(s.hasStaleTermBound(t.Context())))
	requireSound(t, s)
}

func TestAScrubOutlastsALongReadAndARestart(t *testing.T) {
	path := newPath(t)
	eraser, exporter := openAt(t, path), openAt(t, path)
	crowd(t, eraser, 10)
	require.NoError(t, exporter.Snapshot(t.Context(), func(store.Reader) error {
		var ran []string
		ctx := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, s store.Statement) { ran = append(ran, s.Text) }})
		require.NoError(t, erasure(secret(3)).write(ctx, eraser))
		scrubber := eraser.Scrubber()
		for range 3 {
			_, err := scrubber.Scrub(ctx)
			require.ErrorIs(t, err, errLogInUse)
		}
		require.NotContains(t, ran, "PRAGMA wal_checkpoint(TRUNCATE)", "that would keep writers waiting for the read")
		return eraser.Close()
	}))
	require.NotEmpty(t, traced(t, exporter, secret(3)))
	require.True(t, scrubs(t, openAt(t, path).Scrubber()))
	require.Empty(t, traced(t, exporter, secret(3)))
}

func TestAScrubIsRepeatedAfterTheQueuedJobs(t *testing.T) {
	s := openAt(t, newPath(t))
	crowd(t, s, 10)
	changes, job := erasure(secret(1)), store.TaskID{Kind: store.TaskLinkTerm, Subject: secret(100)}
	changes.Enqueue = []store.Work{{TaskID: job, Due: time.Now()}, {TaskID: store.RebuildVectors, Due: time.Now()},
		{TaskID: store.TaskID{Kind: store.TaskWeighCompany, Subject: "acme"}, Due: time.Now()}}
	apply(t, s, changes)
	scrubber := s.Scrubber()
	require.False(t, scrubs(t, scrubber))
	require.Equal(t, []string{job.Subject}, traced(t, s, secret(1), job.Subject))

	apply(t, s, &edits{Changes: store.Changes{RemoveTasks: []store.TaskID{job}}})
	require.True(t, scrubs(t, scrubber))
	require.Empty(t, traced(t, s, job.Subject))
}

func TestErasuresOlderThanTheCountersAreScrubbedOnce(t *testing.T) {
	s := openAt(t, newPath(t))
	crowd(t, s, 10)
	require.False(t, scrubs(t, s.Scrubber()))
	apply(t, s, erasure(secret(1)))
	onWriter(t, s, "DELETE FROM counter WHERE name = '"+erasuresCounter+"'")
	require.True(t, scrubs(t, s.Scrubber()))
	require.Empty(t, traced(t, s, secret(1)))
	require.False(t, scrubs(t, s.Scrubber()))
	apply(t, s, erasure(secret(2)))
	require.True(t, scrubs(t, s.Scrubber()))
}

func TestWipingSparesPagesThatAWriterHasPutToOtherUses(t *testing.T) {
	path := newPath(t)
	s, other := openAt(t, path), openAt(t, path)
	crowd(t, s, 1000)
	pages := must(all(t.Context(), s.reader, statement{text: "SELECT pageno FROM dbstat"}, (*row).int))
	apply(t, other, &edits{remove: []kinds.Record{company("acme")}})
	// Every byte of this body could begin a b-tree page.
	article := &kinds.Story{Key: "long", Body: string(bytes.Repeat([]byte{2, 5, 10, 13, 2}, 20_000))}
	apply(t, other, &edits{put: []kinds.Record{article}})

	require.NoError(t, s.writeAside(t.Context(), func(w *writer) { w.wipePages(append(pages, 1_000_000)) }))
	require.Equal(t, article, must(other.Records(t.Context(), kinds.Stories, []string{"long"}))[0])
	requireSound(t, other)
}

package sqlite

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "graph.db") }

func openAt(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// edits are the records to put and to remove, with a write's other changes.
type edits struct {
	put, remove []kinds.Record
	store.Changes
}

func (e *edits) plan(ctx context.Context) store.Plan {
	return func(stored store.Reader) (_ *store.Changes, err error) {
		overlay, changes := store.NewOverlay(stored), e.Changes
		overlay.Put(e.put...)
		overlay.Remove(e.remove...)
		changes.Records, err = overlay.Changes(ctx)
		return &changes, err
	}
}

func (e *edits) write(ctx context.Context, s *Store) error { return s.Write(ctx, e.plan(ctx)) }

func apply(t testing.TB, s *Store, changes *edits) {
	t.Helper()
	require.NoError(t, changes.write(t.Context(), s))
}

func company(key string) *kinds.Company { return &kinds.Company{Naming: kinds.Naming{Key: key}} }

func person(key string) *kinds.Person { return &kinds.Person{Naming: kinds.Naming{Key: key}} }

func minister(key string) *kinds.Minister { return &kinds.Minister{Naming: kinds.Naming{Key: key}} }

// onWriter runs SQL on the store's writing connection.
func onWriter(t *testing.T, s *Store, text string) {
	t.Helper()
	require.NoError(t, s.writers.use(t.Context(), func(c *conn) error { return c.command(t.Context(), "test", text) }))
}

// staff puts a company and people who work there.
func staff(employer string, keys ...string) *edits {
	changes := &edits{put: []kinds.Record{company(employer)}}
	for _, key := range keys {
		changes.put = append(changes.put, person(key), &kinds.Employment{Key: key + "@" + employer, Person: key, Company: employer})
	}
	return changes
}

func numbered(prefix string, count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = fmt.Sprint(prefix, i)
	}
	return keys
}

func annsColleagues(t *testing.T, s *Store) []string {
	t.Helper()
	pages, err := s.Colleagues(t.Context(), []string{"ann"}, store.ColleagueQuery{Depth: 2}, domain.Everything)
	require.NoError(t, err)
	return domain.Map(pages[0].Items, func(c store.Colleague) string { return c.Person.Key })
}

func TestWriterIsDurableAndWipes(t *testing.T) {
	s := openAt(t, newPath(t))
	settings, err := one(t.Context(), reader{s.writers}, statement{text: `SELECT journal_mode || ' ' || synchronous || ' ' || secure_delete
		FROM pragma_journal_mode, pragma_synchronous, pragma_secure_delete`}, (*row).text)
	require.NoError(t, err)
	require.Equal(t, "wal 2 1", settings)
}

// Earlier versions have a race that can corrupt a file in WAL mode.
func TestSQLiteIsAtLeast3_51_3(t *testing.T) {
	version, err := one(t.Context(), openAt(t, newPath(t)).reader, statement{text: "SELECT sqlite_version()"}, (*row).text)
	require.NoError(t, err)
	var major, minor, patch int
	_, err = fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch)
	require.NoError(t, err)
	require.GreaterOrEqual(t, major*1e6+minor*1e3+patch, 3_051_003)
}

func TestCompactLeavesOneSegment(t *testing.T) {
	s := openAt(t, newPath(t))
	for _, key := range []string{"ann", "bob", "cy"} {
		changes := staff("acme", key)
		changes.Terms = []store.Terms{{Node: domain.ID{Kind: domain.KindPerson, Key: key}, Terms: []string{"staff"}}}
		apply(t, s, changes)
	}
	segments := func() int {
		return must(one(t.Context(), s.reader, statement{text: "SELECT count(DISTINCT segid) FROM entity_terms_idx"}, (*row).int))
	}
	require.Equal(t, 3, segments())
	require.NoError(t, s.Compact(t.Context()))
	require.Equal(t, 1, segments())
	require.Len(t, must(s.MatchEntities(t.Context(), []store.TermQuery{{Groups: [][]string{{"staff"}}}}))[0], 3)
}

func TestBackupRestores(t *testing.T) {
	s, copied := openAt(t, newPath(t)), filepath.Join(t.TempDir(), "copy?#%41.db")
	apply(t, s, staff("acme", "ann", "bob"))
	require.NoError(t, s.Write(t.Context(), func(stored store.Reader) (*store.Changes, error) {
		return must(staff("acme", "cy").plan(t.Context())(stored)), Backup(t.Context(), s.path, copied)
	}), "a backup does not wait for a writer")
	require.ErrorContains(t, Backup(t.Context(), s.path, copied), "exists already")
	require.ErrorContains(t, Backup(t.Context(), s.path, filepath.Join(t.TempDir(), "none", "copy.db")), "create the folder")

	restored := openAt(t, copied)
	require.Equal(t, []string{"bob"}, annsColleagues(t, restored))
	apply(t, restored, staff("acme", "di"))
	require.Equal(t, []string{"bob", "di"}, annsColleagues(t, restored))
}

func TestWriterWaitsForAnotherHandle(t *testing.T) {
	path := newPath(t)
	importer, server := openAt(t, path), openAt(t, path)
	patient := make(chan error, 1)
	require.NoError(t, importer.Load(t.Context(), func(stored store.Reader) (*store.Changes, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		require.ErrorIs(t, staff("acme", "late").write(ctx, server), context.DeadlineExceeded)
		go func() { patient <- staff("acme", "bob").write(t.Context(), server) }()
		time.Sleep(50 * time.Millisecond)
		return staff("acme", "ann").plan(t.Context())(stored)
	}))
	require.NoError(t, <-patient)
	require.Equal(t, []string{"bob"}, annsColleagues(t, server))
}

func TestCancellingStopsAStatement(t *testing.T) {
	s := openAt(t, newPath(t))
	const endless = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	for _, text := range []string{endless + "SELECT count(*) FROM n", endless + "SELECT i FROM n"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		require.ErrorIs(t, s.query(ctx, statement{text: text}, func(*row) {}), context.DeadlineExceeded)
		cancel()
		require.NoError(t, s.Ping(t.Context()))
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	s := openAt(t, newPath(t))
	apply(t, s, staff("acme", "ann", "bob"))
	onWriter(t, s, "PRAGMA max_page_count = 1") // SQLite takes that for the present size
	err := staff("acme", numbered("p", 500)...).write(t.Context(), s)
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
	require.ErrorContains(t, err, "disk is full")
	require.Equal(t, []string{"bob"}, annsColleagues(t, s))

	onWriter(t, s, "PRAGMA max_page_count = 1000000")
	apply(t, s, staff("acme", "cy"))
	require.Equal(t, []string{"bob", "cy"}, annsColleagues(t, s))
}

func TestClosedStoreIsUnavailable(t *testing.T) {
	s := openAt(t, newPath(t))
	require.NoError(t, s.Close())
	for _, err := range []error{s.Ping(t.Context()), s.Warm(t.Context()), store.Apply(t.Context(), s, nil)} {
		require.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
	}
}

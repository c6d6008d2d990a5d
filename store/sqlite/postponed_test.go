package sqlite

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// layoutOf lists each table's indexes in the order in which SQLite considers them, and what else a filling store changes.
func layoutOf(t *testing.T, s *Store) []string {
	t.Helper()
	var lines []string
	for _, text := range []string{
		"SELECT sql FROM sqlite_schema ORDER BY tbl_name, type, rowid",
		"SELECT name FROM setting",
		"SELECT k FROM entity_terms_config WHERE (k, v) NOT IN (VALUES ('hashsize', 1048576), ('automerge', 4), ('crisismerge', 16))",
	} {
		some, err := all(t.Context(), s.reader, statement{name: "test", text: text}, (*row).text)
		require.NoError(t, err)
		lines = append(lines, some...)
	}
	return lines
}

func openToFill(t *testing.T, path string) *Store {
	t.Helper()
	s, err := OpenToFill(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

func TestPostponedIndexesAreBuiltBeforeAnyoneNeedsThem(t *testing.T) {
	ctx, whole := t.Context(), layoutOf(t, openAt(t, newPath(t)))
	for name, complete := range map[string]func(*testing.T, *Store) *Store{
		"when asked": func(t *testing.T, s *Store) *Store {
			require.NoError(t, s.BuildIndexes(ctx))
			return s
		},
		"for another process": func(t *testing.T, s *Store) *Store { return openAt(t, s.path) },
		"for another import":  func(t *testing.T, s *Store) *Store { return openToFill(t, s.path) },
		"in a backup": func(t *testing.T, s *Store) *Store {
			copied := filepath.Join(t.TempDir(), "copy.db")
			require.NoError(t, Backup(ctx, s.path, copied))
			return openAt(t, copied)
		},
		"for a batch that reads a company's jobs": func(t *testing.T, s *Store) *Store {
			require.NoError(t, s.Load(ctx, func(r store.Reader) (*store.Changes, error) {
				_, err := r.Links(ctx, store.Hop{Link: kinds.Employments, At: kinds.To}, []domain.ID{company("a").ID()}, domain.Everything)
				return nil, err
			}))
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := openToFill(t, newPath(t))
			rows := edits{put: []kinds.Record{
				company("a"), &kinds.Person{Naming: kinds.Naming{Key: "p"}}, &kinds.Employment{Key: "j", Person: "p", Company: "a", Title: "Cook"},
			}}
			require.NoError(t, s.Load(ctx, rows.plan(ctx)))
			require.Less(t, len(layoutOf(t, s)), len(whole))

			completed := complete(t, s)
			require.Equal(t, whole, layoutOf(t, completed))
			verdict, err := one(ctx, completed.reader, statement{name: "test", text: "PRAGMA integrity_check"}, (*row).text)
			require.NoError(t, err)
			require.Equal(t, "ok", verdict)
			require.NoError(t, s.BuildIndexes(ctx))
			require.Equal(t, whole, layoutOf(t, s))
		})
	}
}

func TestAFileThatExistsKeepsItsIndexes(t *testing.T) {
	served := openAt(t, newPath(t))
	whole := layoutOf(t, served)
	require.Equal(t, whole, layoutOf(t, openToFill(t, served.path)))
}

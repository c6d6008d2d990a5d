package staging

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func namesIn(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func contentOf(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func fileWith(t *testing.T, target, content string) *File {
	file, err := NewFile(target)
	require.NoError(t, err)
	t.Cleanup(file.Discard)
	require.NoError(t, os.WriteFile(file.Path, []byte(content), 0o600))
	return file
}

func folderWith(t *testing.T, target string, names ...string) *Folder {
	folder, err := NewFolder(target)
	require.NoError(t, err)
	t.Cleanup(folder.Discard)
	for _, name := range names {
		require.NoError(t, os.WriteFile(folder.Path(name), []byte("staged"), 0o600))
	}
	return folder
}

func TestAFileGetsItsNameLast(t *testing.T) {
	target := filepath.Join(t.TempDir(), "copy")
	first, second := fileWith(t, target, "first"), fileWith(t, target, "second")
	require.NoFileExists(t, target)
	require.NoError(t, first.Publish())
	require.ErrorIs(t, second.Publish(), fs.ErrExist)
	require.Equal(t, "first", contentOf(t, target))
	require.NoError(t, second.Replace())
	first.Discard()
	second.Discard()
	require.Equal(t, "second", contentOf(t, target))
	require.Equal(t, []string{"copy"}, namesIn(t, filepath.Dir(target)))
}

func TestANewFolderAppearsWhole(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "new")
	target := filepath.Join(parent, "out")
	folder := folderWith(t, target+"/", "a", "b")
	require.NoDirExists(t, target)
	require.NoError(t, folder.Publish())
	folder.Discard()
	require.Equal(t, []string{"a", "b"}, namesIn(t, target))
	require.Equal(t, []string{"out"}, namesIn(t, parent))
}

func TestAFolderThatExistsGetsAllFilesOrNone(t *testing.T) {
	target := t.TempDir()
	folder := folderWith(t, target, "a", "b")
	require.NoError(t, os.WriteFile(filepath.Join(target, "b"), []byte("mine"), 0o600))
	require.ErrorIs(t, folder.Publish(), fs.ErrExist)
	require.ErrorContains(t, CheckWhole(target), "is incomplete", "this is what a kill between two moves leaves")
	folder.Discard()
	require.Equal(t, []string{"b"}, namesIn(t, target))
	require.Equal(t, "mine", contentOf(t, filepath.Join(target, "b")))

	require.NoError(t, folderWith(t, target, "a", "c").Publish())
	require.NoError(t, CheckWhole(target))
	require.Subset(t, namesIn(t, target), []string{"a", "b", "c"})
}

func TestOnlyWhatAKilledCommandLeftIsRemoved(t *testing.T) {
	dir, earlier := t.TempDir(), time.Now().Add(-2*settling)
	target, foreign := filepath.Join(dir, "copy"), filepath.Join(dir, prefix+"novel")
	require.NoError(t, os.Mkdir(foreign, 0o700))
	alive, killed := fileWith(t, target, "alive"), fileWith(t, target, "killed")
	require.NoError(t, killed.lock.Close())
	for _, path := range []string{alive.lock.Path(), killed.lock.Path(), foreign} {
		require.NoError(t, os.Chtimes(path, earlier, earlier))
	}
	fileWith(t, target, "next")
	require.NoDirExists(t, killed.root)
	require.FileExists(t, alive.Path)
	require.DirExists(t, foreign)
}

// Package staging keeps files out of sight until they are complete and on disk,
// so that a killed command leaves nothing unfinished under its final name.
package staging

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// An area is a folder named with prefix, which holds these entries.
const (
	prefix = ".unfinished-"
	// lockName is locked for as long as the area's command lives.
	lockName = "interlock.lock"
	// writingName is the folder of the files, and movingName is its name while they move out one by one.
	writingName, movingName = "writing", "moving"
)

// area is a hidden folder on the same disk as the final names.
type area struct {
	root string
	lock *flock.Flock
}

func newArea(parent string) (area, error) {
	removeAbandoned(parent)
	root, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return area{}, err
	}
	a := areaAt(root)
	_, _ = a.lock.TryLock() // on a disk without locks, nobody can take the area for abandoned either
	if err := os.Mkdir(a.writing(), 0o777); err != nil {
		a.Discard()
		return area{}, err
	}
	return a, nil
}

func areaAt(root string) area { return area{root, flock.New(filepath.Join(root, lockName))} }

func areasIn(parent string) (areas []area) {
	entries, _ := os.ReadDir(parent) // what cannot be listed shows none
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
			areas = append(areas, areaAt(filepath.Join(parent, entry.Name())))
		}
	}
	return areas
}

func (a area) writing() string { return filepath.Join(a.root, writingName) }

func (a area) moving() string { return filepath.Join(a.root, movingName) }

func (a area) halfMoved() bool {
	left, _ := os.ReadDir(a.moving())
	return len(left) > 0
}

// Discard removes whatever was not published. It is always to be called.
func (a area) Discard() {
	// What stays is hidden, and the next area beside it tries again.
	_ = a.lock.Close()
	_ = os.RemoveAll(a.root)
}

// settling spares an area whose command has made the lock file and not yet locked it.
const settling = 10 * time.Second

// removeAbandoned removes what killed commands left, for it may be large and hold personal data.
func removeAbandoned(parent string) {
	for _, a := range areasIn(parent) {
		if info, err := os.Stat(a.lock.Path()); err != nil || time.Since(info.ModTime()) < settling || a.halfMoved() {
			continue
		}
		if free, _ := a.lock.TryLock(); free {
			a.Discard()
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// moveToFreeName fails with fs.ErrExist if the name is taken. A link checks that atomically, but not every disk has links.
func moveToFreeName(from, to string) error {
	switch {
	case os.Link(from, to) == nil:
		return os.Remove(from)
	case exists(to):
		return &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist}
	}
	return os.Rename(from, to)
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(file.Sync(), file.Close())
}

// syncNames makes a folder's entries durable, on the systems that allow it.
func syncNames(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

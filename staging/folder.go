package staging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is a set of files on their way into a folder.
type Folder struct {
	area
	target string
}

// NewFolder begins the files of target, which need not exist yet.
func NewFolder(target string) (*Folder, error) {
	target = filepath.Clean(target)
	parent := target
	if !exists(target) {
		parent = filepath.Dir(target)
	}
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, err
	}
	a, err := newArea(parent)
	if err != nil {
		return nil, err
	}
	return &Folder{a, target}, nil
}

// Path is where to write a file meanwhile.
func (f *Folder) Path(name string) string { return filepath.Join(f.writing(), name) }

// Publish moves the files into view, and overwrites none. A new folder appears in one step.
// One that exists may be a mount point or hold other files, so it gets them one by one.
func (f *Folder) Publish() error {
	files, err := os.ReadDir(f.writing())
	if err != nil {
		return err
	}
	if err := filepath.WalkDir(f.writing(), syncEntry); err != nil {
		return err
	}
	if !exists(f.target) {
		defer syncNames(filepath.Dir(f.target))
		return os.Rename(f.writing(), f.target)
	}
	defer syncNames(f.target)
	return f.moveEach(files)
}

func syncEntry(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	if entry.IsDir() {
		syncNames(path)
		return nil
	}
	return syncFile(path)
}

func (f *Folder) moveEach(files []os.DirEntry) error {
	if err := os.Rename(f.writing(), f.moving()); err != nil {
		return err
	}
	for i, file := range files {
		if err := moveToFreeName(filepath.Join(f.moving(), file.Name()), filepath.Join(f.target, file.Name())); err != nil {
			for _, moved := range files[:i] {
				_ = os.RemoveAll(filepath.Join(f.target, moved.Name())) // the first error is the one to report
			}
			return err
		}
	}
	return nil
}

// CheckFree fails for a folder with an entry whose name clashes with what is to be written. The folder need not exist.
func CheckFree(dir string, clashes func(name string) bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if clashes(entry.Name()) {
			return fmt.Errorf("%s already exists: choose a new or empty folder", filepath.Join(dir, entry.Name()))
		}
	}
	return err
}

// CheckWhole fails for a folder that has only some of its files, as its command was killed while it moved them in.
func CheckWhole(dir string) error {
	for _, a := range areasIn(dir) {
		if a.halfMoved() {
			return fmt.Errorf("%s is incomplete, as the command that wrote it did not finish: move the rest in from %s", dir, a.moving())
		}
	}
	return nil
}

package place

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"

	"interlock/domain"
)

// The markers of a folder. Spark and its kin know the first, and pass over all.
const (
	// Finished is written last.
	Finished = "_SUCCESS"
	// unfinished is written first where a folder cannot appear in one step.
	unfinished = "_UNFINISHED"
	// Cursor is a file of the Batch that says which moment the others show.
	Cursor = "_CURSOR"
)

var markers = []string{Finished, unfinished, Cursor}

// ErrLeftBehind says that a Batch could not remove all that it wrote.
var ErrLeftBehind = errors.New("some of its files are left, marked as unfinished: delete them")

// Batch is a set of files that count only once all are complete. It overwrites nothing but markers.
type Batch interface {
	// Create begins a file, whose name may lead through folders.
	Create(name string) (io.WriteCloser, error)
	// Publish follows the closing of the last file.
	Publish() error
	// Discard is always to be called. It removes the files unless they were published.
	Discard() error
}

// NewFolder begins the files of dir, which need not exist, and must hold no entry that clashes.
func NewFolder(ctx context.Context, dir Place, clashes func(name string) bool) (Batch, error) {
	return dir.newFolder(ctx, clashes)
}

func checkFree(ctx context.Context, dir Place, clashes func(name string) bool) error {
	entries, err := dir.List(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if clashes(entry.Name()) {
			return taken(entry)
		}
	}
	return err
}

func taken(at Place) error { return fmt.Errorf("%s already exists: choose a new or empty folder", at) }

// CheckFinished fails for a folder whose Batch was begun and not published. One without markers passes.
func CheckFinished(ctx context.Context, dir Place) error {
	if _, begun, err := Look(ctx, dir.Join(unfinished)); err != nil {
		return err
	} else if !begun {
		return dir.checkWhole()
	}
	if _, finished, err := Look(ctx, dir.Join(Finished)); err != nil || finished {
		return err
	}
	return domain.Invalid("%s is incomplete, as the export that writes it has not finished: wait for it or, if it was killed, delete the folder and export again", dir)
}

// Look is Stat for a marker: it takes what it may not see for absent, as rights often end at a folder.
func Look(ctx context.Context, at Place) (found Entry, exists bool, err error) {
	found, err = at.Stat(ctx)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
		return Entry{}, false, nil
	}
	return found, err == nil, err
}

package staging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is one file on its way to its name.
type File struct {
	area
	// Path is where to write it meanwhile.
	Path   string
	target string
}

// NewFile begins an empty file that only its owner can read.
func NewFile(target string) (*File, error) {
	a, err := newArea(filepath.Dir(target))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("its folder does not exist; create the folder first")
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose a folder that you can write to", errors.Unwrap(err))
	}
	f := &File{a, filepath.Join(a.writing(), "file"), target}
	if err := os.WriteFile(f.Path, nil, 0o600); err != nil {
		f.Discard()
		return nil, err
	}
	return f, nil
}

// Publish gives the file its name, or fails with fs.ErrExist if that is taken.
func (f *File) Publish() error { return f.publish(moveToFreeName) }

// Replace gives the file its name, in place of any that has it.
func (f *File) Replace() error { return f.publish(os.Rename) }

func (f *File) publish(move func(from, to string) error) error {
	if err := syncFile(f.Path); err != nil {
		return err
	}
	defer syncNames(filepath.Dir(f.target))
	return move(f.Path, f.target)
}

package place

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"interlock/staging"
)

// What is written may hold contact details and ad IDs, so only its owner may read it.
const (
	privateFile   = 0o600
	privateFolder = 0o700
)

// Local is a path on this machine.
type Local string

func (l Local) String() string { return string(l) }

// Name implements Place.
func (l Local) Name() string { return filepath.Base(string(l)) }

// Join implements Place.
func (l Local) Join(path string) Place { return Local(filepath.Join(string(l), path)) }

// Parent implements Place. It goes on above the working folder.
func (l Local) Parent() (Place, bool) {
	path := filepath.Clean(string(l))
	if name := filepath.Base(path); name == "." || name == ".." {
		path, _ = filepath.Abs(path) // without a working folder, this is the top
	}
	return Local(filepath.Dir(path)), path != "" && filepath.Dir(path) != path
}

// Stat implements Place.
func (l Local) Stat(context.Context) (Entry, error) {
	info, err := os.Stat(string(l))
	if err != nil {
		return Entry{}, err
	}
	found := Entry{Place: l, IsFolder: info.IsDir(), Modified: info.ModTime()}
	if info.Mode().IsRegular() {
		found.Size = info.Size()
	}
	return found, nil
}

// List implements Place.
func (l Local) List(ctx context.Context) ([]Entry, error) {
	names, err := os.ReadDir(string(l))
	entries := make([]Entry, len(names))
	for i, name := range names {
		at := l.Join(name.Name())
		found, err := at.Stat(ctx)
		found.Place, found.Broken = at, err
		entries[i] = found
	}
	return entries, err
}

func (l Local) open(context.Context, Entry) (File, error) { return os.Open(string(l)) }

func (l Local) checkWhole() error { return staging.CheckWhole(string(l)) }

// NewFile implements Place. A pipe, a device or a link gets the bytes as they come.
func (l Local) NewFile(context.Context) (Draft, error) {
	if info, err := os.Lstat(string(l)); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(string(l), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, privateFile)
		return directFile{file}, err
	}
	staged, err := staging.NewFile(string(l))
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", l, err)
	}
	file, err := os.OpenFile(staged.Path, os.O_WRONLY, 0)
	if err != nil {
		staged.Discard()
	}
	return stagedFile{file, staged}, err
}

type directFile struct{ *os.File }

func (f directFile) Publish() error { return f.Close() }

func (f directFile) Discard() { _ = f.Close() }

type stagedFile struct {
	*os.File
	staged *staging.File
}

func (f stagedFile) Publish() error {
	if err := f.Close(); err != nil {
		return err
	}
	return f.staged.Replace()
}

func (f stagedFile) Discard() {
	_ = f.Close()
	f.staged.Discard()
}

func (l Local) newFolder(ctx context.Context, clashes func(string) bool) (Batch, error) {
	free := func() error { return checkFree(ctx, l, clashes) }
	if err := free(); err != nil {
		return nil, err
	}
	staged, err := staging.NewFolder(string(l))
	return &stagedFolder{dir: string(l), staged: staged, free: free}, err
}

type stagedFolder struct {
	dir    string
	staged *staging.Folder
	files  []*os.File
	free   func() error
}

func (f *stagedFolder) Create(name string) (io.WriteCloser, error) {
	path := f.staged.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err == nil {
		f.files = append(f.files, file)
	}
	return file, err
}

// Publish takes over the markers that were left when an earlier export's tables were removed.
func (f *stagedFolder) Publish() error {
	if err := f.free(); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(f.dir, Cursor)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f.staged.Publish(); err != nil {
		return err
	}
	marker, err := os.OpenFile(filepath.Join(f.dir, Finished), os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return cmp.Or(err, marker.Close())
}

func (f *stagedFolder) Discard() error {
	for _, file := range f.files {
		_ = file.Close()
	}
	f.staged.Discard()
	return nil
}

package source

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Hidden reports whether a file is bookkeeping, such as _SUCCESS, a .crc file or Excel's ~$ lock.
func Hidden(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".crc")
}

type files struct {
	name    string
	parts   []part
	dialect Dialect
}

type part struct {
	path, origin string
	size         int64
}

// Files is the file, or the folder of part files, with this name in dir.
func Files(dir, name string, dialect Dialect) (Source, error) {
	root := name
	if !filepath.IsAbs(name) {
		root = filepath.Join(dir, name)
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	found := &files{name: name, dialect: dialect}
	if !info.IsDir() {
		found.parts = []part{{root, name, info.Size()}}
		return found, dialect.Check()
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(inner string, entry fs.DirEntry, err error) error {
		switch hidden := inner != "." && Hidden(filepath.Base(inner)); {
		case err != nil:
			return failure(name, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		path := filepath.Join(root, inner)
		info, err := os.Stat(path)
		if err == nil {
			found.parts = append(found.parts, part{path, filepath.Join(name, inner), info.Size()})
		}
		return err
	})
	return found, cmp.Or(err, dialect.Check())
}

func (f *files) Name() string { return f.name }

func (f *files) Size() (size int64) {
	for _, part := range f.parts {
		size += part.size
	}
	return size
}

func (f *files) Read(ctx context.Context, visit Visitor) error {
	for _, part := range f.parts {
		if err := f.readPart(ctx, part, withPartitions(strings.TrimPrefix(part.origin, f.name), visit)); err != nil {
			return err
		}
	}
	return nil
}

func (f *files) readPart(ctx context.Context, part part, visit Visitor) error {
	opened, err := os.Open(part.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	file := &watchedFile{ctx, opened, visit.Progress}
	return readContent(ctx, file, part, f.dialect, visit)
}

// watchedFile reports progress and stops when the context ends.
type watchedFile struct {
	ctx      context.Context
	file     content
	progress func(int64)
}

func (w *watchedFile) Read(into []byte) (int, error) { return w.watch(w.file.Read(into)) }

func (w *watchedFile) ReadAt(into []byte, offset int64) (int, error) {
	return w.watch(w.file.ReadAt(into, offset))
}

func (w *watchedFile) watch(count int, err error) (int, error) {
	if w.progress != nil {
		w.progress(int64(count))
	}
	return count, cmp.Or(w.ctx.Err(), err)
}

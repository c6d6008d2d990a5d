package source

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"

	"interlock/domain"
	"interlock/internal/place"
)

// maxDepth ends a walk through links that lead in a circle.
const maxDepth = 32

// Hidden reports whether a file is bookkeeping, such as _SUCCESS, a .crc file, Excel's ~$ lock or Hadoop's marker of a folder.
func Hidden(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(name, ".crc") || strings.HasSuffix(name, "_$folder$")
}

type files struct {
	name    string
	parts   []part
	dialect Dialect
}

type part struct {
	file   place.Entry
	origin string
	size   int64
}

// Files is the file, or the folder of part files, that name leads to from dir. The name may be an address of its own.
func Files(ctx context.Context, dir place.Place, name string, dialect Dialect) (Source, error) {
	at, err := place.Resolve(dir, name)
	if err != nil {
		return nil, err
	}
	// An export that has not finished is also why a file is missing.
	if parent, exists := at.Parent(); exists {
		if err := CheckFolder(ctx, parent); err != nil {
			return nil, err
		}
	}
	found, err := at.Stat(ctx)
	if err != nil {
		return nil, err
	}
	if place.IsAddress(name) {
		name = at.String()
	}
	return FilesAt(ctx, found, name, dialect)
}

// FilesAt is Files for an entry of a folder that has passed CheckFolder.
func FilesAt(ctx context.Context, found place.Entry, name string, dialect Dialect) (Source, error) {
	all := &files{name: name, dialect: dialect}
	if found.IsFolder {
		if err := checkPartitioned(ctx, found); err != nil {
			return all, err
		}
	}
	return all, cmp.Or(all.add(ctx, found, name, 0), dialect.Check())
}

func (f *files) add(ctx context.Context, found place.Entry, origin string, depth int) error {
	if !found.IsFolder {
		f.parts = append(f.parts, part{found, origin, found.Size})
		return found.Broken
	}
	if depth > maxDepth {
		return domain.Invalid("%s has folders more than %d deep: does a link lead back into it?", f.name, maxDepth)
	}
	entries, err := listParts(ctx, found)
	for _, entry := range entries {
		if err == nil && !Hidden(entry.Name()) {
			err = f.add(ctx, entry, strings.TrimSuffix(origin, "/")+"/"+entry.Name(), depth+1)
		}
	}
	return err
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
	opened, err := part.file.Open(ctx)
	if err != nil {
		return err
	}
	defer opened.Close()
	if inFolder := part.origin != f.name; inFolder && part.size < blankBytes && holdsNothing(opened) {
		return nil
	}
	file := &watchedFile{ctx: ctx, file: opened, progress: visit.Progress, unreported: part.size}
	err = readContent(ctx, file, part, f.dialect, visit)
	return cmp.Or(file.failed, err)
}

// blankBytes is more than an empty gzip takes, with its file name.
const blankBytes = 512

// holdsNothing reports whether a part holds nothing, zipped or not, as when its writer had no rows for it.
func holdsNothing(file io.ReaderAt) bool {
	start := make([]byte, blankBytes)
	count, err := file.ReadAt(start, 0)
	if !errors.Is(err, io.EOF) {
		return false
	}
	text := start[:count]
	if unzipped, err := gzip.NewReader(bytes.NewReader(text)); err == nil {
		if text, err = io.ReadAll(unzipped); err != nil {
			return false
		}
	}
	return len(bytes.Trim(text, "\ufeff \t\r\n")) == 0
}

// watchedFile reports progress and stops when the context ends.
type watchedFile struct {
	ctx      context.Context
	file     content
	progress func(int64)
	// unreported caps the progress, since some formats read parts of a file twice.
	unreported int64
	// failed is the first failure to read, which a format may have taken for the end of the file, or for damage.
	failed error
}

func (w *watchedFile) Read(into []byte) (int, error) { return w.watch(w.file.Read(into)) }

func (w *watchedFile) ReadAt(into []byte, offset int64) (int, error) {
	return w.watch(w.file.ReadAt(into, offset))
}

func (w *watchedFile) watch(count int, err error) (int, error) {
	if w.progress != nil {
		fresh := min(int64(count), w.unreported)
		w.unreported -= fresh
		w.progress(fresh)
	}
	if !errors.Is(err, io.EOF) {
		w.failed = cmp.Or(w.failed, err)
	}
	return count, cmp.Or(w.ctx.Err(), w.failed, err)
}

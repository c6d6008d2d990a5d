package source

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"interlock/domain"
)

// The formats of file.
const (
	CSV       = "csv"
	TSV       = "tsv"
	JSONLines = "jsonl"
	Parquet   = "parquet"
	XLSX      = "xlsx"
)

var formatsByExtension = map[string]string{
	".csv": CSV, ".tsv": TSV, ".tab": TSV, ".jsonl": JSONLines, ".ndjson": JSONLines, ".json": JSONLines,
	".parquet": Parquet, ".xlsx": XLSX,
}

// Dialect says how files are written. Whatever is left empty is worked out from each file.
type Dialect struct {
	Format    string `yaml:"format"`
	Encoding  string `yaml:"encoding"`
	Separator string `yaml:"separator"`
	Quoting   string `yaml:"quoting"`
	// Header names the columns of files that have no header.
	Header []string `yaml:"header"`
	Sheet  string   `yaml:"sheet"`
}

// Check refuses unknown settings.
func (d Dialect) Check() error {
	if !slices.Contains([]string{"", CSV, TSV, JSONLines, Parquet, XLSX}, d.Format) {
		return domain.Invalid("the format is csv, tsv, jsonl, parquet or xlsx, not %q", domain.Excerpt(d.Format))
	}
	if !slices.Contains([]string{"", QuoteDouble, QuoteBackslash, QuoteNone}, d.Quoting) {
		return domain.Invalid("the quoting is double, backslash or none, not %q", domain.Excerpt(d.Quoting))
	}
	if strings.ContainsAny(d.Separator, "\"\r\n") {
		return domain.Invalid("a separator cannot be a quote or a line break")
	}
	_, err := decoderFor(d.Encoding)
	return err
}

// SplitName parts a file's name into its stem and the format that its extension stands for, or "".
func SplitName(name string) (stem, format string) {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension), formatsByExtension[strings.ToLower(extension)]
}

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
	raw := bufio.NewReaderSize(file, 64<<10)
	if begins(raw, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return failure(part.origin, err)
		}
		raw = bufio.NewReaderSize(unzipped, 64<<10)
	}
	_, named := SplitName(part.path)
	format := cmp.Or(f.dialect.Format, named, formatByContent(raw))
	switch format {
	case Parquet:
		return readParquet(file, part, visit)
	case XLSX:
		return readXLSX(ctx, raw, part.origin, f.dialect, visit)
	}
	text, err := newLines(raw, f.dialect.Encoding)
	switch {
	case err != nil:
		return err
	case format == JSONLines:
		return readJSONLines(text, part.origin, visit)
	case format == TSV:
		return readDelimited(text, part.origin, "\t", f.dialect, visit)
	}
	return readDelimited(text, part.origin, ",", f.dialect, visit)
}

// formatByContent is for part files without an extension.
func formatByContent(raw *bufio.Reader) string {
	switch {
	case begins(raw, "PAR1"):
		return Parquet
	case begins(raw, "{"):
		return JSONLines
	}
	return CSV
}

func begins(raw *bufio.Reader, prefix string) bool {
	start, _ := raw.Peek(len(prefix))
	return string(start) == prefix
}

// watchedFile reports progress and stops when the context ends.
type watchedFile struct {
	ctx  context.Context
	file interface {
		io.Reader
		io.ReaderAt
	}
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

package source

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"io"
	"path"
	"strings"
)

// content is an open file. Formats that need to jump about in it use ReadAt.
type content interface {
	io.Reader
	io.ReaderAt
}

// readContent reads one file by its format.
func readContent(ctx context.Context, file content, part part, dialect Dialect, visit Visitor) error {
	raw := bufio.NewReaderSize(file, 64<<10)
	if begins(raw, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return failure(part.origin, err)
		}
		raw = bufio.NewReaderSize(unzipped, 64<<10)
	}
	_, named := SplitName(part.origin)
	format := cmp.Or(dialect.Format, named, formatByContent(raw, part.origin))
	switch format {
	case Parquet:
		return readParquet(file, part, visit)
	case XLSX:
		return readXLSX(ctx, file, part, dialect, visit)
	case Feed:
		return readFeed(raw, part.origin, dialect.Encoding, visit)
	}
	text, err := decoded(raw, dialect.Encoding)
	switch {
	case err != nil:
		return err
	case format == JSON, format == JSONLines:
		return readJSON(text, part.origin, format, dialect.Records, visit)
	case format == TSV:
		return readDelimited(newLines(text), part.origin, "\t", dialect, visit)
	}
	return readDelimited(newLines(text), part.origin, ",", dialect, visit)
}

// formatByContent is for files whose extension does not say, such as part files without one.
func formatByContent(raw *bufio.Reader, name string) string {
	switch {
	case begins(raw, "PAR1"):
		return Parquet
	case begins(raw, "PK\x03\x04"), begins(raw, "\xd0\xcf\x11\xe0"): // the reader names the kinds of workbook that it refuses
		return XLSX
	case begins(raw, "{"):
		return JSONLines
	case begins(raw, "[{"), begins(raw, "[\n"), begins(raw, "[\r"):
		return JSON
	case begins(raw, "<?xml"), begins(raw, "<rss"), begins(raw, "<feed"), strings.Contains(strings.ToLower(path.Base(name)), ".xml"):
		return Feed
	}
	return CSV
}

func begins(raw *bufio.Reader, prefix string) bool {
	start, _ := raw.Peek(len(prefix))
	return string(start) == prefix
}

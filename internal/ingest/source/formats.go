package source

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"io"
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
	format := cmp.Or(dialect.Format, named, formatByContent(raw))
	switch format {
	case Parquet:
		return readParquet(file, part, visit)
	case XLSX:
		return readXLSX(ctx, raw, part.origin, dialect, visit)
	}
	text, err := newLines(raw, dialect.Encoding)
	switch {
	case err != nil:
		return err
	case format == JSONLines:
		return readJSONLines(text, part.origin, visit)
	case format == TSV:
		return readDelimited(text, part.origin, "\t", dialect, visit)
	}
	return readDelimited(text, part.origin, ",", dialect, visit)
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

package source

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"

	"interlock/domain"
)

const (
	maxWorkbookBytes = 2 << 30 // unzipped
	// A part that unzips to more than maxDenseBytes may grow maxUnzipGrowth times. Ordinary ones grow 3 to 30 times.
	maxDenseBytes, maxUnzipGrowth = 64 << 20, 200
	workbookBlockBytes            = 1 << 20
)

// workbookArchive holds a workbook's parts by their paths in lower case.
type workbookArchive map[string]*zip.File

func openWorkbookArchive(input io.ReaderAt, size int64) (workbookArchive, error) {
	blocks := &workbookBlocks{file: input, size: size}
	zipped, err := zip.NewReader(blocks, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, notAWorkbook(blocks)
	} else if err != nil {
		return nil, err
	}
	zipped.RegisterDecompressor(zip.Deflate, flate.NewReader)
	archive, room := workbookArchive{}, uint64(maxWorkbookBytes)
	for _, file := range zipped.File {
		if file.UncompressedSize64 > room { // archive/zip holds each part to this size
			return nil, domain.Errorf(domain.CodeLimitExceeded, "the workbook unzips to more than %d GB: save the sheet as CSV", maxWorkbookBytes>>30)
		}
		room -= file.UncompressedSize64
		archive[workbookPath(file.Name)] = file
	}
	return archive, nil
}

func workbookPath(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// notAWorkbook says what a file is that is no zip archive.
func notAWorkbook(file io.ReaderAt) error {
	switch start := bufio.NewReader(io.NewSectionReader(file, 0, 4)); {
	case begins(start, "\xd0\xcf\x11\xe0"):
		return domain.Invalid("the workbook has a password or is in the old .xls format: save it as .xlsx, without a password")
	case begins(start, "\x1f\x8b"):
		return domain.Invalid("the workbook is gzipped: unzip it first")
	case begins(start, "PK"):
		return domain.Invalid("the workbook is cut short or damaged")
	}
	return domain.Invalid("cannot be read as an xlsx workbook: if it is text, name it .csv")
}

// workbookBlocks turns the small reads of archive/zip into large ones, as each may be a request to a bucket.
type workbookBlocks struct {
	file        io.ReaderAt
	size, start int64
	block       []byte
}

func (w *workbookBlocks) ReadAt(into []byte, offset int64) (count int, _ error) {
	for count < len(into) {
		at := offset + int64(count)
		if at < 0 || at >= w.size {
			return count, io.EOF
		}
		if at < w.start || at >= w.start+int64(len(w.block)) {
			if err := w.load(at); err != nil {
				return count, err
			}
		}
		count += copy(into[count:], w.block[at-w.start:])
	}
	return count, nil
}

func (w *workbookBlocks) load(from int64) error {
	if w.block == nil {
		w.block = make([]byte, min(w.size, workbookBlockBytes))
	}
	w.start = min(from, w.size-int64(len(w.block)))
	_, err := io.ReadFull(io.NewSectionReader(w.file, w.start, int64(len(w.block))), w.block)
	if err != nil {
		w.block = nil
	}
	return err
}

package source

import (
	"bufio"
	"cmp"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"interlock/domain"
)

// A row takes a page and a dictionary of every column, each unpacked whole. Together they
// may take maxPageBytes, or maxPageGrowth times what they take in the file if that is more.
const (
	maxPageBytes  = 256 << 20
	maxPageGrowth = 10
)

var errPagesTooLarge = domain.Errorf(domain.CodeLimitExceeded,
	"its pages unpack to more than %d MB at a time: a row may have %d MB, and many long rows need smaller pages or row groups", maxPageBytes>>20, MaxRowBytes>>20)

// pageSize is what pages take in the file and in memory.
type pageSize struct{ stored, unpacked int64 }

func newPageSize(stored, uncompressed, values int64) pageSize {
	const indexBytes = 4 // a run of equal values takes next to nothing until it is decoded
	return pageSize{stored, uncompressed + indexBytes*values}
}

func (s pageSize) plus(other pageSize) pageSize {
	return pageSize{s.stored + other.stored, s.unpacked + other.unpacked}
}

func (s pageSize) fits() bool { return s.unpacked <= max(maxPageBytes, maxPageGrowth*s.stored) }

// checkPageSizes refuses a row group that would exhaust memory. For most, the footer shows that they cannot.
func checkPageSizes(input io.ReaderAt, group *format.RowGroup) error {
	var whole, atOnce pageSize
	for i := range group.Columns {
		chunk := &group.Columns[i].MetaData
		whole = whole.plus(newPageSize(chunk.TotalCompressedSize, chunk.TotalUncompressedSize, chunk.NumValues))
	}
	if whole.fits() {
		return nil
	}
	for i := range group.Columns {
		largest, err := largestPage(input, &group.Columns[i].MetaData)
		if err != nil {
			return err
		}
		atOnce = atOnce.plus(largest)
	}
	if !atOnce.fits() {
		return errPagesTooLarge
	}
	return nil
}

// largestPage gives the size of a column's largest page with that of its dictionary.
func largestPage(input io.ReaderAt, chunk *format.ColumnMetaData) (pageSize, error) {
	var dictionary, largest pageSize
	err := eachPage(input, chunk, func(header *format.PageHeader, stored *io.SectionReader) error {
		values := max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues)
		size := newPageSize(stored.Size(), int64(header.UncompressedPageSize), int64(values))
		if header.Type == format.DictionaryPage {
			dictionary = size
		} else if size.unpacked > largest.unpacked {
			largest = size
		}
		return nil
	})
	return largest.plus(dictionary), err
}

// eachPage reads the headers of a column's pages, and leaves the pages to use.
func eachPage(input io.ReaderAt, chunk *format.ColumnMetaData, use func(*format.PageHeader, *io.SectionReader) error) (err error) {
	defer recoverDamage(&err)
	section := io.NewSectionReader(input, cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset), chunk.TotalCompressedSize)
	buffered := bufio.NewReader(section)
	for at := int64(0); at < section.Size() && err == nil; {
		var header format.PageHeader
		rest := io.NewSectionReader(section, at, section.Size()-at)
		buffered.Reset(rest)
		if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered)).Decode(&header); err != nil {
			return err
		}
		read, _ := rest.Seek(0, io.SeekCurrent)
		start, size := at+read-int64(buffered.Buffered()), int64(max(0, header.CompressedPageSize))
		at, err = start+size, use(&header, io.NewSectionReader(section, start, size))
	}
	return err
}

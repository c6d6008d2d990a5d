package source

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// pagePadding is what fastparquet adds to each page. The library takes it for two more
// texts, and prints a warning that cannot be turned off, or for a broken timestamp.
var pagePadding = make([]byte, 8)

// pages opens a column of a row group.
func (f *parquetFile) pages(group, leaf int) (_ parquet.Pages, err error) {
	defer recoverDamage(&err)
	chunk, stored := f.RowGroups()[group].ColumnChunks()[leaf].(*parquet.FileColumnChunk), &f.Metadata().RowGroups[group].Columns[leaf].MetaData
	troubled := slices.Contains([]format.Type{format.ByteArray, format.FixedLenByteArray, format.Int96}, stored.Type)
	if !troubled || stored.DictionaryPageOffset != 0 || !strings.HasPrefix(f.Metadata().CreatedBy, "fastparquet") {
		return chunk.Pages(), nil
	}
	pages, err := withoutPadding(f.input, stored)
	if err != nil {
		return nil, err
	}
	// The library takes the place of the pages from the metadata as it opens them.
	defer func(original format.ColumnMetaData) { *stored = original }(*stored)
	stored.DataPageOffset, stored.TotalCompressedSize = 0, int64(len(pages))
	return chunk.PagesFrom(bytes.NewReader(pages)), nil
}

// withoutPadding writes a column's pages again.
func withoutPadding(input io.ReaderAt, chunk *format.ColumnMetaData) (pages []byte, _ error) {
	codec := parquet.LookupCompressionCodec(chunk.Codec)
	err := eachPage(input, chunk, func(header *format.PageHeader, stored *io.SectionReader) error {
		page, err := io.ReadAll(stored)
		if err == nil && header.Type == format.DataPage && header.DataPageHeader.V.Encoding == format.Plain {
			if page, err = codec.Decode(make([]byte, 0, header.UncompressedPageSize), page); err != nil {
				return err
			}
			plain := bytes.TrimSuffix(page, pagePadding)
			page, err = codec.Encode(nil, plain)
			header.UncompressedPageSize, header.CompressedPageSize, header.CRC = int32(len(plain)), int32(len(page)), 0
		}
		if err != nil {
			return err
		}
		encoded, err := thrift.Marshal(new(thrift.CompactProtocol), header)
		pages = append(append(pages, encoded...), page...)
		return err
	})
	return pages, err
}

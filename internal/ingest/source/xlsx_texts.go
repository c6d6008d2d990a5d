package source

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
	"modernc.org/memory"

	"interlock/domain"
)

const (
	// A block is small, so that a text far from the last one is quick to reach.
	blockTexts, blockTextBytes = 128, 64 << 10
	maxUnpackedTextBytes       = 8 << 20
	textSlabBytes              = 4 << 20
	// textEnd follows each text of a block. It is no part of any UTF-8.
	textEnd = "\xff"
)

// The options are constant and valid.
var (
	textPacker = sync.OnceValue(func() *zstd.Encoder {
		packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
			zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(blockTextBytes))
		return packer
	})
	textUnpacker = sync.OnceValue(func() *zstd.Decoder {
		unpacker, _ := zstd.NewReader(nil)
		return unpacker
	})
)

// sharedTexts is the table in which most workbooks keep their texts, for cells to refer to by number.
// It is held compressed, which takes about as much memory as it has in the file, and needs no temporary file.
type sharedTexts struct {
	count  int
	blocks [][]byte
	// memory holds the blocks outside the heap, where the collector would let as much garbage gather again.
	memory memory.Allocator
	spare  []byte
	// firsts has the number of each block's first text.
	firsts        []int
	unpacked      map[int][]string
	unpackedBytes int
}

func (s *sharedTexts) read(archive workbookArchive, path string) error {
	var block, packed []byte
	first := 0
	pack := func() error {
		packed = textPacker().EncodeAll(block, packed[:0])
		s.firsts, block, first = append(s.firsts, first), block[:0], s.count
		return s.keep(packed)
	}
	s.unpacked = map[int][]string{}
	err := archive.each(path, func(x *workbookXML, tag xml.StartElement) (err error) {
		if tag.Name.Local != "si" {
			return nil
		}
		block, err = x.appendRichText(block, "si")
		block, s.count = append(block, textEnd...), s.count+1
		if err == nil && (s.count-first == blockTexts || len(block) >= blockTextBytes) {
			err = pack()
		}
		return err
	})
	return cmp.Or(err, pack())
}

func (s *sharedTexts) keep(block []byte) (err error) {
	if len(s.spare) < len(block) {
		if s.spare, err = s.memory.Malloc(max(len(block), textSlabBytes)); err != nil {
			return err
		}
	}
	size := copy(s.spare, block)
	s.blocks, s.spare = append(s.blocks, s.spare[:size]), s.spare[size:]
	return nil
}

func (s *sharedTexts) text(number string) (string, error) {
	index, err := strconv.Atoi(number)
	if err != nil || index < 0 || index >= s.count {
		return "", domain.Invalid("the workbook is damaged: a cell refers to a text that it lacks")
	}
	block, isFirst := slices.BinarySearch(s.firsts, index)
	if !isFirst {
		block--
	}
	if s.unpacked[block] == nil {
		texts, err := textUnpacker().DecodeAll(s.blocks[block], nil)
		if err != nil {
			return "", err
		}
		const stringBytes = 16
		size := len(texts) + blockTexts*stringBytes
		if s.unpackedBytes += size; s.unpackedBytes > maxUnpackedTextBytes {
			clear(s.unpacked)
			s.unpackedBytes = size
		}
		s.unpacked[block] = strings.Split(string(texts), textEnd)
	}
	return strings.Clone(s.unpacked[block][index-s.firsts[block]]), nil // a key that is kept must not keep its block
}

// appendRichText adds the runs of a text, without the readings that Japanese has above them.
func (x *workbookXML) appendRichText(text []byte, element string) ([]byte, error) {
	err := x.within(element, func(tag xml.StartElement) (err error) {
		switch tag.Name.Local {
		case "t":
			text, err = x.appendText(text)
		case "rPh":
			err = x.within("rPh", func(xml.StartElement) error { return nil })
		}
		return err
	})
	return text, err
}

var escapedUnits = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)

// unescapeCellText reads what XML cannot hold, such as _x000D_ for a carriage return.
func unescapeCellText(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnits.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for escape := range slices.Chunk([]byte(run), len("_x0000_")) {
			unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

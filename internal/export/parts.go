package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
)

// part is an open file of a table. Most tables have only one.
type part struct {
	rows   rowWriter
	buffer *bufio.Writer
	file   io.Closer
	// size counts the bytes that have reached the buffer.
	size int64
}

func (p *part) Write(bytes []byte) (int, error) {
	p.size += int64(len(bytes))
	return p.buffer.Write(bytes)
}

// beginPart opens the table's next file.
func (t *table) beginPart() error {
	name := t.Name
	if t.out.partBytes > 0 {
		name += fmt.Sprintf("part-%05d%s", t.parts, t.of.extension)
	}
	file, err := t.out.batch.Create(name)
	if err != nil {
		return err
	}
	t.open = &part{buffer: bufio.NewWriterSize(file, 1<<16), file: file}
	t.parts++
	t.open.rows, err = t.of.start(t.open, t.columns)
	return err
}

// endPart closes only a complete file, since in a bucket that makes it appear.
func (t *table) endPart() error {
	if err := cmp.Or(t.open.rows.close(), t.open.buffer.Flush()); err != nil {
		return err
	}
	return t.open.file.Close()
}

// write begins a part only for a row, so that the last is not empty.
func (t *table) write(row []any) error {
	if t.out.partBytes > 0 && t.open.size >= t.out.partBytes {
		if err := t.endPart(); err != nil {
			return err
		}
		if err := t.beginPart(); err != nil {
			return err
		}
	}
	return t.open.rows.write(row)
}

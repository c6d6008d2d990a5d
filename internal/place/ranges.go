package place

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"
	"time"

	"gocloud.dev/blob"
)

// An object is read in ranges that are each taken whole, so no connection idles while the store writes a batch.
const (
	// streamBytes is the range for reading from start to end.
	streamBytes = 2 << 20
	// Parquet is read a little at a time from each column in turn, so the latest blocks are kept.
	blockBytes = 512 << 10
	keptBlocks = 32
	// attempts is how often in a row a range may break off without a byte.
	attempts = 3
)

var errReplaced = errors.New("the file was replaced or deleted while it was read: run the command again")

func (o object) open(ctx context.Context, found Entry) (File, error) {
	remote := ranges{ctx, o, found}
	if found.Size > streamBytes {
		stream := bufio.NewReaderSize(io.NewSectionReader(remote, 0, found.Size), streamBytes)
		return openObject{stream, io.NewSectionReader(&blocks{from: remote}, 0, found.Size)}, nil
	}
	whole := make([]byte, found.Size)
	_, err := remote.ReadAt(whole, 0)
	return openObject{bytes.NewReader(whole), bytes.NewReader(whole)}, err
}

type openObject struct {
	io.Reader
	io.ReaderAt
}

func (openObject) Close() error { return nil }

// ranges reads within one version of an object.
type ranges struct {
	ctx   context.Context
	at    object
	found Entry
}

// ReadAt goes on from where an answer broke off. The clouds' clients repeat only requests that got none.
func (r ranges) ReadAt(into []byte, offset int64) (filled int, err error) {
	for fruitless := 0; filled < len(into); {
		count, brokeOff, err := r.request(into[filled:], offset+int64(filled))
		if filled, fruitless = filled+count, fruitless+1; count > 0 {
			fruitless = 0
		}
		if errors.Is(err, fs.ErrNotExist) {
			return 0, fmt.Errorf("%s: %w", r.at, errReplaced)
		} else if err != nil && (!brokeOff || fruitless == attempts || r.ctx.Err() != nil) {
			return 0, err
		}
	}
	return filled, nil
}

func (r ranges) request(into []byte, offset int64) (count int, brokeOff bool, err error) {
	ctx, cancel := context.WithCancelCause(r.ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer silence.Stop()
	options := &blob.ReaderOptions{BeforeRead: func(as func(any) bool) error {
		r.at.bucket.beforeRead(r.at.key, r.found.version, as)
		return nil
	}}
	body, err := r.at.bucket.blob.NewRangeReader(ctx, r.at.key, offset, int64(len(into)), options)
	if err != nil {
		return 0, ctx.Err() != nil, r.at.failure(ctx, err, errReplaced)
	}
	defer body.Close()
	// Not every server or proxy heeds the condition and the range.
	switch version, start := r.at.bucket.answered(body); {
	case body.Size() != r.found.Size || version != r.found.version:
		return 0, false, fmt.Errorf("%s: %w", r.at, errReplaced)
	case start != offset:
		return 0, false, fmt.Errorf("%s: the server, or a proxy before it, ignores requests for a part of a file", r.at)
	}
	for count < len(into) && err == nil {
		var more int
		more, err = body.Read(into[count:])
		count += more
		silence.Reset(patience)
	}
	if count == len(into) {
		return count, false, nil
	}
	return count, true, r.at.failure(ctx, err, errReplaced)
}

// blocks serves small reads from larger ranges.
type blocks struct {
	from ranges
	mu   sync.Mutex
	// kept ends with the block that was used last.
	kept []block
}

type block struct {
	start int64
	bytes []byte
}

func (b *blocks) ReadAt(into []byte, offset int64) (filled int, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for filled < len(into) {
		at := offset + int64(filled)
		around, err := b.take(at - at%blockBytes)
		if err != nil {
			return filled, err
		}
		b.kept = append(b.kept, around)
		filled += copy(into[filled:], around.bytes[at-around.start:])
	}
	return filled, nil
}

// take removes a block from those kept, or fetches it in place of the stalest.
func (b *blocks) take(start int64) (block, error) {
	if i := slices.IndexFunc(b.kept, func(kept block) bool { return kept.start == start }); i >= 0 {
		found := b.kept[i]
		b.kept = slices.Delete(b.kept, i, i+1)
		return found, nil
	}
	var room []byte
	if len(b.kept) == keptBlocks {
		room = b.kept[0].bytes[:0]
		b.kept = slices.Delete(b.kept, 0, 1)
	}
	size := int(min(blockBytes, b.from.found.Size-start))
	fetched := block{start, slices.Grow(room, size)[:size]}
	_, err := b.from.ReadAt(fetched.bytes, start)
	return fetched, err
}

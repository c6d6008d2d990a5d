package place

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"gocloud.dev/blob"
)

const (
	// chunkBytes is the least that S3 takes, since an export has an upload open for each table. Each holds at most three.
	chunkBytes = 5 << 20
	// uploadPatience times patience is how long a write may wait for the chunks before it.
	uploadPatience = 10
)

// upload is an object that appears when it is closed.
type upload struct {
	at     object
	ctx    context.Context
	cancel context.CancelCauseFunc
	// writer is nil once the upload has ended, which frees its chunks.
	writer *blob.Writer
	// sent says that the object may have appeared, and clashed that another had its name.
	sent, clashed bool
}

func (o object) NewFile(ctx context.Context) (Draft, error) { return o.upload(ctx, false) }

func (o object) upload(ctx context.Context, ifAbsent bool) (*upload, error) {
	if err := o.bucket.connect(ctx); err != nil {
		return nil, err
	}
	u := &upload{at: o}
	u.ctx, u.cancel = context.WithCancelCause(ctx)
	options := &blob.WriterOptions{
		ContentType: "application/octet-stream", BufferSize: chunkBytes,
		BeforeWrite: func(as func(any) bool) error {
			o.bucket.beforeWrite(o.key, ifAbsent, as)
			return nil
		},
	}
	return u, u.watch(func() (err error) {
		u.writer, err = o.bucket.blob.NewWriter(u.ctx, o.key, options)
		return err
	})
}

func (u *upload) watch(step func() error) error {
	silence := time.AfterFunc(uploadPatience*patience, func() { u.cancel(errSilent) })
	defer silence.Stop()
	return u.at.failure(u.ctx, step(), fs.ErrExist)
}

func (u *upload) Write(bytes []byte) (count int, err error) {
	err = u.watch(func() (err error) {
		count, err = u.writer.Write(bytes)
		return err
	})
	return count, err
}

func (u *upload) Close() error { return u.Publish() }

func (u *upload) Publish() error {
	defer u.cancel(nil)
	err := u.watch(u.writer.Close)
	u.writer, u.sent, u.clashed = nil, true, errors.Is(err, fs.ErrExist)
	return err
}

func (u *upload) Discard() {
	if u.cancel(nil); u.writer != nil {
		_ = u.writer.Close() // after the cancel, this abandons the upload
		u.writer = nil
	}
}

// uploads is a Batch in a bucket, where files appear one by one between two markers.
type uploads struct {
	ctx context.Context
	dir object
	// files begins with the marker of an unfinished folder.
	files     []*upload
	published bool
}

// newFolder claims the folder with its first marker, so that of two exports at once only one goes on.
func (o object) newFolder(ctx context.Context, clashes func(string) bool) (Batch, error) {
	if err := checkFree(ctx, o, func(name string) bool { return clashes(name) || slices.Contains(markers, name) }); err != nil {
		return nil, err
	}
	if found, _ := o.statFile(ctx); found.Size > 0 { // it would hide the folder from an import
		return nil, taken(o)
	}
	batch := &uploads{ctx: ctx, dir: o}
	if err := batch.mark(unfinished); errors.Is(err, fs.ErrExist) {
		return nil, taken(o.Join(unfinished))
	} else if err != nil {
		_ = batch.Discard() // no data was written
		return nil, err
	}
	return batch, nil
}

func (b *uploads) Create(name string) (io.WriteCloser, error) {
	file, err := b.dir.Join(name).(object).upload(b.ctx, true)
	if err == nil {
		b.files = append(b.files, file)
	}
	return file, err
}

func (b *uploads) mark(name string) error {
	marker, err := b.Create(name)
	if err != nil {
		return err
	}
	return marker.Close()
}

func (b *uploads) Publish() error {
	if err := b.mark(Finished); err != nil {
		return err
	}
	b.published = true
	_ = b.remove(b.files[0]) // the later marker outweighs it, so an export needs no right to delete
	return nil
}

// Discard goes backwards and stops at a file that stays, so that the first marker outlasts every file.
func (b *uploads) Discard() error {
	for _, file := range b.files {
		file.Discard()
	}
	if b.published {
		return nil
	}
	for _, file := range slices.Backward(b.files) {
		if file.clashed || file.sent && b.remove(file) != nil {
			return fmt.Errorf("%s: %w", b.dir, ErrLeftBehind)
		}
	}
	return nil
}

func (b *uploads) remove(file *upload) error {
	err := file.at.ask(context.WithoutCancel(b.ctx), func(ctx context.Context) error { return file.at.bucket.remove(ctx, file.at.key) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

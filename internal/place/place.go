// Package place reads and writes files and folders, on disk or in a bucket.
package place

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"interlock/domain"
)

// Place is where a file or a folder is, or could be. Its errors name it, and
// match fs.ErrNotExist, fs.ErrExist and fs.ErrPermission.
type Place interface {
	// String is fit for messages: it leaves out the options of a bucket's address.
	fmt.Stringer
	// Name is the last part of the path.
	Name() string
	// Join follows a relative path.
	Join(path string) Place
	// Parent is the folder above, and false at the top.
	Parent() (Place, bool)
	// Stat says what is here.
	Stat(ctx context.Context) (Entry, error)
	// List gives a folder's entries, by name.
	List(ctx context.Context) ([]Entry, error)
	// NewFile begins a file that is to replace any that is here.
	NewFile(ctx context.Context) (Draft, error)

	open(ctx context.Context, found Entry) (File, error)
	newFolder(ctx context.Context, clashes func(name string) bool) (Batch, error)
	checkWhole() error
}

// Entry is a file or a folder that was found.
type Entry struct {
	Place
	IsFolder bool
	Size     int64
	Modified time.Time
	// Broken says why a listed entry cannot be read, as for a link that leads nowhere.
	Broken error
	// version tells an object from those that replace it.
	version string
}

// File is open for reading.
type File interface {
	io.ReadCloser
	io.ReaderAt
}

// Open reads a file. In a bucket, reading fails once the file is no longer the one that was found.
func (e Entry) Open(ctx context.Context) (File, error) { return e.open(ctx, e) }

// Draft is a file that nobody sees before it is published.
type Draft interface {
	io.Writer
	Publish() error
	// Discard is always to be called. It does nothing after Publish.
	Discard()
}

// A scheme has two letters or more, since C:/ is a drive.
var withScheme = regexp.MustCompile(`(?s)^([A-Za-z][A-Za-z0-9+.-]+):(/.*)`)

// IsAddress tells an address, such as s3://bucket/folder, from a path.
func IsAddress(text string) bool { return withScheme.MatchString(text) }

// Parse takes a path, or an address such as s3://bucket/folder?region=eu-west-2. It connects to nothing.
func Parse(text string) (Place, error) {
	match := withScheme.FindStringSubmatch(text)
	if match == nil {
		return Local(text), nil
	}
	// No message repeats the rest, which may hold a password or a signature.
	scheme := strings.ToLower(match[1])
	if clouds[scheme] == nil {
		return nil, domain.Invalid("an address that begins with %s: is not supported: give a path, s3://BUCKET/PATH or gs://BUCKET/PATH", domain.Excerpt(scheme))
	}
	return parseObject(scheme, match[2])
}

// Resolve is Parse, with a relative path taken from dir.
func Resolve(dir Place, text string) (Place, error) {
	if IsAddress(text) || filepath.IsAbs(text) {
		return Parse(text)
	}
	return dir.Join(text), nil
}

// Open finds a file and opens it.
func Open(ctx context.Context, at Place) (File, error) {
	found, err := at.Stat(ctx)
	if err != nil {
		return nil, err
	}
	if found.IsFolder {
		return nil, domain.Invalid("%s is a folder, not a file", at)
	}
	return found.Open(ctx)
}

// ReadFile gives a small file whole.
func ReadFile(ctx context.Context, at Place) ([]byte, error) {
	file, err := Open(ctx, at)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Named finds an entry in a listing.
func Named(entries []Entry, name string) (Entry, bool) {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Name() == name }); i >= 0 {
		return entries[i], true
	}
	return Entry{}, false
}

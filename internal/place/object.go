package place

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"gocloud.dev/blob"

	"interlock/domain"
)

// listingPage is the most that the clouds give. Tests lower it.
var listingPage = 1000

// object is a place in a bucket. A folder is the keys that begin with its own and a slash.
type object struct {
	bucket *bucket
	key    string
}

var bucketAndKey = regexp.MustCompile(`(?s)^//([A-Za-z0-9][A-Za-z0-9._-]*)(?:/(.*))?$`)

// parseObject takes the key as it is written, as the clouds' own commands do: % and # are in Spark's folder names.
func parseObject(scheme, rest string) (Place, error) {
	query := ""
	if i := strings.LastIndex(rest, "?"); i >= 0 {
		rest, query = rest[:i], rest[i+1:]
	}
	match := bucketAndKey.FindStringSubmatch(rest)
	options, err := url.ParseQuery(query)
	if match == nil || err != nil {
		return nil, domain.Invalid("write a bucket's address as %s://BUCKET/PATH or %[1]s://BUCKET/PATH?OPTION=VALUE, without credentials", scheme)
	}
	return object{&bucket{scheme: scheme, name: match[1], options: options}, strings.TrimRight(match[2], "/")}, nil
}

func (o object) String() string {
	return strings.TrimSuffix(o.bucket.scheme+"://"+o.bucket.name+"/"+o.key, "/")
}

func (o object) Name() string { return o.key[strings.LastIndex(o.key, "/")+1:] }

// Join leaves its own key as it is, for that may hold two slashes in a row.
func (o object) Join(relative string) Place {
	for name := range strings.SplitSeq(path.Clean(relative), "/") {
		switch name {
		case "..":
			o = o.parent()
		case ".":
		default:
			o.key = o.prefix() + name
		}
	}
	return o
}

func (o object) Parent() (Place, bool) { return o.parent(), o.key != "" }

func (o object) parent() object {
	return object{o.bucket, o.key[:max(strings.LastIndex(o.key, "/"), 0)]}
}

func (o object) prefix() string {
	if o.key == "" {
		return ""
	}
	return o.key + "/"
}

func (object) checkWhole() error { return nil }

// Stat asks for the object first, so that a file can be read without the right to list.
func (o object) Stat(ctx context.Context) (Entry, error) {
	file, fileErr := o.statFile(ctx)
	absent := errors.Is(fileErr, fs.ErrNotExist) || errors.Is(fileErr, fs.ErrPermission)
	if file.Size > 0 || fileErr != nil && !absent {
		return file, fileErr
	}
	// An empty object may only stand for a folder. And a listing says more of what is wrong.
	inside, _, err := o.page(ctx, blob.FirstPageToken, 1)
	switch {
	case len(inside) > 0 || err == nil && o.key == "":
		return Entry{Place: o, IsFolder: true}, nil
	case fileErr == nil:
		return file, nil
	}
	return Entry{}, cmp.Or(err, fileErr)
}

func (o object) statFile(ctx context.Context) (found Entry, err error) {
	if o.key == "" {
		return Entry{}, fs.ErrNotExist
	}
	err = o.ask(ctx, func(ctx context.Context) (err error) {
		found, err = o.bucket.stat(ctx, o.key)
		return err
	})
	found.Place = o
	return found, err
}

func (o object) List(ctx context.Context) ([]Entry, error) {
	var entries []Entry
	folders := map[string]bool{}
	for token := blob.FirstPageToken; len(token) > 0; {
		page, next, err := o.page(ctx, token, listingPage)
		if err != nil {
			return nil, err
		}
		for _, item := range page {
			key, version := o.bucket.listed(item)
			if key == o.prefix() { // the marker that a console makes for this folder
				continue
			}
			key, isFolder := strings.CutSuffix(key, "/")
			found := Entry{Place: object{o.bucket, key}, IsFolder: isFolder, Size: item.Size, Modified: item.ModTime, version: version}
			if !isFolder || !folders[found.Name()] { // some servers name a folder on several pages
				entries = append(entries, found)
			}
			if isFolder {
				folders[found.Name()] = true
			}
		}
		token = next
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !e.IsFolder && e.Size == 0 && folders[e.Name()] })
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (o object) page(ctx context.Context, token []byte, size int) (page []*blob.ListObject, next []byte, err error) {
	options := &blob.ListOptions{Delimiter: "/", BeforeList: func(as func(any) bool) error {
		o.bucket.beforeList(o.prefix(), as)
		return nil
	}}
	err = o.ask(ctx, func(ctx context.Context) (err error) {
		page, next, err = o.bucket.blob.ListPage(ctx, token, size, options)
		return err
	})
	return page, next, err
}

// ask makes a request that has a short answer.
func (o object) ask(ctx context.Context, request func(context.Context) error) error {
	if err := o.bucket.connect(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSilent)
	defer cancel()
	return o.failure(ctx, request(ctx), nil)
}

// failure names the place and the cause, unless err is nil. unmet is what a failed condition means.
func (o object) failure(ctx context.Context, err, unmet error) error {
	if err == nil {
		return nil
	}
	status, why := o.bucket.explain(err)
	switch {
	case ctx.Err() != nil:
		why = context.Cause(ctx)
	case errors.Is(why, errNoBucket):
		o.key = ""
	case errors.Is(why, io.EOF) || errors.Is(why, io.ErrUnexpectedEOF): // a reader would take these for the end of the file
		why = errBrokeOff
	case status == http.StatusNotFound:
		why = fs.ErrNotExist
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		why = denied(why.Error())
	case status == http.StatusPreconditionFailed && unmet != nil:
		why = unmet
	}
	return fmt.Errorf("%s: %w", o, why)
}

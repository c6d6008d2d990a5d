package place

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"sync"
	"time"

	"gocloud.dev/blob"
)

// patience is how long a server may be silent. Tests shorten it.
var patience = 30 * time.Second

// cloud is what gocloud leaves to each service: versions, the causes of errors, and the true keys.
// gocloud rewrites keys such as a__0x41__ and a../b, which suits only buckets that nothing else uses.
type cloud interface {
	beforeList(prefix string, as func(any) bool)
	listed(*blob.ListObject) (key, version string)
	beforeRead(key, version string, as func(any) bool)
	// answered says which version a range came from, and where in it.
	answered(*blob.Reader) (version string, offset int64)
	beforeWrite(key string, ifAbsent bool, as func(any) bool)
	stat(ctx context.Context, key string) (Entry, error)
	remove(ctx context.Context, key string) error
	// explain gives the HTTP status of a failure, if it has one, and its cause in a few words.
	explain(error) (status int, cause error)
}

var clouds = map[string]func(ctx context.Context, name string, options url.Values) (*blob.Bucket, cloud, error){
	"s3": openS3,
	"gs": openGCS,
}

// bucket connects when it is first used.
type bucket struct {
	scheme, name string
	options      url.Values

	once sync.Once
	err  error
	blob *blob.Bucket
	cloud
}

func (b *bucket) connect(ctx context.Context) error {
	b.once.Do(func() {
		if b.blob, b.cloud, b.err = clouds[b.scheme](ctx, b.name, b.options); b.err != nil {
			b.err = fmt.Errorf("%s://%s: %w", b.scheme, b.name, b.err)
		}
	})
	return b.err
}

var (
	errNoBucket = errors.New("there is no such bucket")
	errBrokeOff = errors.New("the connection broke off")
	errSilent   = errors.New("the server does not answer")
)

// cause has words of its own for one of the errors of io/fs.
type cause struct {
	words string
	is    error
}

func (c cause) Error() string { return c.words }

func (c cause) Unwrap() error { return c.is }

func denied(why string) error {
	return cause{fmt.Sprintf("access was denied (%s): check the credentials, and what they may do", why), fs.ErrPermission}
}

// withoutURL drops a request's address from its error, as that of an upload lets anyone write.
func withoutURL(err error) error {
	if request, is := errors.AsType[*url.Error](err); is {
		return withoutURL(request.Err)
	}
	return err
}

package place

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/storage"
	"gocloud.dev/blob"
	"gocloud.dev/blob/gcsblob"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"

	"interlock/domain"
)

type google struct{ bucket *storage.BucketHandle }

// openGCS makes its own client, since gocloud's goes on without credentials, after a warning on standard output.
func openGCS(ctx context.Context, name string, options url.Values) (*blob.Bucket, cloud, error) {
	var settings []option.ClientOption
	for key := range options {
		switch value := options.Get(key); {
		case key == "anonymous" && value == "true":
			settings = append(settings, option.WithoutAuthentication())
		case key == "universe_domain":
			settings = append(settings, option.WithUniverseDomain(value))
		case key != "anonymous" || value != "false":
			return nil, nil, fmt.Errorf("the option %q is not understood: give anonymous=true or universe_domain=NAME", domain.Excerpt(key))
		}
	}
	client, err := storage.NewClient(context.WithoutCancel(ctx), settings...)
	if err != nil {
		return nil, nil, fmt.Errorf("found no Google credentials: run gcloud auth application-default login, set GOOGLE_APPLICATION_CREDENTIALS, or add ?anonymous=true to the address (%w)", withoutURL(err))
	}
	client.SetRetry(storage.WithMaxAttempts(attempts), storage.WithPolicy(storage.RetryAlways)) // by default it tries for ever
	opened, err := gcsblob.OpenBucket(ctx, nil, name, &gcsblob.Options{Client: client})
	return opened, google{client.Bucket(name)}, err
}

func (google) beforeList(prefix string, as func(any) bool) {
	var query *storage.Query
	as(&query)
	query.Prefix = prefix
}

func (google) listed(item *blob.ListObject) (key, version string) {
	var found storage.ObjectAttrs
	item.As(&found)
	return cmp.Or(found.Prefix, found.Name), strconv.FormatInt(found.Generation, 10)
}

func (g google) stat(ctx context.Context, key string) (Entry, error) {
	found, err := g.bucket.Object(key).Attrs(ctx)
	if err != nil {
		return Entry{}, err
	}
	return Entry{Size: found.Size, Modified: found.Updated, version: strconv.FormatInt(found.Generation, 10)}, nil
}

func (g google) remove(ctx context.Context, key string) error {
	return g.bucket.Object(key).Delete(ctx)
}

func (google) answered(body *blob.Reader) (version string, offset int64) {
	var answer *storage.Reader
	body.As(&answer)
	return strconv.FormatInt(answer.Attrs.Generation, 10), answer.Attrs.StartOffset
}

// beforeRead asks for the bytes as they are stored, since the service ignores the range of what it unzips.
func (g google) beforeRead(key, version string, as func(any) bool) {
	generation, _ := strconv.ParseInt(version, 10, 64) // it was a number
	var handle **storage.ObjectHandle
	as(&handle)
	*handle = g.bucket.Object(key).If(storage.Conditions{GenerationMatch: generation}).ReadCompressed(true)
}

func (g google) beforeWrite(key string, ifAbsent bool, as func(any) bool) {
	var handle **storage.ObjectHandle
	as(&handle)
	if *handle = g.bucket.Object(key); ifAbsent {
		*handle = (*handle).If(storage.Conditions{DoesNotExist: true})
	}
}

func (google) explain(err error) (status int, cause error) {
	if refusal, is := errors.AsType[*auth.Error](err); is && refusal.Response != nil && !refusal.Temporary() {
		return http.StatusUnauthorized, errors.New("no token was granted")
	}
	refusal, is := errors.AsType[*googleapi.Error](err)
	switch {
	case errors.Is(err, storage.ErrBucketNotExist):
		return http.StatusNotFound, errNoBucket
	case errors.Is(err, storage.ErrObjectNotExist):
		return http.StatusNotFound, err
	case is:
		return refusal.Code, errors.New(cmp.Or(refusal.Message, http.StatusText(refusal.Code)))
	}
	return 0, withoutURL(err)
}

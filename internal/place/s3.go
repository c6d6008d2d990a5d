package place

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
)

type amazon struct {
	client *s3.Client
	bucket string
}

func openS3(ctx context.Context, name string, options url.Values) (*blob.Bucket, cloud, error) {
	// Other servers than Amazon's seldom have a host name for each bucket.
	ownServer := cmp.Or(options.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")) != ""
	if ownServer && !options.Has("use_path_style") && !options.Has("s3ForcePathStyle") {
		options.Set("use_path_style", "true")
	}
	opened, err := new(s3blob.URLOpener).OpenBucketURL(ctx, &url.URL{Host: name, RawQuery: options.Encode()})
	if err != nil {
		return nil, nil, cmp.Or(errors.Unwrap(err), err) // the outer error repeats the options
	}
	a := amazon{bucket: name}
	opened.As(&a.client)
	return opened, a, a.checkSettings(ctx)
}

func (a amazon) checkSettings(ctx context.Context) error {
	settings := a.client.Options()
	if settings.Region == "" {
		return errors.New("no region is set: set AWS_REGION, or add ?region=NAME to the address")
	}
	if settings.Credentials == nil { // anonymous
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*patience) // as long as the SDK gives a credential_process
	defer cancel()
	if _, err := settings.Credentials.Retrieve(ctx); err != nil {
		_, why := a.explain(err)
		return fmt.Errorf("found no AWS credentials: set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or add ?anonymous=true to the address (%w)", why)
	}
	return nil
}

func (amazon) beforeList(prefix string, as func(any) bool) {
	var request *s3.ListObjectsV2Input
	as(&request)
	request.Prefix = &prefix
}

func (amazon) listed(item *blob.ListObject) (key, version string) {
	var folder types.CommonPrefix
	if item.As(&folder) {
		return aws.ToString(folder.Prefix), ""
	}
	var file types.Object
	item.As(&file)
	return aws.ToString(file.Key), bareTag(aws.ToString(file.ETag))
}

func (a amazon) stat(ctx context.Context, key string) (Entry, error) {
	head, err := a.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &a.bucket, Key: &key})
	if err != nil {
		return Entry{}, err
	}
	return Entry{Size: aws.ToInt64(head.ContentLength), Modified: aws.ToTime(head.LastModified), version: bareTag(aws.ToString(head.ETag))}, nil
}

func (a amazon) remove(ctx context.Context, key string) error {
	_, err := a.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &a.bucket, Key: &key})
	return err
}

func (amazon) answered(body *blob.Reader) (version string, offset int64) {
	var answer s3.GetObjectOutput
	body.As(&answer)
	_, _ = fmt.Sscanf(aws.ToString(answer.ContentRange), "bytes %d-", &offset) // an answer without it is the whole object
	return bareTag(aws.ToString(answer.ETag)), offset
}

// bareTag drops the quotes, which some servers leave out of listings.
func bareTag(tag string) string { return strings.Trim(tag, `"`) }

func (amazon) beforeRead(key, version string, as func(any) bool) {
	var request *s3.GetObjectInput
	as(&request)
	request.Key, request.IfMatch = &key, new(`"`+version+`"`)
	var options *[]func(*s3.Options)
	as(&options)
	*options = append(*options, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true }) // no range has a checksum
}

func (a amazon) beforeWrite(key string, ifAbsent bool, as func(any) bool) {
	var request *transfermanager.UploadObjectInput
	as(&request)
	if request.Key = &key; ifAbsent {
		request.IfNoneMatch = new("*")
	}
	// gocloud's uploader gathers 16 MB before it sends any, and leaves its chunks in the bucket if it is cancelled.
	var uploader *transfermanager.Client
	as(&uploader)
	*uploader = *transfermanager.New(a.client, func(o *transfermanager.Options) {
		o.PartSizeBytes, o.MultipartUploadThreshold, o.Concurrency = chunkBytes, chunkBytes, 1
		o.FailTimeout = patience
		o.RequestChecksumCalculation = a.client.Options().RequestChecksumCalculation
	})
}

func (amazon) explain(err error) (status int, cause error) {
	if _, is := errors.AsType[*processcreds.ProviderError](err); is { // it quotes what the process printed
		return 0, errors.New("the profile's credential_process gave no credentials: run it to see why")
	}
	if answer, is := errors.AsType[*smithyhttp.ResponseError](err); is {
		status = answer.HTTPStatusCode()
	}
	refusal, is := errors.AsType[smithy.APIError](err)
	switch {
	case status == http.StatusMovedPermanently:
		return status, errors.New("the bucket is in another region: set AWS_REGION, or add ?region=NAME to the address")
	case !is:
		return status, withoutURL(err)
	case refusal.ErrorCode() == "NoSuchBucket":
		return status, errNoBucket
	case refusal.ErrorCode() == "ConditionalRequestConflict": // another is creating the object at this moment
		status = http.StatusPreconditionFailed
	case status == http.StatusForbidden: // the message may quote the credentials
		return status, errors.New(refusal.ErrorCode())
	case refusal.ErrorCode() == "BadRequest": // the answer to a HEAD has no message
		return status, errors.New("the server refused the request: check the region, and that the credentials have not expired")
	}
	return status, fmt.Errorf("%s: %s", refusal.ErrorCode(), refusal.ErrorMessage())
}

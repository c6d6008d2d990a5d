package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"cloud.google.com/go/auth"
	"github.com/google/uuid"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/bigquery/v2"
	"google.golang.org/api/googleapi"

	"interlock/domain"
)

const (
	bigQueryTries = 8
	// bigQueryCallTimeout is longer than BigQuery holds a call back while a job runs.
	bigQueryCallTimeout = 5 * time.Minute
)

var bigQueryPauses = gax.Backoff{Initial: 500 * time.Millisecond, Max: 30 * time.Second}

// bigQueryJob is one run of a query.
type bigQueryJob struct {
	api       *bigquery.JobsService
	reference bigquery.JobReference
	query     bigquery.JobConfigurationQuery
}

// check learns from dry runs, which are free, what type :since must have, where the data is, and that the query only reads.
func (j *bigQueryJob) check(ctx context.Context, arguments []string) error {
	planned, err := j.dryRun(ctx, arguments)
	if err != nil {
		return err
	}
	kind := "of an unknown kind"
	if planned.Statistics != nil && planned.Statistics.Query != nil {
		kind = cmp.Or(planned.Statistics.Query.StatementType, kind)
	}
	if kind != "SELECT" {
		return domain.Invalid("an import is read-only: the query must be one SELECT, and this is %s", kind)
	}
	if planned.JobReference != nil {
		j.reference.Location = cmp.Or(j.reference.Location, planned.JobReference.Location)
	}
	return nil
}

func (j *bigQueryJob) dryRun(ctx context.Context, arguments []string) (planned *bigquery.Job, err error) {
	if arguments == nil {
		return j.insert(ctx, true)
	}
	for _, since := range sinceParameters(arguments[0]) {
		j.query.ParameterMode, j.query.QueryParameters = "NAMED", []*bigquery.QueryParameter{since}
		if planned, err = j.insert(ctx, true); statusOf(err) != http.StatusBadRequest {
			break
		}
	}
	return planned, err
}

// run starts the job and waits for its end. A job that nobody waits for any more is cancelled, since it costs money.
func (j *bigQueryJob) run(ctx context.Context) error {
	// With an id of ours, a repeated request starts no second job.
	j.reference.JobId = "interlock_" + uuid.NewString()
	_, err := j.insert(ctx, false)
	if err == nil || statusOf(err) == http.StatusConflict {
		err = j.wait(ctx)
	}
	if err == nil {
		return nil
	}
	ctx, giveUp := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
	defer giveUp()
	_, uncancelled := j.api.Cancel(j.reference.ProjectId, j.reference.JobId).Location(j.reference.Location).Context(ctx).Do()
	if uncancelled != nil && statusOf(uncancelled) != http.StatusNotFound && !refused(err) {
		return fmt.Errorf("job %s could not be cancelled, and may still run: %w", j.reference.JobId, err)
	}
	return fmt.Errorf("job %s: %w", j.reference.JobId, err)
}

func (j *bigQueryJob) wait(ctx context.Context) error {
	for pauses := bigQueryPauses; ; {
		state, err := j.results(ctx, "", 0)
		if err != nil || state.JobComplete {
			return err
		}
		if err := gax.Sleep(ctx, min(pauses.Pause(), time.Second)); err != nil {
			return err
		}
	}
}

func (j *bigQueryJob) insert(ctx context.Context, dryRun bool) (*bigquery.Job, error) {
	job := &bigquery.Job{JobReference: &j.reference, Configuration: &bigquery.JobConfiguration{Query: &j.query, DryRun: dryRun}}
	return callBigQuery(ctx, func(ctx context.Context) (*bigquery.Job, error) {
		return j.api.Insert(j.reference.ProjectId, job).Context(ctx).Do()
	})
}

// results fails if the job has.
func (j *bigQueryJob) results(ctx context.Context, pageToken string, rows int64) (*bigquery.GetQueryResultsResponse, error) {
	call := j.api.GetQueryResults(j.reference.ProjectId, j.reference.JobId).Location(j.reference.Location).
		MaxResults(rows).FormatOptionsUseInt64Timestamp(true)
	if pageToken != "" {
		call.PageToken(pageToken)
	}
	return callBigQuery(ctx, func(ctx context.Context) (*bigquery.GetQueryResultsResponse, error) { return call.Context(ctx).Do() })
}

// callBigQuery tries again after a passing failure, which the generated client leaves to its caller.
func callBigQuery[T any](ctx context.Context, call func(context.Context) (*T, error)) (*T, error) {
	for try, pauses := 1, bigQueryPauses; ; try++ {
		limited, end := context.WithTimeout(ctx, bigQueryCallTimeout)
		answer, err := call(limited)
		end()
		if err == nil {
			return answer, nil
		}
		if refused(err) || try == bigQueryTries {
			return nil, bigQueryError{err}
		}
		if err := gax.Sleep(ctx, pauses.Pause()); err != nil {
			return nil, err
		}
	}
}

// refused reports whether asking again would get the same answer.
func refused(err error) bool {
	if denial, isDenial := errors.AsType[*auth.Error](err); isDenial {
		return !denial.Temporary()
	}
	answer, isAnswer := errors.AsType[*googleapi.Error](err)
	return isAnswer && answer.Code < http.StatusInternalServerError && answer.Code != http.StatusTooManyRequests &&
		!slices.ContainsFunc(answer.Errors, func(item googleapi.ErrorItem) bool { return item.Reason == "rateLimitExceeded" })
}

// statusOf is 0 unless the error is BigQuery's answer.
func statusOf(err error) int {
	if answer, isAnswer := errors.AsType[*googleapi.Error](err); isAnswer {
		return answer.Code
	}
	return 0
}

// bigQueryError gives BigQuery's own sentence, without the JSON around it.
type bigQueryError struct{ error }

func (e bigQueryError) Unwrap() error { return e.error }

func (e bigQueryError) Error() string {
	if answer, isAnswer := errors.AsType[*googleapi.Error](e.error); isAnswer {
		return "BigQuery answers: " + cmp.Or(answer.Message, http.StatusText(answer.Code))
	}
	if denial, isDenial := errors.AsType[*auth.Error](e.error); isDenial {
		return "Google gave no token for the credentials: " + denial.Error()
	}
	return cannotConnect(e.error).Error()
}

package source

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"google.golang.org/api/bigquery/v2"
	"google.golang.org/api/option"

	"interlock/domain"
)

// bigQueryPageRows bounds a page, which is held whole. BigQuery bounds its bytes.
const bigQueryPageRows = 20_000

// bigQueryDatabase runs its one statement once, and reads the job's stored result as often as it is asked.
type bigQueryDatabase struct {
	project, location string
	dataset           *bigquery.DatasetReference
	maxBytesBilled    int64
	client            []option.ClientOption

	mutex sync.Mutex
	job   *bigQueryJob
}

func bigQueryAt(address *url.URL, password string) (database, error) {
	if address.User != nil || password != "" {
		return nil, domain.Invalid("BigQuery takes no user or password: it uses Google's default credentials, such as GOOGLE_APPLICATION_CREDENTIALS")
	}
	options, err := url.ParseQuery(address.RawQuery)
	dataset := strings.Trim(address.Path, "/")
	if err != nil || address.Host == "" || strings.Contains(dataset, "/") {
		return nil, errAddress
	}
	b := &bigQueryDatabase{project: address.Host, client: []option.ClientOption{option.WithScopes(bigquery.BigqueryScope)}}
	if owner, name, qualified := strings.Cut(dataset, "."); qualified {
		b.dataset = &bigquery.DatasetReference{ProjectId: owner, DatasetId: name}
	} else if dataset != "" {
		b.dataset = &bigquery.DatasetReference{ProjectId: b.project, DatasetId: dataset}
	}
	for name := range options {
		if err := b.set(name, options.Get(name)); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *bigQueryDatabase) set(name, value string) error {
	switch name {
	case "location":
		b.location = value
	case "maximum_bytes_billed":
		limit, err := humanize.ParseBytes(value)
		if err != nil || limit == 0 || limit > math.MaxInt64 {
			return domain.Invalid("maximum_bytes_billed is a size such as 50GB")
		}
		b.maxBytesBilled = int64(limit)
	case "endpoint":
		endpoint, err := url.Parse(value)
		if err != nil || endpoint.Host == "" || endpoint.Scheme != "https" && endpoint.Scheme != "http" {
			return domain.Invalid("endpoint is a URL such as https://bigquery.example")
		}
		endpoint.Path = "/bigquery/v2/"
		b.client = append(b.client, option.WithEndpoint(endpoint.String()))
		if endpoint.Scheme == "http" { // an emulator: credentials never travel in plain text
			b.client = append(b.client, option.WithoutAuthentication())
		}
	default:
		return domain.Invalid("the address has the unknown option %s: there are location, maximum_bytes_billed and endpoint", domain.Excerpt(name))
	}
	return nil
}

func (*bigQueryDatabase) quoted() string {
	return `(?s:'''(?:[^\\]|\\.)*?'''|"""(?:[^\\]|\\.)*?""")|` + backslashQuoted
}

func (*bigQueryDatabase) placeholder(int) string { return "@since" }

func (b *bigQueryDatabase) run(ctx context.Context, query statement, out *result) error {
	job, err := b.finishedJob(ctx, query)
	if err != nil {
		return err
	}
	page, err := job.results(ctx, "", bigQueryPageRows)
	if err != nil {
		return err
	}
	if page.Schema == nil {
		return errors.New("BigQuery's answer has no columns")
	}
	columns, total := bigQueryColumns(page.Schema.Fields), page.TotalRows
	if err := out.header(domain.Map(columns, bigQueryColumn.name)); err != nil {
		return err
	}
	for {
		for _, row := range page.Rows {
			if err := out.row(domain.Map(columns, func(column bigQueryColumn) Cell { return column.cell(row) })); err != nil {
				return err
			}
		}
		if page.PageToken == "" {
			break
		}
		if page, err = job.results(ctx, page.PageToken, bigQueryPageRows); err != nil {
			return err
		}
	}
	if uint64(out.last.Line) != total {
		return fmt.Errorf("BigQuery counts %d rows", total)
	}
	return nil
}

func (b *bigQueryDatabase) finishedJob(ctx context.Context, query statement) (*bigQueryJob, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.job != nil {
		return b.job, nil
	}
	// The client renews its token under this context, for later readings too.
	service, err := bigquery.NewService(context.WithoutCancel(ctx), b.client...)
	if err != nil {
		return nil, cannotConnect(err)
	}
	job := &bigQueryJob{api: service.Jobs, reference: bigquery.JobReference{ProjectId: b.project, Location: b.location}}
	job.query = bigquery.JobConfigurationQuery{Query: query.text, UseLegacySql: new(false), DefaultDataset: b.dataset, MaximumBytesBilled: b.maxBytesBilled}
	if err := job.check(ctx, query.arguments); err != nil {
		return nil, err
	}
	if err := job.run(ctx); err != nil {
		return nil, err
	}
	b.job = job
	return job, nil
}

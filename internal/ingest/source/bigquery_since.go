package source

import (
	"regexp"

	"google.golang.org/api/bigquery/v2"
)

var (
	wholeNumber   = regexp.MustCompile(`^-?\d{1,18}$`)
	decimalNumber = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// sinceParameters lists the types to try for :since. BigQuery compares a STRING with a column of dates or times if it
// is in that column's own format, but never with a number.
func sinceParameters(since string) []*bigquery.QueryParameter {
	typed := func(name, value string) *bigquery.QueryParameter {
		return &bigquery.QueryParameter{
			Name: "since", ParameterType: &bigquery.QueryParameterType{Type: name}, ParameterValue: &bigquery.QueryParameterValue{Value: value},
		}
	}
	text := typed("STRING", since)
	if at, isTime := momentOf(since); isTime {
		clock := at.UTC().Format("2006-01-02 15:04:05.999999")
		return []*bigquery.QueryParameter{typed("TIMESTAMP", clock+"+00:00"), typed("DATETIME", clock), text}
	}
	switch {
	case wholeNumber.MatchString(since):
		return []*bigquery.QueryParameter{text, typed("INT64", since)}
	case decimalNumber.MatchString(since):
		return []*bigquery.QueryParameter{text, typed("BIGNUMERIC", since)}
	}
	return []*bigquery.QueryParameter{text}
}

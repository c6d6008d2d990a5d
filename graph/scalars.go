package graph

import (
	"encoding/json"
	"io"
	"math"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
)

// MarshalGlobalID writes a node's id.
func MarshalGlobalID(id domain.ID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalGlobalID reads a node's id.
func UnmarshalGlobalID(value any) (domain.ID, error) { return fromText(value, domain.ParseID) }

// MarshalInt writes an Int.
func MarshalInt(number int) graphql.Marshaler { return graphql.MarshalInt(number) }

// UnmarshalInt keeps to GraphQL's 32 bits, which gqlgen does not for Go's int.
func UnmarshalInt(value any) (int, error) {
	number, err := UnmarshalFloat(value)
	if err != nil || number != math.Trunc(number) || number < math.MinInt32 || number > math.MaxInt32 {
		return 0, domain.Invalid("an Int is a whole number that fits in 32 bits")
	}
	return int(number), nil
}

// MarshalFloat writes 3000000000 where gqlgen would write 3e+09.
func MarshalFloat(number float64) graphql.Marshaler { return asJSON(number) }

// UnmarshalFloat reads a finite number, and no number in quotes.
func UnmarshalFloat(value any) (float64, error) {
	number, err := graphql.UnmarshalFloat(value)
	if _, quoted := value.(string); quoted || err != nil || math.IsInf(number, 0) {
		return 0, domain.Invalid("a Float is a finite number")
	}
	return number, nil
}

// MarshalTime writes an instant in UTC.
func MarshalTime(instant time.Time) graphql.Marshaler {
	return graphql.MarshalString(instant.UTC().Format(time.RFC3339Nano))
}

// UnmarshalTime reads an instant or a bare date.
func UnmarshalTime(value any) (time.Time, error) { return fromText(value, domain.ParseTime) }

// MarshalPartialDate writes a date, or null for an unknown one.
func MarshalPartialDate(date domain.PartialDate) graphql.Marshaler {
	if date == "" {
		return graphql.Null
	}
	return graphql.MarshalString(string(date))
}

// UnmarshalPartialDate reads a date. A year may be a number.
func UnmarshalPartialDate(value any) (domain.PartialDate, error) {
	return fromText(value, domain.ParsePartialDate)
}

// MarshalJSON writes a filter or an order that an Answer holds.
func MarshalJSON(value any) graphql.Marshaler { return asJSON(value) }

// UnmarshalJSON exists because gqlgen wants both directions.
func UnmarshalJSON(any) (any, error) {
	return nil, domain.Invalid("no argument takes JSON")
}

func fromText[T any](value any, parse func(string) (T, error)) (parsed T, err error) {
	text, err := graphql.UnmarshalString(value)
	if err != nil {
		return parsed, domain.Invalid("expected a string")
	}
	return parse(text)
}

func asJSON(value any) graphql.Marshaler {
	text, err := json.Marshal(value)
	if err != nil {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(text) })
}

// textOrNull writes a record's unknown text as null.
func textOrNull(text string) graphql.Marshaler {
	if text == "" {
		return graphql.Null
	}
	return graphql.MarshalString(text)
}

package model

import (
	"fmt"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// farAhead is in the future by the clock too.
const farAhead = "2999"

// Today is the day that suits the dates of random jobs: a few of them begin after it.
var Today = domain.PartialDate("2024-06-15").FirstDay()

// AwkwardKeys differ only in case or normal form, hold query syntax, look like
// numbers, or go in one order as UTF-8 and in another as UTF-16. Nodes of every kind use them.
var AwkwardKeys = []string{
	"acme", "ACME", "😀", "\uff5e", "caf\u00e9", "cafe\u0301", `o'neil "x"`, `a:b OR (c*) \`, "10", "9", "%_", "z😀", "z\uff5e",
}

// The pools are small, so that random records tie and filters match.
var (
	names = []string{
		"Acme", "ACME", "Émile Zed", "emile zed", "Nordvik A/S", "C++ Works", "B&Q", `"Acme`, "Black OR White",
		"😀 Labs", "\ue000 Labs", "東京商事", "<b>Bold</b>",
	}
	domains   = []string{"acme.example", "nordvik.example", "works.example"}
	countries = []string{"GB", "NO", "US"}
	emails    = []string{"pat@example.com", "Pat@Example.com", "ÅSA@example.com", "o'neil@example.com", "kim+x@example.com"}
	labels    = []string{"Go", "C++", "Machine Learning", "machine tools", "Straße", "100%", "a_b", "😀", "\uff5e", "x|y"}
	titles    = []string{"Engineer", "Chief Engineer", "Head of Engineering", "VP, Sales", "Sales engineer", "Directeur Général"}
	texts     = []string{"Plain", "Line one\r\nline \"two\", it's \\ $1 {x}", "Ünïcödé 😀 東京"}
	terms     = []string{"a", "ab", "abc", "and", "or", "not", "the", "42", "é", "e", "東京", "東", "straße", "strasse"}

	shares   = []float64{0.001, 10, 25, 25, 100.0 / 3, 50, 100}
	revenues = []float64{0, 0.1, 500_000, 500_000, 3_000_000_000, 1e15 + 0.5}
	dates    = []string{"1969-12-31", "2015", "2018-12-31", "2019", "2019-01-01", "2019-04", "2019-04-30", "2019-05", "2021-02", "2024-06-15", "2024-06-16", farAhead}
	instants = []time.Time{
		time.Date(1, 1, 2, 0, 0, 0, 0, time.UTC),
		time.Date(1969, 12, 31, 23, 59, 59, 999_999_000, time.UTC),
		time.Date(1970, 1, 1, 0, 0, 0, 0, time.UTC),
		time.Date(2024, 3, 1, 9, 30, 0, 0, time.UTC),
		time.Date(2024, 3, 1, 9, 30, 0, 1000, time.UTC),
		time.Date(9999, 12, 31, 23, 59, 59, 999_999_000, time.UTC),
	}
)

// textsOf has the fields for which not any name will do.
var textsOf = map[string][]string{
	"Company.domain": domains, "Person.email": emails, "Person.phone": {"+1 202 555 0100"}, "Employment.title": titles, "Post.title": titles,
	"Story.url": {"https://news.example/a?b=c&d=%20"}, "StoryLink.verdict": {"", "", "", "PINNED", "PINNED", "BLOCKED", "BLOCKED"},
}

var valuesOf = map[kinds.Type][]any{
	kinds.Text: anys(names...), kinds.LongText: anys(texts...), kinds.Country: anys(countries...), kinds.Boolean: {true, false},
	kinds.Integer: anys[int64](0, 9, 10, 10, 250, 1000, 2_000_000_000), kinds.Year: anys[int64](1890, 1999, 2020),
	kinds.Percentage: anys(shares...),
	kinds.Amount:     anys(revenues...), kinds.Date: anys(dates...), kinds.Time: anys(instants...),
}

func anys[T any](values ...T) []any { return domain.Map(values, func(value T) any { return value }) }

// IdentifierPool holds the identifiers that random entities share.
var IdentifierPool = []string{"cik:007", "cik:70", "ticker:NORD.B", "own-id:a:b|c", `own-id:"東京" OR *`, "wikidata:Q0"}

// MaidPool holds the mobile ad IDs that random people share, in order.
var MaidPool = domain.Map([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, func(n int) string {
	return fmt.Sprintf("%08x-abcd-4000-8000-00000000beef", n)
})

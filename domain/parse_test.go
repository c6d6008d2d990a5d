package domain_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestParsers(t *testing.T) {
	const refused = ""
	date := func(text string) (string, error) {
		parsed, err := domain.ParsePartialDate(text)
		return string(parsed), err
	}
	for _, parser := range []struct {
		parse func(string) (string, error)
		cases map[string]string
	}{
		{date, map[string]string{"2019": "2019", "2020-02-29": "2020-02-29", "2019-02-29": refused, "2019-4": refused, "0000": refused, "+019": refused}},
		{domain.ParseCountry, map[string]string{
			"BRASIL": "BR", "Deutschland": "DE", "España": "ES", "Osterreich": "AT", "Suisse": "CH", "Suomi": "FI", "Eesti": "EE", "日本": "JP", "भारत": "IN",
			"Vereinigte Staaten": "US", "États-Unis": "US", "Россия": "RU", "Europa": refused, "Global": refused, "Congo": refused, "": refused,
		}},
		{domain.OwnDomain, map[string]string{"https://www.alder.example/": "alder.example", "linkedin.com": "linkedin.com"}},
		{domain.ParseEmail, map[string]string{"Mailto:al@x.example": "al@x.example", `"a@b"@x.example`: `"a@b"@x.example`, "al@x.example;al@y.example": refused}},
		{domain.ParseCountry, map[string]string{"gb": "GB", "UK": "GB", "DEU": "DE", " the Netherlands": "NL", "Côte d'Ivoire": "CI", "Namibia": "NA", "NA": "NA", "ZZ": refused, "840": refused}},
		{domain.ParseCountry, map[string]string{
			"Korea, Republic of": "KR", "Korea (the Democratic People's Republic of)": "KP", "Congo, The Democratic Republic of the": "CD",
			"Netherlands (the)": "NL", "Iran (Islamic Republic of)": "IR", "Virgin Islands, British": "VG", "Taiwan, Province of China": "TW",
			"Myanmar (Burma)": "MM", "Georgia, US": refused, "France, Spain": refused, "Eurozone": refused, "UN": refused,
		}},
		{domain.ParseDomain, map[string]string{"HTTPS://www.Acme.example:8443/a?b": "acme.example", "pat@acme.example": "acme.example", "acme.example.": "acme.example", "not a host": refused}},
		{domain.ParseMaid, map[string]string{
			"5F0C2A9E7B1D4C3E9A64D2E8F1B07C35":     "5f0c2a9e-7b1d-4c3e-9a64-d2e8f1b07c35",
			"5f0c2a9e7-b1d-4c3e-9a64-d2e8f1b07c35": refused, "gf0c2a9e-7b1d-4c3e-9a64-d2e8f1b07c35": refused,
		}},
	} {
		for text, want := range parser.cases {
			got, err := parser.parse(text)
			require.Equal(t, want, got, text)
			require.Equal(t, want == refused, err != nil, text)
		}
	}
}

func FuzzCursor(f *testing.F) {
	f.Add(domain.Cursor("key", domain.Position{Key: "é", Number: new(1.5), Time: new(time.Unix(1e9, 0).UTC())}))
	f.Fuzz(func(t *testing.T, text string) {
		if position, err := domain.ParseCursor("key", text); err == nil {
			again, err := domain.ParseCursor("key", domain.Cursor("key", *position))
			require.NoError(t, err)
			require.Equal(t, domain.Cursor("key", *position), domain.Cursor("key", *again))
		}
	})
}

func FuzzMaid(f *testing.F) {
	f.Add("5F0C2A9E7B1D4C3E9A64D2E8F1B07C35")
	f.Fuzz(func(t *testing.T, text string) {
		if maid, err := domain.ParseMaid(text); err == nil {
			require.Regexp(t, `^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`, maid)
			require.Contains(t, strings.ReplaceAll(strings.ToLower(text), "-", ""), strings.ReplaceAll(maid, "-", ""))
		}
	})
}

func FuzzPartialDate(f *testing.F) {
	f.Add("2019-04")
	f.Fuzz(func(t *testing.T, text string) {
		if date, err := domain.ParsePartialDate(text); err == nil {
			require.Regexp(t, `^\d{4}(-\d\d){0,2}$`, text)
			require.Contains(t, []domain.Day{0, 27, 28, 29, 30, 364, 365}, date.LastDay()-date.FirstDay())
		}
	})
}

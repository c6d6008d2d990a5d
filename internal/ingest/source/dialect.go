package source

import (
	"path/filepath"
	"slices"
	"strings"

	"interlock/domain"
)

// The formats of file.
const (
	CSV       = "csv"
	TSV       = "tsv"
	JSONLines = "jsonl"
	JSON      = "json"
	Feed      = "feed"
	Parquet   = "parquet"
	XLSX      = "xlsx"
)

var formatsByExtension = map[string]string{
	".csv": CSV, ".tsv": TSV, ".tab": TSV, ".jsonl": JSONLines, ".ndjson": JSONLines, ".json": JSON,
	".parquet": Parquet, ".xlsx": XLSX, ".rss": Feed, ".atom": Feed,
}

// Dialect says how files are written. Whatever is left empty is worked out from each file.
type Dialect struct {
	Format    string `yaml:"format"`
	Encoding  string `yaml:"encoding"`
	Separator string `yaml:"separator"`
	Quoting   string `yaml:"quoting"`
	// Header names the columns of files that have no header.
	Header []string `yaml:"header"`
	Sheet  string   `yaml:"sheet"`
	// Records is the path of the rows in a JSON document, such as data.items.
	Records string `yaml:"records"`
}

// Check refuses unknown settings.
func (d Dialect) Check() error {
	if !slices.Contains([]string{"", CSV, TSV, JSON, JSONLines, Parquet, XLSX, Feed}, d.Format) {
		return domain.Invalid("the format is csv, tsv, json, jsonl, parquet, xlsx or feed, not %q", domain.Excerpt(d.Format))
	}
	if !slices.Contains([]string{"", QuoteDouble, QuoteSingle, QuoteBackslash, QuoteNone}, d.Quoting) {
		return domain.Invalid("the quoting is double, single, backslash or none, not %q", domain.Excerpt(d.Quoting))
	}
	if strings.ContainsAny(d.Separator, "\"\r\n") {
		return domain.Invalid("a separator cannot be a quote or a line break")
	}
	_, err := decoderFor(d.Encoding)
	return err
}

// SplitName parts a file's name into its stem and the format that its extension stands for, or "".
func SplitName(name string) (stem, format string) {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension), formatsByExtension[strings.ToLower(extension)]
}

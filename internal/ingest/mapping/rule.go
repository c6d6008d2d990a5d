package mapping

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/parse"
	"interlock/internal/layout"
)

// ruleEntry is a rule as a mapping writes it: in full, as a column's name, or as a list of names.
type ruleEntry struct {
	Column   string            `yaml:"column"`
	Columns  []string          `yaml:"columns"`
	Value    *string           `yaml:"value"`
	Hash     bool              `yaml:"hash"`
	Prefix   string            `yaml:"prefix"`
	Values   map[string]string `yaml:"values"`
	Scale    string            `yaml:"scale"`
	Spelling `yaml:",inline"`
}

// UnmarshalYAML has the older signature because only that one passes on the refusal of unknown keys.
func (e *ruleEntry) UnmarshalYAML(unmarshal func(any) error) error {
	if unmarshal(&e.Column) == nil || unmarshal(&e.Columns) == nil {
		return nil
	}
	type inFull ruleEntry
	return unmarshal((*inFull)(e))
}

func (e *ruleEntry) rule(column layout.Column, spelling Spelling) (*Rule, error) {
	rule := &Rule{Columns: e.Columns, Hash: e.Hash, Prefix: e.Prefix, Values: e.Values, Spelling: e.over(spelling)}
	if e.Column != "" {
		rule.Columns = []string{e.Column}
	}
	if e.Value != nil {
		rule.Value = *e.Value
	}
	rule.Scale, _ = parse.Numbers{Decimal: "."}.Parse(e.Scale)
	is := func(types ...kinds.Type) bool { return slices.Contains(types, column.Type) }
	switch {
	case (rule.Columns == nil) == (e.Value == nil), e.Column != "" && e.Columns != nil, e.Columns != nil && len(e.Columns) == 0:
		return nil, domain.Invalid("give one of column, columns and value")
	case len(rule.Columns) > 1 && !is(kinds.Key, kinds.Text, kinds.LongText, kinds.List):
		return nil, domain.Invalid("only a key, a text or a list can be made of several columns")
	case e.Hash && !is(kinds.Key):
		return nil, domain.Invalid("only a key can be a hash")
	case e.Prefix != "" && !is(kinds.Key, kinds.Text, kinds.List):
		return nil, domain.Invalid("only a key, a text or a list takes a prefix")
	case e.Scale != "" && (!is(kinds.Integer, kinds.Amount, kinds.Percentage) || rule.Scale <= 0):
		return nil, domain.Invalid("a scale is a number above zero, for headcount, revenue, amount or share")
	}
	return rule, e.Check()
}

var (
	unknownKey = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongShape = regexp.MustCompile("cannot unmarshal !!(\\w+)(?: `.*`)? into \\S+")
	knownKeys  = strings.Fields(`sources file format encoding separator quoting header sheet records database password_env query since
		nulls date_format time_zone decimal list_separator tables table columns skip_empty column value hash prefix values scale`)
	shapeNames = strings.NewReplacer("a seq ", "a list ", "a map ", "a set of keys ", "a str ", "a text ", "a int ", "a number ", "a float ", "a number ")
)

// decode reads YAML, and says what is wrong in a mapping's terms rather than in Go's.
func decode(text []byte, into *document) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if faults, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = faults.Errors[0]
	} else {
		message += " (this is not YAML: indent with plain spaces, not tabs, and quote a text that begins with a sign or holds a colon)"
	}
	message = unknownKey.ReplaceAllStringFunc(message, func(fault string) string {
		key := unknownKey.FindStringSubmatch(fault)[1]
		if slices.Contains(knownKeys, key) {
			return "the key " + key + " does not belong here"
		}
		return "there is no key " + key + suggestion(key, knownKeys)
	})
	return domain.Invalid("%s", shapeNames.Replace(wrongShape.ReplaceAllString(message, "a $1 does not belong here")))
}

package edit

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
)

// check validates and cleans the fields of one input, and keeps the first problem.
type check struct {
	limits *domain.Limits
	field  string
	err    error
}

func (c *check) fail(field string, err error) {
	if c.err == nil && err != nil {
		c.field, c.err = field, err
	}
}

func tooLong(limit int, unit, setting string) error {
	return domain.Errorf(domain.CodeLimitExceeded, "longer than %d %s (%s)", limit, unit, setting)
}

func keyProblem(key string, limits *domain.Limits) error {
	switch {
	case len(key) > limits.KeyBytes:
		return tooLong(limits.KeyBytes, "bytes", "max-key-bytes")
	case strings.TrimSpace(key) == "":
		return domain.Invalid("a key cannot be empty")
	case !utf8.ValidString(key) || strings.ContainsFunc(key, isASCIIControl):
		return domain.Invalid("a key must be UTF-8 text without control characters")
	}
	return nil
}

// isASCIIControl lets U+0080 to U+009F pass: real data has them where a Windows apostrophe was misread.
func isASCIIControl(r rune) bool { return r <= unicode.MaxASCII && unicode.IsControl(r) }

func (c *check) key(field, key string) { c.fail(field, keyProblem(key, c.limits)) }

// reference checks a key that must name a stored node.
func (c *check) reference(field, key string, absent map[string]error) {
	c.key(field, key)
	c.fail(field, absent[key])
}

// long cleans a body or a description. Blank text is no text.
func (c *check) long(field, text string) string {
	if len(text) > c.limits.BodyBytes {
		c.fail(field, tooLong(c.limits.BodyBytes, "bytes", "max-story-bytes"))
	} else if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		c.fail(field, domain.Invalid("text must be UTF-8 without NUL characters"))
	}
	if c.err != nil || strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

// short cleans a name or the like.
func (c *check) short(field, text string) string {
	if len(text) > c.limits.NameChars && utf8.RuneCountInString(text) > c.limits.NameChars {
		c.fail(field, tooLong(c.limits.NameChars, "characters", "max-name-chars"))
	}
	return c.long(field, text)
}

func (c *check) length(field string, items int) {
	if items > c.limits.InputItems {
		c.fail(field, domain.Errorf(domain.CodeLimitExceeded, "more than %d items (max-input-items)", c.limits.InputItems))
	}
}

// list cleans short texts, and drops the blank and the repeated.
func (c *check) list(field string, texts []string) []string {
	c.length(field, len(texts))
	return c.items(field, texts)
}

func (c *check) items(field string, texts []string) []string {
	var clean []string
	for _, text := range texts {
		if text = strings.TrimSpace(c.short(field, text)); text != "" {
			clean = append(clean, text)
		}
	}
	return domain.DistinctBy(clean, domain.TextKey)
}

// labels cleans the names of traits, skills or topics, which become keys.
func (c *check) labels(field string, names []string) []string {
	c.length(field, len(names))
	return c.gatheredLabels(field, names)
}

// gatheredLabels is labels for a list that grows from write to write, and that an export must bring back whole.
func (c *check) gatheredLabels(field string, names []string) []string {
	names = domain.DistinctBy(domain.Map(c.items(field, domain.Map(names, domain.Visible)), domain.CollapseSpace), domain.TraitKey)
	for _, name := range names {
		c.key(field, domain.TraitKey(name))
	}
	return names
}

// parsed cleans a short text and, unless it is blank, puts it through parse.
func (c *check) parsed(field, text string, parse func(string) (string, error)) string {
	if text = c.short(field, text); text == "" {
		return ""
	}
	text, err := parse(text)
	c.fail(field, err)
	return text
}

// address is parsed for an e-mail address or a domain. A stored one that the input leaves out is not judged again.
func (c *check) address(field string, input domain.Field[string], stored string, parse func(string) (string, error)) string {
	if !input.Set {
		return stored
	}
	return c.parsed(field, domain.CleanAddress(c.short(field, input.Value)), parse)
}

func parseEmail(text string) (string, error) {
	if at := strings.LastIndexByte(text, '@'); at < 1 || at == len(text)-1 || strings.ContainsFunc(text, unicode.IsSpace) {
		return "", domain.Invalid("not an e-mail address")
	}
	return text, nil
}

func (c *check) date(field string, date domain.PartialDate) {
	if date != "" {
		_, err := domain.ParsePartialDate(string(date))
		c.fail(field, err)
	}
}

func (c *check) whole(field string, number *int, least, most int) *int {
	if number != nil && (*number < least || *number > most) {
		c.fail(field, domain.Invalid("%d is not between %d and %d", *number, least, most))
	}
	return number
}

func (c *check) money(field string, amount *float64) *float64 {
	if amount != nil && (*amount < 0 || math.IsNaN(*amount) || math.IsInf(*amount, 0)) {
		c.fail(field, domain.Invalid("an amount must be a number, zero or more"))
	}
	return amount
}

// naming merges what all entities have. A placeholder may stay without a name.
func (c *check) naming(input domain.NamingInput, stored domain.Naming, placeholder bool) domain.Naming {
	c.key("key", input.Key)
	merged := domain.Naming{
		Key:     input.Key,
		Name:    c.short("name", input.Name.Or(stored.Name)),
		Aliases: c.list("aliases", input.Aliases.Or(stored.Aliases)),
	}
	switch {
	case merged.Name != "":
	case stored.Name != "":
		c.fail("name", domain.Invalid("a name can be changed but not cleared"))
	case !placeholder:
		c.fail("name", domain.Invalid("a name is required, as the key %q is new", domain.Excerpt(input.Key)))
	}
	return merged
}

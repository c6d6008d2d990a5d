package kinds

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
)

// Check validates one input, and keeps its first problem.
type Check struct {
	Limits *domain.Limits
	Field  string
	Err    error
}

// Fail records a problem, unless err is nil.
func (c *Check) Fail(field string, err error) {
	if c.Err == nil && err != nil {
		c.Field, c.Err = field, err
	}
}

func tooLong(limit int, unit, setting string) error {
	return domain.Errorf(domain.CodeLimitExceeded, "longer than %d %s (%s)", limit, unit, setting)
}

// KeyProblem says why a text cannot be a key; nil if it can.
func KeyProblem(key string, limits *domain.Limits) error {
	switch {
	case len(key) > limits.KeyBytes:
		return tooLong(limits.KeyBytes, "bytes", "max-key-bytes")
	case strings.TrimSpace(key) == "":
		return domain.Invalid("a key cannot be empty")
	case !utf8.ValidString(key) || strings.ContainsFunc(key, IsASCIIControl):
		return domain.Invalid("a key must be UTF-8 text without control characters")
	}
	return nil
}

// IsASCIIControl lets U+0080 to U+009F pass: real data has them where a Windows apostrophe was misread.
func IsASCIIControl(r rune) bool { return r <= unicode.MaxASCII && unicode.IsControl(r) }

func (c *Check) key(f *Field, key string) string {
	c.Fail(f.Name, KeyProblem(key, c.Limits))
	return key
}

// long cleans a body or a description. Blank text is no text.
func (c *Check) long(f *Field, text string) string {
	if len(text) > c.Limits.BodyBytes {
		c.Fail(f.Name, tooLong(c.Limits.BodyBytes, "bytes", "max-story-bytes"))
	} else if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		c.Fail(f.Name, domain.Invalid("text must be UTF-8 without NUL characters"))
	}
	if c.Err != nil || strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

// short cleans a name or the like.
func (c *Check) short(f *Field, text string) string {
	if len(text) > c.Limits.NameChars && utf8.RuneCountInString(text) > c.Limits.NameChars {
		c.Fail(f.Name, tooLong(c.Limits.NameChars, "characters", "max-name-chars"))
	}
	return c.long(f, text)
}

// items cleans short texts, and drops the blank and the repeated.
func (c *Check) items(f *Field, texts []string) []string {
	var clean []string
	for _, text := range texts {
		if text = strings.TrimSpace(c.short(f, text)); text != "" {
			clean = append(clean, text)
		}
	}
	return domain.DistinctBy(clean, domain.TextKey)
}

// labels cleans the names of traits, skills or topics, which become keys.
func (c *Check) labels(f *Field, names []string) []string {
	names = domain.DistinctBy(domain.Map(c.items(f, domain.Map(names, domain.Visible)), domain.CollapseSpace), domain.TraitKey)
	for _, name := range names {
		c.key(f, domain.TraitKey(name))
	}
	return names
}

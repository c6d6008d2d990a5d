package domain

import (
	"regexp"
	"strings"
)

// Identifier is a code from a register or another system.
type Identifier struct{ Scheme, Value string }

var scheme = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)

// NewIdentifier gives the scheme in lower case, and the value without the space around it or what cannot be seen.
func NewIdentifier(name, value string) (Identifier, error) {
	id := Identifier{strings.ToLower(CleanAddress(name)), CleanAddress(value)}
	if !scheme.MatchString(id.Scheme) || id.Value == "" {
		return id, Invalid("an identifier is a scheme of letters, digits, dots, hyphens or underscores, and a value, as in cik:320193")
	}
	return id, nil
}

// ParseIdentifier reads what String writes.
func ParseIdentifier(text string) (Identifier, error) {
	name, value, _ := strings.Cut(text, ":")
	return NewIdentifier(name, value)
}

// String is the form in which an identifier is stored, and spelled in a table.
func (id Identifier) String() string { return id.Scheme + ":" + id.Value }

// IdentifierKey is the form in which a stored identifier is compared. Values count as they are written, but
// for the registers whose own rules ignore letter case or leading zeros, which spreadsheets drop.
func IdentifierKey(text string) string {
	switch name, value, _ := strings.Cut(text, ":"); name {
	case "cik":
		return name + ":" + strings.TrimLeft(value, "0")
	case "lei", "ticker", "wikidata":
		return strings.ToLower(text)
	}
	return text
}

package domain

import (
	"strings"
	"unicode"
)

// ParseEmail takes one address, and drops a "mailto:" before it.
func ParseEmail(text string) (string, error) {
	if scheme, address, _ := strings.Cut(text, ":"); strings.EqualFold(scheme, "mailto") {
		text = address
	}
	switch at := strings.LastIndexByte(text, '@'); {
	case strings.Count(text, "@") > 1 && !strings.HasSuffix(text[:at], `"`):
		return "", Invalid("there are several e-mail addresses, where one belongs")
	case at < 1 || at == len(text)-1 || strings.ContainsFunc(text, unicode.IsSpace):
		return "", Invalid("not an e-mail address")
	}
	return text, nil
}

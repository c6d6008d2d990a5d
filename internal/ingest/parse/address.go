package parse

import (
	"regexp"
	"strings"
	"unicode"

	"interlock/domain"
)

const (
	addressPart = `[^\s\pZ<>()\[\]{},;:|/"'?@]+`
	// Only a name or a bracket may come before the first address, and only a separator after it:
	// to find "smith@x.example" in the mistyped "john,smith@x.example" would be to find someone else's.
	beforeAddress = `^(?:[^@]*<|[\[({"']+)?(?i:mailto:)?`
	afterAddress  = `(?:$|[>\])}"'?\s\pZ]|[,;:|/]+(?:$|[\s\pZ]|\S*@))`
)

var firstAddress = regexp.MustCompile(beforeAddress + `(` + addressPart + `(?:'` + addressPart + `)*@` + addressPart + `)` + afterAddress)

// Email takes the first address from a cell such as "Al Axley <al@x.example>; al@y.example". Other text it leaves as it is.
func Email(text string) (first string, several bool) {
	if strings.ContainsAny(text, " \t\r\n<[({,;:|/\"'") {
		if parts := firstAddress.FindStringSubmatch(text); parts != nil {
			return parts[1], strings.Contains(strings.ReplaceAll(text, parts[1], ""), "@")
		}
	}
	return text, false
}

// Domain takes the first domain of a company's own from a cell of web addresses; "" if there is none.
func Domain(text string) (first string, several bool) {
	addresses := strings.FieldsFunc(domain.CleanAddress(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"'<>[]{}()`, r) })
	for _, address := range addresses {
		switch host, _ := domain.OwnDomain(address); {
		case first == "":
			first = host
		case host != "" && host != first:
			return first, true
		}
	}
	return first, false
}

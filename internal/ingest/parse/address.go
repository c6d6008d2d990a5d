package parse

import (
	"cmp"
	"regexp"
	"strings"

	"interlock/domain"
)

const (
	addressPart = `[^\s\pZ<>()\[\]{},;:|/"'?@]+`
	// Only a name or a bracket may come before the first address, and only a separator after it:
	// to find "smith@x.example" in the mistyped "john,smith@x.example" would be to find someone else's.
	beforeAddress = `^(?:[^@]*<|[\[({"']+)?(?i:mailto:)?`
	afterAddress  = `(?:$|[>\])}"'?]|\s*[(\[]|\s*[,;:|/]+(?:$|[\s\pZ]|\S*@)|\s+(?:(?:or|and|&)\s+)?[^\s.]\S*@)`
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

var betweenDomains = regexp.MustCompile(`\s\([^)]*\)|\s(?:or|and|&)\s|[\s\pZ,;|"'<>\[\]{}]`)

// Domain takes the first domain of a company's own from a cell of web addresses; "" if there is none.
// A cell that also has words gives none, since "acme.co .uk" holds another's.
func Domain(text string) (first string, several bool) {
	first, _ = domain.OwnDomain(text)
	whole := first != ""
	for _, address := range betweenDomains.Split(domain.CleanAddress(text), -1) {
		if !whole && address != "" && !strings.Contains(strings.Trim(address, "."), ".") {
			return "", false
		}
		host, _ := domain.OwnDomain(address)
		first = cmp.Or(first, host)
		several = several || host != "" && host != first
	}
	return first, several
}

package domain

import (
	"net/url"
	"strings"
)

// ParseDomain finds the host in a domain, a web address or an e-mail address,
// in lower case and without "www.".
func ParseDomain(text string) (string, error) {
	address := strings.ToLower(strings.TrimSpace(text))
	if !strings.Contains(address, "://") {
		address = "//" + strings.TrimPrefix(strings.TrimPrefix(address, "//"), "mailto:")
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || len(parsed.Hostname()) > 253 {
		return "", Invalid("not a domain or a web address")
	}
	return strings.TrimPrefix(strings.TrimSuffix(parsed.Hostname(), "."), "www."), nil
}

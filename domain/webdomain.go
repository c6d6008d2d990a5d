package domain

import (
	"net/url"
	"strings"
)

// ParseDomain finds the host in a domain, a web address or an e-mail address,
// in lower case and without "www.".
func ParseDomain(text string) (string, error) {
	address := strings.ToLower(CleanAddress(text))
	if !strings.Contains(address, "://") {
		address = "//" + strings.TrimPrefix(strings.TrimPrefix(address, "//"), "mailto:")
	}
	parsed, err := url.Parse(address)
	var host string
	if err == nil {
		host = CleanAddress(parsed.Hostname()) // again, for what was percent-encoded
	}
	if host == "" || len(host) > 253 {
		return "", Invalid("not a domain or a web address")
	}
	return strings.TrimPrefix(strings.TrimSuffix(host, "."), "www."), nil
}

// CleanDomain gives a stored domain the form that ParseDomain gives a new one; "" if nothing of it is left.
func CleanDomain(stored string) string {
	if CleanAddress(stored) == stored {
		return stored
	}
	host, _ := ParseDomain(stored)
	return host
}

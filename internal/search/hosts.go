package search

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"interlock/domain"
)

// mailProviders give addresses to anyone. Most do so under many country endings, so these are names without one.
var mailProviders = []string{
	"126", "163", "aol", "att", "btinternet", "comcast", "fastmail", "free", "gmail", "gmx", "googlemail", "hey",
	"hotmail", "icloud", "laposte", "libero", "live", "mac", "mail", "me", "msn", "naver", "orange", "outlook",
	"pm", "proton", "protonmail", "qq", "rediffmail", "sbcglobal", "t-online", "tutanota", "verizon", "wanadoo",
	"web", "yahoo", "yandex", "ymail", "zohomail",
}

// providersOwnDomains are where the staff of those providers have their own addresses.
var providersOwnDomains = []string{"att.com", "comcast.com", "orange.com", "verizon.com"}

// profileSites host pages about other companies.
var profileSites = []string{"crunchbase.com", "facebook.com", "github.com", "instagram.com", "linkedin.com", "twitter.com", "wikipedia.org", "x.com"}

// companyHosts returns an address's host and those above it, down to the registered domain.
// It returns none for an address that does not tell the company: a free mailbox, a profile page, or a word such as "n/a".
func companyHosts(address string) []string {
	host, err := domain.ParseDomain(address)
	if err != nil || !strings.Contains(host, ".") {
		return nil
	}
	registered, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		return []string{host}
	}
	if isFreeMail(address, registered) || isProfilePage(address, registered) {
		return nil
	}
	hosts := []string{host}
	for host != registered {
		_, host, _ = strings.Cut(host, ".")
		hosts = append(hosts, host)
	}
	return hosts
}

func isFreeMail(address, registered string) bool {
	provider, _, _ := strings.Cut(registered, ".")
	return strings.Contains(address, "@") && slices.Contains(mailProviders, provider) && !slices.Contains(providersOwnDomains, registered)
}

func isProfilePage(address, registered string) bool {
	_, path, _ := strings.Cut(strings.ToLower(address), registered+"/")
	return strings.TrimSpace(path) != "" && slices.Contains(profileSites, registered)
}

package domain

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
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
var profileSites = []string{
	"angel.co", "bit.ly", "crunchbase.com", "facebook.com", "fb.com", "github.com", "glassdoor.com", "instagram.com", "linkedin.com", "linktr.ee",
	"medium.com", "tiktok.com", "twitter.com", "wellfound.com", "wikipedia.org", "x.com", "xing.com", "yelp.com", "youtube.com",
	"apps.apple.com", "itunes.apple.com", "play.google.com", "sites.google.com", "maps.google.com", "goo.gl", "g.page", "web.archive.org",
	"google.com/maps", "amazon.com/stores", "etsy.com/shop",
}

var hostName = regexp.MustCompile(`^[\pL\pN\pM\p{Cf}_-]+(?:\.[\pL\pN\pM\p{Cf}_-]+)*\.[\pL\pN\pM\p{Cf}_-]{2,}$`)

// OwnDomain is ParseDomain for a company's own address. It is "" for one that does not tell
// the company: a free mailbox, a profile page, or a word such as "n/a".
func OwnDomain(address string) (string, error) {
	host, err := ParseDomain(address)
	if err != nil || !hostName.MatchString(host) {
		return "", err
	}
	if registered, _ := publicsuffix.EffectiveTLDPlusOne(host); isFreeMail(address, registered) || isProfilePage(address, host) {
		return "", nil
	}
	return host, nil
}

func isFreeMail(address, registered string) bool {
	provider, _, _ := strings.Cut(registered, ".")
	return strings.Contains(address, "@") && slices.Contains(mailProviders, provider) && !slices.Contains(providersOwnDomains, registered)
}

func isProfilePage(address, host string) bool {
	_, path, _ := strings.Cut(strings.ToLower(strings.TrimSpace(address)), host+"/")
	return path != "" && slices.ContainsFunc(profileSites, func(site string) bool {
		site, folder, _ := strings.Cut(site, "/")
		return (host == site || strings.HasSuffix(host, "."+site)) && strings.HasPrefix(path, folder)
	})
}

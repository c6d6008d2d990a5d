package source

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"

	"interlock/domain"
)

// tlsLevel is what an option demands of the connection, from least to most.
type tlsLevel int

const (
	tlsUnsaid tlsLevel = iota
	tlsOff
	tlsEncrypted
	tlsVerifiedCA
	tlsVerifiedHost
)

func tlsSwitch(on, off tlsLevel) map[string]tlsLevel {
	return map[string]tlsLevel{"": on, "true": on, "1": on, "false": off, "0": off}
}

func tlsLevels(levels, more map[string]tlsLevel) map[string]tlsLevel {
	maps.Copy(levels, more)
	return levels
}

// tlsOptions are those of MySQL's own clients and of the drivers for which hosts print addresses, by NameKey.
var tlsOptions = map[string]map[string]tlsLevel{
	"sslmode": {
		"disabled": tlsOff, "disable": tlsOff, "none": tlsOff,
		// Whoever is between us and the server could make the preference come to nothing.
		"preferred": tlsEncrypted, "prefer": tlsEncrypted, "allow": tlsEncrypted,
		"required": tlsEncrypted, "require": tlsEncrypted, "trust": tlsEncrypted,
		"verifyca": tlsVerifiedCA, "verifyidentity": tlsVerifiedHost, "verifyfull": tlsVerifiedHost,
	},
	"tls": tlsLevels(tlsSwitch(tlsVerifiedHost, tlsOff), map[string]tlsLevel{"skipverify": tlsEncrypted}),
	"ssl": tlsLevels(tlsSwitch(tlsVerifiedHost, tlsOff), map[string]tlsLevel{
		`{"rejectunauthorized":true}`: tlsVerifiedHost, `{"rejectunauthorized":false}`: tlsEncrypted,
	}),
	"sslaccept":               {"strict": tlsVerifiedHost, "acceptinvalidcerts": tlsEncrypted},
	"usessl":                  tlsSwitch(tlsEncrypted, tlsOff),
	"requiressl":              tlsSwitch(tlsEncrypted, tlsUnsaid),
	"verifyservercertificate": tlsSwitch(tlsVerifiedCA, tlsUnsaid),
	"sslverifycert":           tlsSwitch(tlsVerifiedCA, tlsUnsaid),
	"sslverifyidentity":       tlsSwitch(tlsVerifiedHost, tlsUnsaid),
	"sslverifyservercert":     tlsSwitch(tlsVerifiedHost, tlsUnsaid),
}

// mysqlConfig reads an address, but for its user and password.
func mysqlConfig(address *url.URL) (*mysql.Config, error) {
	var wish tlsWish
	var others []string
	for option := range strings.FieldsFuncSeq(address.RawQuery, func(r rune) bool { return r == '&' }) {
		name, escaped, _ := strings.Cut(option, "=")
		value, err := url.PathUnescape(escaped)
		if err != nil || !optionName.MatchString(name) {
			return nil, errAddress
		}
		if taken, err := wish.take(name, value); err != nil {
			return nil, err
		} else if name == "strict" { // at which the driver panics
			return nil, unknownMySQLOption(name)
		} else if !taken {
			others = append(others, name+"="+strings.ReplaceAll(escaped, "/", "%2F"))
		}
	}
	config, err := mysql.ParseDSN("tcp(" + address.Host + ")" + cmp.Or(address.EscapedPath(), "/") + "?" + strings.Join(others, "&"))
	if err != nil {
		return nil, errAddress
	}
	// The driver would send these to the server, as variables, on whatever connection it had made without them.
	if unknown := slices.Sorted(maps.Keys(config.Params)); len(unknown) > 0 {
		return nil, unknownMySQLOption(unknown[0])
	}
	return config, wish.apply(config)
}

// optionName is what a message may repeat.
var optionName = regexp.MustCompile(`^[\w.-]+$`)

func unknownMySQLOption(name string) error {
	return domain.Invalid("the address has the unknown option %s: there are ssl-mode, ssl-ca, ssl-cert, ssl-key, and the Go driver's own, such as timeout", domain.Excerpt(name))
}

// tlsWish is what all the options of an address say about TLS. The strictest holds.
type tlsWish struct {
	level         tlsLevel
	off           bool
	ca, cert, key string
}

func (w *tlsWish) take(name, value string) (taken bool, err error) {
	var level tlsLevel
	switch key := NameKey(name); {
	case name == "tls" && strings.EqualFold(value, "preferred"): // the driver's own, which does fall back
		return false, nil
	case key == "sslrootcert" && value == "system":
		level = tlsVerifiedHost
	case key == "sslca", key == "sslrootcert":
		w.ca, level = value, tlsVerifiedCA
	case key == "sslcert":
		w.cert, level = value, tlsEncrypted
	case key == "sslkey":
		w.key, level = value, tlsEncrypted
	case tlsOptions[key] == nil:
		return false, nil
	default:
		if level, taken = tlsOptions[key][NameKey(value)]; !taken {
			return false, domain.Invalid("the address has an unknown value for %s: give ssl-mode as DISABLED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY", name)
		}
	}
	w.level, w.off = max(w.level, level), w.off || level == tlsOff
	return true, nil
}

func (w *tlsWish) apply(config *mysql.Config) error {
	switch {
	case w.level <= tlsOff:
		return nil
	case w.off:
		return domain.Invalid("one option of the address asks for TLS, and another turns it off")
	case (w.cert == "") != (w.key == ""):
		return domain.Invalid("ssl-cert and ssl-key are the client's, and go together: the server's certificate is ssl-ca")
	}
	// Any host can get a certificate from one of the system's authorities, so with those the name is always checked.
	anyName := w.level == tlsEncrypted || w.level == tlsVerifiedCA && w.ca != ""
	config.TLS, config.AllowFallbackToPlaintext = &tls.Config{InsecureSkipVerify: anyName}, false
	if w.cert != "" {
		pair, err := tls.LoadX509KeyPair(w.cert, w.key)
		if err != nil {
			return fmt.Errorf("ssl-cert and ssl-key: %w", err)
		}
		config.TLS.Certificates = []tls.Certificate{pair}
	}
	if w.ca == "" {
		return nil
	}
	authorities, err := os.ReadFile(w.ca)
	if err != nil {
		return fmt.Errorf("ssl-ca: %w", err)
	}
	if config.TLS.RootCAs = x509.NewCertPool(); !config.TLS.RootCAs.AppendCertsFromPEM(authorities) {
		return domain.Invalid("ssl-ca: %s holds no certificate in PEM", w.ca)
	}
	if anyName {
		config.TLS.VerifyConnection = signedBy(config.TLS.RootCAs)
	}
	return nil
}

// signedBy checks the server's chain of certificates, but not its name.
func signedBy(authorities *x509.CertPool) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		options := x509.VerifyOptions{Roots: authorities, Intermediates: x509.NewCertPool()}
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		_, err := state.PeerCertificates[0].Verify(options)
		return err
	}
}

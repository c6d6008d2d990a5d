package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/access"
)

const anyOrigin = "*"

var (
	// localCaller is the user of an open server's own machine.
	localCaller     = access.Caller{Name: "local", Scopes: domain.Scopes}
	anonymousCaller = access.Caller{Name: "anonymous", Scopes: []domain.Scope{domain.ScopeRead}}

	errNoKey = domain.Errorf(domain.CodeUnauthenticated, "this server needs an API key or a token, sent as Authorization: Bearer KEY")
)

// gate decides who a request comes from.
type gate struct {
	keyring        *access.Keyring
	issuer         *access.Issuer
	crossOrigin    *http.CrossOriginProtection
	allowAnonymous bool
	allOrigins     bool
}

func newGate(ctx context.Context, config Config) (*gate, error) {
	crossOrigin, err := newCrossOriginCheck(config.CORSOrigins)
	g := &gate{
		keyring:        access.NewKeyring(config.Store),
		crossOrigin:    crossOrigin,
		allowAnonymous: config.AllowAnonymous,
		allOrigins:     slices.Contains(config.CORSOrigins, anyOrigin),
	}
	if err == nil && config.OIDCIssuer != "" {
		g.issuer, err = access.DiscoverIssuer(ctx, config.OIDCIssuer, config.OIDCAudience, config.Log)
	}
	return g, err
}

// newCrossOriginCheck trusts the origins that are given by name.
func newCrossOriginCheck(origins []string) (*http.CrossOriginProtection, error) {
	check := http.NewCrossOriginProtection()
	for _, origin := range origins {
		if origin == anyOrigin {
			continue
		}
		if err := check.AddTrustedOrigin(origin); err != nil {
			return nil, err
		}
	}
	return check, nil
}

// open reports whether the server has no way to tell callers apart, and so serves its own machine only.
func (g *gate) open(ctx context.Context) (bool, error) {
	if g.allowAnonymous || g.issuer != nil {
		return false, nil
	}
	closed, err := g.keyring.Closed(ctx)
	return !closed, err
}

func (g *gate) identify(ctx context.Context, r *http.Request) (access.Caller, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		if token = strings.TrimSpace(token); g.issuer != nil && !strings.HasPrefix(token, access.KeyPrefix) {
			return g.issuer.Identify(ctx, token)
		}
		return g.keyring.Identify(ctx, token)
	}
	switch open, err := g.open(ctx); {
	case err != nil:
		return access.Caller{}, err
	case open:
		return g.identifyLocal(r)
	case g.allowAnonymous:
		return anonymousCaller, nil
	}
	return access.Caller{}, errNoKey
}

// identifyLocal keeps out what reaches loopback from elsewhere: through a proxy,
// from a page whose name was pointed at 127.0.0.1, or from another site's page in the user's browser.
func (g *gate) identifyLocal(r *http.Request) (access.Caller, error) {
	sign := signOfProxy(r)
	if !isLoopback(r.RemoteAddr) || !isLoopback(r.Host) {
		sign = "it is not from and to localhost"
	}
	if sign != "" {
		return access.Caller{}, domain.Errorf(domain.CodeForbidden,
			"a server without keys answers only direct requests to localhost, and this seems to be none (%s): make a key with `interlock keys create`, or pass --allow-anonymous", sign)
	}
	if g.trustsOrigin(r) {
		return localCaller, nil
	}
	if g.allOrigins || r.Method == http.MethodGet {
		return anonymousCaller, nil
	}
	return access.Caller{}, domain.Errorf(domain.CodeForbidden, "a server without keys refuses requests from other sites: name the origin in --cors-origins")
}

// trustsOrigin is true of a program, of the server's own pages, and of an origin that is given by name.
func (g *gate) trustsOrigin(r *http.Request) bool {
	// The check lets every GET pass, so it is asked about a POST.
	return g.crossOrigin.Check(&http.Request{Method: http.MethodPost, Host: r.Host, URL: r.URL, Header: r.Header}) == nil
}

// screenSocket checks a WebSocket's handshake. It gives the zero Caller if a key is needed, which may yet come in the first message.
func (g *gate) screenSocket(ctx context.Context, r *http.Request) (access.Caller, error) {
	// Browsers apply no CORS to a WebSocket, so any page could read an intranet's server, or use what a proxy adds for its cookies.
	if !g.allOrigins && !g.trustsOrigin(r) {
		return access.Caller{}, domain.Errorf(domain.CodeForbidden, "WebSockets from other sites are refused: name the origin in --cors-origins, or have the proxy pass on the Host header")
	}
	caller, err := g.identify(ctx, r)
	// The first key may have been made a moment ago.
	if domain.CodeOf(err) == domain.CodeForbidden && g.keyring.Refresh(ctx) == nil {
		caller, err = g.identify(ctx, r)
	}
	if errors.Is(err, errNoKey) {
		return access.Caller{}, nil
	}
	return caller, err
}

// isLoopback takes a host, with or without a port.
func isLoopback(address string) bool {
	host := strings.ToLower((&url.URL{Host: address}).Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// accountOf names the budget that pays for a request; "" for none.
func accountOf(caller access.Caller, r *http.Request) string {
	switch caller.Name {
	case localCaller.Name:
		return ""
	case anonymousCaller.Name:
		host, _, _ := net.SplitHostPort(r.RemoteAddr)
		return caller.Name + ":" + host
	}
	return caller.Name
}

package access_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
)

const issuerURL = "https://login.example"

// provider is an OIDC provider that is reached without a network, so that tests can skip time.
type provider struct {
	t      *testing.T
	keys   map[string]*ecdsa.PrivateKey
	server atomic.Pointer[oidctest.Server]
	// down answers with an error, and hung not at all.
	down, hung atomic.Bool
}

func withProvider(t *testing.T, test func(t *testing.T, p *provider)) {
	synctest.Test(t, func(t *testing.T) {
		p := &provider{t: t, keys: map[string]*ecdsa.PrivateKey{}}
		for _, name := range []string{"old", "new"} {
			key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
			require.NoError(t, err)
			p.keys[name] = key
		}
		p.publish("old")
		network := http.DefaultTransport
		http.DefaultTransport = p
		t.Cleanup(func() { http.DefaultTransport = network })
		test(t, p)
	})
}

func (p *provider) publish(names ...string) {
	server := &oidctest.Server{Algorithms: []string{oidc.ES256}}
	for _, name := range names {
		server.PublicKeys = append(server.PublicKeys, oidctest.PublicKey{PublicKey: p.keys[name].Public(), KeyID: name, Algorithm: oidc.ES256})
	}
	server.SetIssuer(issuerURL)
	p.server.Store(server)
}

func (p *provider) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	switch {
	case p.hung.Load():
		<-r.Context().Done()
		return nil, r.Context().Err()
	case p.down.Load():
		answer.WriteHeader(http.StatusBadGateway)
	default:
		p.server.Load().ServeHTTP(answer, r)
	}
	return answer.Result(), nil
}

// discover returns what the issuer says to a token that a key has signed: a code, or "" if it passes.
func (p *provider) discover() func(key string) domain.Code {
	issuer, err := access.DiscoverIssuer(p.t.Context(), issuerURL, "interlock", slog.New(slog.DiscardHandler))
	require.NoError(p.t, err)
	return func(key string) domain.Code {
		token := "junk"
		if signer := p.keys[key]; signer != nil {
			claims := fmt.Sprintf(`{"iss": %q, "aud": "interlock", "sub": "svc", "exp": %d}`, issuerURL, time.Now().Add(time.Hour).Unix())
			token = oidctest.SignIDToken(signer, key, oidc.ES256, claims)
		}
		_, err := issuer.Identify(p.t.Context(), token)
		synctest.Wait()
		if err != nil {
			return domain.CodeOf(err)
		}
		return ""
	}
}

func TestAWithdrawnSigningKeyStopsWorkingWithinAMinute(t *testing.T) {
	withProvider(t, func(t *testing.T, p *provider) {
		verdict := p.discover()
		require.Equal(t, domain.CodeUnauthenticated, verdict("new"))
		p.publish("old", "new")
		require.Empty(t, verdict("new"), "a new key works at once")
		require.Empty(t, verdict("old"))

		p.publish("new")
		time.Sleep(time.Minute + time.Second)
		require.Equal(t, domain.CodeUnauthenticated, verdict("old"))
		require.Empty(t, verdict("new"))

		p.publish()
		time.Sleep(time.Minute)
		require.Equal(t, domain.CodeUnauthenticated, verdict("new"), "the last key can be withdrawn too")
	})
}

func TestSigningKeysOutlastAnIssuersOutageByAnHour(t *testing.T) {
	for name, fault := range map[string]func(*provider) *atomic.Bool{
		"down": func(p *provider) *atomic.Bool { return &p.down },
		"hung": func(p *provider) *atomic.Bool { return &p.hung },
	} {
		t.Run(name, func(t *testing.T) {
			withProvider(t, func(t *testing.T, p *provider) {
				verdict := p.discover()
				fault(p).Store(true)
				time.Sleep(59 * time.Minute)
				asked := time.Now()
				require.Empty(t, verdict("old"))
				require.Zero(t, time.Since(asked), "a known key does not wait for the issuer")
				require.Equal(t, domain.CodeUnavailable, verdict("new"), "the outage is not the caller's fault")
				require.Equal(t, domain.CodeUnauthenticated, verdict("none"))

				time.Sleep(time.Minute + 15*time.Second)
				require.Equal(t, domain.CodeUnavailable, verdict("old"))

				fault(p).Store(false)
				require.Empty(t, verdict("old"))
			})
		})
	}
}

package server_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/server"
)

const (
	rename    = `mutation { upsertCompanies(inputs: [{key: "globex", name: "Globex Two"}]) { key } }`
	anasEmail = `{ person(key: "ana") { email } }`
	appOrigin = "https://app.example"
)

func host(name string) option { return func(r *http.Request) { r.Host = name } }

func fromAfar(r *http.Request) { r.RemoteAddr = "192.0.2.7:50000" }

func TestAnOpenServerServesItsOwnMachineOnly(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for _, local := range []option{host("127.0.0.1:8080"), host("[::1]:8080"), host("LOCALHOST"), header("Origin", "http://localhost:8080"), header("Sec-Fetch-Site", "same-origin")} {
			s.ask(rename, local).ok()
		}
		for _, foreign := range []option{
			host("rebound.example:8080"), host("localhost.example"), host("127.0.0.1.example"), fromAfar, header("X-Forwarded-For", "192.0.2.7"),
			header("Origin", appOrigin), header("Origin", "http://localhost:3000"), header("Origin", "null"), header("Sec-Fetch-Site", "cross-site"),
		} {
			s.ask(rename, foreign).fails(http.StatusForbidden, domain.CodeForbidden)
			s.sync(storyPeople(`["ana"]`), foreign).fails(http.StatusForbidden, domain.CodeForbidden)
		}
		_, err := s.Listen(t.Context(), "192.0.2.7:8080")
		assert.ErrorContains(t, err, "--allow-anonymous")
	})
}

func TestCORS(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		allowed := func(s *site, origin string) string {
			return s.send("OPTIONS", "/graphql", "", header("Origin", origin), header("Access-Control-Request-Method", "POST"),
				header("Access-Control-Request-Headers", "authorization,content-type")).Header().Get("Access-Control-Allow-Origin")
		}
		assert.Empty(t, allowed(s, appOrigin))

		named := s.with(func(c *setup) { c.CORSOrigins = []string{appOrigin} })
		assert.Equal(t, appOrigin, allowed(named, appOrigin))
		assert.Empty(t, allowed(named, "https://other.example"))
		r := named.ask(rename, header("Origin", appOrigin))
		r.ok()
		assert.Equal(t, appOrigin, r.Header().Get("Access-Control-Allow-Origin"))

		all := s.with(func(c *setup) { c.CORSOrigins = []string{"*"} })
		assert.Equal(t, "*", allowed(all, appOrigin))
		all.ask(acmeName, header("Origin", appOrigin)).ok()
		all.ask(rename, header("Origin", appOrigin)).fails(http.StatusOK, domain.CodeForbidden)
		all.send("GET", `/graphql?query={person(key:"ana"){email}}`, "", header("Origin", appOrigin)).fails(http.StatusOK, domain.CodeForbidden)
	})
}

func TestAnonymousCallersOnlyRead(t *testing.T) {
	eachSite(t, func(_ *testing.T, s *site) {
		s = s.with(func(c *setup) { c.AllowAnonymous = true })
		writer := s.key("writer", domain.ScopeWrite)
		s.ask(acmeName, fromAfar, host("graph.example")).ok()
		s.ask(rename).fails(http.StatusOK, domain.CodeForbidden)
		s.ask(anasEmail).fails(http.StatusOK, domain.CodeForbidden)
		s.ask(acmeName, bearer("ilk_wrong")).fails(http.StatusUnauthorized, domain.CodeUnauthenticated)
		s.ask(rename, writer, fromAfar).ok()
	})
}

func TestKeysTakeEffectWithoutARestart(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		refused := func(options ...option) func() bool {
			return func() bool { return s.ask(acmeName, options...).Code == http.StatusUnauthorized }
		}
		key := s.key("partner", domain.ScopeRead)
		s.ask(acmeName, key, fromAfar, host("graph.example")).ok()
		assert.Contains(t, s.ask(acmeName).Header().Get("WWW-Authenticate"), "Bearer")

		require.NoError(t, access.RevokeKey(t.Context(), s.store, "partner"))
		require.Eventually(t, refused(key), 5*time.Second, 50*time.Millisecond)

		s = s.with(func(*setup) {})
		assert.True(t, refused()(), "the server stays closed when every key is revoked")
		assert.Equal(t, http.StatusOK, s.send("GET", "/readyz", "").Code)
	})
}

// startIssuer runs an OIDC provider, and returns its address and a maker of tokens that differ from a good one by some claims.
func startIssuer(t *testing.T) (string, func(changed object) option) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	provider := &oidctest.Server{Algorithms: []string{oidc.ES256}, PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.ES256}}}
	issuer := httptest.NewServer(provider)
	t.Cleanup(issuer.Close)
	provider.SetIssuer(issuer.URL)
	return issuer.URL, func(changed object) option {
		claims := object{"iss": issuer.URL, "aud": "interlock", "sub": "svc-7", "exp": time.Now().Add(time.Hour).Unix(), "scope": "openid read"}
		maps.Copy(claims, changed)
		text, err := json.Marshal(claims)
		require.NoError(t, err)
		return bearer(oidctest.SignIDToken(key, "k", oidc.ES256, string(text)))
	}
}

func TestOIDC(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		issuer, token := startIssuer(t)
		_, forged := startIssuer(t)
		s = s.with(func(c *setup) { c.OIDCIssuer, c.OIDCAudience = issuer, "interlock" })

		s.ask(acmeName, token(nil)).ok()
		s.ask(anasEmail, token(nil)).fails(http.StatusOK, domain.CodeForbidden)
		s.ask(anasEmail, token(object{"scope": nil, "scp": []string{"read", "contact"}})).ok()
		s.ask(acmeName, token(object{"scope": "openid"})).fails(http.StatusForbidden, domain.CodeForbidden)
		for _, bad := range []option{
			func(*http.Request) {}, bearer("junk"), forged(object{"iss": issuer}), token(object{"sub": ""}),
			token(object{"aud": "other"}), token(object{"iss": "https://other.example"}), token(object{"exp": 1}), token(object{"nbf": time.Now().Add(time.Hour).Unix()}),
		} {
			s.ask(acmeName, bad).fails(http.StatusUnauthorized, domain.CodeUnauthenticated)
		}
		s.ask(acmeName, s.key("beside", domain.ScopeRead)).ok()

		s.ask(`{ resolveMaid(maid: "`+maid+`") { key } }`, token(object{"scp": "identity"})).ok()
		assert.Contains(t, s.audit.String(), `"caller":"oidc:svc-7"`)

		settings := defaultSettings(t)
		settings.OIDCIssuer, settings.OIDCAudience = issuer+"/wrong", "interlock"
		_, err := server.New(t.Context(), setup{settings, s.store, slog.Default(), s.audit}.config())
		assert.ErrorContains(t, err, "check --oidc-issuer")
	})
}

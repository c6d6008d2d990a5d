package access_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
)

func TestIssuerOutageIsNotTheCallersFault(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	provider := &oidctest.Server{Algorithms: []string{oidc.ES256}, PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.ES256}}}
	var down atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		provider.ServeHTTP(w, r)
	}))
	defer site.Close()
	provider.SetIssuer(site.URL)
	issuer, err := access.DiscoverIssuer(t.Context(), site.URL, "interlock")
	require.NoError(t, err)

	signed := func(keyID string) string {
		claims := fmt.Sprintf(`{"iss": %q, "aud": "interlock", "sub": "svc", "exp": %d}`, site.URL, time.Now().Add(time.Hour).Unix())
		return oidctest.SignIDToken(key, keyID, oidc.ES256, claims)
	}
	identify := func(token string) error {
		_, err := issuer.Identify(t.Context(), token)
		return err
	}

	down.Store(true)
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(identify(signed("k"))))
	require.Equal(t, domain.CodeUnauthenticated, domain.CodeOf(identify("junk")))

	down.Store(false)
	require.Eventually(t, func() bool { return identify(signed("k")) == nil }, 10*time.Second, 10*time.Millisecond)
	require.Equal(t, domain.CodeUnauthenticated, domain.CodeOf(identify(signed("unknown"))))

	site.Close()
	require.Eventually(t, func() bool { return domain.CodeOf(identify(signed("unknown"))) == domain.CodeUnavailable }, 10*time.Second, 10*time.Millisecond)
	require.NoError(t, identify(signed("k")))
}

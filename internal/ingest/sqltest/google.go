package sqltest

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

const accessToken = "token-of-the-test"

var serviceAccountKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// keepGoogleAway leaves Google's client nobody to ask but the server. With a file of credentials it looks for no
// metadata server; with GCE_METADATA_HOST it would probe for none; and its transports are copies of the default one.
func keepGoogleAway(t *testing.T, server *httptest.Server) {
	key, err := serviceAccountKey()
	require.NoError(t, err)
	credentials, err := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "reader@example.com", "token_uri": server.URL + "/token",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	})
	require.NoError(t, err)
	path, host := filepath.Join(t.TempDir(), "credentials.json"), server.Listener.Addr().String()
	require.NoError(t, os.WriteFile(path, credentials, 0o600))
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", path)
	t.Setenv("GCE_METADATA_HOST", host)
	t.Setenv("GOOGLE_AUTH_TRUST_BOUNDARY_ENABLED", "false")
	t.Setenv("GOOGLE_API_USE_CLIENT_CERTIFICATE", "false")

	usual, trusted := http.DefaultTransport, x509.NewCertPool()
	t.Cleanup(func() { http.DefaultTransport = usual })
	trusted.AddCert(server.Certificate())
	http.DefaultTransport = &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted},
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if name, _, _ := net.SplitHostPort(address); !net.ParseIP(name).IsLoopback() {
				t.Errorf("the client would have called %s", address)
				return nil, fmt.Errorf("%s is not on loopback", address)
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
}

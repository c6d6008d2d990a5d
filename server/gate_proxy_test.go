package server_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestAnySignOfAProxyIsRemote(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for _, name := range []string{
			"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "x-forwarded-port", "X-Real-IP", "True-Client-IP",
			"CF-Connecting-IP", "CDN-Loop", "X-Original-URI", "X-Envoy-External-Address", "Tailscale-User-Login", "Proxy-Connection",
		} {
			for _, value := range []string{"127.0.0.1", ""} {
				refusal := s.ask(anasEmail, header(name, value)).fails(http.StatusForbidden, domain.CodeForbidden)
				assert.Contains(t, refusal, http.CanonicalHeaderKey(name))
			}
			s.sync(storyPeople(`["ana"]`), header(name, "x")).fails(http.StatusForbidden, domain.CodeForbidden)
		}
		sameOrigin := header("Sec-Fetch-Site", "same-origin")
		s.ask(anasEmail, sameOrigin, header("Origin", appOrigin)).fails(http.StatusForbidden, domain.CodeForbidden)
		s.ask(anasEmail, sameOrigin, header("Referer", appOrigin+"/explorer")).fails(http.StatusForbidden, domain.CodeForbidden)
		s.ask(anasEmail, sameOrigin, header("Origin", "http://localhost:8080")).ok()

		// Python's urllib closes each connection, and any client may name its request.
		for name, value := range map[string]string{"Connection": "close", "X-Request-Id": "7", "Apollographql-Client-Name": "crm", "X-Trivia": "1"} {
			s.ask(anasEmail, header(name, value)).ok()
		}
	})
}

const nginxConfig = `daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server { listen %s; location / { %s } }
}`

// startNginx runs nginx on loopback with the directives for every path, and returns its address.
func startNginx(t *testing.T, directives string) string {
	if _, err := exec.LookPath("nginx"); err != nil && os.Getenv("INTERLOCK_TEST_REQUIRE_NGINX") == "" {
		t.Skip("nginx is not installed")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	address, dir := free.Addr().String(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, nginxConfig, address, directives), 0o600))

	nginx := exec.CommandContext(t.Context(), "nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	// It writes this file once it listens.
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, "nginx.pid"))
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	return "http://" + address
}

func TestAnOpenServerRefusesWhatComesThroughNginx(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		direct := httptest.NewServer(s)
		defer direct.Close()
		get := func(address string, options ...option) (int, string) {
			request, err := http.NewRequestWithContext(t.Context(), "GET", address+`/graphql?query={person(key:"ana"){email}}`, nil)
			require.NoError(t, err)
			for _, apply := range options {
				apply(request)
			}
			response, err := http.DefaultClient.Do(request)
			require.NoError(t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			return response.StatusCode, string(body)
		}
		_, body := get(direct.URL)
		require.Contains(t, body, email)

		bare := "proxy_pass " + direct.URL + ";"
		modern := bare + `proxy_http_version 1.1; proxy_set_header Connection "";`
		var proxies []string
		for _, directives := range []string{bare, modern + "proxy_set_header X-Real-IP $remote_addr;", modern + "proxy_set_header Host $host;"} {
			proxies = append(proxies, startNginx(t, directives))
			status, body := get(proxies[len(proxies)-1], host("graph.example"))
			assert.Equal(t, http.StatusForbidden, status, directives)
			assert.Contains(t, body, "interlock keys create", directives)
		}

		key := s.key("partner", domain.ScopeRead, domain.ScopeContact)
		for _, proxy := range proxies {
			_, body := get(proxy, key, host("graph.example"))
			assert.Contains(t, body, email)
		}
	})
}

package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/time/rate"

	"interlock/domain"
)

const (
	issuerTimeout = 10 * time.Second
	// keyFetchFailure begins the verifier's error when it could not get the keys. It keeps only the text of its causes.
	keyFetchFailure = "failed to verify signature: fetching keys"
)

// Issuer checks the JWTs of one OpenID Connect provider.
type Issuer struct {
	verifier *oidc.IDTokenVerifier
}

// DiscoverIssuer reads the provider's configuration. Only tokens meant for audience will pass.
func DiscoverIssuer(ctx context.Context, url, audience string) (*Issuer, error) {
	client := &http.Client{Timeout: issuerTimeout, Transport: pacedTransport{rate.NewLimiter(1, 5)}}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, client), url)
	if err != nil {
		return nil, fmt.Errorf("cannot read the OIDC issuer's configuration (%s): check --oidc-issuer", domain.CollapseSpace(err.Error()))
	}
	return &Issuer{provider.Verifier(&oidc.Config{ClientID: audience})}, nil
}

// Identify returns a token's subject, with the scopes in its scope or scp claim.
func (i *Issuer) Identify(ctx context.Context, jwt string) (Caller, error) {
	token, err := i.verifier.Verify(ctx, jwt)
	if _, expired := errors.AsType[*oidc.TokenExpiredError](err); expired {
		return Caller{}, domain.Errorf(domain.CodeUnauthenticated, "the token has expired")
	}
	if err != nil && strings.HasPrefix(err.Error(), keyFetchFailure) {
		return Caller{}, &domain.Error{Code: domain.CodeUnavailable, Message: "the issuer's keys cannot be fetched to check the token: try again shortly", Cause: err}
	}
	var claims struct {
		Scope    any    `json:"scope"`
		Scp      any    `json:"scp"`
		ClientID string `json:"client_id"`
	}
	if err == nil {
		err = token.Claims(&claims)
	}
	if err != nil {
		return Caller{}, &domain.Error{Code: domain.CodeUnauthenticated, Message: "the token's signature, issuer or audience could not be verified", Cause: err}
	}
	subject := cmp.Or(token.Subject, claims.ClientID)
	if subject == "" {
		return Caller{}, domain.Errorf(domain.CodeUnauthenticated, "the token names no subject")
	}
	return Caller{Name: "oidc:" + subject, Scopes: knownScopes(append(scopesIn(claims.Scope), scopesIn(claims.Scp)...))}, nil
}

// scopesIn reads both forms that providers use: a space-separated string, and a list.
func scopesIn(claim any) (scopes []domain.Scope) {
	switch claim := claim.(type) {
	case string:
		for name := range strings.FieldsSeq(claim) {
			scopes = append(scopes, domain.Scope(name))
		}
	case []any:
		for _, item := range claim {
			scopes = append(scopes, scopesIn(item)...)
		}
	}
	return scopes
}

// pacedTransport spares the provider: each token with a wrong signature makes the verifier fetch its keys again.
type pacedTransport struct {
	pace *rate.Limiter
}

func (t pacedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := t.pace.Wait(r.Context()); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(r)
}

package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/time/rate"

	"interlock/domain"
)

const issuerTimeout = 10 * time.Second

// publicKeyAlgorithms leave out none and the shared secrets, which a provider may also offer.
var publicKeyAlgorithms = []string{
	oidc.RS256, oidc.RS384, oidc.RS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.EdDSA,
}

// Issuer checks the JWTs of one OpenID Connect provider.
type Issuer struct {
	verifier *oidc.IDTokenVerifier
}

// DiscoverIssuer reads the provider's configuration, and follows its signing keys until ctx ends. Only tokens meant for audience will pass.
func DiscoverIssuer(ctx context.Context, url, audience string, log *slog.Logger) (*Issuer, error) {
	ctx = oidc.ClientContext(ctx, &http.Client{Timeout: issuerTimeout, Transport: pacedTransport{rate.NewLimiter(1, 5)}})
	var config oidc.ProviderConfig
	provider, err := oidc.NewProvider(ctx, url)
	if err == nil {
		err = provider.Claims(&config)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the OIDC issuer's configuration (%s): check --oidc-issuer", domain.CollapseSpace(err.Error()))
	}
	algorithms := slices.DeleteFunc(config.Algorithms, func(name string) bool { return !slices.Contains(publicKeyAlgorithms, name) })
	keys := followKeys(ctx, config.JWKSURL, log)
	return &Issuer{oidc.NewVerifier(config.IssuerURL, keys, &oidc.Config{ClientID: audience, SupportedSigningAlgs: algorithms})}, nil
}

// Identify returns a token's subject, with the scopes in its scope or scp claim.
func (i *Issuer) Identify(ctx context.Context, jwt string) (Caller, error) {
	token, err := i.verifier.Verify(ctx, jwt)
	if _, expired := errors.AsType[*oidc.TokenExpiredError](err); expired {
		return Caller{}, domain.Errorf(domain.CodeUnauthenticated, "the token has expired")
	}
	// The verifier keeps only the text of its causes.
	if err != nil && strings.HasPrefix(err.Error(), "failed to verify signature: "+keyFetchFailure) {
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
	return Caller{Name: "oidc:" + subject, Scopes: knownScopes(append(scopesIn(claims.Scope), scopesIn(claims.Scp)...)), Expires: token.Expiry}, nil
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

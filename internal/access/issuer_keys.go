package access

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
)

const (
	// refetchEvery is how long a withdrawn signing key can go on working.
	refetchEvery = time.Minute
	// outageGrace is how long the last keys hold while the issuer cannot be reached. It must
	// end, or whoever could cut the server off from the issuer would keep a stolen key alive.
	outageGrace = time.Hour

	// keyFetchFailure begins a key set's error when it could not get the keys.
	keyFetchFailure = "fetching keys"
	// unsignedToken makes a key set fetch its keys, which it has no other way to be asked for.
	unsignedToken = "eyJhbGciOiJSUzI1NiJ9.e30.AA"
)

// signingKeys is an oidc.KeySet that forgets. The library's fetches again for a key that it lacks, but never for one that it has.
type signingKeys struct {
	url     string
	log     *slog.Logger
	current atomic.Pointer[oidc.RemoteKeySet]
	fetched time.Time
}

// followKeys fetches the keys now, and again at intervals until ctx ends. ctx holds the HTTP client.
func followKeys(ctx context.Context, url string, log *slog.Logger) *signingKeys {
	keys := &signingKeys{url: url, log: log}
	keys.refetch(ctx)
	go func() {
		for ticks := time.Tick(refetchEvery); ; {
			select {
			case <-ticks:
				keys.refetch(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return keys
}

func (k *signingKeys) refetch(ctx context.Context) {
	fresh := oidc.NewRemoteKeySet(ctx, k.url)
	if _, err := fresh.VerifySignature(ctx, unsignedToken); err == nil || !strings.HasPrefix(err.Error(), keyFetchFailure) {
		k.fetched = time.Now()
	} else {
		k.log.WarnContext(ctx, "cannot fetch the OIDC issuer's signing keys", "error", err)
		if time.Since(k.fetched) < outageGrace {
			return
		}
	}
	// If it is empty, each token has it try again.
	k.current.Store(fresh)
}

// VerifySignature implements oidc.KeySet.
func (k *signingKeys) VerifySignature(ctx context.Context, jwt string) ([]byte, error) {
	return k.current.Load().VerifySignature(ctx, jwt)
}

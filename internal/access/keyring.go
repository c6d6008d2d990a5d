package access

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"interlock/domain"
	"interlock/store"
)

const (
	// trustKeysFor is how long a revoked key can go on working.
	trustKeysFor = time.Second
	// keyReadPause keeps a stream of wrong keys from becoming a stream of store reads.
	keyReadPause   = 100 * time.Millisecond
	keyReadTimeout = 5 * time.Second
	// firstKeyReadTimeout allows for a Neo4j that has just started: a server ends if its first read fails.
	firstKeyReadTimeout = time.Minute
)

// Keyring checks API keys against a recent copy of those in the store.
// Where it cannot get a recent copy, it lets no one in.
type Keyring struct {
	store   store.SettingReader
	latest  atomic.Pointer[keyCopy]
	reading singleflight.Group
}

type keyCopy struct {
	// taken is when the read began, so the copy holds every change before it.
	taken   time.Time
	callers map[string]Caller
	closed  bool
}

// NewKeyring follows the keys in a store, whichever process changes them.
func NewKeyring(st store.SettingReader) *Keyring {
	keyring := &Keyring{store: st}
	keyring.latest.Store(&keyCopy{})
	return keyring
}

// Closed reports whether a key has ever been made.
func (k *Keyring) Closed(ctx context.Context) (bool, error) {
	keys, err := k.recent(ctx)
	return err != nil || keys.closed, err
}

// Identify returns the holder of a key.
func (k *Keyring) Identify(ctx context.Context, secret string) (Caller, error) {
	hash, asked := hashKey(secret), time.Now()
	keys, err := k.recent(ctx)
	if err == nil && keys.callers[hash].Name == "" {
		keys, err = k.since(ctx, asked) // It may have been made a moment ago.
	}
	if err != nil {
		return Caller{}, err
	}
	caller, known := keys.callers[hash]
	if !known {
		return Caller{}, domain.Errorf(domain.CodeUnauthenticated, "the API key is unknown or revoked")
	}
	return caller, nil
}

// Refresh waits for a copy that has every key made so far.
func (k *Keyring) Refresh(ctx context.Context) error {
	_, err := k.since(ctx, time.Now())
	return err
}

// recent renews a copy halfway through its life, so that a busy server's requests never wait for one.
func (k *Keyring) recent(ctx context.Context) (*keyCopy, error) {
	now := time.Now()
	if now.Sub(k.latest.Load().taken) > trustKeysFor/2 {
		k.reading.DoChan("", k.read)
	}
	return k.since(ctx, now.Add(-trustKeysFor))
}

func (k *Keyring) since(ctx context.Context, moment time.Time) (*keyCopy, error) {
	for k.latest.Load().taken.Before(moment) {
		var err error
		select {
		case result := <-k.reading.DoChan("", k.read):
			err = result.Err
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return nil, &domain.Error{Code: domain.CodeUnavailable, Message: "the store cannot be reached to check access: try again shortly", Cause: err}
		}
	}
	return k.latest.Load(), nil
}

// read serves every waiting request, so it runs under the context of none.
func (k *Keyring) read() (any, error) {
	previous := k.latest.Load()
	time.Sleep(time.Until(previous.taken.Add(keyReadPause)))
	timeout := keyReadTimeout
	if previous.taken.IsZero() {
		timeout = firstKeyReadTimeout
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()

	next := &keyCopy{taken: time.Now(), callers: map[string]Caller{}}
	keys, err := k.store.APIKeys(ctx)
	if err != nil {
		return nil, err
	}
	next.closed = previous.closed || len(keys) > 0
	for _, key := range keys {
		if !key.Revoked {
			next.callers[key.Hash] = Caller{Name: "key:" + key.Name, Scopes: key.Scopes, Dataset: key.Dataset}
		}
	}
	k.latest.Store(next)
	return nil, nil
}

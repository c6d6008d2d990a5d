package access

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store"
)

// KeyPrefix begins every API key. It tells a key from a JWT, and lets secret scanners find one.
const KeyPrefix = "ilk_"

var keyName = regexp.MustCompile(`^[^\p{C}]{1,100}$`)

// CreateKey stores a new key's hash and returns the key, which cannot be recovered later.
func CreateKey(ctx context.Context, st store.Writer, name string, scopes []domain.Scope) (string, error) {
	return CreateBoundKey(ctx, st, name, scopes, "")
}

// CreateBoundKey is CreateKey for one that writes only as a dataset, unless that is "".
func CreateBoundKey(ctx context.Context, st store.Writer, name string, scopes []domain.Scope, dataset string) (string, error) {
	if name = strings.TrimSpace(name); !keyName.MatchString(name) {
		return "", domain.Invalid("a key's name is 1 to 100 printable characters")
	}
	if len(scopes) == 0 || len(knownScopes(scopes)) != len(domain.Distinct(scopes)) {
		return "", domain.Invalid("a key needs one or more of the scopes %v", domain.Scopes)
	}
	secret := KeyPrefix + rand.Text()
	key := domain.APIKey{Hash: hashKey(secret), Name: name, Scopes: knownScopes(scopes), Dataset: dataset, Created: time.Now().UTC().Truncate(time.Millisecond)}
	err := st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		namesake, err := activeKey(ctx, r, name)
		if namesake != nil {
			return nil, domain.Invalid("a key named %q is in use: revoke it, or choose another name", name)
		}
		return &store.Changes{APIKeys: []domain.APIKey{key}}, err
	})
	if err != nil {
		return "", err
	}
	return secret, nil
}

// RevokeKey ends the use of the key with this name, and frees the name.
func RevokeKey(ctx context.Context, st store.Writer, name string) error {
	return st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		key, err := activeKey(ctx, r, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if key == nil {
			return nil, domain.Errorf(domain.CodeNotFound, "no key in use has that name: `interlock keys list` shows them")
		}
		key.Revoked = true
		return &store.Changes{APIKeys: []domain.APIKey{*key}}, nil
	})
}

// ListKeys returns every key, revoked ones too, by name and then by age.
func ListKeys(ctx context.Context, r store.SettingReader) ([]domain.APIKey, error) {
	keys, err := r.APIKeys(ctx)
	slices.SortFunc(keys, func(a, b domain.APIKey) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), a.Created.Compare(b.Created))
	})
	return keys, err
}

func activeKey(ctx context.Context, r store.SettingReader, name string) (*domain.APIKey, error) {
	keys, err := r.APIKeys(ctx)
	for _, key := range keys {
		if key.Name == name && !key.Revoked {
			return &key, nil
		}
	}
	return nil, err
}

// knownScopes keeps the scopes that exist, each once, in their usual order.
func knownScopes(named []domain.Scope) []domain.Scope {
	return slices.DeleteFunc(slices.Clone(domain.Scopes), func(scope domain.Scope) bool { return !slices.Contains(named, scope) })
}

// hashKey needs no salt or stretching: a key holds over 128 random bits.
func hashKey(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

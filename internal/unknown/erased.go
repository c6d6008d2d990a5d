package unknown

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/mentions"
	"interlock/store"
)

// The hash of a name's suppression is half that of the person's key, by which it is lifted, and then half that of the name.
const halfHash = 32

const suppressionsAtOnce = 10_000

func ownerOf(s domain.Suppression) string { return s.Hash[:halfHash] }

// hashesOf gives a name's, and that of its first and last words, as middle names come and go.
func hashesOf(nameKey string) []string {
	forms := []string{nameKey}
	if words := strings.Fields(nameKey); len(words) > 2 {
		forms = append(forms, words[0]+" "+words[len(words)-1])
	}
	return domain.Map(forms, func(form string) string { return domain.Suppress(domain.SuppressName, form).Hash[:halfHash] })
}

// Suppress makes the suppressions that keep an erased person's names from being listed.
func Suppress(person string, names []string) (suppressions []domain.Suppression) {
	owner := ownerOf(domain.Suppress(domain.SuppressPerson, person))
	for _, key := range domain.Distinct(domain.Map(domain.Distinct(names), mentions.NameKey)) {
		for _, hash := range hashesOf(key) {
			suppressions = append(suppressions, domain.Suppression{Kind: domain.SuppressName, Hash: owner + hash})
		}
	}
	return domain.Distinct(suppressions)
}

// SuppressedWith reads the suppressions of names that came with those of people's keys.
func SuppressedWith(ctx context.Context, from store.SettingReader, people []domain.Suppression) (found []domain.Suppression, err error) {
	owners := domain.Map(people, ownerOf)
	slices.Sort(owners)
	err = walkSuppressions(ctx, from, func(name domain.Suppression) {
		if _, owned := slices.BinarySearch(owners, ownerOf(name)); owned {
			found = append(found, name)
		}
	})
	return found, err
}

// erasedNames holds their hashes.
type erasedNames map[string]bool

func readErased(ctx context.Context, from store.SettingReader) (erasedNames, error) {
	erased := erasedNames{}
	return erased, walkSuppressions(ctx, from, func(name domain.Suppression) { erased[name.Hash[halfHash:]] = true })
}

// has also finds an erased name within a longer one, such as "Astronaut Jane Doe".
func (e erasedNames) has(nameKey string) bool {
	if len(e) == 0 {
		return false
	}
	words := strings.Fields(nameKey)
	for from := range words {
		for to := min(from+2, len(words)); to <= len(words) && (to > from+1 || len(words) == 1); to++ {
			if slices.ContainsFunc(hashesOf(strings.Join(words[from:to], " ")), func(hash string) bool { return e[hash] }) {
				return true
			}
		}
	}
	return false
}

func walkSuppressions(ctx context.Context, from store.SettingReader, visit func(domain.Suppression)) error {
	return store.WalkSuppressions(ctx, from, domain.SuppressName, suppressionsAtOnce, func(page []domain.Suppression) error {
		for _, name := range page {
			if len(name.Hash) > halfHash {
				visit(name)
			}
		}
		return nil
	})
}

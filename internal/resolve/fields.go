package resolve

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
)

var claimedFields = func() map[*kinds.Kind][]*kinds.Field {
	all := map[*kinds.Kind][]*kinds.Field{}
	for _, kind := range kinds.Claimed {
		all[kind] = slices.DeleteFunc(slices.Clone(kind.Fields), func(f *kinds.Field) bool { return f.Internal || f == kind.Key })
	}
	// The rest of a story link is the linker's.
	all[kinds.StoryLinks] = domain.Map([]string{"story", "entity", "synced", "verdict"}, kinds.StoryLinks.Field)
	return all
}()

// Fields lists those that a dataset can speak of. Whether a stint is scheduled counts as a part of its current.
func Fields(kind *kinds.Kind) []*kinds.Field { return claimedFields[kind] }

// onlyValues is true of the kinds whose records are nothing but their values: removing one clears those.
func onlyValues(kind *kinds.Kind) bool { return kind == kinds.StoryLinks || kind == kinds.Maids }

// isWhole is true of the kinds in which no value is a statement too, such as a settlement on nobody.
func isWhole(kind *kinds.Kind) bool { return kind == kinds.Settlements || kind == kinds.TraitLinks }

func scheduled(f *kinds.Field, record kinds.Record) bool {
	held, is := record.(kinds.Held)
	return is && f.Name == "current" && held.When().Scheduled
}

func copyValue(f *kinds.Field, to, from kinds.Record) {
	_ = f.Set(to, f.Get(from)) // only JSON can fail
	if held, is := to.(kinds.Held); is && f.Name == "current" {
		held.When().Scheduled = scheduled(f, from)
	}
}

func sameValue(f *kinds.Field, a, b kinds.Record) bool {
	switch one, other := f.Get(a), f.Get(b); value := one.(type) {
	case []string:
		items, _ := other.([]string)
		return slices.Equal(value, items)
	case time.Time:
		instant, _ := other.(time.Time)
		return other != nil && value.Equal(instant)
	default:
		return one == other && scheduled(f, a) == scheduled(f, b)
	}
}

// SameValues reports whether two records of one key agree in all their Fields.
func SameValues(a, b kinds.Record) bool {
	return a == b || !slices.ContainsFunc(Fields(kinds.Of(a)), func(f *kinds.Field) bool { return !sameValue(f, a, b) })
}

// Texts spells a field's value, or each of its items.
func Texts(f *kinds.Field, record kinds.Record) []string {
	switch value := f.Get(record).(type) {
	case nil:
		return nil
	case []string:
		return value
	default:
		return []string{layout.Spell(value)}
	}
}

// itemKey is the form in which two values or items of a field are the same.
func itemKey(f *kinds.Field, text string) string {
	switch {
	case f.Fold != nil:
		return f.Fold(text)
	case f.Name == "identifiers":
		return domain.IdentifierKey(text)
	}
	return domain.TextKey(text)
}

// fingerprint stands for a hidden value, which need then not be kept. It is part of both stores' formats.
// That of an ad ID is the beginning of its suppression's hash.
func fingerprint(f *kinds.Field, text string) string {
	sum := sha256.Sum256([]byte(itemKey(f, text)))
	return hex.EncodeToString(sum[:8])
}

// Fingerprints gives that of a field's value, or of each of its items.
func Fingerprints(f *kinds.Field, record kinds.Record) []string {
	return domain.Map(Texts(f, record), func(text string) string { return fingerprint(f, text) })
}

// Agree reports whether two records have the same value for a field, or an item in common.
func Agree(f *kinds.Field, a, b kinds.Record) bool {
	theirs := domain.SetOf(Fingerprints(f, b))
	return slices.ContainsFunc(Fingerprints(f, a), func(one string) bool { return theirs[one] })
}

// setItems writes a list, which is nil when it is empty.
func setItems(f *kinds.Field, record kinds.Record, items []string) {
	if _ = f.Set(record, nil); len(items) > 0 { // only JSON can fail
		_ = f.Set(record, items)
	}
}

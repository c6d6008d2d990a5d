package kinds

import (
	"crypto/sha256"
	"encoding/base32"
	"strconv"
	"strings"

	"interlock/domain"
)

// KeyOf is the record's key among those of its kind.
func KeyOf(record Record) string {
	k := record.kind()
	if k.Key != nil {
		return k.Key.Text(record)
	}
	// Keys hold no control characters, so the line break joins without clashes, and keeps their order.
	return k.From.Text(record) + "\n" + k.To.Text(record)
}

// DerivedKey is the key of a link that was given none.
func DerivedKey(link Record) string {
	k := link.kind()
	return deriveKey(domain.Map(k.KeyFrom, func(name string) string { return k.Field(name).Text(link) })...)
}

// PairKey stands for the key of a link that has none of its own.
func PairKey(link Record) string {
	k := link.kind()
	return deriveKey(k.From.Text(link), k.To.Text(link))
}

// HasDerivedKey reports whether a link's key was given by Interlock, whatever has been edited since.
func HasDerivedKey(link Record) bool {
	key, _, _ := strings.Cut(KeyOf(link), "-")
	derived, ownerChars := DerivedKey(link), keyEncoding.EncodedLen(ownerBytes)
	return len(key) == len(derived) && key[:ownerChars] == derived[:ownerChars]
}

// ownerBytes is the part of a derived key that depends on its first part alone.
const ownerBytes = 5

var keyEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// deriveKey hashes the parts, each behind its length so that no two lists clash.
// Stored keys depend on it: it must never change. The first part's own hash
// leads, which keeps one owner's links together in an index.
func deriveKey(parts ...string) string {
	text := make([]byte, 0, 128)
	for _, part := range parts {
		text = append(strconv.AppendInt(text, int64(len(part)), 10), ':')
		text = append(text, part...)
	}
	owner, whole := sha256.Sum256([]byte(parts[0])), sha256.Sum256(text)
	return keyEncoding.EncodeToString(append(owner[:ownerBytes], whole[:10]...))
}

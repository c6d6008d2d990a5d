package domain

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// ZeroMaid is what a device reports once its owner has opted out. It is stored for no one.
const ZeroMaid = "00000000-0000-0000-0000-000000000000"

// ParseMaid gives a mobile ad ID in lower case with hyphens. Its error never repeats the text.
func ParseMaid(text string) (string, error) {
	digits := strings.ToLower(strings.TrimSpace(text))
	if len(digits) == len(ZeroMaid) && digits[8] == '-' && digits[13] == '-' && digits[18] == '-' && digits[23] == '-' {
		digits = strings.ReplaceAll(digits, "-", "")
	}
	if raw, err := hex.DecodeString(digits); err != nil || len(raw) != 16 {
		return "", Invalid("a mobile ad ID is 32 hexadecimal digits, plain or grouped 8-4-4-4-12")
	}
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:], nil
}

// SuppressionKind says what a suppression keeps out.
type SuppressionKind string

// The kinds, spelled as in the suppressions table.
const (
	SuppressMaid   SuppressionKind = "maid"
	SuppressPerson SuppressionKind = "person"
	// SuppressName only keeps an erased person's name out of the unknown names, whose package makes its hash.
	SuppressName SuppressionKind = "name"
)

// Suppression is all that remains of an opted-out ad ID or an erased person.
type Suppression struct {
	Kind SuppressionKind
	// Hash is the SHA-256, in lower-case hexadecimal, of the parsed ad ID or the person's key.
	Hash string
}

// Suppress makes the suppression of a parsed ad ID or a person's key.
func Suppress(kind SuppressionKind, value string) Suppression {
	sum := sha256.Sum256([]byte(value))
	return Suppression{kind, hex.EncodeToString(sum[:])}
}

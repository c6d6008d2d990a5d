package domain

import (
	"crypto/sha256"
	"encoding/base32"
	"strconv"
	"strings"
)

// TraitLink ties a company to a trait. A pair has at most one.
type TraitLink struct {
	Company string
	Trait   Trait
	// Former marks an archived product.
	Former bool
}

// Competition is one company's statement that another competes with it.
type Competition struct {
	Company    string
	Competitor string
}

// Investment is money that one company put into another.
type Investment struct {
	Key      string
	Investor string
	Company  string
	Amount   *float64
	Date     PartialDate
}

// DerivedKey is the key of an investment that was given none.
func (i *Investment) DerivedKey() string {
	return deriveKey(i.Investor, i.Company, string(i.Date))
}

// HasDerivedKey reports whether the key was given by Interlock, whatever has been edited since.
func (i *Investment) HasDerivedKey() bool {
	key, _, _ := strings.Cut(i.Key, "-")
	derived, ownerChars := i.DerivedKey(), keyEncoding.EncodedLen(ownerBytes)
	return len(key) == len(derived) && key[:ownerChars] == derived[:ownerChars]
}

// LinkKind is a kind of link that a path may follow.
type LinkKind string

// The kinds of link, spelled as in the API.
const (
	LinkEmployment  LinkKind = "EMPLOYMENT"
	LinkMention     LinkKind = "MENTION"
	LinkInvestment  LinkKind = "INVESTMENT"
	LinkCompetition LinkKind = "COMPETITION"
)

// LinkKinds lists every LinkKind.
var LinkKinds = []LinkKind{LinkEmployment, LinkMention, LinkInvestment, LinkCompetition}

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

package kinds

import (
	"crypto/sha256"
	"fmt"
)

// Stamped is embedded in the nodes that have more to them than one read shows everyone: lists, long texts and guarded fields.
type Stamped struct {
	// Stamp is drawn at random whenever any of that changes.
	Stamp int `is:"count" use:"internal" since:"6"`
}

// Restamp is for a record that is not shared yet.
func (s *Stamped) Restamp(stamp int) { s.Stamp = stamp }

// StampedKinds are those that embed Stamped, each with the links and attachments that its input replaces.
var StampedKinds = map[*Kind][]*Kind{
	Companies: {TraitLinks, Competitions, Investments}, People: {Maids}, Ministers: {SamePeople}, Stories: nil,
}

// ifVersion declares the condition that an input can set on the stored record.
func ifVersion() *Field { return shorthand("ifVersion", "", "version", "") }

// NoVersion is that of a record which does not exist.
const NoVersion = "none"

// Version comes from the record as it was read, and from nothing else, so that it is never newer than what an editor
// was shown. Guarded fields count only through the stamp: a hash of a phone number would give it away.
func Version(record Record) string {
	if record == nil {
		return NoVersion
	}
	hash := sha256.New()
	for _, field := range record.kind().Fields {
		if value := field.Get(record); value != nil && field.Scope == "" && field.Type != LongText && field != field.Kind.Provenance {
			fmt.Fprint(hash, field.Name, asJSON(value))
		}
	}
	return keyEncoding.EncodeToString(hash.Sum(nil)[:10])
}

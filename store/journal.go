package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Journal tells a copy of the graph what to read again. The log cannot: it leaves out imports, whatever
// the API does not show, and the keys of the erased. The journal misses no record, and holds no key.
type Journal interface {
	// LastNote is the newest, without its lists. It is never Begun: it waits for a Load that is under way, and follows one
	// that was cut off with an Unlisted note. It is the zero Note if there is none and the database cannot be replaced while it is open.
	LastNote(ctx context.Context) (Note, error)
	// Notes lists those from a Seq on, oldest first. The one with that Seq comes without its lists.
	// A read that has seen any part of a write is followed only by Notes that have the write's.
	Notes(ctx context.Context, from int) ([]Note, error)
}

// Note is what the journal keeps of a write that changed records.
type Note struct {
	// Seq is that of the note before, plus this one's Weight.
	Seq int
	// Nonce tells it from a note that has the same Seq since a backup was restored.
	Nonce   int64
	Stage   Stage
	Touches []Touch
	// Made has the nodes that the write created and that are still there, and perhaps others. A store keeps them by its own ids.
	Made []domain.ID
}

// Stage says how much of a write a note stands for. The numbers are part of both stores' formats.
type Stage int

// The stages.
const (
	// Whole is a write that was committed with its note.
	Whole Stage = iota
	// Begun goes before a Load that commits in parts. Unless Ended is next, it was cut off, and anything may have changed.
	Begun
	Ended
	// Unlisted is a write that was too large to list.
	Unlisted
)

const (
	// JournalSpan is the weight of the notes that a store keeps.
	JournalSpan = 200_000
	// MostListed is the most records of a write whose note lists them.
	MostListed = 20_000
)

// Weight counts the note itself and its touches.
func (n Note) Weight() int { return 1 + len(n.Touches) }

// Touch stands for a node, or for all links of one kind that are from a node.
type Touch int64

// KeyTag is short, so that it identifies nobody. Nodes that share one are only read again together.
func KeyTag(key string) uint32 {
	hash := sha256.Sum256([]byte(key))
	return binary.BigEndian.Uint32(hash[:])
}

// touchOf holds the tag of the kind's name, which no later kind can change.
func touchOf(kind *kinds.Kind) Touch { return Touch(KeyTag(string(kind.Name))>>16) << 32 }

// TouchOf stands for a node.
func TouchOf(node domain.ID) Touch { return touchOf(kinds.Named(node.Kind)) | Touch(KeyTag(node.Key)) }

var touchedKinds = func() map[Touch]*kinds.Kind {
	byTouch := map[Touch]*kinds.Kind{}
	for _, kind := range kinds.All {
		byTouch[touchOf(kind)>>32] = kind
	}
	return byTouch
}()

// Kind is that of the node, or of the links; nil for one of a later release.
func (t Touch) Kind() *kinds.Kind { return touchedKinds[t>>32] }

// Tag is the KeyTag of the node.
func (t Touch) Tag() uint32 { return uint32(t) }

// NewNote makes one without lists.
func NewNote(stage Stage) Note { return Note{Nonce: rand.Int64(), Stage: stage} }

// Note makes the write's, but for its Seq. It is false if the write changes no node and no link.
func (c *Changes) Note() (Note, bool) {
	if len(c.Records) > MostListed {
		return NewNote(Unlisted), true
	}
	note := NewNote(Whole)
	for _, change := range c.Records {
		kind := touchOf(change.Kind)
		switch {
		case change.Kind.IsNode():
			if note.Touches = append(note.Touches, kind|Touch(KeyTag(change.Key))); change.Before == nil {
				note.Made = append(note.Made, domain.ID{Kind: change.Kind.Name, Key: change.Key})
			}
		case change.Kind.IsLink():
			for _, link := range []kinds.Record{change.Before, change.After} {
				if link != nil {
					note.Touches = append(note.Touches, kind|Touch(KeyTag(change.Kind.From.Node(link).Key)))
				}
			}
		}
	}
	slices.Sort(note.Touches)
	note.Touches = slices.Compact(note.Touches)
	return note, len(note.Touches) > 0
}

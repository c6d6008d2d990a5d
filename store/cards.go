package store

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// CardTags is how many tags a Card has room for.
const CardTags = 3

// Card is a text that is kept beside the graph. A store indexes its Key and each of its Tags, and leaves their meaning to package claims.
type Card struct {
	Key string
	// Tags are 0 where there is none. Reads leave them out.
	Tags [CardTags]int64
	Body string
}

// TagAt is the tag in one place, or nil.
func (c Card) TagAt(place int) any {
	if c.Tags[place] == 0 {
		return nil
	}
	return c.Tags[place]
}

// CardReader reads cards, and whose word the records are.
type CardReader interface {
	// Cards lists, for each tag, the cards that have it in this place, in any order.
	Cards(ctx context.Context, place int, tags []int64) ([][]Card, error)
	// CardKeys lists the keys that begin with a prefix, whose last character is ASCII. It does not charge for a Total.
	CardKeys(ctx context.Context, prefix string, window domain.Window) (domain.Page[string], error)

	// WalkOwned calls visit with the keys of the records whose Provenance begins with a prefix, some at a time and in any
	// order. visit may write. An empty Provenance counts as a point, and a story link has one only if it is Judged.
	WalkOwned(ctx context.Context, kind *kinds.Kind, prefix string, visit func(keys []string) error) error
	// CountOwned counts the same records by what their Provenance has before its first point. It passes over all of the kind, and does not charge for that.
	CountOwned(ctx context.Context, kind *kinds.Kind) (map[string]int, error)
}

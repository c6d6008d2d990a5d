package claims

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"interlock/domain"
	"interlock/internal/resolve"
	"interlock/store"
)

// Counts says what an import did to its dataset's claims.
type Counts struct {
	Created  int `json:"created,omitempty"`
	Updated  int `json:"updated,omitempty"`
	Removed  int `json:"removed,omitempty"`
	Rejected int `json:"rejected,omitempty"`
}

// Add adds another's.
func (c *Counts) Add(other Counts) {
	*c = Counts{c.Created + other.Created, c.Updated + other.Updated, c.Removed + other.Removed, c.Rejected + other.Rejected}
}

// Negated is what takes the counts back.
func (c Counts) Negated() Counts { return Counts{-c.Created, -c.Updated, -c.Removed, -c.Rejected} }

// Import is one that changed some claim. Its JSON form is part of both stores' formats.
type Import struct {
	Number   int             `json:"number"`
	Dataset  resolve.Dataset `json:"dataset"`
	Started  time.Time       `json:"started"`
	Finished *time.Time      `json:"finished,omitempty"`
	Counts
	Undone bool `json:"undone,omitempty"`
	// Final says that the claims which it replaced are no longer kept.
	Final bool `json:"final,omitempty"`
	// Restores says that it loaded an export's claims, and so wrote to any dataset.
	Restores bool `json:"restores,omitempty"`
	// FormerURL is what its dataset had before.
	FormerURL string `json:"formerURL,omitempty"`
}

// Key is the name by which users know it.
func (i *Import) Key() string { return strconv.Itoa(i.Number) }

const importCards = "import\t"

// importKey puts the newest first.
func importKey(number int) string { return fmt.Sprintf("%s%010d", importCards, math.MaxInt32-number) }

// Card is the one that stores the import.
func (i *Import) Card() store.Card { return namedCard(importKey(i.Number), i) }

// ReadImports gives nil for a number that none has.
func ReadImports(ctx context.Context, from store.CardReader, numbers ...int) ([]*Import, error) {
	return readNamed[Import](ctx, from, domain.Map(numbers, importKey))
}

// AllImports lists them, newest first.
func AllImports(ctx context.Context, from store.CardReader) ([]*Import, error) {
	keys, err := from.CardKeys(ctx, importCards, domain.Everything)
	if err != nil {
		return nil, err
	}
	imports, err := readNamed[Import](ctx, from, keys.Items)
	return slices.DeleteFunc(imports, func(i *Import) bool { return i == nil }), err
}

// Dater tells when a mark's write was made.
type Dater map[int]time.Time

// DaterOf knows the marks of some claims.
func DaterOf(ctx context.Context, from store.CardReader, claims []*resolve.Claim) (Dater, error) {
	var numbers []int
	for _, c := range claims {
		numbers = append(numbers, c.Made.Import)
		for _, mark := range c.Marks {
			numbers = append(numbers, mark.Import)
		}
	}
	imports, err := ReadImports(ctx, from, domain.Distinct(numbers)...)
	return daterFor(imports), err
}

func daterFor(imports []*Import) Dater {
	dater := Dater{}
	for _, one := range imports {
		if one != nil {
			dater[one.Number] = one.Started
		}
	}
	return dater
}

// Since is nil for what was stored before datasets were recorded.
func (d Dater) Since(mark resolve.Mark) *time.Time {
	if mark.At > 0 {
		return new(time.UnixMilli(mark.At).UTC())
	} else if started, known := d[mark.Import]; known && mark.At != resolve.Undated {
		return &started
	}
	return nil
}

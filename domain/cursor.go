package domain

import (
	"encoding/base64"
	"encoding/json"
)

// cursor names its order, so that one from another kind of list is refused and not misread.
type cursor struct {
	Order string `json:"o"`
	Position
}

// Cursor is the opaque text for a position in the named order.
func Cursor(order string, position Position) string {
	text, _ := json.Marshal(cursor{order, position}) // stored numbers and times always encode
	return base64.RawURLEncoding.EncodeToString(text)
}

// ErrNoCursor is the fault of a text that no list gave.
var ErrNoCursor = Invalid("after is not a cursor: pass an endCursor or an edge's cursor as it came")

// ParseCursor reads what Cursor wrote for the same order.
func ParseCursor(order, text string) (*Position, error) {
	var parsed cursor
	raw, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || json.Unmarshal(raw, &parsed) != nil || !parsed.plausible() {
		return nil, ErrNoCursor
	}
	if parsed.Order != order {
		return nil, Invalid("after is a cursor of another list or another order")
	}
	return &parsed.Position, nil
}

func (p *Position) plausible() bool {
	if p.Time != nil {
		if clean, err := CleanTime(*p.Time); err != nil || !clean.Equal(*p.Time) {
			return false
		}
	}
	return p.Key != "" && p.Depth >= 0 && p.Count >= 0 && (p.Kind == "" || p.Kind.IsEntity())
}

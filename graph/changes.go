package graph

import (
	"time"

	"interlock/domain/kinds"
	"interlock/internal/feed"
)

// Change is the API's view of an entry of the log. Its resolvers guard what needs a scope.
type Change struct{ *feed.Change }

// At is the time of its write.
func (c *Change) At() time.Time { return c.Cursor.At }

// Version is the API's field.
func (c *Company) Version() string { return kinds.Version(c.Company) }

// Version is the API's field.
func (p *Person) Version() string { return kinds.Version(p.Person) }

// Version is the API's field.
func (m *Minister) Version() string { return kinds.Version(m.Minister) }

// Version is the API's field.
func (s *Story) Version() string { return kinds.Version(s.Story) }

// Version is the API's field.
func (e *Employment) Version() string { return kinds.Version(e.Employment) }

// Version is the API's field.
func (i *Investment) Version() string { return kinds.Version(i.Investment) }

// Version is the API's field.
func (o *Ownership) Version() string { return kinds.Version(o.Ownership) }

// Version is the API's field.
func (p *Post) Version() string { return kinds.Version(p.Post) }

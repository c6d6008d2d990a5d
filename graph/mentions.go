package graph

import (
	"interlock/domain"
	"interlock/internal/unknown"
	"interlock/loaders"
)

// Mention is what the API shows of a link that mentions.
type Mention struct {
	Origin     domain.Origin
	Confidence float64
	Cited      bool
	Spans      []*TextSpan
}

// TextSpan is the API's view of a place in a story.
type TextSpan struct {
	domain.TextSpan
	Member loaders.Member[StorySpan]
}

// StorySpan is a span with its story's key.
type StorySpan struct {
	Story string
	domain.TextSpan
}

// UnknownName is the API's view of a name that no entity has.
type UnknownName struct {
	unknown.Name
	Member loaders.Member[unknown.Name]
}

package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// Stream is the source of a subscription's events. gqlgen knows only a channel, which cannot
// tell of an error, and whose events would be made before anyone knew when they could be sent.
type Stream interface {
	// Wait returns once there is an event.
	Wait(context.Context) error
	// Offer puts the event on the resolver's channel, unless it has been withdrawn since.
	Offer(context.Context) (bool, error)
	// Sent moves on past the event that was offered.
	Sent()
	// Cursor is where another subscription would go on.
	Cursor() string
	Close()
}

// Opened is a subscription's field, once its resolver has succeeded.
type Opened struct {
	Stream
	// Field begins the paths of an event's errors.
	Field *graphql.FieldContext
}

type openedKey struct{}

// AwaitStream gives the place where a subscription's resolver will leave its Stream.
func AwaitStream(ctx context.Context) (context.Context, *Opened) {
	opened := &Opened{}
	return context.WithValue(ctx, openedKey{}, opened), opened
}

// Open hands a resolver's Stream to whoever runs the subscription.
func Open(ctx context.Context, stream Stream) {
	*ctx.Value(openedKey{}).(*Opened) = Opened{stream, graphql.GetFieldContext(ctx)}
}

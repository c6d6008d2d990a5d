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
	// Cursor is where another subscription would go on, and Offered where it would after the event that was offered, if there is one.
	Cursor() string
	Offered() string
	Close()
}

// Opened is a subscription's field, once its resolver has succeeded.
type Opened struct {
	Stream
	// Field begins the paths of an event's errors.
	Field *graphql.FieldContext
	// resumed, unless empty, is the cursor with which a client has come back by itself.
	resumed string
}

type openedKey struct{}

// AwaitStream gives the place where a subscription's resolver will leave its Stream.
func AwaitStream(ctx context.Context, resumed string) (context.Context, *Opened) {
	opened := &Opened{resumed: resumed}
	return context.WithValue(ctx, openedKey{}, opened), opened
}

// Start is the cursor after which a subscription begins: its argument, unless the client has come back with a later one.
func Start(ctx context.Context, after *string) *string {
	if resumed := ctx.Value(openedKey{}).(*Opened).resumed; resumed != "" {
		return &resumed
	}
	return after
}

// Open hands a resolver's Stream to whoever runs the subscription.
func Open(ctx context.Context, stream Stream) {
	opened := ctx.Value(openedKey{}).(*Opened)
	opened.Stream, opened.Field = stream, graphql.GetFieldContext(ctx)
}

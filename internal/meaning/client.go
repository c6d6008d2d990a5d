package meaning

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
)

const (
	batchTexts, batchBytes = 64, 64 << 10
	// shortestText is the length in bytes at which a refusal can no longer be about length.
	shortestText = 16
	// probe is a text that any working server takes.
	probe = "company"

	// A Retry-After up to shortWait is waited out, shortWaits times in a row.
	shortWait, shortWaits = 30 * time.Second, 3
	// The pause after a failure doubles from the first to the longest.
	firstPause, longestPause = 2 * time.Second, time.Minute
)

// client asks a server in portions that it takes, and leaves it alone after a failure.
type client struct {
	Server

	mu sync.Mutex
	// outage, unless nil, is the last request's failure. None follows before notBefore.
	outage    error
	notBefore time.Time
	pause     time.Duration
	// resizes counts the changes of dimension.
	resizes int
}

// receiver takes the vectors of some texts.
type receiver func(texts []string, vectors []store.Vector) error

// embed hands on each batch's vectors as they come.
func (c *client) embed(ctx context.Context, texts []string, receive receiver) error {
	for len(texts) > 0 {
		count := 0
		for size := 0; count < min(len(texts), batchTexts); count++ {
			if size += len(clip(texts[count], batchBytes)); size > batchBytes {
				break
			}
		}
		if err := c.embedBatch(ctx, texts[:count], batchBytes, receive); err != nil {
			return err
		}
		texts = texts[count:]
	}
	return nil
}

// embedBatch sends the first textBytes of each text. If the server refuses those but takes the probe, the batch is halved, and at last
// its one text, where that may be too long. A text that is refused even so gets no vector, so that it cannot hold up the others.
func (c *client) embedBatch(ctx context.Context, texts []string, textBytes int, receive receiver) error {
	if err := c.resting(); err != nil {
		return err
	}
	sent := make([]string, len(texts))
	for i, text := range texts {
		sent[i] = clip(text, textBytes)
	}
	vectors, refused := c.postPatiently(ctx, sent)
	if refused == nil {
		c.recovered()
		return receive(texts, vectors)
	}
	outage := refused
	if refused.ofText && refused.wait <= 0 {
		_, outage = c.postPatiently(ctx, []string{probe})
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case outage != nil:
		refused.wait = outage.wait
		return c.failed(refused)
	case len(texts) > 1:
		if err := c.embedBatch(ctx, texts[:len(texts)/2], textBytes, receive); err != nil {
			return err
		}
		return c.embedBatch(ctx, texts[len(texts)/2:], textBytes, receive)
	case textBytes == batchBytes: // The server may only just have come back.
		return c.embedBatch(ctx, texts, batchBytes-1, receive)
	case refused.tooLarge && len(sent[0]) > shortestText:
		return c.embedBatch(ctx, texts, len(sent[0])/2, receive)
	}
	cmp.Or(c.Log, slog.Default()).WarnContext(ctx, "the embeddings server refuses one company's text, so that company is compared without its meaning", "text", domain.Excerpt(texts[0]))
	return nil
}

func clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "")
}

func (c *client) postPatiently(ctx context.Context, texts []string) ([]store.Vector, *refusal) {
	for waits := 0; ; waits++ {
		vectors, refused := c.post(ctx, texts)
		if refused == nil || refused.wait <= 0 || refused.wait > shortWait || waits == shortWaits || store.Pause(ctx, refused.wait) != nil {
			return vectors, refused
		}
	}
}

// resting fails until the server may be asked again.
func (c *client) resting() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if wait := time.Until(c.notBefore); wait > 0 {
		return &queue.Later{Cause: c.outage, Wait: wait}
	}
	return nil
}

func (c *client) failed(refused *refusal) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pause = min(max(2*c.pause, firstPause), longestPause)
	wait := max(c.pause, refused.wait)
	c.outage, c.notBefore = errors.New("the embeddings server "+refused.reason), time.Now().Add(wait)
	return &queue.Later{Cause: c.outage, Wait: wait}
}

func (c *client) recovered() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outage, c.pause = nil, 0
}

// resized has the work begin again: at once the first time, but a server that keeps changing must not keep it going round.
func (c *client) resized(cause error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.resizes++; c.resizes > 1 {
		c.outage, c.notBefore = cause, time.Now().Add(longestPause)
		return &queue.Later{Cause: cause, Wait: longestPause}
	}
	return &queue.Later{Cause: cause}
}

package live

import (
	"context"
	"errors"
	"time"

	"interlock/internal/fair"
	"interlock/internal/feed"
	"interlock/store"
)

const (
	pageBytes = 256 << 10
	// roomPause is the wait for other subscribers to finish their pages.
	roomPause = 50 * time.Millisecond
)

// backlog is the page that a subscriber has read for itself, because it is behind the window.
type backlog struct {
	*pager
	pool    *fair.Pool
	account string
	// most is what a page counts as at most, so that no change is too large to get its room.
	most int

	page *feed.Page
	held int
	// erasures is the window's count from before the page was read.
	erasures int
}

// fill reads the page after a cursor, once there is memory for it.
func (b *backlog) fill(ctx context.Context, after feed.Cursor, erasures int) error {
	for bytes := min(pageBytes, b.most); ; bytes = min(4*bytes, b.most) {
		for !b.pool.Take(b.account, bytes) {
			if err := store.Pause(ctx, roomPause); err != nil {
				return err
			}
		}
		read := b.read
		if bytes == b.most {
			read = b.readAtLeastOne
		}
		page, err := fair.Read(ctx, func() (feed.Page, error) { return read(ctx, after, bytes) })
		if err == nil {
			b.page, b.held, b.erasures = &page, min(bytes, sizeOf(page.Changes...)), erasures
		}
		if b.pool.Give(b.account, bytes-b.held); !errors.Is(err, errNoRoom) {
			return err
		}
	}
}

// peek gives the page's next change. At its end, it moves the cursor past what the filter left out.
func (b *backlog) peek(cursor *feed.Cursor, erasures int) *feed.Change {
	if b.page != nil && b.erasures == erasures {
		if len(b.page.Changes) > 0 {
			return b.page.Changes[0]
		}
		*cursor = b.page.Next
	}
	b.drop()
	return nil
}

func (b *backlog) pass() {
	if b.page != nil {
		b.page.Changes = b.page.Changes[1:]
	}
}

func (b *backlog) drop() {
	if b.page != nil {
		b.pool.Give(b.account, b.held)
		b.page, b.held = nil, 0
	}
}

package webhook

import (
	"context"
	"time"

	"interlock/internal/feed"
	"interlock/store"
)

// Failure is an attempt that a receiver did not take. Its JSON form is part of both stores' formats.
type Failure struct {
	At time.Time `json:"at"`
	// Reason is in our own words, so it holds nothing of the address, the message or the answer.
	Reason string `json:"reason"`
}

// progress is how far a webhook has come. Its JSON form is part of both stores' formats.
type progress struct {
	// Cursor has nothing left to send before it.
	Cursor feed.Cursor `json:"cursor"`
	// Holder is the Sender that alone may send Until then.
	Holder string    `json:"holder,omitempty"`
	Until  time.Time `json:"until,omitzero"`
	// Attempts counts the failures in a row, and Due is the time of the next.
	Attempts int       `json:"attempts,omitempty"`
	Due      time.Time `json:"due,omitzero"`
	Failure  Failure   `json:"failure,omitzero"`
	// Gone says that the receiver wants no more.
	Gone bool `json:"gone,omitempty"`
}

func (h *Hook) progressSetting() string { return hooksSetting + "/" + h.ID }

// progress is nil once the webhook is removed.
func (h *Hook) progress(ctx context.Context, from store.SettingReader) (p *progress, err error) {
	err = readSetting(ctx, from, h.progressSetting(), &p)
	return p, err
}

// openTo reports whether a Sender may begin to send now.
func (p *progress) openTo(sender string) bool {
	now := time.Now()
	return p != nil && !p.Gone && !p.Due.After(now) && (p.Holder == sender || !p.Until.After(now))
}

func later(a, b feed.Cursor) feed.Cursor {
	if b.Seq > a.Seq {
		return b
	}
	return a
}

// update stores, in one write, the progress of the webhooks for which edit says so. It leaves out those that are removed.
func update(ctx context.Context, st store.Writer, hooks []*Hook, edit func(*Hook, *progress) bool) (edited bool, err error) {
	err = st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		settings := map[string]string{}
		for _, hook := range hooks {
			p, err := hook.progress(ctx, r)
			if err != nil {
				return nil, err
			} else if p != nil && edit(hook, p) {
				settings[hook.progressSetting()] = encode(p)
			}
		}
		if edited = len(settings) > 0; !edited {
			return nil, nil
		}
		return &store.Changes{Settings: settings}, nil
	})
	return edited && err == nil, err
}

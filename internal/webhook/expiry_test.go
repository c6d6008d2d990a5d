package webhook_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/feed"
	"interlock/internal/webhook"
	"interlock/internal/webhook/hooktest"
)

func (d *desk) drop(before time.Time) { require.NoError(d, feed.DropBefore(d.Context(), d.st, before)) }

func TestDroppedChangesAreToldAsAReloadButOnlyIfAnyMayBeMissed(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		late, chat := d.hook(webhook.Spec{Name: "late"}), d.hook(webhook.Spec{Name: "chat", Format: webhook.Slack})
		d.companies("lost", 2)
		d.drop(time.Now())
		kept := d.companies("kept", 1)
		assert.True(t, d.status("late").Expired)

		seldom, failing := d.hook(webhook.Spec{Name: "seldom", Types: []string{"Post"}}), d.hook(webhook.Spec{Name: "failing", Types: []string{"Story"}})
		failing.Answer(hooktest.Status(503))
		kept = append(kept, d.companies("other", 2)...)
		between := time.Now()
		d.put(kinds.Stories, kinds.Values{"key": "news"})
		server := d.serve(brisk)
		d.settle("late", "chat")
		d.await("a failure", func() bool { return d.status("failing").Attempts > 0 })
		server.stop()
		assert.Equal(t, append(append([]string{"graph.reloaded"}, kept...), "story.created news"), late.Gists())
		assert.Contains(t, chat.Gists()[0], "no longer kept")

		d.drop(between)
		failing.Answer(nil)
		d.serve(brisk)
		d.settle("seldom", "failing")
		assert.Empty(t, seldom.Got())
		assert.Equal(t, []string{"story.created news"}, failing.Gists())
	})
}

func TestAGapThatGrowsBetweenAttemptsIsOneMessage(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		receiver := d.hook(webhook.Spec{Name: "all"})
		receiver.Answer(hooktest.Status(503))
		lost := d.companies("lost", 2)
		d.serve(brisk)
		receiver.Await(1)
		for _, prefix := range []string{"a", "b"} {
			d.companies(prefix, 1)
			d.drop(time.Now())
			receiver.Await(len(receiver.Got()) + 2)
		}
		kept := d.companies("kept", 1)
		receiver.Answer(nil)
		d.settle("all")
		assert.Equal(t, []string{lost[0], "graph.reloaded", kept[0]}, receiver.Gists())
	})
}

package webhook_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/webhook"
	"interlock/internal/webhook/hooktest"
)

func TestTwoServersSendEachChangeOnceAndInOrder(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		d.companies("before", 3)
		first, _ := d.serve(brisk), d.serve(brisk)
		receiver := d.hook(webhook.Spec{Name: "all"})
		var want []string
		for round := range 6 {
			if want = append(want, d.companies(fmt.Sprint("c", round), 1+round*round*10)...); round == 4 {
				first.stop()
			}
		}
		d.settle("all")
		assert.Equal(t, want, domain.Map(receiver.Got(), hooktest.Message.Gist))
		assert.Equal(t, want, receiver.Gists(), "each has an id of its own")

		require.NoError(t, webhook.Remove(t.Context(), d.st, "all"))
		again := d.hook(webhook.Spec{Name: "all"})
		after := d.companies("after", 1)
		d.settle("all")
		assert.Equal(t, after, again.Gists())
	})
}

func TestABacklogTakesFewWritesAndIdlenessNone(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		receiver := d.hook(webhook.Spec{Name: "all"})
		d.companies("c", 450)
		status := d.status("all")
		assert.Equal(t, 450, status.Waiting)
		assert.WithinDuration(t, time.Now(), status.Oldest, hooktest.Patience)

		patient := brisk
		patient.Renew = hooktest.Patience
		server := d.serve(patient)
		receiver.Await(450)
		server.stop()
		assert.EqualValues(t, 2, d.writes.Swap(0), "one takes the lease, and one gives it back")
		assert.Zero(t, d.status("all").Waiting)

		d.serve(brisk)
		time.Sleep(20 * brisk.Poll)
		assert.Zero(t, d.writes.Load())
	})
}

func TestARetryKeepsItsIdAndItsPlace(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		receiver, elsewhere := d.hook(webhook.Spec{Name: "all"}), hooktest.New(t)
		answers := []http.HandlerFunc{
			hooktest.Status(500), hooktest.Status(307, "Location", elsewhere.URL), hooktest.Status(302, "Location", elsewhere.URL),
			hooktest.Status(404), hooktest.Status(429, "Retry-After", "1"), hooktest.Status(202), hooktest.Status(204),
		}
		receiver.Answer(func(w http.ResponseWriter, r *http.Request) { answers[len(receiver.Got())-1](w, r) })
		want := d.companies("c", 2)
		d.serve(brisk)
		d.serve(brisk)
		d.settle("all")

		got := receiver.Got()
		require.Len(t, got, len(answers))
		for i, least := range []time.Duration{brisk.Backoff, 2 * brisk.Backoff, 4 * brisk.Backoff, 8 * brisk.Backoff, time.Second} {
			assert.Equal(t, got[0].ID+got[0].Body, got[i+1].ID+got[i+1].Body)
			assert.GreaterOrEqual(t, got[i+1].Arrived.Sub(got[i].Arrived), least)
		}
		assert.Equal(t, want, receiver.Gists())
		assert.Empty(t, elsewhere.Got())
		status := d.status("all")
		assert.Zero(t, status.Attempts)
		assert.Equal(t, "429 Too Many Requests", status.Failure.Reason)
	})
}

func TestBadReceiversHoldUpNeitherAGoodOneNorAShutdown(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		var log strings.Builder
		d.log = &log
		hanging, gone, endless := d.hook(webhook.Spec{Name: "hanging"}), d.hook(webhook.Spec{Name: "gone"}), d.hook(webhook.Spec{Name: "endless"})
		hanging.Answer(hooktest.Hang)
		gone.Answer(hooktest.Status(http.StatusGone))
		endless.Answer(func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<15))
			}
		})
		d.hook(webhook.Spec{Name: "garbled"}).Answer(func(w http.ResponseWriter, r *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); assert.NoError(t, err) {
				_, _ = io.WriteString(conn, r.URL.String()+"\r\n\r\n")
				conn.Close()
			}
		})
		untrusted := httptest.NewTLSServer(nil)
		defer untrusted.Close()
		plain := hooktest.New(t).URL
		for name, url := range map[string]string{"untrusted": untrusted.URL + "/" + hooktest.Hidden, "plain": strings.Replace(plain, "http", "https", 1)} {
			_, err := webhook.Create(t.Context(), d.st, webhook.Spec{Name: name, URL: url})
			require.NoError(t, err)
		}
		good := d.hook(webhook.Spec{Name: "good"})
		want := d.companies("a", 3)
		server := d.serve(brisk)
		hanging.Await(1)
		for name, reason := range map[string]string{
			"gone": "410 Gone", "garbled": "without an HTTP answer", "untrusted": "certificate is not trusted", "plain": "does not speak TLS",
		} {
			d.await(name, func() bool { return d.status(name).Attempts > 0 })
			assert.Contains(t, d.status(name).Failure.Reason, reason)
		}
		untrusted.Close()
		d.await("a dead receiver", func() bool { return d.status("untrusted").Failure.Reason == "connection refused" })

		want = append(want, d.companies("b", 3)...)
		d.settle("good", "endless")
		server.stop()
		assert.Equal(t, want, good.Gists())
		assert.Equal(t, want, endless.Gists())
		assert.Len(t, gone.Got(), 1)
		assert.True(t, d.status("gone").Gone)
		assert.Len(t, hanging.Got(), 1)
		status := d.status("hanging")
		assert.Equal(t, 6, status.Waiting)
		assert.Zero(t, status.Failure, "a shutdown is not the receiver's fault")
		assert.Contains(t, log.String(), "webhook=garbled")
		assert.NotContains(t, log.String(), hooktest.Hidden)
	})
}

func TestASilentReceiverTimesOutAndARemovedOneIsLeft(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		receiver := d.hook(webhook.Spec{Name: "all"})
		receiver.Answer(hooktest.Hang)
		d.companies("c", 1)
		hasty := brisk
		hasty.Timeout = 50 * time.Millisecond
		server := d.serve(hasty)
		d.await("a timeout", func() bool { return d.status("all").Failure.Reason == "no answer within 50ms" })
		server.stop()

		var waiting atomic.Bool
		receiver.Answer(func(w http.ResponseWriter, r *http.Request) {
			waiting.Store(true)
			defer waiting.Store(false)
			hooktest.Hang(w, r)
		})
		d.serve(brisk)
		d.await("an attempt", waiting.Load)
		require.NoError(t, webhook.Remove(t.Context(), d.st, "all"))
		d.await("its end", func() bool { return !waiting.Load() })
	})
}

func TestAServerThatCannotRenewIsRelievedAndSendsNoMore(t *testing.T) {
	onEachStore(t, func(t *testing.T, d *desk) {
		receiver, answer := d.hook(webhook.Spec{Name: "all"}), make(chan struct{})
		receiver.Answer(func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-answer:
			case <-r.Context().Done():
			}
		})
		want := d.companies("c", 5)
		brief := brisk
		brief.Lease = 500 * time.Millisecond
		first := d.serve(brief)
		receiver.Await(1)
		first.cutOff.Store(true)
		receiver.Answer(nil)
		d.serve(brisk)
		d.settle("all")
		close(answer)
		time.Sleep(10 * brisk.Poll)
		first.stop()
		assert.Equal(t, append(want[:1:1], want...), domain.Map(receiver.Got(), hooktest.Message.Gist))
		assert.Equal(t, want, receiver.Gists())
	})
}

package webhook

import (
	"context"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"interlock/internal/outbound"
)

// An answer's body is read only so that its connection can be used again.
const (
	answerBytes    = 64 << 10
	answerPatience = time.Second
)

// refusal is why an attempt failed.
type refusal struct {
	reason string
	// wait is what the receiver asked for, and gone says that it wants no more.
	wait time.Duration
	gone bool
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: maxHooks, IdleConnTimeout: 30 * time.Second,
		// A dial goes on after its request has ended.
		DialContext: (&net.Dialer{Timeout: time.Minute}).DialContext, TLSHandshakeTimeout: time.Minute,
		MaxResponseHeaderBytes: answerBytes, DisableCompression: true,
	}
}

// post makes one attempt, and gives nil if the receiver took the message. Without an http.Client, nothing can follow a redirect.
func (s *Sender) post(ctx context.Context, hook *Hook, m *message) *refusal {
	ctx, cancel := context.WithTimeout(ctx, s.policy.Timeout)
	defer cancel()
	request, err := signed(ctx, hook, m)
	if err != nil {
		return &refusal{reason: "the stored address or secret is damaged"}
	}
	answer, err := s.transport.RoundTrip(request)
	if err != nil {
		return &refusal{reason: outbound.Reason(err, s.policy.Timeout)}
	}
	defer answer.Body.Close()
	defer time.AfterFunc(answerPatience, cancel).Stop()
	_, _ = io.CopyN(io.Discard, answer.Body, answerBytes) // the status has decided
	status := answer.StatusCode
	if status/100 == 2 {
		return nil
	}
	return &refusal{reason: outbound.Status(status), wait: outbound.AskedWait(answer.Header.Get("Retry-After")), gone: status == http.StatusGone}
}

func signed(ctx context.Context, hook *Hook, m *message) (*http.Request, error) {
	signer, err := standardwebhooks.NewWebhook(hook.Secret)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	signature, err := signer.Sign(m.id, now, []byte(m.body))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, strings.NewReader(m.body))
	if err != nil {
		return nil, err
	}
	if user := request.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Interlock")
	request.Header.Set(standardwebhooks.HeaderWebhookID, m.id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return request, nil
}

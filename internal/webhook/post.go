package webhook

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// An answer's body is read only so that its connection can be used again.
const (
	answerBytes    = 64 << 10
	answerPatience = time.Second
)

// longestAskedWait bounds a Retry-After.
const longestAskedWait = time.Hour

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
		return &refusal{reason: s.reasonOf(err)}
	}
	defer answer.Body.Close()
	defer time.AfterFunc(answerPatience, cancel).Stop()
	_, _ = io.CopyN(io.Discard, answer.Body, answerBytes) // the status has decided
	status := answer.StatusCode
	reason := strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
	switch status / 100 {
	case 2:
		return nil
	case 3:
		reason += ", and no redirect is followed"
	}
	return &refusal{reason: reason, wait: askedWait(answer.Header.Get("Retry-After")), gone: status == http.StatusGone}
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

// askedWait reads a Retry-After: seconds, or a date.
func askedWait(header string) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return min(time.Until(date), longestAskedWait)
	}
	seconds, _ := strconv.ParseUint(header, 10, 32) // 0 for no number, and the most for too large a one
	return min(time.Duration(seconds)*time.Second, longestAskedWait)
}

// reasonOf does not use the error's text, which may quote the address or what the receiver sent.
func (s *Sender) reasonOf(err error) string {
	if _, is := errors.AsType[*net.DNSError](err); is {
		return "the host's name cannot be resolved"
	} else if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return "the certificate is not trusted, has expired or is another host's"
	} else if _, is := errors.AsType[tls.RecordHeaderError](err); is {
		return "the receiver does not speak TLS"
	} else if number, is := errors.AsType[syscall.Errno](err); is {
		return number.Error()
	} else if errors.Is(err, context.DeadlineExceeded) {
		return "no answer within " + s.policy.Timeout.String()
	}
	return "the connection ended without an HTTP answer"
}

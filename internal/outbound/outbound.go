// Package outbound has what is common to calling the HTTP servers that users name, whose addresses may hold secrets.
package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// longestAskedWait bounds a Retry-After.
const longestAskedWait = time.Hour

// AskedWait reads a Retry-After: seconds, or a date.
func AskedWait(header string) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return min(time.Until(date), longestAskedWait)
	}
	seconds, _ := strconv.ParseUint(header, 10, 32) // 0 for no number, and the most for too large a one
	return min(time.Duration(seconds)*time.Second, longestAskedWait)
}

// Status names an answer's status in the standard's words, never in the receiver's.
func Status(code int) string {
	status := strings.TrimSpace(strconv.Itoa(code) + " " + http.StatusText(code))
	if code/100 == 3 {
		status += ", and no redirect is followed"
	}
	return status
}

// Reason says why a request got no answer. It does not use the error's text, which may quote the address or what the receiver sent.
func Reason(err error, timeout time.Duration) string {
	if _, is := errors.AsType[*net.DNSError](err); is {
		return "the host's name cannot be resolved"
	} else if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return "the certificate is not trusted, has expired or is another host's"
	} else if _, is := errors.AsType[tls.RecordHeaderError](err); is {
		return "the receiver does not speak TLS"
	} else if number, is := errors.AsType[syscall.Errno](err); is {
		return number.Error()
	} else if errors.Is(err, context.DeadlineExceeded) {
		return "no answer within " + timeout.String()
	}
	return "the connection ended without an HTTP answer"
}

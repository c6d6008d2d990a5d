package domain

import (
	"context"
	"errors"
	"fmt"
)

// Code classifies an error for clients, as extensions.code.
type Code string

// The codes.
const (
	CodeBadInput        Code = "BAD_USER_INPUT"
	CodeNotFound        Code = "NOT_FOUND"
	CodeConflict        Code = "CONFLICT"
	CodeCursorExpired   Code = "CURSOR_EXPIRED"
	CodeUnauthenticated Code = "UNAUTHENTICATED"
	CodeForbidden       Code = "FORBIDDEN"
	CodeLimitExceeded   Code = "LIMIT_EXCEEDED"
	CodeRateLimited     Code = "RATE_LIMITED"
	CodeTimeout         Code = "TIMEOUT"
	CodeUnavailable     Code = "UNAVAILABLE"
	CodeInternal        Code = "INTERNAL"
)

// Error is a failure whose Message is fit for a client. Its Cause is for the log only.
type Error struct {
	Code    Code
	Message string
	Cause   error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid makes a BAD_USER_INPUT error.
func Invalid(format string, args ...any) error { return Errorf(CodeBadInput, format, args...) }

// NotFound makes the error for a node that must exist and does not.
func NotFound(id ID) error {
	return Errorf(CodeNotFound, "no %s has the key %q", id.Kind, Excerpt(id.Key))
}

// InputError places an error in a list of inputs.
type InputError struct {
	// List is the argument that holds the list, such as "inputs".
	List  string
	Index int
	// Field is spelled as in the API; "" when the item as a whole is at fault.
	Field string
	Err   error
}

func (e *InputError) Error() string {
	place := fmt.Sprintf("%s[%d]", e.List, e.Index)
	if e.Field != "" {
		place += "." + e.Field
	}
	return place + ": " + e.Err.Error()
}

func (e *InputError) Unwrap() error { return e.Err }

// CodeOf classifies any error. One that it does not know is INTERNAL, and its text is not for clients.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return CodeTimeout
	}
	return CodeInternal
}

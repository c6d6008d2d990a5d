package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
	"interlock/internal/telemetry"
	"interlock/server/document"
)

// maxMessageBytes matters for the libraries' messages, which quote a value however long it is.
const maxMessageBytes = 1000

// faults are the errors of one call, by code.
type faults struct {
	mu     sync.Mutex
	counts map[domain.Code]int
}

func (f *faults) add(code domain.Code) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.counts == nil {
		f.counts = map[domain.Code]int{}
	}
	f.counts[code]++
	return f.counts[code]
}

// present turns any error into what a client may see. One failed batch fails
// many fields, so only a call's first error of each code has its cause logged.
// Past the limit on errors with one code, it returns nil.
func (c *call) present(ctx context.Context, err error) *gqlerror.Error {
	shown := c.describe(ctx, err)
	switch count := c.faults.add(codeIn(shown)); {
	case count == 1:
		c.logCause(ctx, codeIn(shown), err)
	case count > c.config.Errors:
		return nil
	}
	if len(shown.Message) > maxMessageBytes {
		shown.Message = strings.ToValidUTF8(shown.Message[:maxMessageBytes], "") + "…"
	}
	return shown
}

func (c *call) describe(ctx context.Context, err error) *gqlerror.Error {
	if fault, ok := errors.AsType[*document.ValueError](err); ok {
		return describeValueError(fault)
	}
	shown := &gqlerror.Error{Extensions: map[string]any{}}
	if located, ok := errors.AsType[*gqlerror.Error](err); ok {
		if codeIn(located) != "" {
			return &gqlerror.Error{Message: located.Message, Locations: located.Locations, Extensions: maps.Clone(located.Extensions)}
		}
		shown.Locations = located.Locations
		shown.Path = located.Path
	}
	code := domain.CodeOf(err)
	switch known, isKnown := errors.AsType[*domain.Error](err); {
	case isKnown && code != domain.CodeInternal:
		shown.Message = known.Message
	case code == domain.CodeTimeout || !isKnown && ctx.Err() != nil:
		code, shown.Message = domain.CodeTimeout, fmt.Sprintf("the operation took longer than %s (timeout)", c.config.Timeout)
	default:
		shown.Message = "internal error: the server's log has the cause"
	}
	var argument ast.Path
	if input, ok := errors.AsType[*domain.InputError](err); ok && code != domain.CodeInternal {
		argument = ast.Path{ast.PathName(input.List), ast.PathIndex(input.Index)}
		if input.Field != "" {
			argument = append(argument, ast.PathName(input.Field))
		}
	}
	shown.Extensions["code"] = string(code)
	return placeInArgument(shown, argument)
}

func describeValueError(fault *document.ValueError) *gqlerror.Error {
	shown := &gqlerror.Error{
		Message:    fault.Message,
		Locations:  []gqlerror.Location{{Line: fault.Position.Line, Column: fault.Position.Column}},
		Extensions: map[string]any{"code": string(fault.Code)},
	}
	if fault.RootField != "" {
		shown.Path = ast.Path{ast.PathName(fault.RootField)}
	}
	return placeInArgument(shown, fault.Place)
}

// placeInArgument adds the place to the message and, for an item of a list, its index and field to the extensions.
func placeInArgument(shown *gqlerror.Error, argument ast.Path) *gqlerror.Error {
	if argument == nil {
		return shown
	}
	shown.Message = argument.String() + ": " + shown.Message
	for at, step := range argument {
		if index, ok := step.(ast.PathIndex); ok {
			shown.Extensions["index"] = int(index)
			if field := argument[at+1:]; len(field) > 0 {
				shown.Extensions["field"] = field.String()
			}
			break
		}
	}
	return shown
}

func codeIn(err *gqlerror.Error) domain.Code {
	code, _ := err.Extensions["code"].(string)
	return domain.Code(code)
}

// logCause logs the server's faults. A caller's mistakes are theirs to see, and may quote their data.
func (c *call) logCause(ctx context.Context, code domain.Code, err error) {
	known, isKnown := errors.AsType[*domain.Error](err)
	hasCause := isKnown && known.Cause != nil
	if hasCause {
		err = known.Cause
	}
	switch {
	case code == domain.CodeInternal:
		c.config.Log.ErrorContext(ctx, "request failed", "code", code, "error", err)
	case code == domain.CodeUnavailable && hasCause:
		c.outageLog.Do(func() { c.config.Log.WarnContext(ctx, "request failed", "code", code, "error", err) })
	case code == domain.CodeUnauthenticated && hasCause:
		c.config.Log.DebugContext(ctx, "token refused", "error", err)
	}
}

// recovered turns a panic into an internal error that carries its stack to the log.
func recovered(_ context.Context, reason any) error {
	return &domain.Error{Code: domain.CodeInternal, Message: "panic", Cause: fmt.Errorf("panic: %v\n%s", reason, debug.Stack())}
}

// safely returns the work's panic as its error.
func safely[T any](ctx context.Context, work func() (T, error)) (_ T, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = recovered(ctx, reason)
		}
	}()
	return work()
}

// omitted stands for the errors that present dropped.
func (c *call) omitted() (summary gqlerror.List) {
	for _, code := range slices.Sorted(maps.Keys(c.faults.counts)) {
		if more := c.faults.counts[code] - c.config.Errors; more > 0 {
			summary = append(summary, &gqlerror.Error{
				Message:    fmt.Sprintf("%d more errors with this code are left out (max-errors)", more),
				Extensions: map[string]any{"code": string(code), "omitted": more},
			})
		}
	}
	return summary
}

func (c *call) reportFaults() {
	for code := range c.faults.counts {
		if c.metrics.Error(code); c.span != nil {
			telemetry.Fail(c.span, code)
		}
	}
}

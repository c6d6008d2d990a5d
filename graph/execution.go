package graph

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

// What a response takes in memory before it is written, roughly.
const (
	objectBytes = 200
	valueBytes  = 64
	placeBytes  = 400
	// stackBytes is that of the goroutine that resolves a field.
	stackBytes = 16 << 10
)

// execution is what the generated code keeps for one operation.
type execution struct {
	output Output
	// converting keeps an operation with many long arguments to one core.
	converting sync.Mutex
	arguments  map[*ast.Field]map[string]any
}

type executionKey struct{}

// Output takes an operation's data.
type Output interface {
	io.Writer
	io.StringWriter
}

// WithOutput has the operation's data written to output, not into its graphql.Response. A failed write ends the writing.
func WithOutput(ctx context.Context, output Output) context.Context {
	return context.WithValue(ctx, executionKey{}, &execution{output: output, arguments: map[*ast.Field]map[string]any{}})
}

// newArray makes a list of scalars. If it is one too many, its object is the last.
func newArray(ctx context.Context, length int) graphql.Array {
	if length > 0 {
		_ = domain.MeterOf(ctx).Hold(length * valueBytes)
	}
	return make(graphql.Array, length)
}

// readArguments converts a field's arguments once for all its parents, so resolvers must not change them.
func readArguments(ctx context.Context, field *ast.Field, variables map[string]any,
	convert func(context.Context, map[string]any) (map[string]any, error),
) (map[string]any, error) {
	e, shared := ctx.Value(executionKey{}).(*execution)
	if shared {
		e.converting.Lock()
		defer e.converting.Unlock()
		if known, ok := e.arguments[field]; ok {
			return known, nil
		}
	}
	if err := domain.MeterOf(ctx).Halted(); err != nil {
		return nil, err
	}
	for _, argument := range field.Arguments {
		if name := misplacedNull(argument.Value, variables); name != "" {
			return nil, domain.Invalid("%s: $%s cannot be null here; leave it out to get the default", argument.Name, name)
		}
	}
	arguments, err := convert(ctx, field.ArgumentMap(variables))
	if shared && err == nil {
		e.arguments[field] = arguments
	}
	return arguments, err
}

// misplacedNull names a variable that is null where no null may be. Validation
// allows a nullable one there if there is a default, and gqlgen would read it as zero.
func misplacedNull(written *ast.Value, variables map[string]any) string {
	if written.Kind == ast.Variable && written.ExpectedType.NonNull {
		if value, set := variables[written.Raw]; set && value == nil {
			return written.Raw
		}
	}
	for _, child := range written.Children {
		if name := misplacedNull(child.Value, variables); name != "" {
			return name
		}
	}
	return ""
}

// writeFailed is the panic that ends a Marshaler's work, which takes no notice of errors.
type writeFailed struct{}

type strictWriter struct{ output Output }

func (w strictWriter) Write(text []byte) (int, error) { return orStop(w.output.Write(text)) }

func (w strictWriter) WriteString(text string) (int, error) {
	return orStop(w.output.WriteString(text))
}

func orStop(written int, err error) (int, error) {
	if err != nil {
		panic(writeFailed{})
	}
	return written, nil
}

func writeData(ctx context.Context, data graphql.Marshaler, response *bytes.Buffer) {
	e, diverted := ctx.Value(executionKey{}).(*execution)
	if !diverted {
		data.MarshalGQL(response)
		return
	}
	defer func() {
		if reason := recover(); reason != nil && reason != (writeFailed{}) {
			panic(reason)
		}
	}()
	data.MarshalGQL(strictWriter{e.output})
}

// Package document turns a request's text into a valid GraphQL document in bounded
// time, remembers it, and works out the most that running it could cost.
package document

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strings"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"interlock/domain"
)

// Limits bound a document before it runs. The tags declare each as a flag.
type Limits struct {
	Tokens         int `name:"max-tokens" default:"5000" help:"Most tokens in a query document."`
	Depth          int `name:"max-depth" default:"20" help:"Deepest nesting of fields. Standard introspection always passes."`
	WorstCaseNodes int `name:"max-worst-case-nodes" default:"10000000" help:"Most nodes that an operation could return, worked out before it runs."`
}

const (
	// maxNameBytes matters because an alias is repeated for every node of a response.
	maxNameBytes = 256
	cacheBytes   = 32 << 20
	// bytesPerToken is a generous size for a token's share of the syntax tree.
	bytesPerToken = 400
)

// Document is a valid query document. Requests share it, so nothing may change it.
type Document struct {
	*ast.QueryDocument
	// copies are the fields that only repeat another under one more alias.
	copies map[*ast.Field]bool
	bytes  int
}

// Bytes is about the memory that the document takes.
func (d *Document) Bytes() int { return d.bytes }

// Library holds the documents that clients have sent lately, by text and by hash.
type Library struct {
	schema         *ast.Schema
	limits         Limits
	inputs         domain.Limits
	byText, byHash *otter.Cache[string, *Document]
}

// NewLibrary makes an empty library for a schema.
func NewLibrary(schema *ast.Schema, limits Limits, inputs domain.Limits) *Library {
	options := &otter.Options[string, *Document]{
		MaximumWeight: cacheBytes,
		Weigher:       func(_ string, doc *Document) uint32 { return uint32(min(doc.bytes, math.MaxUint32)) },
	}
	return &Library{schema: schema, limits: limits, inputs: inputs, byText: otter.Must(options), byHash: otter.Must(options)}
}

// Load parses and validates a text. Its error is a gqlerror.List, or names a limit.
func (l *Library) Load(text string) (*Document, error) {
	if doc, known := l.byText.GetIfPresent(text); known {
		return doc, nil
	}
	source := &ast.Source{Input: text}
	tokens, err := l.countTokens(source)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseQuery(source)
	if err != nil {
		return nil, coded(errcode.ParseFailed, gqlerror.WrapIfUnwrapped(err))
	}
	doc := &Document{QueryDocument: tree, bytes: 2*len(text) + tokens*bytesPerToken}
	if err := l.validate(doc); err != nil {
		return nil, err
	}
	l.byText.Set(text, doc)
	return doc, nil
}

// LoadPersisted follows Apollo's protocol for automatic persisted queries:
// a text that came with its SHA-256 can later be named by that alone.
func (l *Library) LoadPersisted(hash, text string) (*Document, error) {
	hash = strings.ToLower(hash)
	if text == "" {
		if doc, known := l.byHash.GetIfPresent(hash); known {
			return doc, nil
		}
		return nil, coded(CodeUnknownHash, gqlerror.Errorf("PersistedQueryNotFound"))
	}
	if sum := sha256.Sum256([]byte(text)); hex.EncodeToString(sum[:]) != hash {
		return nil, domain.Invalid("persistedQuery.sha256Hash is not the SHA-256 of the query")
	}
	doc, err := l.Load(text)
	if err == nil {
		l.byHash.Set(hash, doc)
	}
	return doc, err
}

// CodeUnknownHash tells a client to send a persisted query's text.
const CodeUnknownHash = "PERSISTED_QUERY_NOT_FOUND"

// countTokens stops at a syntax error, and leaves it to the parser to describe.
func (l *Library) countTokens(source *ast.Source) (int, error) {
	tokens := lexer.New(source)
	for count := 0; ; count++ {
		switch token, err := tokens.ReadToken(); {
		case err != nil || token.Kind == lexer.EOF:
			return count, nil
		case count == l.limits.Tokens:
			return 0, exceeded("the query has more than %d tokens (max-tokens): send long lists as variables", l.limits.Tokens)
		case token.Kind == lexer.Name && len(token.Value) > maxNameBytes:
			return 0, exceeded("the query has a name of more than %d characters", maxNameBytes)
		}
	}
}

// Operation picks the operation to run.
func (d *Document) Operation(name string) (*ast.OperationDefinition, error) {
	if operation := d.Operations.ForName(name); operation != nil {
		return operation, nil
	}
	return nil, coded(errcode.ValidationFailed, gqlerror.Errorf("the document must hold exactly one operation, or operationName must name one"))
}

func coded(code string, errs ...*gqlerror.Error) gqlerror.List {
	for _, err := range errs {
		errcode.Set(err, code)
	}
	return errs
}

func exceeded(format string, args ...any) error {
	return domain.Errorf(domain.CodeLimitExceeded, format, args...)
}

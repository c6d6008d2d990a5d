package domain

import (
	"context"
	"sync/atomic"
)

// Limits bound what one caller can ask for. The tags declare each as a flag.
type Limits struct {
	RecordLimits
	PageSize      int `name:"max-first" default:"500" help:"Largest value of the argument first."`
	KeyListItems  int `name:"max-key-list-items" default:"100000" help:"Most items in a list that only names keys, such as exclude or a sync's ids."`
	ResponseNodes int `name:"max-response-nodes" default:"100000" help:"Most nodes in a response."`
	VisitedNodes  int `name:"max-visited-nodes" default:"5000000" help:"Most nodes that one operation's traversals visit."`
}

// RecordLimits are those that bound an import's rows too.
type RecordLimits struct {
	InputItems int `name:"max-input-items" default:"1000" help:"Most items in an input list."`
	KeyBytes   int `name:"max-key-bytes" default:"256" help:"Longest key, in bytes."`
	NameChars  int `name:"max-name-chars" default:"1000" help:"Longest name or other short text, in characters."`
	BodyBytes  int `name:"max-story-bytes" default:"1048576" help:"Longest story body or description, in bytes."`
}

// DefaultLimits returns the defaults that the flags declare.
func DefaultLimits() Limits {
	return Limits{
		RecordLimits: RecordLimits{InputItems: 1000, KeyBytes: 256, NameChars: 1000, BodyBytes: 1 << 20},
		PageSize:     500, KeyListItems: 100_000, ResponseNodes: 100_000, VisitedNodes: 5_000_000,
	}
}

// Meter counts the work of one operation and stops it at the limits.
// A nil Meter, as in imports and background jobs, allows everything.
type Meter struct {
	limits            Limits
	visited, returned atomic.Int64
}

type meterKey struct{}

// WithMeter starts an operation's meter.
func WithMeter(ctx context.Context, limits Limits) (context.Context, *Meter) {
	meter := &Meter{limits: limits}
	return context.WithValue(ctx, meterKey{}, meter), meter
}

// WithoutMeter is for work that has been charged already.
func WithoutMeter(ctx context.Context) context.Context {
	return context.WithValue(ctx, meterKey{}, (*Meter)(nil))
}

// MeterOf returns the operation's meter, or nil.
func MeterOf(ctx context.Context) *Meter {
	meter, _ := ctx.Value(meterKey{}).(*Meter)
	return meter
}

// Visit charges for nodes that a traversal reached.
func (m *Meter) Visit(nodes int) error {
	if m != nil && m.visited.Add(int64(nodes)) > int64(m.limits.VisitedNodes) {
		return Errorf(CodeLimitExceeded, "the operation's traversals visit more than %d nodes (max-visited-nodes): lower depth, or narrow them", m.limits.VisitedNodes)
	}
	return nil
}

// VisitsLeft is how many more nodes may be visited, for a store that must bound a statement beforehand.
func (m *Meter) VisitsLeft() int {
	if m == nil {
		return Everything.First
	}
	return max(0, m.limits.VisitedNodes-m.Visited())
}

// Return charges for nodes put in the response.
func (m *Meter) Return(nodes int) error {
	if m != nil && m.returned.Add(int64(nodes)) > int64(m.limits.ResponseNodes) {
		return m.tooManyNodes()
	}
	return nil
}

// Expect fails if a batch of this many nodes cannot fit in a response, without charging for them.
func (m *Meter) Expect(nodes int) error {
	if m != nil && nodes > m.limits.ResponseNodes {
		return m.tooManyNodes()
	}
	return nil
}

func (m *Meter) tooManyNodes() error {
	return Errorf(CodeLimitExceeded, "the response would hold more than %d nodes (max-response-nodes): ask for smaller pages", m.limits.ResponseNodes)
}

// Visited is the sum of all calls to Visit.
func (m *Meter) Visited() int { return int(m.visited.Load()) }

// Returned is the sum of all calls to Return.
func (m *Meter) Returned() int { return int(m.returned.Load()) }

package domain

import (
	"cmp"
	"context"
	"sync/atomic"
)

const (
	// Visiting or reading is far less work than returning a node, which costs a point.
	rowsPerPoint  = 10
	bytesPerPoint = 1000
	// shortTextBytes is more than a name, an address or a phone number takes.
	shortTextBytes = 4 << 10
)

// Memory is where a request's share of the server's memory is accounted.
type Memory interface {
	// Hold adds to what the request holds, or takes from it if bytes is negative.
	Hold(bytes int) error
}

// Meter counts the work of one request while it happens, and stops it at the limits.
// A nil Meter, as in imports and background jobs, allows everything.
//
// Past a limit on nodes or rows, only work of that kind fails. Past one on bytes, the request halts as a whole.
type Meter struct {
	*usage
	prepaid, showing bool
}

type usage struct {
	limits Limits
	memory Memory
	halted atomic.Pointer[error]

	visited, rows, bytes atomic.Int64
	// loaded and shown run ahead of returned and of the response's bytes.
	loaded, returned, shown atomic.Int64
}

type meterKey struct{}

// WithMeter starts a request's meter. Limits that are left out take their defaults.
func WithMeter(ctx context.Context, limits Limits) (context.Context, *Meter) {
	defaults := DefaultLimits()
	limits.ReadRows, limits.ResponseBytes = cmp.Or(limits.ReadRows, defaults.ReadRows), cmp.Or(limits.ResponseBytes, defaults.ResponseBytes)
	meter := &Meter{usage: &usage{limits: limits}}
	return context.WithValue(ctx, meterKey{}, meter), meter
}

// DrawOn makes the meter account for memory too. It must be called before any work.
func (m *Meter) DrawOn(memory Memory) { m.memory = memory }

// MeterOf returns the request's meter, or nil.
func MeterOf(ctx context.Context) *Meter {
	meter, _ := ctx.Value(meterKey{}).(*Meter)
	return meter
}

// WithoutMeter is for work that serves all callers, such as filling a cache.
func WithoutMeter(ctx context.Context) context.Context {
	return context.WithValue(ctx, meterKey{}, (*Meter)(nil))
}

// Prepaid is for a walk whose visits have been charged already.
func Prepaid(ctx context.Context) context.Context { return viewOf(ctx, Meter{prepaid: true}) }

// Showing is for reading long texts that all go into the response, so that too many are refused before they are read.
func Showing(ctx context.Context) context.Context { return viewOf(ctx, Meter{showing: true}) }

func viewOf(ctx context.Context, view Meter) context.Context {
	meter := MeterOf(ctx)
	if meter == nil {
		return ctx
	}
	view.usage = meter.usage
	return context.WithValue(ctx, meterKey{}, &view)
}

// Halt stops the request, unless it has been stopped before, and returns the first reason.
func (m *Meter) Halt(reason error) error {
	m.halted.CompareAndSwap(nil, &reason)
	return m.Halted()
}

// Halted returns the reason why the request was stopped, if it was.
func (m *Meter) Halted() error {
	if m != nil {
		if reason := m.halted.Load(); reason != nil {
			return *reason
		}
	}
	return nil
}

// Proceed fails if nothing that is read from now on could be returned.
func (m *Meter) Proceed() error { return cmp.Or(m.Halted(), m.Count(0), m.Load(0)) }

// Hold accounts for memory that the request takes, or gives back if bytes is negative.
func (m *Meter) Hold(bytes int) error {
	if m != nil && m.memory != nil {
		if err := m.memory.Hold(bytes); err != nil {
			return m.Halt(err)
		}
	}
	return m.Halted()
}

// Carry charges for bytes of a request or a response.
func (m *Meter) Carry(bytes int) { m.bytes.Add(int64(bytes)) }

// Weight is what values that a store has read take.
type Weight struct {
	// Long is the bytes of long texts. Only those are charged by length, which would otherwise betray a contact detail's.
	Long int
	// Rest is the memory for all else.
	Rest int
}

// AddText adds a text of so many bytes.
func (w *Weight) AddText(bytes int) {
	if bytes > shortTextBytes {
		w.Long += bytes
	} else {
		w.Rest += bytes
	}
}

// Read charges for rows that a store has read.
func (m *Meter) Read(rows int, weight Weight) error {
	if m == nil {
		return nil
	}
	m.Carry(weight.Long)
	if m.showing {
		if err := m.Respond(int(m.shown.Add(int64(weight.Long)))); err != nil {
			return err
		}
	}
	return cmp.Or(m.Hold(weight.Long+weight.Rest), m.Count(rows))
}

// Count charges for rows that a store has counted one by one.
func (m *Meter) Count(rows int) error {
	if m != nil && m.rows.Add(int64(rows)) > int64(m.limits.ReadRows) {
		return Errorf(CodeLimitExceeded, "the operation reads or counts more than %d rows (max-read-rows): ask for fewer totals, or nest less", m.limits.ReadRows)
	}
	return nil
}

// RowsLeft is how many more rows may be read, for a store that must bound a statement beforehand.
func (m *Meter) RowsLeft() int {
	if m == nil {
		return Everything.First
	}
	return max(0, m.limits.ReadRows-m.Rows())
}

// Visit charges for nodes that a traversal reached.
func (m *Meter) Visit(nodes int) error {
	if m != nil && !m.prepaid && m.visited.Add(int64(nodes)) > int64(m.limits.VisitedNodes) {
		return Errorf(CodeLimitExceeded, "the operation's traversals visit more than %d nodes (max-visited-nodes): lower depth, or narrow them", m.limits.VisitedNodes)
	}
	return nil
}

// VisitsLeft is to visits what RowsLeft is to rows.
func (m *Meter) VisitsLeft() int {
	if m == nil || m.prepaid {
		return Everything.First
	}
	return max(0, m.limits.VisitedNodes-m.Visited())
}

// Load adds up the nodes that have been read for the response, so that too many are refused before more are read.
func (m *Meter) Load(nodes int) error {
	if m == nil {
		return nil
	}
	return m.Expect(int(m.loaded.Add(int64(nodes))))
}

// Return charges for nodes put in the response.
func (m *Meter) Return(nodes int) error {
	if m == nil {
		return nil
	}
	return m.Expect(int(m.returned.Add(int64(nodes))))
}

// Expect fails if this many nodes cannot fit in a response.
func (m *Meter) Expect(nodes int) error {
	if m != nil && nodes > m.limits.ResponseNodes {
		return Errorf(CodeLimitExceeded, "the response would hold more than %d nodes (max-response-nodes): ask for smaller pages", m.limits.ResponseNodes)
	}
	return nil
}

// Respond halts the request if this many bytes cannot fit in a response.
func (m *Meter) Respond(bytes int) error {
	if m != nil && bytes > m.limits.ResponseBytes {
		return m.Halt(Errorf(CodeLimitExceeded, "the response would be larger than %d bytes (max-response-bytes): ask for smaller pages", m.limits.ResponseBytes))
	}
	return nil
}

// Visited is the nodes that traversals have reached.
func (m *Meter) Visited() int { return int(m.visited.Load()) }

// Returned is the nodes that have been put in the response.
func (m *Meter) Returned() int { return int(m.returned.Load()) }

// Rows is the rows that have been read or counted.
func (m *Meter) Rows() int { return int(m.rows.Load()) }

// Bytes is the bytes that have been received, used as arguments, read as long texts and answered.
func (m *Meter) Bytes() int { return int(m.bytes.Load()) }

// Points is what the work so far costs.
func (m *Meter) Points() int {
	return 1 + m.Returned() + (m.Visited()+m.Rows())/rowsPerPoint + m.Bytes()/bytesPerPoint
}

package gather

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// maxKeys is the most that a rider reads at once. A larger write gains little by sharing, and would lose much by planning twice.
const maxKeys = 100

// A form is all of a read but its keys. Questions of one form share a statement.
type form struct {
	method   string
	kind, to *kinds.Kind
	number   int
	text     string
	window   domain.Window
}

// A question is a read that a rider waits for.
type question struct {
	form  form
	rider *rider
	ctx   context.Context
	// read fills in the answers of all these questions.
	read     func(ctx context.Context, stored store.Reader, alike []*question) error
	keys     any
	answers  any
	answered chan struct{}
}

// answer reports its statements to the first who asked, so that an observer of all requests counts each once.
func answer(ctx context.Context, stored store.Reader, alike []*question) error {
	first := alike[0]
	report := func(_ context.Context, statement store.Statement) { store.Report(first.ctx, statement) }
	return first.read(store.Observe(ctx, store.Observer{Ran: report}), stored, alike)
}

// A lookup is a read that answers each of its keys.
type lookup[K, A any] struct {
	form form
	read func(context.Context, store.Reader, []K) ([]A, error)
	// spot is what a write must change to change a key's answer.
	spot func(K) spot
	// weigh, unless nil, adds an answer's rows to a bill. Otherwise each is one small row.
	weigh func(*bill, A)
}

func (l lookup[K, A]) ask(ctx context.Context, r *rider, keys []K) ([]A, error) {
	if len(keys) == 0 {
		return nil, nil
	} else if err := ctx.Err(); err != nil {
		return nil, err
	} else if r.off || len(keys) > maxKeys {
		return nil, r.getOff()
	}
	needs := domain.Map(keys, l.spot)
	if r.trip.load.changesAny(needs) {
		return nil, r.getOff()
	}
	q := &question{form: l.form, rider: r, ctx: ctx, read: l.readAll, keys: keys, answered: make(chan struct{})}
	r.needs = append(r.needs, needs...)
	r.paused <- q
	select {
	case <-q.answered:
	case <-r.over:
		return nil, r.getOff()
	}
	answers := q.answers.([]A)
	if b := (bill{meter: domain.MeterOf(ctx)}); b.meter != nil {
		for _, one := range answers {
			if l.weigh == nil {
				b.row(1)
			} else {
				l.weigh(&b, one)
			}
		}
		r.bills = append(r.bills, b)
	}
	return answers, nil
}

func (l lookup[K, A]) readAll(ctx context.Context, stored store.Reader, alike []*question) error {
	var keys []K
	for _, q := range alike {
		keys = append(keys, q.keys.([]K)...)
	}
	answers, err := l.read(ctx, stored, keys)
	if err != nil {
		return err
	}
	for _, q := range alike {
		own := len(q.keys.([]K))
		q.answers, answers = answers[:own:own], answers[own:]
	}
	return nil
}

func (b *bill) row(values int) {
	b.rows++
	b.weight.Rest += store.RowOverhead(values)
}

func (b *bill) record(record kinds.Record) {
	if record == nil {
		return
	}
	fields := kinds.Of(record).Fields
	b.row(len(fields))
	for _, field := range fields {
		if field.Type == kinds.LongText {
			b.weight.AddText(len(field.Text(record)))
		}
	}
}

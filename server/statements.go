package server

import (
	"context"
	"sync"

	"interlock/store"
)

// statement is one entry of extensions.statements.
type statement struct {
	Name         string          `json:"name"`
	Text         string          `json:"text"`
	Milliseconds float64         `json:"milliseconds"`
	Rows         int             `json:"rows"`
	Failed       bool            `json:"failed,omitempty"`
	Plan         *store.Operator `json:"plan,omitempty"`
}

// statementLog collects an operation's statements in the order in which they end.
type statementLog struct {
	mu      sync.Mutex
	entries []statement
}

func logStatements(ctx context.Context) (context.Context, *statementLog) {
	log := &statementLog{entries: []statement{}}
	return store.Observe(ctx, store.Observer{Ran: log.add, Plans: true}), log
}

func (l *statementLog) add(_ context.Context, ran store.Statement) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, statement{
		Name: ran.Name, Text: ran.Text, Milliseconds: float64(ran.Duration.Microseconds()) / 1000,
		Rows: ran.Rows, Failed: ran.Err != nil, Plan: ran.Plan,
	})
}

// all is nil only where no one asked for statements.
func (l *statementLog) all() []statement {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries
}

package projection

import (
	"context"
	"time"
)

// BePatient keeps a slow machine from sending reads to the store.
func (s *Store) BePatient() { s.patience = time.Minute }

// AwaitTried waits for the end of the first attempt to load.
func (s *Store) AwaitTried() { <-s.tried }

// Answers reports whether the copy would answer a read now.
func (s *Store) Answers(ctx context.Context) bool { return s.caughtUp(ctx) != nil }

package projection

import "context"

// AwaitTried waits for the end of the first attempt to load.
func (s *Store) AwaitTried() { <-s.tried }

// Answers reports whether the copy would answer a read now.
func (s *Store) Answers(ctx context.Context) bool { return s.caughtUp(ctx) != nil }

// Loaded reports whether there is a copy.
func (s *Store) Loaded() bool { return s.current.Load() != nil }

package sqlite

import (
	"context"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"interlock/domain"
)

// outages are the failures that are no fault of the statement, by SQLite's result code.
var outages = map[int]string{
	codes.SQLITE_FULL:     "the store's disk is full: free some space and try again",
	codes.SQLITE_IOERR:    "the store's file cannot be read or written: check its disk for space and faults",
	codes.SQLITE_BUSY:     "another process has locked the store's file: try again",
	codes.SQLITE_READONLY: "the store's file is read-only: allow writing to it and to its folder",
	codes.SQLITE_CANTOPEN: "the store's file cannot be opened: allow reading and writing it and its folder",
	codes.SQLITE_CORRUPT:  "the store's file is damaged: restore a backup",
}

// resultCode is SQLite's primary code for the error, or 0.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func isBusy(err error) bool { return resultCode(err) == codes.SQLITE_BUSY }

func classify(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if message, ok := outages[resultCode(err)]; ok {
		return &domain.Error{Code: domain.CodeUnavailable, Message: message, Cause: err}
	}
	return fmt.Errorf("sqlite: %w", err)
}

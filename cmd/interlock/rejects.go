package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"interlock/internal/ingest"
	"interlock/internal/place"
)

// createRejects will replace only an earlier import's rejects.
func createRejects(ctx context.Context, address string) (place.Draft, error) {
	at, err := place.Parse(address)
	if err != nil {
		return nil, err
	}
	switch found, err := at.Stat(ctx); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case found.IsFolder || found.Size > 0 && !holdsRejects(ctx, found):
		return nil, fmt.Errorf("%s exists and is not a file of rejected rows: give --rejects another name", at)
	}
	return at.NewFile(ctx)
}

func holdsRejects(ctx context.Context, found place.Entry) bool {
	file, err := found.Open(ctx)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(ingest.RejectsHeader))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == ingest.RejectsHeader
}

package main

import (
	"context"
	"errors"
	"log/slog"

	"interlock/store"
	"interlock/store/projection"
)

type projectionFlags struct {
	Projection      string `default:"auto" enum:"auto,off" help:"With auto, answer from a copy of the graph in memory wherever it is current. With off, always ask the store."`
	ProjectionBytes int    `group:"Limits" name:"max-projection-bytes" default:"1073741824" help:"Most memory for that copy. A larger graph is answered by the store."`
}

func (f projectionFlags) checkProjection() error {
	if f.ProjectionBytes <= 0 {
		return errors.New("--max-projection-bytes must be greater than 0: for no copy, give --projection off")
	}
	return nil
}

// project gives the store that requests read, the work that keeps its copy, and the size of that copy.
func (f projectionFlags) project(st store.Store, log *slog.Logger) (_ store.Store, keep func(context.Context), bytes func() int) {
	if f.Projection == "off" {
		return st, func(context.Context) {}, nil
	}
	projected := projection.New(st, f.ProjectionBytes, log)
	return projected, projected.Run, projected.Bytes
}

// untilProjected lets queries select only while there is no copy, which they would otherwise pass by. Either argument may be nil.
func untilProjected(selector store.Selector, projectionBytes func() int) store.Selector {
	if selector == nil || projectionBytes == nil {
		return selector
	}
	return unprojected{selector, projectionBytes}
}

type unprojected struct {
	selector        store.Selector
	projectionBytes func() int
}

func (u unprojected) Selective() store.SelectiveReader {
	if u.projectionBytes() > 0 {
		return nil
	}
	return u.selector.Selective()
}

package main

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/store"
)

type suppressionsCommand struct {
	storeFlags
	Lift liftCommand `cmd:"" help:"Let an erased person's key, or an opted-out ad ID, be stored again."`
}

type liftCommand struct {
	Kind   domain.SuppressionKind `arg:"" enum:"person,maid" help:"person for people's keys, or maid for ad IDs."`
	Values []string               `arg:"" name:"value" help:"The keys or ad IDs."`
}

func (c *liftCommand) Run(ctx context.Context, suppressions *suppressionsCommand, to console) error {
	return withStore(ctx, suppressions.openExisting, func(st store.Store) error {
		lifted, err := edit.Lift(ctx, st, c.Kind, c.Values)
		if err == nil {
			_, err = fmt.Fprintf(to.out, "Lifted %s. What was erased is not restored: write or import it again.\n", english.Plural(lifted, "suppression", ""))
		}
		return err
	})
}

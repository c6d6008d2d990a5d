package main

import (
	"context"
	"errors"
	"fmt"

	"interlock/store/sqlite"
)

type backupCommand struct {
	File string `arg:"" help:"The copy to make. It must not exist yet."`
	storeFlags
}

func (c *backupCommand) Validate() error { return onDisk(c.File) }

func (c *backupCommand) Run(ctx context.Context, to console) error {
	if !c.embedded() {
		return errors.New("backup copies an embedded store only: back Neo4j up with neo4j-admin, or use interlock export")
	}
	if err := c.requireExisting(ctx); err != nil {
		return err
	}
	if err := sqlite.Backup(ctx, c.Store, c.File); err != nil {
		return err
	}
	_, err := fmt.Fprintf(to.out, "Copied %s to %s. To restore it, give that file as --store.\n", c.Store, c.File)
	return err
}

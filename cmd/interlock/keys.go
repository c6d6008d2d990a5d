package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/store"
)

type keysCommand struct {
	storeFlags
	Create createKeyCommand `cmd:"" help:"Make a key and print it. From then on, the server asks for one."`
	List   listKeysCommand  `cmd:"" help:"List the keys, without their secrets."`
	Revoke revokeKeyCommand `cmd:"" help:"End the use of a key, also on running servers."`
}

type createKeyCommand struct {
	Name   string         `arg:"" help:"Who the key is for, as audit records will show it."`
	Scopes []domain.Scope `default:"read" enum:"read,write,contact,identity" help:"What the key may do: any of read, write, contact and identity, joined by commas."`
}

func (c *createKeyCommand) Run(ctx context.Context, keys *keysCommand, to console) error {
	if keys.missing() {
		fmt.Fprintf(to.err, "Creating a new store at %s for this key.\n", keys.Store)
	}
	return withStore(ctx, keys.open, func(st store.Store) error {
		secret, err := access.CreateKey(ctx, st, c.Name, c.Scopes)
		if err == nil {
			_, err = fmt.Fprintln(to.out, secret)
		}
		return err
	})
}

type listKeysCommand struct{}

func (listKeysCommand) Run(ctx context.Context, keys *keysCommand, to console) error {
	return withStore(ctx, keys.openExisting, func(st store.Store) error {
		all, err := access.ListKeys(ctx, st)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(to.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tSCOPES\tCREATED\tSTATE")
		for _, key := range all {
			state := "active"
			if key.Revoked {
				state = "revoked"
			}
			scopes := domain.Map(key.Scopes, func(scope domain.Scope) string { return string(scope) })
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", key.Name, strings.Join(scopes, ","), key.Created.Format(time.RFC3339), state)
		}
		return table.Flush()
	})
}

type revokeKeyCommand struct {
	Name string `arg:"" help:"The key's name."`
}

func (c *revokeKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	return withStore(ctx, keys.openExisting, func(st store.Store) error { return access.RevokeKey(ctx, st, c.Name) })
}

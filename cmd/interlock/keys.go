package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/store"
)

type keysCommand struct {
	storeFlags
	Create createKeyCommand `cmd:"" help:"Make a key and print it. From then on, the server asks for one."`
	List   listKeysCommand  `cmd:"" help:"List the keys, without their secrets."`
	Revoke revokeKeyCommand `cmd:"" help:"End the use of a key, also on running servers."`
	Copy   copyKeysCommand  `cmd:"" help:"Copy the keys to another store, so that they work there too."`
}

type createKeyCommand struct {
	Name    string         `arg:"" help:"Who the key is for, as audit records will show it."`
	Scopes  []domain.Scope `default:"read" enum:"read,write,contact,identity" help:"What the key may do: any of read, write, contact and identity, joined by commas."`
	Dataset *datasetName   `placeholder:"NAME" help:"Have the key write as this dataset, and as no other."`
}

func (c *createKeyCommand) Run(ctx context.Context, keys *keysCommand, to console) error {
	return withStore(ctx, keys.openOrSay(to), func(st store.Store) error {
		secret, err := access.CreateBoundKey(ctx, st, c.Name, c.Scopes, c.Dataset.String())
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
		fmt.Fprintln(table, "NAME\tSCOPES\tCREATED\tSTATE\tDATASET")
		for _, key := range all {
			state := "active"
			if key.Revoked {
				state = "revoked"
			}
			scopes := domain.Map(key.Scopes, func(scope domain.Scope) string { return string(scope) })
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", key.Name, strings.Join(scopes, ","), key.Created.Format(time.RFC3339), state, key.Dataset)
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

type copyKeysCommand struct {
	To string `arg:"" help:"The store to copy them to: a file or a Neo4j address. It is created if need be."`
}

func (c *copyKeysCommand) Run(ctx context.Context, keys *keysCommand, to console) error {
	return withStore(ctx, keys.openExisting, func(source store.Store) error {
		all, err := source.APIKeys(ctx)
		if err != nil {
			return err
		}
		err = withStore(ctx, storeFlags{Store: c.To}.openOrSay(to), func(target store.Store) error { return access.AddKeys(ctx, target, all) })
		if err == nil {
			_, err = fmt.Fprintf(to.out, "Copied %s to %s.\n", english.Plural(len(all), "key", ""), c.To)
		}
		return err
	})
}

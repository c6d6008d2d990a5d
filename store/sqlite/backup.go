package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// Backup copies the store at a path, as of one moment, to a new file, which appears only when it is complete.
// Reads and writes go on meanwhile. Nothing is migrated, so an older release can still use both files.
func Backup(ctx context.Context, path, file string) error {
	source, _, err := inspect(ctx, path)
	if err != nil {
		return err
	}
	defer source.close()
	target, err := filepath.Abs(file)
	if err == nil {
		err = createFile(target, func(unfinished string) error {
			_, err := source.exec(ctx, statement{"backup", "VACUUM INTO ?1", args(unfinished)})
			return err
		})
	}
	if errors.Is(err, fs.ErrExist) {
		err = errors.New("it exists already; choose a new name")
	}
	if err != nil {
		return fmt.Errorf("cannot back up to %s: %w", file, err)
	}
	return nil
}

// Outdated reports whether Open would migrate the store at a path.
func Outdated(ctx context.Context, path string) (bool, error) {
	c, outdated, err := inspect(ctx, path)
	if err != nil {
		return false, err
	}
	return outdated, c.close()
}

// inspect connects to a store as it is.
func inspect(ctx context.Context, path string) (c *conn, outdated bool, err error) {
	version, newest := 0, len(migrations())
	absolute, err := filepath.Abs(path)
	if err == nil {
		c, version, err = connectToStore(ctx, absolute, newest)
	}
	if err != nil {
		return nil, false, fmt.Errorf("cannot open the store %s: %w", path, err)
	}
	return c, version < newest, nil
}

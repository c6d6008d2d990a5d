package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// Backup copies the store, as of one moment, to a new file, which appears only when
// it is complete. Reads and writes go on meanwhile.
func (s *Store) Backup(ctx context.Context, file string) error {
	target, err := filepath.Abs(file)
	if err == nil {
		err = createFile(target, func(unfinished string) error { return s.copyTo(ctx, unfinished) })
	}
	if errors.Is(err, fs.ErrExist) {
		err = errors.New("it exists already; choose a new name")
	}
	if err != nil {
		return fmt.Errorf("cannot back up to %s: %w", file, err)
	}
	return nil
}

func (s *Store) copyTo(ctx context.Context, empty string) error {
	c, err := connect(ctx, s.path, writerPragmas...)
	if err != nil {
		return err
	}
	defer c.close()
	_, err = c.exec(ctx, statement{"backup", "VACUUM INTO ?1", args(empty)})
	return err
}

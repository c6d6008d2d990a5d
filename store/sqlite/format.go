package sqlite

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"strings"

	codes "modernc.org/sqlite/lib"
)

// applicationID marks the file as ours: "ILCK".
const applicationID = 0x494c434b

// smallestDatabase is one page of the least size. SQLite would take a one-byte file for an empty one.
const smallestDatabase = 512

var (
	errNoDatabase = errors.New("the file is not an Interlock store; name a store or a new file")
	errForeign    = errors.New("the file is another program's SQLite database; name an Interlock store or a new file")
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations returns the scripts in order. A file's format version is how many it has had.
func migrations() ([]string, error) {
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return nil, err
	}
	steps := make([]string, len(files))
	for i, file := range files {
		script, err := migrationFiles.ReadFile("migrations/" + file.Name())
		if err != nil {
			return nil, err
		}
		steps[i] = strings.TrimSpace(string(script))
	}
	return steps, nil
}

// createFile makes an empty file that only its owner can read, for it will hold personal data.
func createFile(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrNotExist) {
		return errors.New("its folder does not exist; create the folder first")
	} else if err != nil {
		return fmt.Errorf("%w; choose a folder that you can write to", errors.Unwrap(err))
	}
	return file.Close()
}

func ensureFile(path string) error {
	if err := createFile(path); !errors.Is(err, os.ErrExist) {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a file, such as interlock.db inside it")
	case !info.Mode().IsRegular(), info.Size() > 0 && info.Size() < smallestDatabase:
		return errNoDatabase
	}
	return nil
}

// prepareFile leaves a store of the newest format at the path, and writes to no other kind of file.
func prepareFile(ctx context.Context, path string, steps []string) error {
	if err := ensureFile(path); err != nil {
		return err
	}
	c, err := connect(ctx, path, writerPragmas...)
	if err == nil {
		defer c.close()
		err = migrate(ctx, c, steps)
	}
	if resultCode(err) == codes.SQLITE_NOTADB {
		return errNoDatabase
	}
	return err
}

func migrate(ctx context.Context, c *conn, steps []string) error {
	version, err := formatVersion(ctx, c, len(steps))
	if err != nil {
		return err
	}
	if err := c.patiently(ctx, "format", "PRAGMA journal_mode = WAL"); err != nil || version == len(steps) {
		return err
	}
	return c.transact(ctx, func() error {
		// Another process may have come first.
		version, err := formatVersion(ctx, c, len(steps))
		if err != nil {
			return err
		}
		stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(steps))
		return c.command(ctx, "migrate", strings.Join(steps[version:], "\n")+"\n"+stamp)
	})
}

// formatVersion is 0 for an empty database, and fails for one that this program must not use.
func formatVersion(ctx context.Context, c *conn, newest int) (int, error) {
	var application, version, tables int
	err := c.query(ctx, statement{name: "format", text: `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`,
	}, func(r *row) { application, version, tables = r.int(), r.int(), r.int() })
	switch {
	case err != nil:
		return 0, err
	case application == 0 && version == 0 && tables == 0:
		return 0, nil
	case application != applicationID || version < 0:
		return 0, errForeign
	case version > newest:
		return 0, fmt.Errorf("its format %d is newer than this program's %d; upgrade Interlock", version, newest)
	}
	return version, nil
}

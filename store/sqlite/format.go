package sqlite

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	codes "modernc.org/sqlite/lib"

	"interlock/domain"
	"interlock/staging"
)

// applicationID marks the file as ours: "ILCK".
const applicationID = 0x494c434b

// smallestDatabase is one page of the least size. SQLite would take a one-byte file for an empty one.
const smallestDatabase = 512

var (
	errNoDatabase = errors.New("the file is not an Interlock store; name a store or a new file")
	errEmpty      = errors.New("the file is empty, as an unfinished backup or copy may be; name a store, or delete the file to start a new one")
	errForeign    = errors.New("the file is another program's SQLite database; name an Interlock store or a new file")
)

func errNewerFormat(format, newest int) error {
	return fmt.Errorf("the store's format %d is newer than this program's %d; upgrade Interlock", format, newest)
}

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations returns the scripts in order. A file's format version is how many it has had.
func migrations() []string {
	files, _ := migrationFiles.ReadDir("migrations") // what is embedded can always be read
	return domain.Map(files, func(file fs.DirEntry) string {
		script, _ := migrationFiles.ReadFile("migrations/" + file.Name())
		return strings.TrimSpace(string(script))
	})
}

// createFile has fill write a database out of sight, and then gives it its name. It fails with
// fs.ErrExist if that is taken. Only its owner can read the file, for it will hold personal data.
func createFile(path string, fill func(unfinished string) error) error {
	file, err := stageFile(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := fill(file.Path); err != nil {
		return err
	}
	return file.Publish()
}

func stageFile(path string) (*staging.File, error) {
	// SQLite would apply the log or journal of a deleted database to the next one of its name.
	orphans := slices.DeleteFunc([]string{path + "-wal", path + "-shm", path + "-journal"}, absent)
	if !absent(path) {
		return nil, fs.ErrExist
	}
	for _, orphan := range orphans {
		if err := os.Remove(orphan); err != nil && !absent(orphan) {
			return nil, err
		}
	}
	return staging.NewFile(path)
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return err != nil
}

// prepareFile leaves a store of the newest format at the path, and writes to no other kind of file.
// ifNew has the last word on one that it creates.
func prepareFile(ctx context.Context, path string, steps []string, ifNew func(context.Context, *conn) error) error {
	err := createFile(path, func(unfinished string) error {
		c, err := connect(ctx, unfinished, writerPragmas...)
		if err != nil {
			return err
		}
		err = c.transact(ctx, func() error {
			if err := applySteps(ctx, c, steps, 0); err != nil {
				return err
			}
			return ifNew(ctx, c)
		})
		// The log comes last, so that the one file holds everything.
		return cmp.Or(err, useLog(ctx, c), c.close())
	})
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	c, version, err := connectToStore(ctx, path, len(steps))
	if err != nil {
		return err
	}
	defer c.close()
	return migrate(ctx, c, steps, version)
}

// connectToStore gives a writer's connection and the file's format, unless this program must not use the file.
func connectToStore(ctx context.Context, path string, newest int) (c *conn, version int, err error) {
	if err := checkFile(path); err != nil {
		return nil, 0, err
	}
	if c, err = connect(ctx, path, writerPragmas...); err == nil {
		if version, err = formatVersion(ctx, c, newest); err != nil {
			c.close()
		}
	}
	if resultCode(err) == codes.SQLITE_NOTADB {
		err = errNoDatabase
	}
	return c, version, err
}

func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a file, such as interlock.db inside it")
	case !info.Mode().IsRegular(), info.Size() > 0 && info.Size() < smallestDatabase:
		return errNoDatabase
	case info.Size() == 0:
		return errEmpty
	}
	return nil
}

func useLog(ctx context.Context, c *conn) error {
	return c.patiently(ctx, "format", "PRAGMA journal_mode = WAL")
}

func applySteps(ctx context.Context, c *conn, steps []string, version int) error {
	stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(steps))
	return c.command(ctx, "migrate", strings.Join(steps[version:], "\n")+"\n"+stamp)
}

func migrate(ctx context.Context, c *conn, steps []string, version int) error {
	if err := useLog(ctx, c); err != nil {
		return err
	}
	if err := completeIndexes(ctx, c); err != nil || version == len(steps) {
		return err
	}
	return c.transact(ctx, func() error {
		// Another process may have come first.
		version, err := formatVersion(ctx, c, len(steps))
		if err != nil {
			return err
		}
		return applySteps(ctx, c, steps, version)
	})
}

// formatVersion fails for a database that this program must not use.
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
		return 0, errEmpty
	case application != applicationID || version < 0:
		return 0, errForeign
	case version > newest:
		return 0, errNewerFormat(version, newest)
	}
	return version, nil
}

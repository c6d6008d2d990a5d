package source

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/internal/place"
)

// lakeFormat keeps deleted and outdated rows in its files. Only its log, a folder in the table's root, says which still count.
type lakeFormat struct {
	name, log string
	// proof, unless nil, matches a file of the log, whose name is too common to tell.
	proof *regexp.Regexp
}

var lakeFormats = []lakeFormat{
	{"a Delta", "_delta_log", nil},
	{"a Hudi", ".hoodie", nil},
	{"an Iceberg", "metadata", regexp.MustCompile(`^(v\d+|\d+-[0-9a-f-]{36})(\.gz)?\.metadata\.json(\.gz)?$`)},
}

// check refuses the table in root, given the entry there that has the log's name.
func (f lakeFormat) check(ctx context.Context, root place.Place, log place.Entry) error {
	if !log.IsFolder {
		return nil
	}
	if f.proof != nil {
		entries, err := log.List(ctx)
		if err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		} else if !slices.ContainsFunc(entries, func(e place.Entry) bool { return f.proof.MatchString(e.Name()) }) {
			return nil
		}
	}
	return domain.Invalid("%s is %s table, whose files also hold deleted and outdated rows: "+
		"write its present rows to another folder as plain Parquet, with Spark or DuckDB, and import that", root, f.name)
}

// CheckFolder fails for a folder that an export has not finished, and for one that is a table with a log, or lies in one.
func CheckFolder(ctx context.Context, dir place.Place) error {
	if err := place.CheckFinished(ctx, dir); err != nil {
		return err
	}
	for more := true; more; dir, more = dir.Parent() {
		for _, format := range lakeFormats {
			log, _, err := place.Look(ctx, dir.Join(format.log))
			if err == nil {
				err = format.check(ctx, dir, log)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// listParts lists a folder of part files, unless they are not the whole table, or more than it.
func listParts(ctx context.Context, dir place.Place) ([]place.Entry, error) {
	entries, err := dir.List(ctx)
	if err != nil {
		return nil, err
	}
	for _, format := range lakeFormats {
		log, _ := place.Named(entries, format.log)
		if err := format.check(ctx, dir, log); err != nil {
			return nil, err
		}
	}
	return entries, checkCommitted(ctx, dir, entries)
}

// Spark and Hadoop write a job's parts to a folder of this name, and move them out at the end.
var jobFolder = regexp.MustCompile(`^(_temporary$|\.spark-staging-|__magic)`)

// clockSlack allows for coarse times of files, and for the order in which a folder was copied.
const clockSlack = 2 * time.Second

// checkCommitted passes over what a finished job has left, but not over the files of a later one that appends.
func checkCommitted(ctx context.Context, dir place.Place, entries []place.Entry) error {
	marker, finished := place.Named(entries, place.Finished)
	for _, entry := range entries {
		if !entry.IsFolder || !jobFolder.MatchString(entry.Name()) {
			continue
		}
		if pending, err := writtenAfter(ctx, entry, marker.Modified.Add(clockSlack)); err != nil {
			return err
		} else if pending || !finished {
			return domain.Invalid("%s is incomplete, as the job that writes it has not finished: "+
				"wait for it or run it again. If nothing is missing, delete %s", dir, entry)
		}
	}
	return nil
}

func writtenAfter(ctx context.Context, dir place.Place, since time.Time) (bool, error) {
	entries, err := dir.List(ctx)
	for _, entry := range entries {
		found := entry.Modified.After(since)
		if entry.IsFolder {
			found, err = writtenAfter(ctx, entry, since)
		}
		if found || err != nil {
			return found, err
		}
	}
	return false, err
}

// checkPartitioned checks the table of which dir is a partition, as country=GB is.
func checkPartitioned(ctx context.Context, dir place.Place) error {
	for strings.Contains(dir.Name(), "=") {
		dir, _ = dir.Parent()
		if _, err := listParts(ctx, dir); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"

	"interlock/domain"
	"interlock/internal/ingest"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/source"
	"interlock/internal/ingest/suggest"
	"interlock/store"
	"interlock/store/sqlite"
)

type importCommand struct {
	storeFlags
	Paths           []string     `arg:"" optional:"" name:"path" sep:"none" help:"Folder of tables in the import layout; with --mapping, of the mapping's files; with --suggest, the files. Any may be in a bucket: s3://BUCKET/PATH or gs://BUCKET/PATH."`
	Suggest         bool         `help:"Print a first mapping for the files, and load nothing."`
	Mapping         string       `placeholder:"FILE" help:"YAML file that says which of your sources feeds which table."`
	Dataset         *datasetName `placeholder:"NAME" help:"Dataset whose word the rows are (default: the mapping's, or else default, which is the editors')."`
	KeyPrefix       string       `placeholder:"TEXT" help:"Put this before every key and every end of a link, to keep them apart from other datasets'."`
	Snapshot        bool         `help:"The tables are all that the dataset now says: withdraw the rest."`
	AllowShrink     bool         `help:"Let a snapshot withdraw more than 30% of a table."`
	NoMerge         bool         `help:"Merge none of a dataset's duplicates, however certain."`
	DryRun          bool         `help:"Say what would be created, changed, withdrawn and merged, and write nothing."`
	Strict          bool         `help:"Write nothing if any row is bad."`
	Rejects         string       `placeholder:"FILE" help:"Save each bad row, with its line and cause, as CSV."`
	DroppedProducts string       `enum:"archive,delete,keep" default:"archive" help:"What becomes of a stored product that a new list leaves out: archive, delete or keep."`
	Since           string       `placeholder:"VALUE" help:"Value of :since in the mapping's queries."`
	Writers         uint8        `placeholder:"N" help:"Transactions that load Neo4j at once (default: by this machine's cores)."`

	Encoding      string   `group:"How files are written" placeholder:"NAME" help:"Encoding of text that is not UTF-8, such as windows-1252."`
	Separator     string   `group:"How files are written" placeholder:"TEXT" help:"What separates cells (default: found from the header)."`
	Quoting       string   `group:"How files are written" placeholder:"HOW" help:"How a quote is written in a quoted cell: double, backslash, single, or none for no quoting."`
	Sheet         string   `group:"How files are written" placeholder:"NAME" help:"Sheet of a workbook (default: the one with the columns)."`
	Null          []string `group:"How files are written" placeholder:"TEXT" sep:"none" help:"Text that means no value, beside the usual ones such as NULL. May be repeated."`
	DateFormat    string   `group:"How files are written" placeholder:"FORMAT" help:"dmy, mdy, unix, unix-ms, excel or a strftime pattern."`
	TimeZone      string   `group:"How files are written" placeholder:"ZONE" help:"Zone of times that name none, such as Europe/London (default: UTC)."`
	Decimal       string   `group:"How files are written" placeholder:"MARK" help:"The decimal mark: a point or a comma."`
	ListSeparator string   `group:"How files are written" placeholder:"TEXT" help:"What separates the items of a list (default: |)."`

	embedFlags
	Limits domain.RecordLimits `group:"Limits" embed:""`
}

func (c *importCommand) Validate() error {
	switch settings := c.settings(); {
	case min(c.Limits.InputItems, c.Limits.KeyBytes, c.Limits.NameChars, c.Limits.BodyBytes) <= 0:
		return errors.New("each --max- limit must be greater than 0")
	case c.Suggest && (c.Paths == nil || c.Mapping != ""):
		return errors.New("give --suggest some files, and no --mapping")
	case !c.Suggest && len(c.Paths) > 1:
		return errors.New("name one folder to import, or give --suggest for a mapping of several files")
	case c.dir() == "" && c.Mapping == "":
		return errors.New("name a folder to import, or give --mapping")
	default:
		return cmp.Or(settings.Dialect.Check(), settings.Spelling.Check(), c.checkEmbed())
	}
}

func (c *importCommand) dir() string { return cmp.Or(c.Paths...) }

func (c *importCommand) Run(ctx context.Context, to console) error {
	if c.Suggest {
		return suggest.Write(ctx, to.out, c.Paths, c.settings())
	}
	plan, err := c.plan(ctx)
	if err != nil {
		return err
	}
	options := ingest.Options{
		Settings: c.settings(), Dataset: c.Dataset.String(), KeyPrefix: c.KeyPrefix, Snapshot: c.Snapshot, AllowShrink: c.AllowShrink,
		NoMerge: c.NoMerge, DryRun: c.DryRun, Strict: c.Strict, Limits: domain.Limits{RecordLimits: c.Limits},
		Dropped: domain.DroppedProducts(strings.ToUpper(c.DroppedProducts)),
	}
	report, err := c.loadSavingRejects(ctx, plan, options, to)
	if report != nil {
		report.Print(to.out)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return errors.New("the import was interrupted: run it again to finish")
	case err == nil && report.Rejected() > 0:
		return exitError{status: exitRejected}
	}
	return err
}

func (c *importCommand) settings() mapping.Settings {
	return mapping.Settings{
		Dialect:  source.Dialect{Encoding: c.Encoding, Separator: c.Separator, Quoting: c.Quoting, Sheet: c.Sheet},
		Spelling: mapping.Spelling{Nulls: c.Null, DateFormat: c.DateFormat, TimeZone: c.TimeZone, Decimal: c.Decimal, ListSeparator: c.ListSeparator},
		Since:    c.Since,
	}
}

func (c *importCommand) plan(ctx context.Context) (*mapping.Plan, error) {
	if c.Mapping != "" {
		return mapping.File(ctx, c.Mapping, c.dir(), c.settings())
	}
	return mapping.Folder(ctx, c.dir(), c.settings())
}

func (c *importCommand) loadSavingRejects(ctx context.Context, plan *mapping.Plan, options ingest.Options, to console) (*ingest.Report, error) {
	if c.Rejects == "" {
		return c.load(ctx, plan, options, to)
	}
	rejects, err := createRejects(ctx, c.Rejects)
	if err != nil {
		return nil, err
	}
	defer rejects.Discard()
	options.Rejects = rejects
	report, err := c.load(ctx, plan, options, to)
	// An import that its input has stopped, as under --strict, has no more to say. One that was cut off has.
	if report == nil || err != nil && domain.CodeOf(err) != domain.CodeBadInput {
		return report, err
	}
	return report, cmp.Or(err, rejects.Publish())
}

func (c *importCommand) load(ctx context.Context, plan *mapping.Plan, options ingest.Options, to console) (report *ingest.Report, err error) {
	use := func(st store.Store) error {
		bar := newProgressBar(to.err)
		options.Progress, options.Meaning = bar.show, c.sourceIfGiven(st)
		report, err = ingest.Run(ctx, st, plan, options)
		bar.clear()
		if err == nil && !c.DryRun {
			_, err = sayIfVectorsWait(ctx, st, options.Meaning, to)
		}
		return err
	}
	c.deadlocks = func(count int) {
		if report != nil && count > 0 {
			report.Warnings = append(report.Warnings, "Neo4j broke "+english.Plural(count, "deadlock", "")+" among the writers, and their work was repeated")
		}
	}
	if c.DryRun {
		err = c.withStoreOrStandIn(ctx, use)
	} else {
		c.writers, c.filling, c.scrub = int(c.Writers), true, scrubAtTheEnd(to)
		err = withStore(ctx, c.openOrSay(to), use)
	}
	return report, err
}

// withStoreOrStandIn neither creates a store nor migrates one: an empty store elsewhere, or a copy, gives the same report.
func (c *importCommand) withStoreOrStandIn(ctx context.Context, use func(store.Store) error) error {
	exists, err := c.exists(ctx)
	if err != nil {
		return err
	}
	if exists {
		switch outdated, err := c.outdated(ctx); {
		case err != nil:
			return err
		case !outdated:
			return withStore(ctx, c.open, use)
		case !c.embedded():
			return errors.New("the store has an older format, and a dry run does not migrate it: run interlock serve on it first")
		}
	}
	dir, err := os.MkdirTemp("", "interlock-dry-run-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	standIn := storeFlags{Store: filepath.Join(dir, "stand-in.db")}
	if exists {
		if err := sqlite.Backup(ctx, c.Store, standIn.Store); err != nil {
			return err
		}
	}
	return withStore(ctx, standIn.open, use)
}

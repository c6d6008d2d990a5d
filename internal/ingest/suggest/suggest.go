// Package suggest drafts a mapping from the headers of some files and a sample of their values.
// It places only what both agree on, and prints no value, since any may be a contact detail.
package suggest

import (
	"context"
	"io"

	"interlock/internal/ingest/mapping"
)

// Write prints a commented mapping for the files, or folders of part files, with these names.
func Write(ctx context.Context, out io.Writer, names []string, settings mapping.Settings) error {
	files := make([]*file, len(names))
	for i, name := range names {
		var err error
		if files[i], err = sample(ctx, name, settings); err != nil {
			return err
		}
		files[i].assign()
	}
	draft(files)
	return render(out, files, settings)
}

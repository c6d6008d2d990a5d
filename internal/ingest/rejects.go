package ingest

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"interlock/domain"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

// RejectsHeader is the first line of what Options.Rejects receives.
const RejectsHeader = "file,line,table,column,cause,row\n"

// rejectsFile saves rejected rows as CSV. A nil one saves nothing.
type rejectsFile struct {
	out *csv.Writer
}

func newRejectsFile(out io.Writer) (*rejectsFile, error) {
	if out == nil {
		return nil, nil
	}
	_, err := io.WriteString(out, RejectsHeader)
	return &rejectsFile{csv.NewWriter(out)}, err
}

func (f *rejectsFile) add(rejection Rejection, row *source.Row) error {
	if f == nil {
		return nil
	}
	cells := []string{rejection.Source, strconv.Itoa(rejection.Line), rejection.Table, rejection.Column, rejection.Cause, rowAsJSON(row)}
	return f.out.Write(domain.Map(cells, layout.Guard))
}

func (f *rejectsFile) flush() error {
	if f == nil {
		return nil
	}
	f.out.Flush()
	return f.out.Error()
}

// rowAsJSON gives rows of any shape one column. A cell without a name goes by its number.
func rowAsJSON(row *source.Row) string {
	members := map[string]any{}
	for i, cell := range row.Cells {
		name := strconv.Itoa(i + 1)
		if i < len(row.Header.Names) && row.Header.Names[i] != "" {
			name = row.Header.Names[i]
		}
		if cell.Kind == source.List {
			members[name] = cell.Items
		} else if cell.Kind != source.Absent {
			members[name] = cell.Text
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(members) // texts always encode
	return strings.TrimSpace(text.String())
}

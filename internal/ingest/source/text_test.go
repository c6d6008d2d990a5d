package source

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"interlock/internal/layout"
	"interlock/internal/place"
)

// collect reads a source that should have the columns key, name and body.
func collect(t *testing.T, from Source) (rows []Row, err error) {
	err = from.Read(t.Context(), Visitor{
		Wanted: []Wanted{{Name: "key", Required: true}, {Name: "name"}, {Name: "body", Multiline: true}},
		Header: func(*Header) error { return nil },
		Row:    func(row Row) error { rows = append(rows, row); return nil },
	})
	return rows, err
}

// described spells each row as "name=value; ...", or as its line and fault.
func described(rows []Row) (lines []string) {
	for _, row := range rows {
		var cells []string
		for i, name := range row.Header.Names {
			switch cell := row.Cell(i); {
			case cell.Kind == List:
				cells = append(cells, fmt.Sprintf("%s=%q", NameKey(name), cell.Items))
			case cell.Kind != Absent && name != "":
				cells = append(cells, NameKey(name)+"="+cell.Text)
			}
		}
		if row.Fault != nil {
			cause, _, _ := strings.Cut(row.Fault.Error(), ":")
			cells = []string{fmt.Sprintf("line %d: %s", row.Line, cause)}
		}
		lines = append(lines, strings.Join(cells, "; "))
	}
	return lines
}

func readFiles(t *testing.T, name string, dialect Dialect, contents map[string]string) ([]Row, error) {
	dir := t.TempDir()
	for path, content := range contents {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, path), []byte(content), 0o600))
	}
	from, err := Files(t.Context(), place.Local(dir), name, dialect)
	require.NoError(t, err)
	return collect(t, from)
}

func readFile(t *testing.T, name, content string, dialect Dialect) []string {
	rows, err := readFiles(t, name, dialect, map[string]string{name: content})
	require.NoError(t, err)
	return described(rows)
}

func gzipped(text string) string {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write([]byte(text))
	writer.Close()
	return zipped.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "key,name\na,\"Nestlé, S.A.\"\nb,B\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean.csv":      clean,
		"bom.csv":        "\ufeff" + clean,
		"utf16.csv":      utf16,
		"zipped.csv.gz":  gzipped(clean),
		"windows.csv":    strings.ReplaceAll(clean, "\n", "\r\n"),
		"mac.csv":        strings.ReplaceAll(clean, "\n", "\r"),
		"unended.csv":    strings.TrimSpace(clean),
		"semicolons.csv": "sep=;\nKEY; Name\na;Nestlé, S.A.\nb;B\n",
		"tabs.csv":       "key\tname\na\tNestlé, S.A.\nb\tB\n",
		"titled.csv":     "Name,\n\"Our list, \"\"final\"\"\",\n,\n" + clean,
		"gaps.csv":       "\nkey,name,,\n\na, \"Nestlé, S.A.\" ,,\n,,,\nb,B\n\n",
		"lines.jsonl":    "{\"key\":\"a\",\"Name\":\"Nestl\\u00e9, S.A.\"}\r\n\n{\"name\":\"B\",\"key\":\"b\"}",
	} {
		assert.Equal(t, []string{"key=a; name=Nestlé, S.A.", "key=b; name=B"}, readFile(t, name, content, Dialect{}), name)
	}
}

func TestSpaceAfterSeparatorsIsNoPartOfABody(t *testing.T) {
	assert.Equal(t, []string{"key=a; body=Text", "key=b; body= Indented"}, readFile(t, "c.csv", "key, body\na, Text\nb,  Indented\n", Dialect{}))
	assert.Equal(t, []string{"key=a; body= Text"}, readFile(t, "c.csv", "key,body\na, Text\n", Dialect{}))
}

func TestAnotherEncodingMustBeNamed(t *testing.T) {
	const latin = "key,name\na,A\nb,Nestl\xe9\n"
	for _, content := range []string{latin, "\ufeff" + latin} {
		rows, err := readFiles(t, "c.csv", Dialect{}, map[string]string{"c.csv": content})
		assert.ErrorContains(t, err, "c.csv:3: the file is not UTF-8: name its encoding with --encoding")
		assert.NotContains(t, described(rows), "key=b; name=Nestl")
	}
	assert.Contains(t, readFile(t, "c.csv", latin, Dialect{Encoding: "latin-1"}), "key=b; name=Nestlé")
}

func TestAStrayQuoteCostsOneRow(t *testing.T) {
	const unclosed = "line 2: a quote opens a cell and is not closed"
	for last, want := range map[string]string{"c,C": "key=c; name=C", `c,"C"`: "key=c; name=C", `c,C 5"`: `key=c; name=C 5"`} {
		assert.Equal(t, []string{unclosed, "key=b; name=B", want}, readFile(t, "c.csv", "key,name\na,\"A\nb,B\n"+last+"\n", Dialect{}), last)
	}
}

func TestMalformedRows(t *testing.T) {
	assert.Equal(t, []string{
		"line 2: the row has 1 of the header's 2 cells", "line 3: the row has 3 cells and the header 2",
		"line 4: text follows a closing quote", `line 5: a quoted cell holds \"`,
	}, readFile(t, "c.csv", "key,name\na\nb,B, Inc\nc,\"C\" Ltd\nd,\"say \\\"D\\\"\"\n", Dialect{}))
	assert.Equal(t, []string{"key=a", "line 2: the line is not a JSON object", `key=c; name=["x" "2"]; place.city=Oslo`},
		readFile(t, "c.jsonl", `{"key":"a"}`+"\n{\"key\":\n"+`{"key":"c","name":["x",2],"place":{"city":"Oslo"}}`, Dialect{}))
}

func TestQuoting(t *testing.T) {
	const imdb = "key\tname\na\t\"Giliap\"\nb\t\"Open\nc\t\"Weird\" Al\n"
	assert.Equal(t, []string{`key=a; name="Giliap"`, `key=b; name="Open`, `key=c; name="Weird" Al`}, readFile(t, "t.tsv", imdb, Dialect{Quoting: QuoteNone}))
	assert.Equal(t, []string{`key=a; name=Giliap`, `key=b; name="Open`, `key=c; name="Weird" Al`}, readFile(t, "t.tsv", imdb, Dialect{}))
	assert.Equal(t, []string{`key=a; name=say "A" \ \n`}, readFile(t, "s.csv", "key,name\n"+`a,"say \"A\" \\ \n"`, Dialect{Quoting: QuoteBackslash}))
}

func TestPartFiles(t *testing.T) {
	rows, err := readFiles(t, "people", Dialect{}, map[string]string{
		"people/_SUCCESS": "", "people/.part-0.csv.crc": "\x00\xff", "people/_temporary/part-9.csv": "key\nz\n",
		"people/000000000000": gzipped("key,name\na,A\n"), "people/000000000001": `{"key":"b"}`,
		"people/part-0.csv": "name,key\nC,c\n", "people/part-1.csv": "", "people/team=R%2FD/part-0.csv": "key\nd\n",
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"key=a; name=A", "key=b", "name=C; key=c", "team=R/D; key=d"}, described(rows))
	assert.Equal(t, filepath.Join("people", "part-0.csv"), rows[2].Header.Origin)
}

func TestUnreadableFilesFail(t *testing.T) {
	zipped := gzipped("key,name\n" + strings.Repeat("a,A\n", 100))
	for name, c := range map[string]struct{ content, cause string }{
		"long.csv":    {"key\na\n" + strings.Repeat("x", MaxRowBytes+1), "long.csv:3: the row is longer than 8 MB"},
		"wide.csv":    {"key" + strings.Repeat(",x", MaxColumns), "more than 2000 columns"},
		"cut.csv.gz":  {zipped[:len(zipped)-10], "unexpected EOF"},
		"utf16.csv":   {"k\x00e\x00y\x00\n\x00", "--encoding"},
		"bad.parquet": {"key\n", "cannot be read as Parquet"},
		"old.xls":     {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xlsx"},
		"bad.xlsx":    {"key\n", "cannot be read as an xlsx workbook"},
	} {
		_, err := readFiles(t, name, Dialect{}, map[string]string{name: c.content})
		assert.ErrorContains(t, err, c.cause, name)
	}
}

func FuzzWrittenCellsAreReadBack(f *testing.F) {
	for _, body := range []string{"one \"two\"\r\nthree,\nfour\r", "  indented ", "=1+1", "'=1", `\N`, "a\nb,c,d"} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		body = strings.ToValidUTF8(body, "")
		var file bytes.Buffer
		require.NoError(t, csv.NewWriter(&file).WriteAll([][]string{{"key", "name", "body"}, {"a", "A", layout.Guard(body)}}))
		require.Equal(t, []string{"key=a; name=A; body=" + body}, readFile(t, "s.csv", file.String(), Dialect{}))
	})
}

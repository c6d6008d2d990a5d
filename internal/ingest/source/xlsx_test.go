package source

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"interlock/domain"
)

func TestWorkbookCellsAreReadWhateverTheyShow(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "Read me"))
	_, err := book.NewSheet("Data")
	require.NoError(t, err)
	day := time.Date(2020, 4, 3, 0, 0, 0, 0, time.UTC)
	require.NoError(t, book.SetSheetRow("Data", "A1", &[]any{"Our companies"}))
	require.NoError(t, book.SetSheetRow("Data", "A3", &[]any{"Key", "Name", "day", "custom", "month", "money", "current", "empty"}))
	require.NoError(t, book.SetSheetRow("Data", "A5", &[]any{42, "Acme", day, day, day, 1234567.891, true}))
	for cell, style := range map[string]*excelize.Style{
		"A5": {CustomNumFmt: new("00000")}, "C5": {NumFmt: 14}, "D5": {CustomNumFmt: new("dd/mm/yy")}, "E5": {NumFmt: 17},
		"F5": {CustomNumFmt: new(`[Red]#,##0,, "million dollars"`)},
	} {
		id, err := book.NewStyle(style)
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Data", cell, cell, id))
	}
	file, err := book.WriteToBuffer()
	require.NoError(t, err)

	files := map[string]string{"c.xlsx": file.String()}
	rows, err := readFiles(t, "c.xlsx", Dialect{}, files)
	require.NoError(t, err)
	assert.Equal(t, []string{"key=00042; name=Acme; day=2020-04-03; custom=2020-04-03; month=2020-04; money=1234567.891; current=TRUE; empty="}, described(rows))
	assert.Equal(t, 5, rows[0].Line)
	assert.Equal(t, Number, rows[0].Cells[5].Kind)

	_, err = readFiles(t, "c.xlsx", Dialect{Sheet: "Other"}, files)
	assert.ErrorContains(t, err, `there is no sheet "Other", only ["Sheet1" "Data"]`)
}

// testBook is a workbook as the XML of its parts.
type testBook struct {
	// settings go into the workbook's own part.
	settings string
	sheets   []testSheet
	texts    string
	// formats are those of the styles from 1 on.
	formats []string
}

type testSheet struct{ state, rows, merges string }

func (b testBook) parts() map[string]string {
	relation := func(id, role, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/%s" Target="%s"/>`, id, role, target)
	}
	parts := map[string]string{"_rels/.rels": relation("b", "officeDocument", "xl/workbook.xml"), "xl/Texts.xml": "<sst>" + b.texts + "</sst>"}
	related, list := relation("t", "sharedStrings", "/xl/Texts.xml")+relation("s", "styles", "styles.xml"), ""
	for i, sheet := range b.sheets {
		name, merges := fmt.Sprint("S", i+1), ""
		for area := range strings.FieldsSeq(sheet.merges) {
			merges += `<x:mergeCell ref="` + area + `"/>`
		}
		related += relation(name, "worksheet", name+".xml")
		list += fmt.Sprintf(`<sheet name="%s" r:id="%[1]s" state="%s"/>`, name, sheet.state)
		parts["xl/"+name+".xml"] = "<x:worksheet><x:sheetData>" + sheet.rows + "</x:sheetData><x:mergeCells>" + merges + "</x:mergeCells></x:worksheet>"
	}
	codes, styles := "", "<xf/>"
	for i, code := range b.formats {
		codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, 164+i, html.EscapeString(code))
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, 164+i)
	}
	parts["xl/styles.xml"] = "<styleSheet><numFmts>" + codes + `</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>` + styles + "</cellXfs></styleSheet>"
	parts["xl/workbook.xml"] = "<workbook>" + b.settings + "<sheets>" + list + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = related
	return parts
}

func zippedParts(t *testing.T, parts map[string]string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.String()
}

func (b testBook) read(t *testing.T) ([]Row, error) {
	return readFiles(t, "t.xlsx", Dialect{}, map[string]string{"t.xlsx": zippedParts(t, b.parts())})
}

// textRows makes rows that do not say where they are, from texts such as "a,b".
func textRows(lines ...string) (rows string) {
	for _, line := range lines {
		rows += `<row><c t="inlineStr"><is><t>` + strings.ReplaceAll(line, ",", `</t></is></c><c t="inlineStr"><is><t>`) + "</t></is></c></row>"
	}
	return rows
}

// cell reads the XML as the cell B2.
func (b testBook) cell(t *testing.T, xml string) Cell {
	b.sheets = []testSheet{{rows: textRows("key,name") + "<row><c><v>1</v></c>" + xml + "</row>"}}
	rows, err := b.read(t)
	require.NoError(t, err)
	require.Len(t, rows, 1)
	return rows[0].Cells[1]
}

func TestWorkbookCellTypes(t *testing.T) {
	book := testBook{
		settings: `<calcPr fullCalcOnLoad="1"/>`,
		texts:    `<si><t/></si><si><r><rPr><b/></rPr><t>東京 </t></r> <r><t>&amp; Co</t></r><rPh><t>トウキョウ</t></rPh></si>`,
	}
	for xml, want := range map[string]Cell{
		`<c><v>12345678901234567891</v></c>`:                          numberCell("12345678901234567891"),
		`<c><v>1.234567890123457E15</v></c>`:                          numberCell("1234567890123457"),
		`<c><v>42.0</v></c>`:                                          numberCell("42"),
		`<c><v>0.30000000000000004</v></c>`:                           numberCell("0.3"),
		`<c><v>1199.9999999999998</v></c>`:                            numberCell("1200"),
		`<c s="99"><v>1.234e-06</v></c>`:                              numberCell("0.000001234"),
		`<c><f>1+1</f><v>2</v></c>`:                                   numberCell("2"),
		`<c t="str"><f>""</f><v></v></c>`:                             textCell(""),
		`<c t="b"><v>0</v></c>`:                                       textCell("FALSE"),
		`<c t="s"><v>0</v></c>`:                                       textCell(""),
		`<c t="s"><v>1</v></c>`:                                       textCell("東京 & Co"),
		`<c t="inlineStr"><is><t>1.234</t></is></c>`:                  textCell("1.234"),
		`<c t="str"><v>a_x000D_ _x005F_x0041_ _xD83D__xDE00_</v></c>`: textCell("a\r _x0041_ 😀"),
		`<c t="d"><v>2020-04-03T14:30:00.5</v></c>`:                   textCell("2020-04-03T14:30:00.5"),
		`<c t="d"><v>2020-04-03T00:00:00</v></c>`:                     textCell("2020-04-03"),
		`<c t="d"><v>2020-04-03T00:00:00+02:00</v></c>`:               textCell("2020-04-03T00:00:00+02:00"),
		`<c r="C2"><v>5</v></c>`:                                      textCell(""),
	} {
		assert.Equal(t, want, book.cell(t, xml), xml)
	}
	for xml, want := range map[string]string{
		`<c t="e"><v>#N/A</v></c>`:              "the cell B2 holds the error #N/A",
		`<c t="str"><f>Z9</f><v>#REF!</v></c>`:  "the cell B2 holds the error #REF!",
		`<c><f>A2*2</f><v/></c>`:                "the cell B2 has a formula, and the workbook has no computed value",
		`<c t="str"><f t="shared" si="0"/></c>`: "no computed value",
		`<c><f>A2*2</f><v>0</v></c>`:            "no computed value",
		`<c t="n"><f>A2*2</f><v>0.0</v></c>`:    "no computed value",
		`<c><v>many</v></c>`:                    "should hold a number",
	} {
		cell := book.cell(t, xml)
		assert.Equal(t, Unreadable, cell.Kind, xml)
		assert.Contains(t, cell.Text, want, xml)
	}
	assert.Equal(t, numberCell("0"), testBook{}.cell(t, `<c><f>1-1</f><v>0</v></c>`))
}

func TestAnUncomputedArrayFormulaHasNoValueInAnyRow(t *testing.T) {
	rows, err := testBook{sheets: []testSheet{{rows: textRows("key,name") +
		`<row><c><v>1</v></c><c><f t="array" ref="B2:B3">A2:A3</f></c></row>` + textRows("2", "3")}}}.read(t)
	require.NoError(t, err)
	assert.Equal(t, []Kind{Unreadable, Unreadable, Text}, domain.Map(rows, func(row Row) Kind { return row.Cells[1].Kind }))
}

func TestWorkbookNumberFormats(t *testing.T) {
	for _, test := range []struct {
		want  Cell
		codes []string
	}{
		{numberCell("43924.5"), []string{
			"General", "Standard", "#,##0 USD", "0000000", "0 days", `0 "days"`, "0.00E+00", "# ?/?", "@", `0.0"%"`, `$0.0,,"M"`, `0 "M$"`,
			"[$$-409]#,##0", "[$USD] 0", `_($* #,##0.00_);_($* (#,##0.00)`, `#,##0\ _€`, `0 "FTE"`,
		}},
		{Cell{Kind: Number, Text: "43924.5", Fraction: true}, []string{"0%", "0.0 %;[Red]-0.0 %"}},
		{textCell("£43924.5"), []string{`"£"#,##0`, "£0", `\£0`, "[$£-809]#,##0", `_-"£"* #,##0_-`, `[=0]"-";"£"0`, `[Red][<0]"n;a";[=0]\-;"£"0`, `[>9]"£"0;0`}},
		{textCell("€43924.5"), []string{"[$€-407]0", `#,##0.00\ [$€-1]`, `0 "€"`, "[$€-x-euro2] 0"}},
		{textCell("EUR 43924.5"), []string{"#,##0 EUR", `0\ \E\U\R`, `0 "TEUR"`, `General "EUR"`, `0 "EURm"`, `0\ 000\ "EUR"`}},
		{textCell("R$43924.5"), []string{`"R$" 0`, "[$R$-416] 0"}},
		{textCell("kr43924.5"), []string{`#,##0 "kr."`}},
		{unreadableCell("the cell B2 is not in US dollars: its format has the $ of another country"), []string{"[$$-C09]0", "[$$-en-CA]0"}},
		{textCell("2020-04-03T12:00:00"), []string{
			"dd/mm/yy", "m/d/yy h:mm AM/PM", "[$-F800]dddd, mmmm dd, yyyy", `[$-411]ggge"年"m"月"d"日"`, "yyyy-mm-ddThh:mm:ss.000Z", "d-mmm;@", "h:mm",
			`[=0]"";dd/mm/yyyy`, "yyyy-mm-dd 00:00:00", "yyyy-mm-dd hh:mm:ss.000 +00:00",
		}},
		{textCell("2020-04"), []string{"mmm yy", "YYYY年M月"}},
		{textCell("2020"), []string{"yyyy"}},
		{textCell("1054188:00:00"), []string{"[h]:mm", "[mm]:ss"}},
	} {
		for _, code := range test.codes {
			assert.Equal(t, test.want, testBook{formats: []string{code}}.cell(t, `<c s="1"><v>43924.5</v></c>`), code)
		}
	}
}

func TestAKeyHasTheZerosOfItsFormat(t *testing.T) {
	for code, want := range map[string]string{`00\-0000`: "000042", `"ID-"0000`: "0042", `"R"0000`: "0042", `"TOP-"000`: "042", `"R"0`: "R42", "0.00": "42"} {
		assert.Equal(t, want, testBook{formats: []string{code}}.cell(t, `<c s="1"><v>42</v></c>`).Text, code)
	}
}

func TestWorkbookPartsInOtherEncodings(t *testing.T) {
	for _, test := range []struct {
		declared string
		actual   encoding.Encoding
	}{
		{"ISO-8859-1", charmap.ISO8859_1},
		{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"utf-16", unicode.UTF8},
		{"UTF-8", unicode.UTF8BOM},
	} {
		parts := testBook{sheets: []testSheet{{rows: textRows("key,name", "mergeCells,Café", "b"), merges: "B2:B3"}}}.parts()
		for name, content := range parts {
			encoded, err := test.actual.NewEncoder().String(`<?xml version="1.0" encoding="` + test.declared + `"?>` + content)
			require.NoError(t, err)
			parts[name] = encoded
		}
		assert.Equal(t, []string{"key=mergeCells; name=Café", "key=b; name=Café"}, readFile(t, "t.xlsx", zippedParts(t, parts), Dialect{}), test.declared)
	}
}

func TestWorkbookPartsThatAreNotListed(t *testing.T) {
	parts := testBook{
		texts: "<si><t>a</t></si>", formats: []string{"yyyy"},
		sheets: []testSheet{{rows: textRows("key,name") + `<row><c t="s"><v>0</v></c><c s="1"><v>43924</v></c></row>`}},
	}.parts()
	delete(parts, "_rels/.rels")
	parts["xl/sharedStrings.xml"] = parts["xl/Texts.xml"]
	parts["xl/_rels/workbook.xml.rels"] = `<Relationship Id="S1" Type="worksheet" Target="S1.xml"/>`
	assert.Equal(t, []string{"key=a; name=2020"}, readFile(t, "t.xlsx", zippedParts(t, parts), Dialect{}))
}

func TestWorkbookDays(t *testing.T) {
	const from1904, xlsxWriter = `<workbookPr date1904="true"/><x15:workbookPr/>`, `<fileVersion rupBuild="4505"/>`
	for _, test := range []struct{ settings, days, want string }{
		{"", "43924.604166666664", "2020-04-03T14:30:00"},
		{"", "43923.99999999999", "2020-04-03"},
		{from1904, "42462", "2020-04-03"},
		{"", "5", "1900-01-05"},
		{"", "-16009", "1856-03-01"},
		{xlsxWriter, "-16010", "1856-03-01"},
		{"", "0.75", "18:00:00"},
		{"", "0", "the cell B2 is formatted as a date, but 0 stands for no day"},
		{"", "60", "the cell B2 is formatted as a date, but 60 stands for no day"},
		{"", "20200403", "the cell B2 is formatted as a date, but 20200403 stands for no day"},
	} {
		book := testBook{settings: test.settings, formats: []string{"yyyy-mm-dd"}}
		assert.Equal(t, test.want, book.cell(t, `<c s="1"><v>`+test.days+`</v></c>`).Text)
	}
}

func TestMergedCells(t *testing.T) {
	for name, test := range map[string]struct {
		sheet testSheet
		want  []string
	}{
		"down": {
			testSheet{rows: textRows("key,country", "a,GB", "b", "c,hidden", "", "d"), merges: "B2:B5"},
			[]string{"key=a; country=GB", "key=b; country=GB", "key=c; country=GB", "key=d; country="},
		},
		"across": {
			testSheet{rows: textRows("key,name,city", "Europe", "a"), merges: "A2:B2 B3:C3"},
			[]string{"key=Europe; name=the cells A2:B2 are merged across columns: give each column its own value; city=", "key=a; name=; city="},
		},
		"in and above the header": {
			testSheet{rows: textRows("name", "key,Place,,name", ",city,country,(legal)", "a,Leeds,GB,A"), merges: "A1:D1 A2:A3 B2:C2"},
			[]string{"key=a; city=Leeds; country=GB; name=A"},
		},
		"a header of two rows, and a note beside it": {
			testSheet{rows: textRows("key,name,note", "", "a,A", "b,B"), merges: "A1:A2 B1:B2 C1:C3"},
			[]string{"key=a; name=A; note=note", "key=b; name=B; note="},
		},
		"the word in a cell": {
			testSheet{rows: textRows("key,name", "mergeCells,A", "b"), merges: "B2:B3"},
			[]string{"key=mergeCells; name=A", "key=b; name=A"},
		},
	} {
		rows, err := testBook{sheets: []testSheet{test.sheet}}.read(t)
		require.NoError(t, err, name)
		assert.Equal(t, test.want, described(rows), name)
	}
}

func TestTheSheetIsChosen(t *testing.T) {
	old, notes := testSheet{state: "hidden", rows: textRows("key,name,body", "old")}, testSheet{rows: textRows("Notes")}
	data := testSheet{rows: textRows("Firms", "As of,today", "key,name,city", "new,New,Leeds", "key,name,city")}
	for want, sheets := range map[string][]testSheet{"key=new; name=New; city=Leeds": {old, notes, data}, "key=old; name=; body=": {notes, old}} {
		rows, err := testBook{sheets: sheets}.read(t)
		require.NoError(t, err)
		assert.Equal(t, []string{want}, described(rows))
	}
	_, err := testBook{sheets: []testSheet{data, notes, data}}.read(t)
	assert.ErrorContains(t, err, `the sheets "S1" and "S3" both have the columns`)

	indexed := testSheet{rows: textRows("Firms", ",,,,Page 1", ",key,name", "0,a,A")}
	file := zippedParts(t, testBook{sheets: []testSheet{old, {}, indexed, {rows: textRows("a,b,c,d")}}}.parts())
	var names []string
	unknowing := Visitor{Header: func(header *Header) error { names = header.Names; return nil }, Row: func(Row) error { return nil }}
	require.NoError(t, readXLSX(t.Context(), strings.NewReader(file), part{size: int64(len(file))}, Dialect{}, unknowing))
	assert.Equal(t, []string{"", "key", "name"}, names)
}

func TestSharedTextsAreFoundInAnyOrder(t *testing.T) {
	const count = 3000 // more than stay unpacked
	text := func(i int) string { return fmt.Sprint(i, strings.Repeat(".", i%7*1000)) }
	var texts, cells strings.Builder
	order := rand.New(rand.NewPCG(1, 2)).Perm(count)
	for i, number := range order {
		fmt.Fprintf(&texts, "<si><t>%s</t></si>", text(i))
		fmt.Fprintf(&cells, `<row><c t="s"><v>%d</v></c></row>`, number)
	}
	rows, err := testBook{texts: texts.String(), sheets: []testSheet{{rows: textRows("key") + cells.String()}}}.read(t)
	require.NoError(t, err)
	assert.True(t, slices.Equal(domain.Map(order, text), domain.Map(rows, func(row Row) string { return row.Cells[0].Text })))
}

func TestWorkbooksPastTheLimits(t *testing.T) {
	long := strings.Repeat("x", maxXMLBytes+1<<20)
	for want, book := range map[string]testBook{
		`sheet "S1": a row or a text is longer than 8 MB`:    {sheets: []testSheet{{rows: textRows("key", long)}}},
		"xl/texts.xml: a row or a text is longer than 8 MB":  {sheets: []testSheet{{}}, texts: "<si><t>" + long + "</t></si>"},
		"xl/styles.xml: a row or a text is longer than 8 MB": {sheets: []testSheet{{}}, formats: []string{long}},
		"xl/Texts.xml unzips to 68 MB, more than 200 times":  {sheets: []testSheet{{}}, texts: strings.Repeat(long, 4)},
	} {
		_, err := book.read(t)
		assert.ErrorContains(t, err, want)
	}
	wide := "<row>" + strings.Repeat(`<c t="s"><v>0</v></c>`, 9) + "</row>"
	rows, err := testBook{texts: "<si><t>" + long[:1<<20] + "</t></si>", sheets: []testSheet{{rows: textRows("key,,,,,,,,name") + wide + textRows("b")}}}.read(t)
	require.NoError(t, err)
	assert.Equal(t, []string{"line 2: the row is longer than 8 MB", "key=b; name="}, described(rows))
}

func TestFilesThatAreNoWorkbooks(t *testing.T) {
	parts := testBook{sheets: []testSheet{{rows: textRows("key", "a")}}}.parts()
	whole := zippedParts(t, parts)
	parts["xl/S1.xml"], _, _ = strings.Cut(parts["xl/S1.xml"], "</x:sheetData>")
	lacking := testBook{sheets: []testSheet{{rows: `<row><c t="s"><v>0</v></c></row>`}}}
	for want, content := range map[string]string{
		"has a password or is in the old .xls format": "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
		"cut short":                      whole[:len(whole)/2],
		"unexpected EOF":                 zippedParts(t, parts),
		"refers to a text that it lacks": zippedParts(t, lacking.parts()),
		"such as .ods":                   zippedParts(t, map[string]string{"content.xml": "<a/>"}),
	} {
		_, err := readFiles(t, "t.xlsx", Dialect{}, map[string]string{"t.xlsx": content})
		assert.ErrorContains(t, err, want)
	}
}

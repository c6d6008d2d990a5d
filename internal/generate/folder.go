package generate

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"strings"

	"interlock/domain"
	"interlock/staging"
)

var columns = map[string]string{
	"companies":   "key,name,aliases,domain,country,city,description,headcount,revenue,founded,industries,products,former_products,hashtags,technologies,identifiers",
	"people":      "key,name,email,phone,skills,identifiers",
	"ministers":   "key,name,portfolio,party,identifiers,person",
	"stories":     "key,title,body,url,published,topics",
	"employments": "person,company,title,start,end,current,source",
	"competitors": "company,competitor",
	"investments": "investor,company,amount,date",
	"ownerships":  "owner,company,share,start,end,current,source",
	"posts":       "minister,title,organisation,start,end,current,source",
	"maids":       "person,maid",
	"story_links": "story,entity,verdict",
}

const (
	readmeName = "README.md"
	readme     = `# A fictional graph

Written by ` + "`interlock generate --people %d --seed %d`" + `. Load it with ` + "`interlock import`" + `.

Every company, person, minister, party, story, identifier and mobile ad ID here is made up, and a name
that matches a real one does so by chance. Only places and some technologies are real.
Domains, e-mail addresses and phone numbers come from ranges reserved for examples.
`
)

// folder writes the tables, which close moves into view. It keeps its first error for close.
type folder struct {
	staged *staging.Folder
	files  []*os.File
	tables map[string]*csv.Writer
	err    error
}

func createFolder(dir string, options Options) (*folder, error) {
	if err := staging.CheckFree(dir, clashes); err != nil {
		return nil, err
	}
	staged, err := staging.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{staged: staged, tables: map[string]*csv.Writer{}}
	if file := f.create(readmeName); file != nil {
		_, f.err = fmt.Fprintf(file, readme, options.People, options.Seed)
	}
	for table, header := range columns {
		f.tables[table] = csv.NewWriter(bufio.NewWriterSize(f.create(table+".csv"), 1<<16))
		f.row(table, strings.Split(header, ",")...)
	}
	if f.err != nil {
		return nil, f.close()
	}
	return f, nil
}

// clashes holds for tables in any format, since an import would read them along with ours.
func clashes(name string) bool {
	table, _, _ := strings.Cut(strings.ToLower(name), ".")
	return columns[table] != "" || strings.EqualFold(name, readmeName)
}

func (f *folder) create(name string) *os.File {
	file, err := os.OpenFile(f.staged.Path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if f.err = cmp.Or(f.err, err); err == nil {
		f.files = append(f.files, file)
	}
	return file
}

func (f *folder) row(table string, cells ...string) {
	if f.err == nil {
		f.err = f.tables[table].Write(cells)
	}
}

// sparseRow leaves the other cells empty.
func (f *folder) sparseRow(table string, cells map[string]string) {
	f.row(table, domain.Map(strings.Split(columns[table], ","), func(column string) string { return cells[column] })...)
}

func (f *folder) close() error {
	defer f.staged.Discard()
	for _, table := range f.tables {
		table.Flush()
		f.err = cmp.Or(f.err, table.Error())
	}
	for _, file := range f.files {
		f.err = cmp.Or(f.err, file.Close())
	}
	if f.err != nil {
		return f.err
	}
	return f.staged.Publish()
}

package main

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"interlock/domain"
)

// generate writes the graph, unless an earlier run has, or a store is given.
func (r *run) generate(ctx context.Context) error {
	if r.Store != "" {
		return os.MkdirAll(r.path(""), 0o777)
	}
	if _, err := os.Stat(r.path("tables")); err == nil {
		return nil
	}
	_, _, err := finish(command(ctx, interlock, "generate", r.path("tables"), "--people", strconv.Itoa(r.People)))
	return err
}

// eachRow shows visit the named columns of each row of a generated table.
func (r *run) eachRow(table string, columns []string, visit func(cells []string)) error {
	file, err := os.Open(filepath.Join(r.path("tables"), table+".csv"))
	if err != nil {
		return err
	}
	defer file.Close()
	rows := csv.NewReader(file)
	header, err := rows.Read()
	if err != nil {
		return err
	}
	places := domain.Map(columns, func(column string) int { return slices.Index(header, column) })
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(domain.Map(places, func(place int) string { return row[place] }))
	}
}

// coreColumns are what both sides load in the race with Ladybug's COPY: all but the lists.
var coreColumns = map[string][]string{
	"companies":   {"key", "name", "domain", "country", "city", "description", "headcount", "revenue", "founded"},
	"people":      {"key", "name", "email", "phone"},
	"employments": {"person", "company", "title", "start", "end", "current", "source"},
}

func (r *run) writeCore(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for table, columns := range coreColumns {
		file, err := os.Create(filepath.Join(dir, table+".csv"))
		if err != nil {
			return err
		}
		rows := csv.NewWriter(file)
		write := func(cells []string) { _ = rows.Write(cells) } // rows keeps its first error
		write(columns)
		err = r.eachRow(table, columns, write)
		rows.Flush()
		if err := errors.Join(err, rows.Error(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

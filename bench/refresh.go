package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"interlock/domain"
)

// refreshResult is what a dataset costs on one store.
type refreshResult struct {
	First, Snapshot, Undo importResult
	// MB is the store's size after the first import. The figures of the other build are 0 if none was given.
	MB, OtherMB       float64
	Reads, OtherReads *systemResult
}

// A site is a store in a folder of its own.
type site struct {
	dir, address string
	// port is Neo4j's; "" for an embedded store.
	port   string
	server *server
}

func (s *site) open(ctx context.Context) (err error) {
	if s.port != "" {
		s.server, err = startNeo4jAt(ctx, s.dir, s.port)
	}
	return err
}

func (s *site) close() {
	if s.server != nil {
		s.server.stop()
		s.server = nil
	}
}

// megabytes closes the store, which brings its files up to date. It leaves out Neo4j's transaction logs.
func (s *site) megabytes() (sum float64, err error) {
	s.close()
	dir := s.dir
	if s.port != "" {
		dir = filepath.Join(dir, "data", "databases", "neo4j")
	}
	return sum, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sum += float64(info.Size()) / 1e6
		}
		return err
	})
}

func (r *run) refreshEmbedded(ctx context.Context) error { return r.refresh(ctx, embedded, "", "") }

func (r *run) refreshNeo4j(ctx context.Context) error {
	return r.refresh(ctx, onNeo4j, neo4jPort, otherNeo4jPort)
}

// refresh loads the tables as a dataset, and then a snapshot of them with changes.
func (r *run) refresh(ctx context.Context, system, port, otherPort string) (err error) {
	var result refreshResult
	const dataset = "--dataset=register"
	ours, err := r.fill(ctx, "refreshed", port, &result.First, &result.MB, interlock, dataset)
	if err != nil {
		return err
	}
	defer os.RemoveAll(ours.dir)
	defer ours.close()
	if err := errors.Join(ours.open(ctx), r.writeChanged(r.path("changed"))); err != nil {
		return err
	}
	if r.Against != "" {
		if err := r.compare(ctx, ours, otherPort, &result); err != nil {
			return err
		}
	}
	if result.Snapshot, err = timed(ctx, interlock, "import", r.path("changed"), "--store", ours.address, dataset, "--snapshot"); err != nil {
		return err
	}
	result.Undo, err = timed(ctx, interlock, "imports", "undo", "2", "--store", ours.address)
	r.Refreshes[system] = result
	return err
}

// fill imports the tables into a new site, and leaves that closed.
func (r *run) fill(ctx context.Context, name, port string, took *importResult, megabytes *float64, program string, flags ...string) (_ *site, err error) {
	s := &site{address: "bolt://127.0.0.1:" + port, port: port}
	if s.dir, err = r.emptied(name); err != nil {
		return nil, err
	} else if port == "" {
		s.address = filepath.Join(s.dir, "interlock.db")
	}
	defer s.close()
	if err := s.open(ctx); err != nil {
		return nil, err
	}
	if *took, err = timed(ctx, program, append([]string{"import", r.path("tables"), "--store", s.address}, flags...)...); err != nil {
		return nil, err
	}
	*megabytes, err = s.megabytes()
	return s, err
}

// compare has the other build load the same tables, and gives both the reads of fixed size in turns.
func (r *run) compare(ctx context.Context, ours *site, port string, result *refreshResult) error {
	other, err := r.fill(ctx, "other", port, new(importResult), &result.OtherMB, r.Against)
	if err != nil {
		return err
	}
	defer os.RemoveAll(other.dir)
	defer other.close()
	workloads, err := r.workloads(ctx, ours.address)
	if err = errors.Join(err, other.open(ctx)); err != nil {
		return err
	}
	workloads = slices.DeleteFunc(workloads, func(w workload) bool { return w.depth > 0 })
	var contenders []*contender
	for program, at := range map[string]*site{interlock: ours, r.Against: other} {
		c, err := enter(program, r.serve(ctx, program, at.address), workloads)
		if err != nil {
			return err
		}
		defer c.stop()
		if contenders = append(contenders, c); at == ours {
			result.Reads = c.systemResult
		} else {
			result.OtherReads = c.systemResult
		}
	}
	return r.race(ctx, contenders, workloads, answers{})
}

// changedColumns name the cell that changes in each table. In any other, and for half of the jobs, the row goes instead.
var changedColumns = map[string]string{
	"companies": "headcount", "people": "phone", "ministers": "party", "stories": "title",
	"employments": "source", "investments": "amount", "ownerships": "source", "posts": "source",
}

// writeChanged copies the tables, with one row in a hundred changed or left out.
func (r *run) writeChanged(dir string) error {
	tables, err := filepath.Glob(filepath.Join(r.path("tables"), "*.csv"))
	if err = errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, table := range tables {
		if err := copyChanged(table, filepath.Join(dir, filepath.Base(table)), random); err != nil {
			return err
		}
	}
	return nil
}

func copyChanged(from, to string, random *rand.Rand) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	rows, changed, table := csv.NewReader(in), csv.NewWriter(out), strings.TrimSuffix(filepath.Base(from), ".csv")
	row, err := rows.Read()
	column := slices.Index(row, changedColumns[table])
	for first := true; err == nil; row, err = rows.Read() {
		if chosen := !first && random.IntN(100) == 0; chosen && (column < 0 || table == "employments" && random.IntN(2) == 0) {
			continue
		} else if chosen {
			row[column] += "1"
		}
		first, _ = false, changed.Write(row) // it keeps its first error
	}
	if changed.Flush(); errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, changed.Error(), out.Close())
}

func (m *markdown) refreshes(runs []*run) {
	m.table("people", "store", "first import (s)", "snapshot (s)", "over the first", "peak (MB): first / snapshot", "undo (s)", "size over the other build's", "its reads a second over ours")
	for _, r := range runs {
		for _, system := range []string{embedded, onNeo4j} {
			one, measured := r.Refreshes[system]
			if !measured {
				continue
			}
			reads := "–"
			if one.Reads != nil {
				reads = strings.Join(domain.Map(fixedSizeWork, func(work string) string {
					return figure(one.OtherReads.Crowded[work].PerSecond / one.Reads.Crowded[work].PerSecond)
				}), ", ")
			}
			m.row(r.size(), system, figure(one.First.Seconds), figure(one.Snapshot.Seconds), figure(one.Snapshot.Seconds/one.First.Seconds),
				fmt.Sprint(figure(one.First.PeakMB), " / ", figure(one.Snapshot.PeakMB)), figure(one.Undo.Seconds), figure(one.MB/one.OtherMB), reads)
		}
	}
}

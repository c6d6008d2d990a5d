package datasets_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/datasets"
	"interlock/internal/edit"
	"interlock/internal/ingest"
	"interlock/store/testdb"
)

var seeds = flag.Int("seeds", 3, "how many random histories each property is tried on; a third as many on Neo4j")

// Few enough that datasets meet all the time.
var (
	named      = []string{"register", "crm", "archive"}
	companies  = []string{"a", "b", "c"}
	people     = []string{"p", "q", "r"}
	industries = []string{"x", "y", "z"}
)

type dice struct{ *rand.Rand }

func (d dice) one(of ...string) string { return of[d.IntN(len(of))] }

func (d dice) some(of ...string) []string {
	return slices.DeleteFunc(slices.Clone(of), func(string) bool { return d.IntN(3) == 0 })
}

func eachHistory(t *testing.T, test func(*desk, dice)) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			run := func(t *testing.T, db testdb.DB) { test(deskAt(t, db), dice{rand.New(rand.NewPCG(uint64(seed), 18))}) }
			if seed%3 == 0 {
				testdb.Each(t, run)
			} else {
				run(t, testdb.Embedded(t))
			}
		})
	}
}

var kindOf = map[string]*kinds.Kind{"company": kinds.Companies, "person": kinds.People, "job": kinds.Employments}

// columns picks the fields that some rows give.
func (d dice) columns(kind string) []string {
	switch kind {
	case "job":
		return append(d.some("source"), "title")
	case "company":
		return d.some("name", "aliases", "city", "industries")
	}
	return d.some(fieldsOf[kind]...)
}

func (d dice) row(t thing, columns []string) row {
	r := row{t, values{}}
	for _, field := range columns {
		switch r.values[field] = []string{field + d.one("1", "2", "3")}; field {
		case "aliases":
			r.values[field] = d.some("k", "l", "m")
		case "industries":
			r.values[field] = d.some(industries...)
		case "city", "phone", "source":
			r.values[field] = d.some(r.values[field]...)
		}
	}
	return r
}

func everyThing(kind string) (all []thing) {
	for _, key := range map[string][]string{"company": companies, "person": people}[kind] {
		all = append(all, node(kind, key))
	}
	for i := range len(people) * len(companies) {
		if kind == "job" {
			all = append(all, jobAt(people[i%len(people)], companies[i/len(people)]))
		}
	}
	return all
}

func (r row) identity() values {
	if r.kind == "job" {
		return values{"key": {r.key}, "person": {r.from}, "company": {r.to}}
	}
	return values{"key": {r.key}}
}

func (d dice) tables() (tables files, rows []row) {
	tables = files{}
	for _, kind := range []string{"company", "person", "job"} {
		columns, all := d.columns(kind), everyThing(kind)
		header := slices.Concat(slices.Sorted(maps.Keys(row{thing: all[0]}.identity())), columns)
		text := strings.Join(header, ",") + "\n"
		for _, t := range all {
			if r := d.row(t, columns); d.IntN(3) > 0 {
				rows, text = append(rows, r), text+strings.Join(domain.Map(header, func(field string) string {
					return strings.Join(append(r.identity()[field], r.values[field]...), "|")
				}), ",")+"\n"
			}
		}
		tables[kindOf[kind].Table+".csv"] = text
	}
	return tables, rows
}

func (r row) input() kinds.Input {
	in := kindOf[r.kind].Input(nil)
	for _, given := range []values{r.identity(), r.values} {
		for name, texts := range given {
			if f := in.Kind.Field(name); f.Type == kinds.List {
				in.Set(f, texts)
			} else {
				in.Set(f, strings.Join(texts, ""))
			}
		}
	}
	return in
}

// history drives a store and the model alike.
type history struct {
	*desk
	dice
	model *naive
	// last has each dataset's last import that changed something.
	last map[string]*ingest.Report
}

func (h history) load(dataset string) string {
	tables, rows := h.tables()
	snapshot, earlier := h.IntN(2) == 0, h.model.before[dataset]
	report := must(h.try(tables, ingest.Options{Dataset: dataset, Snapshot: snapshot, AllowShrink: snapshot, BatchRows: 1 + h.IntN(9)}))
	if h.model.load(dataset, rows, snapshot); report.Import != "" {
		h.last[dataset] = report
	} else if h.model.before[dataset] = earlier; earlier == nil {
		delete(h.model.before, dataset)
	}
	return fmt.Sprint("import ", snapshot, tables)
}

func (h history) mutate(dataset string) string {
	kind := h.one("company", "person", "job")
	all := everyThing(kind)
	r := h.row(all[h.IntN(len(all))], h.columns(kind))
	if h.IntN(4) > 0 {
		_, err := h.as(dataset).Upsert(h.ctx, kindOf[kind], []kinds.Input{r.input()}, edit.Manner{})
		require.Equal(h, h.model.write(dataset, r.thing, r.values), err == nil, "%v: %v", r, err)
		return fmt.Sprint("upsert ", r)
	}
	if h.model.remove(dataset, r.thing); kind == "job" {
		must(h.as(dataset).Delete(h.ctx, kinds.Employments, []string{r.key}))
	} else {
		must(h.as(dataset).DeleteNodes(h.ctx, []string{string(kindOf[kind].Name) + ":" + r.key}))
	}
	return fmt.Sprint("delete ", r.thing)
}

func (h history) sync(dataset string) string {
	company := h.one(companies...)
	listed := slices.DeleteFunc(h.some(people...), func(key string) bool { return !h.model.exists(node("person", key)) })
	if h.model.exists(node("company", company)) {
		must(h.as(dataset).Sync(h.ctx, edit.Relation{Node: domain.ID{Kind: domain.KindCompany, Key: company}, RelatedKind: domain.KindPerson, Related: listed}))
		h.model.sync(dataset, company, listed)
	}
	return fmt.Sprint("sync ", company, listed)
}

func (h history) step() string {
	dataset, roll := h.one(named...), h.IntN(20)
	at := slices.Index(h.model.ranks, dataset)
	switch {
	case roll < 6:
		return dataset + " " + h.load(dataset)
	case roll < 11:
		return "editor " + h.mutate(editors)
	case roll < 12:
		return "editor " + h.sync(editors)
	case roll < 14:
		delete(h.model.before, dataset)
		return dataset + " " + []func(string) string{h.mutate, h.sync}[roll%2](dataset)
	case roll < 17 && h.model.before[dataset] != nil:
		h.undo(h.last[dataset])
		h.model.undo(dataset)
		return dataset + " undo"
	case roll == 19 && at > 0:
		require.NoError(h, datasets.Remove(h.ctx, h.st, dataset))
		h.model.drop(dataset)
		return dataset + " remove"
	case at > 0:
		rank := 1 + h.IntN(len(h.model.ranks)-1)
		require.NoError(h, datasets.Rank(h.ctx, h.st, dataset, rank+1))
		h.model.ranks = slices.Insert(slices.Delete(h.model.ranks, at, at+1), rank, dataset)
		return fmt.Sprint(dataset, " rank ", rank+1)
	}
	return "nothing"
}

func (h history) graph() (lines []string) {
	for kind, fields := range fieldsOf {
		for _, line := range h.lines(kindOf[kind], append([]string{"key"}, fields...)...) {
			lines = append(lines, kind+" "+line)
		}
	}
	for _, link := range kinds.As[*kinds.TraitLink](h.records(kinds.TraitLinks)) {
		lines = append(lines, "industry "+link.Company+" "+link.Trait.Key)
	}
	return lines
}

func TestAnyHistoryEqualsTheNaiveModel(t *testing.T) {
	eachHistory(t, func(d *desk, roll dice) {
		h, steps := history{d, roll, newNaive(), map[string]*ingest.Report{}}, ""
		for range 50 {
			steps += h.step() + "\n"
			require.ElementsMatch(d, h.model.lines(), h.graph(), steps)
			require.Equal(d, h.model.ranks, domain.Map(must(claims.ReadCatalog(d.ctx, d.st)).Datasets, func(one *claims.Dataset) string { return one.Name }), steps)
		}
	})
}

// Command bench measures Interlock beside its peers. Run it with `make bench`; docs/benchmarks.md gives the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Sizes   []int         `default:"100000,1000000" help:"People in each generated graph."`
	Stages  []string      `default:"embedded,copy,neo4j,one-writer,reads,parts,refresh,refresh-neo4j,mutations,mutations-neo4j,dedupe,boards,boards-neo4j" enum:"embedded,copy,neo4j,one-writer,reads,parts,refresh,refresh-neo4j,mutations,mutations-neo4j,dedupe,boards,boards-neo4j,none" help:"What to measure. The report keeps earlier figures of the other stages."`
	Time    time.Duration `default:"10s" help:"Least time for each warm-up and each measurement of reads."`
	Dir     string        `default:".cache/bench" type:"path" help:"Folder for the graphs, the stores and the report."`
	Against string        `type:"path" help:"Another build of interlock, with whose size and reads the refresh stages compare a dataset's, and beside which the mutations stages run."`
	Store   string        `help:"An imported store of the one size given, as a file or a Neo4j address, for the boards stage."`
	Python  string        `default:".cache/bench-venv/bin/python" help:"A Python that has Ladybug."`
}

// run is the benchmark at one size.
type run struct {
	options
	figures
	People int
}

func (r *run) path(name string) string { return filepath.Join(r.Dir, strconv.Itoa(r.People), name) }

// stages are in the order in which they need each other's stores.
var stages = []struct {
	name    string
	measure func(*run, context.Context) error
}{
	{"embedded", (*run).importEmbedded},
	{"copy", (*run).raceCopy},
	{"neo4j", (*run).importNeo4j},
	{"one-writer", (*run).importWithOneWriter},
	{"reads", (*run).measureReads},
	{"parts", (*run).measureParts},
	{"refresh", (*run).refreshEmbedded},
	{"refresh-neo4j", (*run).refreshNeo4j},
	{"mutations", (*run).mutateEmbedded},
	{"mutations-neo4j", (*run).mutateNeo4j},
	{"dedupe", (*run).measureDedupe},
	{"boards", (*run).measureBoards},
	{"boards-neo4j", (*run).measureBoardsOnNeo4j},
}

func main() {
	var chosen options
	command := kong.Parse(&chosen, kong.Description("Measures Interlock beside @neo4j/graphql and Ladybug."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := benchmark(ctx, chosen)
	stop()
	command.FatalIfErrorf(err)
}

func benchmark(ctx context.Context, chosen options) error {
	if chosen.Store != "" && (len(chosen.Sizes) != 1 || !slices.Equal(chosen.Stages, []string{"boards"})) {
		return errors.New("--store goes with --stages boards, and with its one size in --sizes")
	}
	var runs []*run
	for _, people := range chosen.Sizes {
		r := &run{options: chosen, People: people, figures: figures{Imports: map[string]importResult{}, Refreshes: map[string]refreshResult{}}}
		if err := r.generate(ctx); err != nil {
			return err
		}
		if err := r.recall(); err != nil {
			return err
		}
		for _, stage := range stages {
			if !slices.Contains(chosen.Stages, stage.name) {
				continue
			}
			log.Printf("%d people: %s", people, stage.name)
			if err := stage.measure(r, ctx); err != nil {
				return fmt.Errorf("%s at %d people: %w", stage.name, people, err)
			}
			if err := r.save(); err != nil {
				return err
			}
		}
		runs = append(runs, r)
	}
	if chosen.Store != "" { // the other tables would be empty
		var page markdown
		page.boards(runs)
		fmt.Print(page.String())
		return nil
	}
	return writeReport(chosen.Dir, runs)
}

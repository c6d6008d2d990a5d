// Package generate writes a fictional graph of any size in the import layout.
package generate

import (
	"math/rand/v2"
	"time"

	"interlock/domain"
)

// MaxPeople bounds a graph, whose companies are all held in memory.
const MaxPeople = 20_000_000

// Options say which graph to write. The same options give the same bytes.
type Options struct {
	People int
	Seed   uint64
	// Today is the day that the stories' dates lead up to, and changes nothing else. Zero means now.
	Today time.Time
}

// DemoOptions give a graph that imports in a moment.
var DemoOptions = Options{People: 2000, Seed: 1}

// Validate refuses a size that cannot be written.
func (o Options) Validate() error {
	if o.People < 1 || o.People > MaxPeople {
		return domain.Invalid("the number of people must be from 1 to %d", MaxPeople)
	}
	return nil
}

// world is what later tables need to know of earlier ones.
type world struct {
	dice
	Options
	out       *folder
	companies []*company
	// employers draws companies by size: from all of them, or from one sector.
	employers pool
	bySector  map[*sector]*pool
	ministers []*minister
	// retired are the people who have since been ministers.
	retired []*person
	cast    *cast
}

// Write fills dir, which it creates if need be and which must hold none of the tables yet.
func Write(dir string, options Options) error {
	if err := options.Validate(); err != nil {
		return err
	}
	if options.Today.IsZero() {
		options.Today = time.Now()
	}
	out, err := createFolder(dir, options)
	if err != nil {
		return err
	}
	w := &world{dice: dice{rand.New(rand.NewPCG(options.Seed, 0))}, Options: options, out: out, cast: &cast{}}
	if options.People >= CastFrom {
		w.cast = newCast()
	}
	w.foundCompanies()
	w.writePeople()
	w.writeCompanies()
	w.writeMinisters()
	w.writeStories()
	// A stream of their own, and the last rows: whatever is added from here on leaves a seed's other rows as they were.
	w.dice = dice{rand.New(rand.NewPCG(options.Seed, 1))}
	w.writeOwnerships()
	w.writeGovernment()
	return out.close()
}

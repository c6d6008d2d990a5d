package main

import (
	"fmt"
	"time"

	"interlock/internal/generate"
)

type generateCommand struct {
	Dir    string    `arg:"" help:"Folder to write. It must hold no tables yet."`
	People int       `required:"" placeholder:"N" help:"Number of people. Each 1,000 bring 200 companies, about 2,500 jobs, 50 ownerships and 100 stories."`
	Seed   uint64    `default:"1" help:"The same seed, size and day give the same files."`
	Today  time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"Day that the stories' dates lead up to (default: today)."`
}

func (c *generateCommand) Validate() error { return onDisk(c.Dir) }

func (c *generateCommand) Run(to console) error {
	options := generate.Options{People: c.People, Seed: c.Seed, Today: c.Today}
	if err := options.Validate(); err != nil {
		return exitError{exitUsage, err}
	}
	if err := generate.Write(c.Dir, options); err != nil {
		return err
	}
	_, err := fmt.Fprintf(to.out, "Wrote a fictional graph to %s. Load it with interlock import.\n", c.Dir)
	return err
}

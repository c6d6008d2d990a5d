package generate

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
)

// The demo's datasets, highest first.
const (
	DemoRegister = "fictional-register"
	DemoCRM      = "fictional-crm"
)

// WriteSecondOpinion fills a new folder with what a CRM might say of the cast. It
// disagrees with Write on Northwind's staff, and on when Pat came to Lanternfish.
func WriteSecondOpinion(dir string) error {
	cast := newCast()
	northwind, pat := cast.companies[0], cast.people[0]
	earlier := pat.jobs[1]
	job := &kinds.Employment{Person: pat.key, Company: earlier.company.key(), Title: pat.profession.titles[earlier.level]}
	job.Start = domain.PartialDate(earlier.start.String())
	tables := map[string][][]string{
		"companies":   {{"key", "headcount"}, {northwind.key(), strconv.Itoa(northwind.headcount + 50)}},
		"employments": {{"key", "person", "company", "start"}, {kinds.DerivedKey(job), job.Person, job.Company, "2011"}},
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for name, rows := range tables {
		file, err := os.Create(filepath.Join(dir, name+".csv"))
		if err != nil {
			return err
		}
		if err := errors.Join(csv.NewWriter(file).WriteAll(rows), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

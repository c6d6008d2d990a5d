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
// It also knows some directors, and has one company twice.
func WriteSecondOpinion(dir string) error {
	cast := newCast()
	northwind, pat := cast.companies[0], cast.people[0]
	earlier := pat.jobs[1]
	job := &kinds.Employment{Person: pat.key, Company: earlier.company.key(), Title: pat.profession.titles[earlier.level]}
	job.Start = domain.PartialDate(earlier.start.String())
	tables := map[string][][]string{
		"companies": {
			{"key", "headcount", "name", "domain", "city"},
			{northwind.key(), strconv.Itoa(northwind.headcount + 50), "", "", ""},
			{"tidewrack", "75", "Tidewrack Ferries Ltd", "tidewrack.example", "Plymouth"},
			{"tidewrack-2", "80", "Tidewrack Ferries", "", ""},
		},
		"people": {{"key", "name"}, {"ines", "Ines Calloquay"}, {"tobias", "Tobias Wrenmark"}, {"maud", "Maud Ellesgate"}},
		"employments": {
			{"key", "person", "company", "start", "end", "current", "title"},
			{kinds.DerivedKey(job), job.Person, job.Company, "2011", "", "", ""},
			{"", "ines", Northwind, "2018", "", "true", "Chair of the Board"},
			{"", "ines", Oakhollow, "2012", "", "true", "Non-executive Director"},
			{"", "tobias", Northwind, "2020", "", "true", "Non-executive Director"},
			{"", "tobias", Oakhollow, "2015", "2023", "", "Non-executive Director"},
			{"", "maud", Northwind, "2009", "2019", "", "Non-executive Director"},
		},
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

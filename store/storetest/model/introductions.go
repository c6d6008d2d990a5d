package model

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Introduction is one answer of Query.introductions. Its kind is ALUMNUS where DaysTogether is 0.
type Introduction struct {
	Introducer, Contact string
	DaysTogether        int
}

// Introductions is Query.introductions, without via: see CheckIntroduction. An empty skill or title sets no condition.
func (g *Graph) Introductions(from, to, skill, title string, today domain.Day) []Introduction {
	g = g.On(today)
	var contacts []*kinds.Person
	for _, person := range g.Employees(to, current) {
		hasTitle := slices.ContainsFunc(g.EmploymentsOf(domain.KindPerson, person.Key, current), func(job *kinds.Employment) bool {
			return job.Company == to && hasWords(job.Title, title)
		})
		if hasTitle && (skill == "" || slices.Contains(domain.TraitKeys(person.Skills), domain.TraitKey(skill))) {
			contacts = append(contacts, person)
		}
	}
	var found []Introduction
	for _, introducer := range g.Employees(from, current) {
		career := g.EmploymentsOf(domain.KindPerson, introducer.Key, nil)
		for _, contact := range contacts {
			days := daysTogether(career, g.EmploymentsOf(domain.KindPerson, contact.Key, nil), today)
			if introducer != contact && (days > 0 || slices.Contains(domain.Map(career, companyOf), to)) {
				found = append(found, Introduction{introducer.Key, contact.Key, days})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Introduction) int { return b.DaysTogether - a.DaysTogether })
	return found
}

func hasWords(text, words string) bool {
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool {
		return !regexp.MustCompile(`(?i)(^|\PL)` + regexp.QuoteMeta(word) + `($|\PL)`).MatchString(text)
	})
}

func daysTogether(mine, theirs []*kinds.Employment, today domain.Day) int {
	days := map[domain.Day]bool{}
	for _, a := range mine {
		for _, b := range theirs {
			shared, overlap := together(a, b, today)
			for day := shared.From; overlap && day <= shared.To; day++ {
				days[day] = true
			}
		}
	}
	return len(days)
}

// CheckIntroduction says what is wrong, if anything, with via as the two jobs behind an introduction at the company to.
func (g *Graph) CheckIntroduction(to string, today domain.Day, found Introduction, via []*kinds.Employment) error {
	if !slices.Equal(domain.Map(via, personOf), []string{found.Introducer, found.Contact}) {
		return fmt.Errorf("%+v does not rest on a job of each", found)
	}
	_, tied := together(via[0], via[1], today)
	if found.DaysTogether == 0 {
		tied = via[0].Company == to && via[1].Company == to && statusOn(via[1].Stint, today) == domain.StatusCurrent
	}
	if stored := []*kinds.Employment{g.Employments[via[0].Key], g.Employments[via[1].Key]}; !tied || !reflect.DeepEqual(via, stored) {
		return fmt.Errorf("the jobs %+v and %+v do not bear out %+v", via[0], via[1], found)
	}
	return nil
}

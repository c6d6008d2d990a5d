package sqlite

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func TestAFilterStartsFromItsNarrowestPartAtAnyDepth(t *testing.T) {
	s := openAt(t, newPath(t))
	var graph []kinds.Record
	for i, key := range numbered("k", 50) {
		firm := &kinds.Company{Naming: kinds.Naming{Key: key}, Country: "GB", City: "Leeds"}
		job := &kinds.Employment{Key: key, Person: key, Company: key, Title: "Clerk"}
		switch i {
		case 0:
			firm.City = "York"
		case 1:
			firm.Country = "DK"
		case 2:
			job.Title = "CTO"
		}
		graph = append(graph, firm, &kinds.Person{Naming: kinds.Naming{Key: key}}, job)
	}
	apply(t, s, &edits{put: graph})
	for index, wanted := range map[string][3]string{
		"company_by_city": {"York", "GB", "clerk"}, "company_by_country": {"Leeds", "DK", "clerk"}, "employment_by_role (role=?)": {"Leeds", "GB", "cto"},
	} {
		employer := &domain.CompanyFilter{Cities: wanted[:1], Countries: wanted[1:2], Not: &domain.CompanyFilter{Text: "none"}}
		jobs := &domain.JobFilter{Titles: wanted[2:], Company: employer}
		plans := plansOf(t, s, func(ctx context.Context) {
			assert.Len(t, must(s.Find(ctx, kinds.People, store.PersonFilter(&domain.PersonFilter{Job: jobs}), kinds.Order{}, domain.Window{First: 5})).Items, 1)
			assert.Len(t, must(s.Employments(ctx, store.JobFilter(jobs), domain.Window{First: 5})).Items, 1)
		})
		assert.Contains(t, plans["find-person"], index)
		assert.Contains(t, plans["find-employment"], index)
	}
}

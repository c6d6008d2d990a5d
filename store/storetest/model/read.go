package model

import (
	"context"
	"errors"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Read copies a store's whole graph, apart from its terms, which no store lists.
func Read(ctx context.Context, from store.Reader) (*Graph, error) {
	companies, companiesErr := from.FindCompanies(ctx, store.CompanyScope{}, domain.CompanyOrder{}, domain.Everything)
	people, peopleErr := from.FindPeople(ctx, store.PersonScope{}, domain.Everything)
	ministers, ministersErr := from.FindMinisters(ctx, domain.Everything)
	stories, storiesErr := from.FindStories(ctx, domain.StoryFilter{}, domain.Everything)
	if err := errors.Join(companiesErr, peopleErr, ministersErr, storiesErr); err != nil {
		return nil, err
	}
	all := &store.Changes{Companies: companies.Items, People: people.Items, Ministers: ministers.Items}
	err := errors.Join(
		readCompanyLinks(ctx, from, keysOf(companies.Items), all),
		readMaids(ctx, from, keysOf(people.Items), all),
		readStories(ctx, from, keysOf(stories.Items), all),
	)
	if err != nil {
		return nil, err
	}
	return New(all), nil
}

func readCompanyLinks(ctx context.Context, from store.Reader, keys []string, into *store.Changes) error {
	traits, traitsErr := from.TraitLinks(ctx, keys, nil)
	jobs, jobsErr := from.Employments(ctx, domain.KindCompany, keys, nil, domain.Everything)
	investments, investmentsErr := from.Investments(ctx, keys, store.Made, domain.Everything)
	competitors, competitorsErr := from.StatedCompetitors(ctx, keys)
	if err := errors.Join(traitsErr, jobsErr, investmentsErr, competitorsErr); err != nil {
		return err
	}
	into.TraitLinks = slices.Concat(traits...)
	for i, key := range keys {
		into.Employments = append(into.Employments, jobs[i].Items...)
		into.Investments = append(into.Investments, investments[i].Items...)
		for _, competitor := range competitors[i] {
			into.Competitions = append(into.Competitions, domain.Competition{Company: key, Competitor: competitor})
		}
	}
	return nil
}

func readMaids(ctx context.Context, from store.Reader, people []string, into *store.Changes) error {
	lists, err := from.Maids(ctx, people)
	for i, maids := range lists {
		into.Maids = append(into.Maids, store.PersonMaids{Person: people[i], Maids: maids})
	}
	return err
}

func readStories(ctx context.Context, from store.Reader, keys []string, into *store.Changes) error {
	articles, articlesErr := from.Articles(ctx, keys)
	links, linksErr := from.StoryLinks(ctx, keys)
	ambiguities, ambiguitiesErr := from.Ambiguities(ctx, keys)
	into.Stories, into.StoryLinks = articles, slices.Concat(links...)
	for i, list := range ambiguities {
		into.Ambiguities = append(into.Ambiguities, store.StoryAmbiguities{Story: keys[i], Ambiguities: list})
	}
	return errors.Join(articlesErr, linksErr, ambiguitiesErr)
}

func keysOf[T domain.Node](nodes []T) []string {
	return domain.Map(nodes, func(node T) string { return node.ID().Key })
}

package export

import (
	"cmp"
	"context"
	"errors"

	"interlock/domain"
	"interlock/store"
)

// How many nodes are held at once, with their links. A story's body may have a megabyte.
const (
	nodesAtOnce   = 2000
	storiesAtOnce = 100
)

// walker reads the graph a page at a time.
type walker struct {
	from store.Reader
	into form
	out  *folder
}

// walk reads suppressions last: without a snapshot, an erasure made meanwhile then holds at the import.
func (w *walker) walk(ctx context.Context) error {
	parts := []func(context.Context) error{w.companies, w.people, w.ministers, w.stories, w.shared, w.suppressions}
	for _, part := range parts {
		if err := part(ctx); err != nil {
			return err
		}
	}
	return nil
}

// pages is store.Walk that stops at the first failure to write.
func pages[T any](w *walker, size int, read func(domain.Window) (domain.Page[T], error), position func(T) domain.Position, visit func([]T) error) error {
	return store.Walk(size, read, position, func(items []T) error {
		err := visit(items)
		return cmp.Or(err, w.out.err)
	})
}

// oneByOne visits a page's items, which need nothing more from the store.
func oneByOne[T any](visit func(T)) func([]T) error {
	return func(items []T) error {
		each(items, visit)
		return nil
	}
}

func each[T any](items []T, visit func(T)) {
	for _, item := range items {
		visit(item)
	}
}

func keysOf[T domain.Node](nodes []T) []string {
	return domain.Map(nodes, func(node T) string { return node.ID().Key })
}

func (w *walker) companies(ctx context.Context) error {
	read := func(window domain.Window) (domain.Page[*domain.Company], error) {
		return w.from.FindCompanies(ctx, store.CompanyScope{}, domain.CompanyOrder{}, window)
	}
	return pages(w, nodesAtOnce, read, store.KeyPosition, func(companies []*domain.Company) error {
		keys := keysOf(companies)
		traits, traitsErr := w.from.TraitLinks(ctx, keys, nil)
		competitors, competitorsErr := w.from.StatedCompetitors(ctx, keys)
		investments, investmentsErr := w.from.Investments(ctx, keys, store.Made, domain.Everything)
		if err := cmp.Or(traitsErr, competitorsErr, investmentsErr); err != nil {
			return err
		}
		for i, company := range companies {
			w.into.company(company, traits[i])
			for _, competitor := range competitors[i] {
				w.into.competition(domain.Competition{Company: company.Key, Competitor: competitor})
			}
			each(investments[i].Items, w.into.investment)
		}
		return nil
	})
}

func (w *walker) people(ctx context.Context) error {
	read := func(window domain.Window) (domain.Page[*domain.Person], error) {
		return w.from.FindPeople(ctx, store.PersonScope{}, window)
	}
	return pages(w, nodesAtOnce, read, store.KeyPosition, func(people []*domain.Person) error {
		keys := keysOf(people)
		maids, maidsErr := w.from.Maids(ctx, keys)
		jobs, jobsErr := w.from.Employments(ctx, domain.KindPerson, keys, nil, domain.Everything)
		if err := cmp.Or(maidsErr, jobsErr); err != nil {
			return err
		}
		for i, person := range people {
			w.into.person(person, maids[i])
			w.career(jobs[i].Items, domain.Today(ctx))
		}
		return nil
	})
}

// career puts implied jobs last: a detailed job in a later batch of an import would replace them.
func (w *walker) career(jobs []*domain.Employment, today domain.Day) {
	var implied []*domain.Employment
	for _, job := range jobs {
		if job.Implied() {
			implied = append(implied, job)
		} else {
			w.into.employment(job.Settled(today))
		}
	}
	each(implied, w.into.employment)
}

func (w *walker) ministers(ctx context.Context) error {
	read := func(window domain.Window) (domain.Page[*domain.Minister], error) {
		return w.from.FindMinisters(ctx, window)
	}
	return pages(w, nodesAtOnce, read, store.KeyPosition, oneByOne(w.into.minister))
}

func (w *walker) stories(ctx context.Context) error {
	read := func(window domain.Window) (domain.Page[*domain.Story], error) {
		return w.from.FindStories(ctx, domain.StoryFilter{}, window)
	}
	return pages(w, storiesAtOnce, read, (*domain.Story).Position, func(stories []*domain.Story) error {
		keys := keysOf(stories)
		articles, articlesErr := w.from.Articles(ctx, keys)
		links, linksErr := w.from.StoryLinks(ctx, keys)
		ambiguities, ambiguitiesErr := w.from.Ambiguities(ctx, keys)
		if err := cmp.Or(articlesErr, linksErr, ambiguitiesErr); err != nil {
			return err
		}
		for i, article := range articles {
			if article != nil { // without a snapshot, it may have been deleted since
				w.into.story(article, ambiguities[i])
				each(links[i], w.into.storyLink)
			}
		}
		return nil
	})
}

func (w *walker) shared(ctx context.Context) error { return w.into.shared(ctx, w) }

func (w *walker) traits(ctx context.Context, kind domain.Kind, visit func(*domain.Trait)) error {
	read := func(window domain.Window) (domain.Page[*domain.Trait], error) {
		return w.from.FindTraits(ctx, kind, "", window)
	}
	return pages(w, nodesAtOnce, read, store.KeyPosition, oneByOne(visit))
}

func (w *walker) suppressions(ctx context.Context) error {
	ofKind := func(kind domain.SuppressionKind) error {
		read := func(window domain.Window) (domain.Page[domain.Suppression], error) {
			return w.from.Suppressions(ctx, kind, window)
		}
		position := func(one domain.Suppression) domain.Position { return domain.Position{Key: one.Hash} }
		return pages(w, nodesAtOnce, read, position, oneByOne(w.into.suppression))
	}
	return errors.Join(ofKind(domain.SuppressMaid), ofKind(domain.SuppressPerson))
}

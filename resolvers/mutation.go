package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/access"
)

type mutationResolver struct{ *resolver }

// mutate runs a write if the caller may write and has the further scopes.
func mutate[T any](ctx context.Context, write func() (T, error), further ...domain.Scope) (result T, err error) {
	for _, scope := range append([]domain.Scope{domain.ScopeWrite}, further...) {
		if err := access.Require(ctx, scope); err != nil {
			return result, err
		}
	}
	return write()
}

func (r mutationResolver) UpsertCompanies(ctx context.Context, inputs []*graph.CompanyInput, dropped domain.DroppedProducts) ([]*graph.Company, error) {
	companies, err := mutate(ctx, func() ([]*domain.Company, error) {
		return r.Editor.UpsertCompanies(ctx, domain.Map(inputs, companyInput), dropped)
	})
	return listed(ctx, companies, err, (*arrival).company)
}

func (r mutationResolver) UpsertPeople(ctx context.Context, inputs []*graph.PersonInput) ([]*graph.Person, error) {
	var scopes []domain.Scope
	if slices.ContainsFunc(inputs, func(input *graph.PersonInput) bool { return input.Email.IsSet() || input.Phone.IsSet() }) {
		scopes = append(scopes, domain.ScopeContact)
	}
	if slices.ContainsFunc(inputs, func(input *graph.PersonInput) bool { return input.Maids.IsSet() }) {
		scopes = append(scopes, domain.ScopeIdentity)
	}
	people, err := mutate(ctx, func() ([]*domain.Person, error) {
		return r.Editor.UpsertPeople(ctx, domain.Map(inputs, personInput))
	}, scopes...)
	return listed(ctx, people, err, (*arrival).person)
}

func (r mutationResolver) UpsertMinisters(ctx context.Context, inputs []*graph.MinisterInput) ([]*graph.Minister, error) {
	ministers, err := mutate(ctx, func() ([]*domain.Minister, error) {
		return r.Editor.UpsertMinisters(ctx, domain.Map(inputs, ministerInput))
	})
	return listed(ctx, ministers, err, (*arrival).minister)
}

func (r mutationResolver) UpsertStories(ctx context.Context, inputs []*graph.StoryInput) ([]*graph.Story, error) {
	articles, err := mutate(ctx, func() ([]*domain.Article, error) {
		return r.Editor.UpsertStories(ctx, domain.Map(inputs, storyInput))
	})
	return listed(ctx, articles, err, func(arrived *arrival, article *domain.Article) *graph.Story { return arrived.story(&article.Story) })
}

func (r mutationResolver) UpsertEmployments(ctx context.Context, inputs []*graph.EmploymentInput, replace bool) ([]*graph.Employment, error) {
	jobs, err := mutate(ctx, func() ([]*domain.Employment, error) {
		return r.Editor.UpsertEmployments(ctx, domain.Map(inputs, employmentInput), replace)
	})
	return listed(ctx, jobs, err, (*arrival).employment)
}

func (r mutationResolver) DeleteEmployments(ctx context.Context, keys []string) (int, error) {
	return mutate(ctx, func() (int, error) { return r.Editor.DeleteEmployments(ctx, keys) })
}

func (r mutationResolver) DeleteNodes(ctx context.Context, ids []string) (int, error) {
	return mutate(ctx, func() (int, error) { return r.Editor.DeleteNodes(ctx, ids) })
}

func (r mutationResolver) SetMention(ctx context.Context, story, entity string, verdict domain.Verdict) (*graph.Story, error) {
	return mutate(ctx, func() (*graph.Story, error) {
		id, err := domain.ParseID(entity)
		if err != nil {
			return nil, err
		}
		if err := r.Editor.SetMention(ctx, story, id, verdict); err != nil {
			return nil, err
		}
		return queryResolver(r).Story(ctx, story)
	})
}

func (r mutationResolver) OptOutMaids(ctx context.Context, maids []string) (int, error) {
	return mutate(ctx, func() (int, error) { return r.Editor.OptOutMaids(ctx, maids) }, domain.ScopeIdentity)
}

func (r mutationResolver) ErasePerson(ctx context.Context, key string) (bool, error) {
	return mutate(ctx, func() (bool, error) { return r.Editor.ErasePerson(ctx, key) })
}

func (r mutationResolver) RefreshEmbeddings(ctx context.Context) (*graph.Status, error) {
	return mutate(ctx, func() (*graph.Status, error) {
		if err := r.Editor.RefreshEmbeddings(ctx); err != nil {
			return nil, err
		}
		return queryResolver(r).Status(ctx)
	})
}

package resolvers

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/edit"
)

type mutationResolver struct{ *resolver }

// mutate runs a write if the caller may write and has the further scopes.
func mutate[T any](ctx context.Context, write func() (T, error), further ...domain.Scope) (result T, err error) {
	if err := permit(ctx, append([]domain.Scope{domain.ScopeWrite}, further...)...); err != nil {
		return result, err
	}
	return write()
}

// mutateAs is mutate for a write that may name its dataset.
func mutateAs[T any](ctx context.Context, r *resolver, dataset *string, write func(*edit.Editor) (T, error), further ...domain.Scope) (T, error) {
	return mutate(ctx, func() (none T, _ error) {
		editor, err := r.Editor.As(dataset)
		if err != nil {
			return none, err
		}
		return write(editor)
	}, further...)
}

// upsert writes the inputs of a kind, if the caller has the scopes of all the fields that they give.
func upsert[T kinds.Record, N any](ctx context.Context, r *resolver, dataset *string, kind *kinds.Kind, given []kinds.Values, manner edit.Manner, view func(*arrival, T) N) ([]N, error) {
	inputs := inputsOf(kind, given)
	records, err := mutateAs(ctx, r, dataset, func(editor *edit.Editor) ([]kinds.Record, error) {
		return editor.Upsert(ctx, kind, inputs, manner)
	}, slices.Concat(domain.Map(inputs, kinds.Input.Scopes)...)...)
	return listed(ctx, kinds.As[T](records), err, view)
}

func inputsOf(kind *kinds.Kind, given []kinds.Values) []kinds.Input {
	return domain.Map(given, func(values kinds.Values) kinds.Input {
		in := kind.Input(nil)
		for name, value := range values {
			switch objects := value.(type) {
			case []kinds.Values:
				value = inputsOf(kinds.Investments, objects)
			case *string:
				if name == "ifVersion" && objects == nil { // It sets no condition, where any other null clears.
					continue
				}
			case []*domain.Identifier:
				value = domain.Map(objects, identifierText)
			}
			in.Set(kind.Field(name), value)
		}
		return in
	})
}

// identifierText spoils a scheme that has a colon, which would otherwise pass a part of itself to the value.
func identifierText(in *domain.Identifier) string {
	return domain.Identifier{Scheme: strings.ReplaceAll(in.Scheme, ":", "?"), Value: in.Value}.String()
}

func (r mutationResolver) UpsertCompanies(ctx context.Context, inputs []kinds.Values, dropped domain.DroppedProducts, dataset *string) ([]*graph.Company, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Companies, inputs, edit.Manner{Dropped: dropped}, (*arrival).company)
}

func (r mutationResolver) UpsertPeople(ctx context.Context, inputs []kinds.Values, dataset *string) ([]*graph.Person, error) {
	return upsert(ctx, r.resolver, dataset, kinds.People, inputs, edit.Manner{}, (*arrival).person)
}

func (r mutationResolver) UpsertMinisters(ctx context.Context, inputs []kinds.Values, dataset *string) ([]*graph.Minister, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Ministers, inputs, edit.Manner{}, (*arrival).minister)
}

func (r mutationResolver) UpsertStories(ctx context.Context, inputs []kinds.Values, dataset *string) ([]*graph.Story, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Stories, inputs, edit.Manner{}, (*arrival).story)
}

func (r mutationResolver) UpsertEmployments(ctx context.Context, inputs []kinds.Values, replace bool, dataset *string) ([]*graph.Employment, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Employments, inputs, edit.Manner{Replace: replace}, (*arrival).employment)
}

func (r mutationResolver) DeleteEmployments(ctx context.Context, keys []string, dataset *string) (int, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (int, error) { return editor.Delete(ctx, kinds.Employments, keys) })
}

func (r mutationResolver) UpsertInvestments(ctx context.Context, investor string, inputs []kinds.Values, dataset *string) ([]*graph.Investment, error) {
	for _, values := range inputs {
		values["investor"] = investor
	}
	return upsert(ctx, r.resolver, dataset, kinds.Investments, inputs, edit.Manner{}, (*arrival).investment)
}

func (r mutationResolver) DeleteInvestments(ctx context.Context, keys []string, dataset *string) (int, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (int, error) { return editor.Delete(ctx, kinds.Investments, keys) })
}

func (r mutationResolver) SetCompetition(ctx context.Context, a, b string, compete bool, dataset *string) (bool, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (bool, error) { return compete, editor.SetCompetition(ctx, a, b, compete) })
}

func (r mutationResolver) DeleteNodes(ctx context.Context, ids []string, dataset *string) (int, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (int, error) { return editor.DeleteNodes(ctx, ids) })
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
		return r.judged(ctx, story)
	})
}

func (r mutationResolver) SettleMention(ctx context.Context, story, text string, entity *string) (*graph.Story, error) {
	return mutate(ctx, func() (_ *graph.Story, err error) {
		var id domain.ID
		if entity != nil {
			if id, err = domain.ParseID(*entity); err != nil {
				return nil, err
			}
		}
		if err := r.Editor.SettleMention(ctx, story, text, id); err != nil {
			return nil, err
		}
		return r.judged(ctx, story)
	})
}

func (r mutationResolver) ReopenMention(ctx context.Context, story, text string) (*graph.Story, error) {
	return mutate(ctx, func() (*graph.Story, error) {
		if err := r.Editor.ReopenMention(ctx, story, text); err != nil {
			return nil, err
		}
		return r.judged(ctx, story)
	})
}

// judged reads a story after a verdict on it, by when another write may have deleted it.
func (r mutationResolver) judged(ctx context.Context, key string) (*graph.Story, error) {
	story, err := queryResolver(r).Story(ctx, key)
	if story == nil && err == nil {
		err = domain.Errorf(domain.CodeNotFound, "story: it has just been deleted")
	}
	return story, err
}

func (r mutationResolver) SetLinking(ctx context.Context, entity string, linking domain.Linking) (graph.Entity, error) {
	return mutate(ctx, func() (graph.Entity, error) {
		id, err := domain.ParseID(entity)
		if err != nil {
			return nil, err
		}
		changed, err := r.Editor.SetLinking(ctx, id, linking)
		if err != nil {
			return nil, err
		}
		return counted(ctx, arrive(ctx).node(changed).(graph.Entity), 1, nil)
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

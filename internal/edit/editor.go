package edit

import (
	"context"
	"errors"

	"interlock/domain"
	"interlock/store"
)

// Editor runs the API's writes. Each is atomic: if any input has a problem, nothing is written.
type Editor struct {
	store  store.Store
	limits domain.Limits
	wake   func()
}

// New makes an Editor. wake is called after each write that queued background work.
func New(st store.Store, limits domain.Limits, wake func()) *Editor {
	return &Editor{st, limits, wake}
}

// write commits what build plans, and returns build's result.
func write[T any](ctx context.Context, e *Editor, build func(*Plan) (T, error)) (result T, err error) {
	var plan *Plan
	err = e.store.Write(ctx, func(reader store.Reader) (_ *store.Changes, err error) {
		plan = NewPlan(reader, Options{Limits: e.limits})
		if result, err = build(plan); err != nil {
			return nil, err
		}
		return plan.Changes(), plan.refusal()
	})
	if err != nil {
		var none T
		return none, err
	}
	if len(plan.changes.Enqueue) > 0 {
		e.wake()
	}
	return result, nil
}

// apply is write without a result.
func (e *Editor) apply(ctx context.Context, build func(*Plan) error) error {
	_, err := write(ctx, e, func(p *Plan) (struct{}, error) { return struct{}{}, build(p) })
	return err
}

// UpsertCompanies creates or updates companies.
func (e *Editor) UpsertCompanies(ctx context.Context, inputs []domain.CompanyInput, dropped domain.DroppedProducts) ([]*domain.Company, error) {
	return write(ctx, e, func(p *Plan) ([]*domain.Company, error) {
		p.options.Dropped = dropped
		return p.Companies(ctx, inputs)
	})
}

// UpsertPeople creates or updates people.
func (e *Editor) UpsertPeople(ctx context.Context, inputs []domain.PersonInput) ([]*domain.Person, error) {
	return write(ctx, e, func(p *Plan) ([]*domain.Person, error) { return p.People(ctx, inputs) })
}

// UpsertMinisters creates or updates ministers.
func (e *Editor) UpsertMinisters(ctx context.Context, inputs []domain.MinisterInput) ([]*domain.Minister, error) {
	return write(ctx, e, func(p *Plan) ([]*domain.Minister, error) { return p.Ministers(ctx, inputs) })
}

// UpsertStories creates or updates stories.
func (e *Editor) UpsertStories(ctx context.Context, inputs []domain.StoryInput) ([]*domain.Article, error) {
	return write(ctx, e, func(p *Plan) ([]*domain.Article, error) { return p.Stories(ctx, inputs) })
}

// UpsertEmployments creates or updates jobs. With replace, every other job of the people named is removed.
func (e *Editor) UpsertEmployments(ctx context.Context, inputs []domain.EmploymentInput, replace bool) ([]*domain.Employment, error) {
	return write(ctx, e, func(p *Plan) ([]*domain.Employment, error) { return p.Employments(ctx, inputs, replace) })
}

// DeleteEmployments returns how many of the jobs existed.
func (e *Editor) DeleteEmployments(ctx context.Context, keys []string) (int, error) {
	return write(ctx, e, func(p *Plan) (int, error) { return p.removeEmployments(ctx, keys) })
}

// DeleteNodes deletes entities and stories by global id, and returns how many existed.
func (e *Editor) DeleteNodes(ctx context.Context, globalIDs []string) (int, error) {
	ids, err := parseEach("ids", globalIDs, func(text string) (domain.ID, error) {
		id, err := domain.ParseID(text)
		if err == nil && !id.Kind.IsEntity() && id.Kind != domain.KindStory {
			err = domain.Invalid("only a Company, a Person, a Minister or a Story can be deleted")
		}
		return id, err
	})
	if err != nil {
		return 0, err
	}
	return write(ctx, e, func(p *Plan) (int, error) { return p.removeNodes(ctx, ids) })
}

// SetMention records an editor's verdict; VerdictNone withdraws it.
func (e *Editor) SetMention(ctx context.Context, story string, entity domain.ID, verdict domain.Verdict) error {
	err := e.apply(ctx, func(p *Plan) error {
		return p.StoryLinks(ctx, []domain.StoryLinkInput{{Story: story, Entity: entity, Verdict: domain.Set(verdict)}})
	})
	// The caller sent arguments, not a list.
	if problem, ok := errors.AsType[*domain.InputError](err); ok {
		return domain.Errorf(domain.CodeOf(problem), "%s: %v", problem.Field, problem.Err)
	}
	return err
}

// OptOutMaids removes ad IDs for good, and returns how many of them someone held.
func (e *Editor) OptOutMaids(ctx context.Context, texts []string) (int, error) {
	maids, err := parseEach("maids", texts, domain.ParseMaid)
	if err != nil {
		return 0, err
	}
	return write(ctx, e, func(p *Plan) (int, error) { return p.optOut(ctx, maids) })
}

// ErasePerson removes a person and their ad IDs for good, and reports whether the person existed.
func (e *Editor) ErasePerson(ctx context.Context, key string) (bool, error) {
	if err := keyProblem(key, &e.limits); err != nil {
		return false, err
	}
	existing, err := write(ctx, e, func(p *Plan) (int, error) { return p.erase(ctx, []string{key}) })
	return existing > 0, err
}

// RefreshEmbeddings queues a full recomputation of the vectors.
func (e *Editor) RefreshEmbeddings(ctx context.Context) error {
	return e.apply(ctx, func(p *Plan) error {
		p.enqueue(store.TaskRebuildVectors, "", 0)
		return nil
	})
}

func parseEach[T any](list string, texts []string, parse func(string) (T, error)) ([]T, error) {
	values := make([]T, len(texts))
	for i, text := range texts {
		var err error
		if values[i], err = parse(text); err != nil {
			return nil, &domain.InputError{List: list, Index: i, Err: err}
		}
	}
	return values, nil
}

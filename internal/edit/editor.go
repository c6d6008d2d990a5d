package edit

import (
	"cmp"
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/access"
	"interlock/internal/claims"
	"interlock/internal/fair"
	"interlock/store"
	"interlock/store/gather"
)

// Editor runs the API's writes. Each is atomic: if any input has a problem, nothing is written.
type Editor struct {
	store  store.Writer
	limits domain.Limits
	wake   func()
	// dataset, unless empty, is the one that the caller has named.
	dataset string
	// unlisted is for a large import's suppressions.
	unlisted bool
}

// New makes an Editor. wake is called after each write that queued background work.
func New(st store.Writer, limits domain.Limits, wake func()) *Editor {
	return &Editor{store: st, limits: limits, wake: wake}
}

// As gives an Editor that writes as a dataset. Without one, that is the caller's own, or else the default.
func (e *Editor) As(dataset *string) (*Editor, error) {
	if dataset == nil {
		return e, nil
	}
	named := *e
	named.dataset = *dataset
	return &named, claims.CheckName(*dataset)
}

// write commits what build plans as the word of the caller's dataset, and returns build's result.
func write[T any](ctx context.Context, e *Editor, build func(*Plan) (T, error)) (result T, err error) {
	bound := access.CallerOf(ctx).Dataset
	if bound != "" && e.dataset != "" && !claims.SameName(bound, e.dataset) {
		return result, domain.Errorf(domain.CodeForbidden, "this key writes only as the dataset %s", bound)
	}
	return writeAs(ctx, e, cmp.Or(bound, e.dataset), build)
}

// enact is write for what is no dataset's word, and holds for all.
func enact[T any](ctx context.Context, e *Editor, build func(*Plan) (T, error)) (T, error) {
	return writeAs(ctx, e, claims.DefaultName, func(p *Plan) (T, error) {
		p.heard = true
		return build(p)
	})
}

func writeAs[T any](ctx context.Context, e *Editor, dataset string, build func(*Plan) (T, error)) (result T, err error) {
	var plan *Plan
	err = e.store.Write(gather.Willing(ctx, fair.WriteAlone), func(reader store.Reader) (_ *store.Changes, err error) {
		options := Options{Author: claims.Author{Dataset: dataset}, Limits: e.limits, Caller: access.CallerOf(ctx).Name, Unlisted: e.unlisted}
		if plan, err = Begin(ctx, reader, options); err != nil {
			return nil, err
		}
		if result, err = build(plan); err != nil {
			return nil, err
		}
		if len(plan.Problems) > 0 {
			return nil, plan.Problems[0]
		}
		return plan.Changes(ctx)
	})
	if err != nil {
		var none T
		return none, err
	}
	chargeLogged(domain.MeterOf(ctx), plan.changes.Log.Append)
	if len(plan.changes.Enqueue) > 0 {
		e.wake()
	}
	return result, nil
}

// chargeLogged has a caller pay for long entries, since a small request can replace a large value.
func chargeLogged(meter *domain.Meter, entries []store.Entry) {
	var weight domain.Weight
	for _, entry := range entries {
		weight.AddText(len(entry.Body))
	}
	if meter != nil {
		meter.Carry(weight.Long)
	}
}

// Upsert creates or updates records of one kind, and returns each input's as it shows. One that an editor has deleted is as the writer has it.
func (e *Editor) Upsert(ctx context.Context, kind *kinds.Kind, inputs []kinds.Input, manner Manner) ([]kinds.Record, error) {
	return write(ctx, e, func(p *Plan) ([]kinds.Record, error) {
		p.options.Manner = manner
		records, err := p.Upsert(ctx, kind, inputs)
		if err != nil || len(p.Problems) > 0 {
			return nil, err
		}
		err = p.conclude(ctx)
		return domain.Map(records, func(own kinds.Record) kinds.Record { return cmp.Or(p.showing(kind, kinds.KeyOf(own)), own) }), err
	})
}

// Delete deletes links by key, and returns how many existed.
func (e *Editor) Delete(ctx context.Context, kind *kinds.Kind, keys []string) (int, error) {
	return write(ctx, e, func(p *Plan) (int, error) { return p.remove(ctx, kind, keys) })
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
	return write(ctx, e, func(p *Plan) (existing int, _ error) {
		for _, id := range domain.DistinctBy(ids, func(id domain.ID) domain.Kind { return id.Kind }) {
			removed, err := p.remove(ctx, kinds.Named(id.Kind), domain.KeysOf(id.Kind, ids))
			if existing += removed; err != nil {
				return 0, err
			}
		}
		return existing, nil
	})
}

// OptOutMaids removes ad IDs for good, and returns how many of them someone held.
func (e *Editor) OptOutMaids(ctx context.Context, texts []string) (int, error) {
	maids, err := parseEach("maids", texts, domain.ParseMaid)
	if err != nil {
		return 0, err
	}
	return enact(ctx, e, func(p *Plan) (int, error) { return p.optOut(ctx, maids) })
}

// ErasePerson removes a person and their ad IDs for good, and reports whether the person existed.
func (e *Editor) ErasePerson(ctx context.Context, key string) (bool, error) {
	if err := kinds.KeyProblem(key, &e.limits); err != nil {
		return false, err
	}
	existing, err := enact(ctx, e, func(p *Plan) (int, error) { return p.erase(ctx, []string{key}) })
	return existing > 0, err
}

// RefreshEmbeddings queues a full recomputation of the vectors.
func (e *Editor) RefreshEmbeddings(ctx context.Context) error {
	_, err := enact(ctx, e, func(p *Plan) (any, error) {
		p.enqueue(store.TaskRebuildVectors, "", 0)
		return nil, nil
	})
	return err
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

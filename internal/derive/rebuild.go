package derive

import (
	"context"
	"errors"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/linker"
	"interlock/internal/mentions"
	"interlock/internal/parallel"
	"interlock/internal/queue"
	"interlock/store"
)

// Other writers wait while a page is loaded, so these keep that to about a second.
const (
	entitiesAtOnce = 20_000
	storiesPerLoad = 2_000
	// A load of stories ends with the run that passes either of these.
	bytesPerLoad = 2 * store.RunBytes
	namesPerLoad = linker.NamesAtOnce
)

// rebuild recomputes every mention, and the terms, while writes go on.
//
// Each page is read in the write that stores its terms, so none is stale. The dictionary and the
// linker's facts may be, but a write that makes them so queues tasks which wait until the rebuild is over.
type rebuild struct {
	store      store.Reader
	batch      *queue.Batch
	dictionary mentions.Dictionary
	linker     *linker.Linker
	// advance reports that this many more nodes are done.
	advance func(nodes int)
}

func (h *handlers) rebuildText(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	counts, err := h.store.Counts(ctx)
	if err != nil {
		return nil, err
	}
	b := &rebuild{store: h.store, batch: batch, advance: h.begin(StageText, counts.Companies+counts.People+counts.Ministers)}
	for _, kind := range domain.EntityKinds {
		if err := b.addEntities(ctx, kind); err != nil {
			return nil, err
		}
	}
	if batch.Subjects()[0] != store.RelinkStories.Subject {
		// Duplicates are found by their terms.
		rematch := &store.Changes{Enqueue: soon(store.TaskRebuildDuplicates, []string{""})}
		if err := batch.Write(ctx, func(store.Reader) (*store.Changes, error) { return rematch, nil }); err != nil {
			return nil, err
		}
	}
	b.linker, b.advance = linker.New(&b.dictionary), h.begin(StageMentions, counts.Stories)
	if err := b.linkStories(ctx); err != nil {
		return nil, err
	}
	return nil, h.store.Compact(ctx)
}

// begin reports the start of a stage, and returns the function that reports its advance.
func (h *handlers) begin(stage string, total int) func(nodes int) {
	done := 0
	h.progress(stage, done, total)
	return func(nodes int) {
		done += nodes
		h.progress(stage, done, max(done, total))
	}
}

// addEntities adds all of one kind to the dictionary.
func (b *rebuild) addEntities(ctx context.Context, kind domain.Kind) error {
	return store.WalkSizes(ctx, b.store, kind, nil, entitiesAtOnce, func(page []store.Sized) error {
		for run := range store.Runs(page, entitiesAtOnce) {
			if err := b.addRun(ctx, run); err != nil {
				return err
			}
			b.advance(len(run))
		}
		return nil
	})
}

// addRun also stores the entities' terms, unless the task is only to relink.
func (b *rebuild) addRun(ctx context.Context, run []store.Sized) error {
	var entities []kinds.Entity
	var terms []store.Terms
	read := func(r store.Reader, termsOf func(kinds.Entity) []string) (err error) {
		if entities, err = store.ReadRun[kinds.Entity](ctx, r, run); err == nil {
			terms, err = eachTerms(ctx, entities, termsOf)
		}
		return err
	}
	var err error
	if b.batch.Subjects()[0] == store.RelinkStories.Subject {
		err = read(b.store, mentions.Anchors)
	} else {
		err = b.batch.Load(ctx, func(r store.Reader) (*store.Changes, error) {
			err := read(r, edit.TermsOf)
			return &store.Changes{Terms: terms}, err
		})
	}
	if err != nil {
		return err
	}
	for i, entity := range entities {
		b.dictionary.AddUnder(entity, terms[i].Terms)
	}
	return nil
}

// StartTerms begins to compute the terms of the entities that the changes put, as their LateTerms.
func StartTerms(ctx context.Context, changes *store.Changes) {
	var entities []kinds.Entity
	for _, change := range changes.Records {
		if entity, is := change.After.(kinds.Entity); is {
			entities = append(entities, entity)
		}
	}
	const atOnce = 2_000
	runs := slices.Collect(slices.Chunk(entities, atOnce))
	changes.LateTerms = parallel.Ahead(ctx, len(runs), func(i int) []store.Terms {
		return domain.Map(runs[i], func(entity kinds.Entity) store.Terms {
			return store.Terms{Node: entity.ID(), Terms: edit.TermsOf(entity)}
		})
	})
}

func eachTerms(ctx context.Context, entities []kinds.Entity, termsOf func(kinds.Entity) []string) ([]store.Terms, error) {
	return parallel.Map(ctx, len(entities), func(i int) store.Terms {
		return store.Terms{Node: entities[i].ID(), Terms: termsOf(entities[i])}
	})
}

func (b *rebuild) linkStories(ctx context.Context) error {
	return store.WalkSizes(ctx, b.store, domain.KindStory, nil, storiesPerLoad, func(stories []store.Sized) error {
		for len(stories) > 0 {
			var done int
			err := b.batch.Load(ctx, func(r store.Reader) (changes *store.Changes, err error) {
				changes, done, err = b.relinkSome(ctx, r, stories)
				return changes, err
			})
			if err != nil {
				return err
			}
			stories = stories[done:]
			b.advance(done)
		}
		return nil
	})
}

// relinkSome plans for as many of the first stories as make one load, and says how many those are.
func (b *rebuild) relinkSome(ctx context.Context, r store.Reader, stories []store.Sized) (changes *store.Changes, done int, err error) {
	owed, err := r.Tasks(ctx, []store.TaskID{store.AnnounceReload})
	if err != nil {
		return nil, 0, err
	}
	plan, beside := edit.NewPlan(r, edit.Options{Caller: feed.ByLinker, Unlisted: owed[0] != nil}), &store.Changes{}
	for bytes, names, most := 0, 0, storiesAtOnce; done < len(stories) && bytes < bytesPerLoad && names < namesPerLoad; {
		run := store.FirstRun(stories[done:], most)
		tried, err := b.relink(ctx, r, plan, beside, domain.Map(run, func(story store.Sized) string { return story.ID.Key }))
		if errors.Is(err, queue.ErrTooLarge) {
			most = len(run) / 2
			continue
		} else if err != nil {
			return nil, 0, err
		}
		for _, story := range run {
			bytes += story.Bytes
		}
		done, names, most = done+len(run), names+tried, min(2*most, storiesAtOnce)
	}
	if changes, err = plan.Changes(ctx); err == nil {
		changes.Terms, changes.Enqueue = beside.Terms, beside.Enqueue
	}
	return changes, done, err
}

// relink plans the stories' mentions, puts their terms beside that, and returns the weight of the names that it tried.
func (b *rebuild) relink(ctx context.Context, r store.Reader, plan *edit.Plan, beside *store.Changes, stories []string) (names int, err error) {
	keys, texts, err := linker.ReadTexts(ctx, r, stories)
	if err != nil {
		return 0, err
	}
	results, names, err := b.linker.Link(ctx, r, keys, texts)
	if errors.Is(err, queue.ErrTooLarge) && len(stories) == 1 {
		// A task of its own can fail for all to see, and leave the other stories linked.
		beside.Enqueue, err = append(beside.Enqueue, soon(store.TaskLinkStory, keys)...), nil
	} else if err == nil {
		err = plan.Mentions(ctx, keys, results)
	}
	if err != nil {
		return 0, err
	}
	for i, id := range domain.IDs(domain.KindStory, keys) {
		beside.Terms = append(beside.Terms, store.Terms{Node: id, Terms: texts[i].Probes()})
	}
	return names, nil
}

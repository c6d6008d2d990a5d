package derive

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/internal/jobs"
	"interlock/internal/mentions"
	"interlock/internal/search"
	"interlock/store"
)

// Other writers wait while a page is loaded, so these keep that to about a second.
const (
	entitiesPerLoad = 20_000
	storiesPerLoad  = 2_000
)

// rebuild recomputes every term and mention while writes go on.
//
// Each page is read in the write that stores its terms, so none is stale. The dictionary
// may be, but a write that makes it so queues jobs which wait until the rebuild is over.
type rebuild struct {
	batch      *jobs.Batch
	dictionary mentions.Dictionary
	// advance reports that this many more nodes are done.
	advance func(nodes int)
}

func (h *handlers) rebuildText(ctx context.Context, batch *jobs.Batch) (jobs.Finish, error) {
	counts, err := h.store.Counts(ctx)
	if err != nil {
		return nil, err
	}
	b := &rebuild{batch: batch, advance: h.begin(StageText, counts.Companies+counts.People+counts.Ministers)}
	if err := b.indexEntities(ctx); err != nil {
		return nil, err
	}
	b.advance = h.begin(StageMentions, counts.Stories)
	if err := b.linkStories(ctx); err != nil {
		return nil, err
	}
	if st, ok := h.store.(interface{ Compact(context.Context) error }); ok {
		return nil, st.Compact(ctx)
	}
	return nil, nil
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

func (b *rebuild) indexEntities(ctx context.Context) error {
	err := index(ctx, b, func(r store.Reader, window domain.Window) (domain.Page[*domain.Company], error) {
		return r.FindCompanies(ctx, store.CompanyScope{}, domain.CompanyOrder{}, window)
	})
	if err != nil {
		return err
	}
	err = index(ctx, b, func(r store.Reader, window domain.Window) (domain.Page[*domain.Person], error) {
		return r.FindPeople(ctx, store.PersonScope{}, window)
	})
	if err != nil {
		return err
	}
	return index(ctx, b, func(r store.Reader, window domain.Window) (domain.Page[*domain.Minister], error) {
		return r.FindMinisters(ctx, window)
	})
}

// index stores the terms of one kind of entity, and adds them all to the dictionary.
func index[T domain.Entity](ctx context.Context, b *rebuild, find func(store.Reader, domain.Window) (domain.Page[T], error)) error {
	load := func(window domain.Window) (page domain.Page[T], err error) {
		err = b.batch.Load(ctx, func(r store.Reader) (_ *store.Changes, err error) {
			if page, err = find(r, window); err != nil || len(page.Items) == 0 {
				return nil, err
			}
			return &store.Changes{Terms: onAllCores(len(page.Items), func(i int) store.Terms { return termsOf(page.Items[i]) })}, nil
		})
		return page, err
	}
	return store.Walk(entitiesPerLoad, load, store.KeyPosition[T], func(entities []T) error {
		for _, entity := range entities {
			b.dictionary.Add(entity)
		}
		b.advance(len(entities))
		return nil
	})
}

func termsOf(entity domain.Entity) store.Terms {
	return store.Terms{Node: entity.ID(), Terms: append(search.Terms(entity), mentions.Anchors(entity)...)}
}

func (b *rebuild) linkStories(ctx context.Context) error {
	stories, err := b.storyKeys(ctx)
	if err != nil {
		return err
	}
	for page := range slices.Chunk(stories, storiesPerLoad) {
		err := b.batch.Load(ctx, func(r store.Reader) (*store.Changes, error) {
			changes := &store.Changes{}
			for keys := range slices.Chunk(page, storiesAtOnce) {
				if err := b.relink(ctx, r, changes, keys); err != nil {
					return nil, err
				}
			}
			return changes, nil
		})
		if err != nil {
			return err
		}
		b.advance(len(page))
	}
	return nil
}

// storyKeys lists all stories in one turn as the writer. Stores page them by date,
// so a story whose date was corrected between two pages could otherwise be missed.
func (b *rebuild) storyKeys(ctx context.Context) (keys []string, err error) {
	err = b.batch.Load(ctx, func(r store.Reader) (*store.Changes, error) {
		keys = nil
		find := func(window domain.Window) (domain.Page[*domain.Story], error) {
			return r.FindStories(ctx, domain.StoryFilter{}, window)
		}
		return &store.Changes{}, store.Walk(entitiesPerLoad, find, (*domain.Story).Position, func(stories []*domain.Story) error {
			for _, story := range stories {
				keys = append(keys, story.Key)
			}
			return nil
		})
	})
	slices.Sort(keys)
	return keys, err
}

// relink adds the stories' terms, and the changes to their mentions.
func (b *rebuild) relink(ctx context.Context, r store.Reader, changes *store.Changes, stories []string) error {
	keys, texts, err := readTexts(ctx, r, stories)
	if err != nil {
		return err
	}
	for i, id := range domain.IDs(domain.KindStory, keys) {
		changes.Terms = append(changes.Terms, store.Terms{Node: id, Terms: texts[i].Probes()})
	}
	results, err := link(ctx, r, keys, func(i int) *mentions.Draft { return texts[i].Match(b.dictionary.Candidates(texts[i])) })
	if err != nil {
		return err
	}
	return addDifferences(ctx, r, changes, keys, results)
}

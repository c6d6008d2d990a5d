package storetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/gather"
	"interlock/store/storetest/model"
)

// Together runs writes that are willing to share a commit, while a write of the changes holds the lock for them to gather.
// It returns their errors, and how many had to plan again in their turn.
func Together(t *testing.T, st store.Writer, first *store.Changes, writes ...func(context.Context) error) (errs []error, gotOff int) {
	var turns atomic.Int32
	ctx := gather.Willing(t.Context(), func(_ context.Context, write func() error) error {
		turns.Add(1)
		return write()
	})
	errs = make([]error, len(writes))
	var writing sync.WaitGroup
	start := sync.OnceFunc(func() {
		for i, write := range writes {
			writing.Go(func() { errs[i] = write(ctx) })
		}
		time.Sleep(50 * time.Millisecond) // One that is later still must have the same outcome.
	})
	assert.NoError(t, st.Write(t.Context(), func(store.Reader) (*store.Changes, error) {
		start()
		return first, nil
	}))
	writing.Wait()
	return errs, int(turns.Load())
}

// aside is what is kept beside the graph, by a few names.
type aside struct {
	settings  map[string]string
	cards     map[string]int64
	revisions map[string]int64
}

// An errand edits a little of the graph, and reads and changes one thing beside it.
type errand struct {
	edits        model.Edits
	choice       int
	name         string
	tag, nextTag int64

	// Of its last plan:
	saw     string
	records []store.Change
}

const (
	appendsSetting = iota
	movesCard
	queuesTask
	finishesTask
	countsCompanies
	errandChoices = 10
)

func (e *errand) plan(ctx context.Context, number int) store.Plan {
	return func(r store.Reader) (*store.Changes, error) {
		changes, err := e.edits.Plan(ctx)(r)
		if err != nil {
			return nil, err
		}
		e.records, changes.Log.Append = changes.Records, []store.Entry{{Mark: store.Mark{At: time.Now()}, Topic: "errand", Body: strconv.Itoa(number)}}
		switch e.choice {
		case appendsSetting:
			e.saw, err = r.Setting(ctx, e.name)
			changes.Settings = map[string]string{e.name: e.saw + "x"}
		case movesCard:
			var lists [][]store.Card
			lists, err = r.Cards(ctx, 0, []int64{e.tag})
			e.saw = fmt.Sprint(slices.Sorted(slices.Values(domain.Map(slices.Concat(lists...), func(card store.Card) string { return card.Key }))))
			changes.Cards = []store.Card{{Key: e.name, Tags: [store.CardTags]int64{e.nextTag}, Body: "{}"}}
		case queuesTask:
			changes.Enqueue = linking([]string{e.name})
		case finishesTask:
			var tasks []*store.Task
			if tasks, err = r.Tasks(ctx, []store.TaskID{linkStory(e.name)}); err == nil && tasks[0] != nil {
				e.saw = fmt.Sprint(tasks[0].Revision)
			} else {
				e.saw = "0"
			}
			changes.RemoveTasks = []store.TaskID{linkStory(e.name)}
		case countsCompanies:
			counts, _ := r.Counts(ctx) // Even a plan that passes over an error must not be stored with a wrong answer.
			e.saw = fmt.Sprint(counts)
		}
		return changes, err
	}
}

// replay gives what the errand would have seen by itself.
func (e *errand) replay(g *model.Graph, kept aside) (saw string) {
	switch e.choice {
	case appendsSetting:
		saw = kept.settings[e.name]
		kept.settings[e.name] += "x"
	case movesCard:
		saw = fmt.Sprint(slices.DeleteFunc(model.Keys(kept.cards), func(key string) bool { return kept.cards[key] != e.tag }))
		kept.cards[e.name] = e.nextTag
	case queuesTask:
		kept.revisions[e.name]++
	case finishesTask:
		saw, kept.revisions[e.name] = fmt.Sprint(kept.revisions[e.name]), 0
	case countsCompanies:
		saw = fmt.Sprint(g.Counts())
	}
	g.Apply(e.edits)
	return saw
}

func fewOf[T any](random *model.Random, values []T, most int) (few []T) {
	for range random.IntN(min(most, len(values)) + 1) {
		few = append(few, model.Pick(random, values))
	}
	return few
}

// Whatever shares a commit, each plan has seen and done what it would have by itself, in the order of the log.
func testSharedCommits(t *testing.T, f *fixture) {
	const rounds, writers = 6, 16
	random, kept := model.NewRandom(23, 20), aside{map[string]string{}, map[string]int64{}, map[string]int64{}}
	f.apply(t, random.Fill())
	gotOff := 0
	for range rounds {
		all, head := random.Edits(f.model), must(f.LogMarks(t.Context(), 0)).Head.Seq
		var errands []*errand
		var writes []func(context.Context) error
		for number := range writers {
			e := &errand{
				edits:  model.Edits{Put: fewOf(random, all.Put, 3), Remove: fewOf(random, all.Remove, 1), Terms: fewOf(random, all.Terms, 1)},
				choice: random.IntN(errandChoices), name: model.Pick(random, []string{"a", "b"}), tag: 1 + random.Int64N(2), nextTag: 1 + random.Int64N(2),
			}
			errands, writes = append(errands, e), append(writes, func(ctx context.Context) error { return f.Write(ctx, e.plan(ctx, number)) })
		}
		errs, off := Together(t, f, &store.Changes{}, writes...)
		require.NoError(t, errors.Join(errs...))
		gotOff += off

		entries := must(f.Entries(t.Context(), store.LogQuery{After: head, Through: head + 2*writers, Limit: 2 * writers}))
		require.Len(t, entries, writers)
		for i, entry := range entries {
			require.Equal(t, head+i+1, entry.Seq)
			require.False(t, entry.At.Before(entries[max(i-1, 0)].At))
			e, before := errands[must(strconv.Atoi(entry.Body))], outcome(f.model)
			require.Equal(t, e.replay(f.model, kept), e.saw, "choice %d", e.choice)
			checkChanges(t, before, f.model, e.records)
		}
		checkState(t, f, f.model)
	}
	checkTerms(t, f, f.model, random.TermQueries(10))
	require.Positive(t, gotOff, "some plans were in each other's way")
}

func adding(f *fixture, company string) func(context.Context) error {
	return func(ctx context.Context) error { return f.Write(ctx, model.Edits{Put: companies(company)}.Plan(ctx)) }
}

func testSharedStatements(t *testing.T, f *fixture) {
	keys := numbered("c", 16)
	f.put(t, companies(keys...))
	var statements atomic.Int32
	count := func(ctx context.Context) context.Context {
		return store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) { statements.Add(1) }})
	}
	meters := make([]*domain.Meter, len(keys))
	var writes []func(context.Context) error
	for i, key := range keys {
		writes = append(writes, func(ctx context.Context) error {
			ctx, meters[i] = domain.WithMeter(count(ctx), domain.Limits{})
			return f.Write(ctx, func(r store.Reader) (*store.Changes, error) {
				return &store.Changes{Enqueue: linking([]string{"same"})}, errorOf(r.Records(ctx, kinds.Companies, []string{key}))
			})
		})
	}
	// A busy machine may keep some from arriving in time.
	require.Eventually(t, func() bool {
		statements.Store(0)
		f.keep(t, &store.Changes{RemoveTasks: []store.TaskID{linkStory("same")}})
		errs, gotOff := Together(t, f, &store.Changes{}, writes...)
		assert.NoError(t, errors.Join(errs...))
		assert.Zero(t, gotOff)
		assert.EqualValues(t, len(keys), must(f.Tasks(t.Context(), []store.TaskID{linkStory("same")}))[0].Revision)
		return statements.Load() == 1
	}, time.Minute, time.Millisecond, "all read in one statement, and none has a transaction of its own")
	for _, meter := range meters {
		assert.Equal(t, 1, meter.Rows())
	}
}

func testWritesThatCannotShareTakeTurns(t *testing.T, f *fixture) {
	const writers = 8
	idle := func(ctx context.Context) error {
		return f.Write(ctx, func(store.Reader) (*store.Changes, error) { return nil, nil })
	}
	require.Eventually(t, func() bool {
		errs, gotOff := Together(t, f, nil, slices.Repeat([]func(context.Context) error{idle}, writers)...)
		assert.NoError(t, errors.Join(errs...))
		return gotOff == writers-1
	}, time.Minute, time.Millisecond, "only the first passes the others without a turn")
}

func testFailuresInASharedCommit(t *testing.T, f *fixture) {
	f.put(t, companies("acme", "apex"), people("pat"), jobs("acme", "pat"))
	refusal := errors.New("refused")
	// Its first job's key is taken, and its second has no person.
	unstorable := &store.Changes{Records: append(slices.Clone(refused.Records), domain.Map(jobs("acme", "pat", "nobody"), func(job kinds.Record) store.Change {
		return store.Change{Kind: kinds.Employments, Key: kinds.KeyOf(job), After: job}
	})...)}
	for name, fail := range map[string]func(context.Context, *testing.T){
		"error": func(ctx context.Context, t *testing.T) {
			assert.Same(t, refusal, f.Write(ctx, func(store.Reader) (*store.Changes, error) { return refused, refusal }))
		},
		"panic": func(ctx context.Context, t *testing.T) {
			assert.PanicsWithValue(t, refusal, func() { _ = f.Write(ctx, func(store.Reader) (*store.Changes, error) { panic(refusal) }) })
		},
		"meter": func(ctx context.Context, t *testing.T) {
			ctx, _ = domain.WithMeter(ctx, domain.Limits{ReadRows: 1})
			assert.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(f.Write(ctx, func(r store.Reader) (*store.Changes, error) {
				return refused, errorOf(r.Records(ctx, kinds.Companies, []string{"acme", "apex"}))
			})))
		},
		"cancelled": func(ctx context.Context, t *testing.T) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			assert.ErrorIs(t, f.Write(ctx, func(store.Reader) (*store.Changes, error) {
				cancel()
				return refused, nil
			}), context.Canceled)
		},
		"unstorable": func(ctx context.Context, t *testing.T) { assert.Error(t, store.Apply(ctx, f, unstorable)) },
	} {
		t.Run(name, func(t *testing.T) {
			failing := func(ctx context.Context) error {
				fail(ctx, t)
				return nil
			}
			first := must(model.Edits{Put: companies(name + " 0")}.Plan(t.Context())(f))
			errs, _ := Together(t, f, first, adding(f, name+" 1"), failing, adding(f, name+" 2"))
			require.NoError(t, errors.Join(errs...))
			f.model.Apply(model.Edits{Put: companies(name+" 0", name+" 1", name+" 2")})
			checkState(t, f, f.model)
		})
	}
}

// Callers leave at any moment, the one whose transaction it is too. Each write is stored once or not at all, and none fails for another.
func testLeavingASharedCommit(t *testing.T, f *fixture) {
	const writers, each = 8, 25
	var writing sync.WaitGroup
	for writer := range writers {
		writing.Go(func() {
			for i, story := range numbered(fmt.Sprint(writer, "-"), each) {
				ctx, cancel := context.WithCancel(gather.Willing(t.Context(), func(_ context.Context, write func() error) error { return write() }))
				leaves := (writer+i)%7 == 0
				if leaves {
					time.AfterFunc(time.Duration(i*i)*20*time.Microsecond, cancel)
				}
				err := f.Write(ctx, func(r store.Reader) (*store.Changes, error) {
					return &store.Changes{Enqueue: linking([]string{story})}, errorOf(r.Setting(ctx, story))
				})
				cancel()
				task := must(f.Tasks(t.Context(), []store.TaskID{linkStory(story)}))[0]
				if leaves && err != nil {
					assert.ErrorIs(t, err, context.Canceled)
				} else if assert.NoError(t, err) && assert.NotNil(t, task) {
					assert.EqualValues(t, 1, task.Revision)
				}
			}
		})
	}
	writing.Wait()
}

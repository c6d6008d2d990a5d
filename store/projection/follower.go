package projection

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

var (
	errLost       = errors.New("the journal does not list all that has changed")
	errOverBudget = errors.New("the graph is larger than the budget")
)

// follower keeps a copy in step with a store. It needs no snapshot: what it reads may be newer than the
// journal's last note, so it trusts a read only once a later look at the journal shows nothing that touches it.
type follower struct {
	from   store.Store
	budget int
	// atOnce is the most nodes that one read is about.
	atOnce int
	draft  *draft
	// published is the draft as it is, if that is a state which the store has been in.
	published *held

	last store.Note
	// heard is when last came.
	heard time.Time
	// due and made are what the notes up to last leave to read.
	due  map[store.Touch]bool
	made []domain.ID
	// doubted is what has been read since the last look at the journal.
	doubted map[store.Touch]bool
}

func newFollower(from store.Store, budget int) *follower {
	return &follower{from: from, budget: budget, atOnce: nodesAtOnce, draft: newDraft(), due: map[store.Touch]bool{}, doubted: map[store.Touch]bool{}}
}

const (
	// mostReads bounds a round in which writers keep changing what it reads.
	mostReads = 4
	// readLimit ends a read whose connection has frozen.
	readLimit = 30 * time.Second
	// longestLoad is how long a Load may take, before it is taken to have been cut off.
	longestLoad = 30 * time.Second
)

// catchUp gives nil if it cannot tell that the copy is current.
func (f *follower) catchUp(ctx context.Context) (*held, error) {
	for reads := 0; ; reads++ {
		overtaken, err := f.listen(ctx)
		switch {
		case err == nil && f.last.Stage == store.Begun && time.Since(f.heard) > longestLoad:
			return nil, errLost
		case err != nil || f.last.Stage == store.Begun:
			return nil, err
		case len(f.due) == 0 || reads > 0 && !overtaken:
			if f.published == nil {
				f.published = f.draft.snapshot()
			}
			return f.published, nil
		case reads == mostReads:
			return nil, nil
		}
		if err := f.readDue(ctx); err != nil {
			return nil, err
		}
	}
}

// listen takes in the journal's new notes, and reports whether they touch what was read last.
func (f *follower) listen(ctx context.Context) (overtaken bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, readLimit)
	defer cancel()
	notes, err := f.from.Notes(ctx, f.last.Seq)
	if err != nil {
		return false, err
	} else if f.last.Seq > 0 {
		if len(notes) == 0 || notes[0].Seq != f.last.Seq || notes[0].Nonce != f.last.Nonce {
			return false, errLost
		}
		notes = notes[1:]
	}
	for _, note := range notes {
		if note.Seq != f.last.Seq+note.Weight() || note.Stage == store.Unlisted || (note.Stage == store.Ended) != (f.last.Stage == store.Begun) {
			return false, errLost
		}
		for _, touch := range note.Touches {
			if kind := touch.Kind(); kind != nil && isHeld(kind) {
				f.due[touch], overtaken = true, overtaken || f.doubted[touch]
			}
		}
		// A later node may have taken over the store's id of one that has gone. It waits for its own note.
		isLater := func(node domain.ID) bool { return !f.due[store.TouchOf(node)] }
		f.last, f.heard, f.made = note, time.Now(), append(f.made, slices.DeleteFunc(note.Made, isLater)...)
	}
	clear(f.doubted)
	return overtaken, nil
}

// readDue may be repeated after a failure.
func (f *follower) readDue(ctx context.Context) error {
	f.published = nil
	maps.Copy(f.doubted, f.due)
	tags := map[*kinds.Kind][]uint32{}
	for touch := range f.due {
		tags[touch.Kind()] = append(tags[touch.Kind()], touch.Tag())
	}
	nodes := slices.Clone(f.made)
	for _, kind := range nodeKinds {
		nodes = append(nodes, f.draft.tagged(tags[kind], kind.Name)...)
	}
	if err := f.readNodes(ctx, domain.Distinct(nodes)); err != nil {
		return err
	}
	for _, kind := range linkKinds {
		err := f.readLinks(ctx, kind, slices.Chunk(f.draft.tagged(tags[kind], kind.From.Of...), f.atOnce), f.checkBudget)
		if err != nil {
			return err
		}
	}
	clear(f.due)
	f.made = nil
	return f.checkBudget()
}

func (f *follower) readNodes(ctx context.Context, nodes []domain.ID) error {
	return f.inPieces(ctx, func(metered context.Context, most int) (bool, error) {
		some := nodes[:min(most, len(nodes))]
		records, err := f.from.Nodes(metered, some)
		if err != nil {
			return false, err
		}
		for i, record := range records {
			f.draft.putNode(some[i], record)
		}
		f.draft.settle()
		nodes = nodes[len(some):]
		return len(nodes) > 0, f.checkBudget()
	})
}

// checkBudget flushes the draft, since what is staged does not count.
func (f *follower) checkBudget() error {
	f.draft.flush()
	if f.draft.bytes() > f.budget {
		return errOverBudget
	}
	return nil
}

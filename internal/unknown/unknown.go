// Package unknown lists the names that stories use and no entity has.
//
// A store keeps only each story's own list, which costs linking next to nothing. Each server
// adds those up in memory when it is first asked, and from then on follows a journal of changes.
package unknown

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const (
	storiesAtOnce = 2000
	// scannedPerRow is how many names or stories in memory the meter takes for one row of the store.
	scannedPerRow = 100
)

// Store is the part of one that a Service reads.
type Store interface {
	store.RecordReader
	store.Finder
	store.SettingReader
}

// Name is an unknown name, in all its spellings.
type Name struct {
	// Key is its mentions.NameKey, and Text its commonest spelling.
	Key, Text  string
	StoryCount int
}

// Position is the name's place in the list.
func (n Name) Position() domain.Position { return domain.Position{Key: n.Key, Count: n.StoryCount} }

// Service answers from every write that was acknowledged before the call, through any server.
type Service struct {
	store Store
	// turn guards the rest. Unlike a mutex, it can be waited for under a deadline.
	turn  *semaphore.Weighted
	tally *tally
	// seen counts the journal's entries that the tally has taken in.
	seen int
	// unread, unless nil, is where the first reading of all stories goes on. So a call that runs out of time leaves less for the next.
	unread *domain.Window
}

// New makes a Service, which reads nothing yet.
func New(from Store) *Service { return &Service{store: from, turn: semaphore.NewWeighted(1)} }

// Names lists those of at least minStories stories: most stories first, then by key.
func (s *Service) Names(ctx context.Context, minStories int, window domain.Window) (page domain.Page[Name], err error) {
	err = s.view(ctx, func(t *tally) (scanned int) {
		page = t.page(minStories, window)
		return len(t.names.entries)
	})
	return page, err
}

// Stories gives the keys of the newest stories for each of some different names' keys.
func (s *Service) Stories(ctx context.Context, nameKeys []string, first int) (stories [][]string, err error) {
	err = s.view(ctx, func(t *tally) (scanned int) {
		stories = t.newest(nameKeys, first)
		return len(t.stories)
	})
	return stories, err
}

func (s *Service) view(ctx context.Context, look func(*tally) (scanned int)) error {
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.turn.Release(1)
	if err := s.catchUp(domain.WithoutMeter(ctx)); err != nil {
		return err
	}
	return domain.MeterOf(ctx).Count(look(s.tally) / scannedPerRow)
}

func (s *Service) catchUp(ctx context.Context) error {
	head, err := readPage(ctx, s.store, journalHead)
	if err != nil {
		return err
	}
	var entries []string
	whole := false
	if s.tally != nil {
		if entries, whole, err = entriesSince(ctx, s.store, head, s.seen); err != nil {
			return err
		}
	}
	if !whole {
		erased, err := readErased(ctx, s.store)
		if err != nil {
			return err
		}
		s.tally, s.seen, s.unread = newTally(erased), head.End, &domain.Window{First: storiesAtOnce}
	}
	for some := range slices.Chunk(entries, storiesAtOnce) {
		if err := s.readAgain(ctx, domain.Distinct(some)); err != nil {
			return err
		}
		s.seen += len(some)
	}
	return s.readOn(ctx)
}

func (s *Service) readAgain(ctx context.Context, entries []string) error {
	if slices.Contains(entries, erasure) {
		erased, err := readErased(ctx, s.store)
		if err != nil {
			return err
		}
		s.tally.setErased(erased)
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == erasure })
	stories, err := s.store.Nodes(ctx, domain.IDs(domain.KindStory, entries))
	if err != nil {
		return err
	}
	for i, story := range stories {
		if story == nil {
			s.tally.remove(entries[i])
		}
	}
	return s.count(ctx, slices.DeleteFunc(stories, func(story kinds.Record) bool { return story == nil }))
}

// readOn may pass over a story that changes meanwhile, but the journal then lists it.
func (s *Service) readOn(ctx context.Context) error {
	// While one page is counted, the next is read.
	var read domain.Page[kinds.Record]
	for window := s.unread; s.unread != nil; {
		var next domain.Page[kinds.Record]
		var group errgroup.Group
		if window != nil {
			group.Go(func() (err error) {
				next, err = s.store.Find(ctx, kinds.Stories, nil, kinds.Stories.Order(), *window)
				return err
			})
		}
		if err := cmp.Or(s.count(ctx, read.Items), group.Wait()); err != nil {
			return err
		}
		if s.unread, read, window = window, next, nil; next.More && len(next.Items) > 0 {
			window = &domain.Window{First: storiesAtOnce, After: new(kinds.Position(next.Items[len(next.Items)-1]))}
		}
	}
	return nil
}

func (s *Service) count(ctx context.Context, stories []kinds.Record) error {
	doubts, err := s.store.Records(ctx, kinds.Doubts, domain.Map(stories, kinds.KeyOf))
	if err != nil {
		return err
	}
	for i, story := range kinds.As[*kinds.Story](stories) {
		s.tally.put(story, namesIn(doubts[i]))
	}
	return nil
}

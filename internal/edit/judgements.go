package edit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/linker"
	"interlock/internal/mentions"
	"interlock/internal/queue"
	"interlock/store"
)

// The linker looks for each settled name whenever it reads the story.
const (
	maxSettledNames     = 200
	maxSettledNameChars = 200
)

// SetMention records an editor's verdict. VerdictNone withdraws it, and the settlements on the entity too.
func (e *Editor) SetMention(ctx context.Context, story string, entity domain.ID, verdict domain.Verdict) error {
	return e.judge(ctx, story, func(p *Plan) error {
		err := p.upsertOne(ctx, kinds.StoryLinks.Input(kinds.Values{"story": story, "entity": entity, "verdict": verdict}))
		if err != nil || verdict != domain.VerdictNone {
			return err
		}
		return p.unsettle(ctx, story, func(s *kinds.Settlement) bool { return s.Entity == p.seen(entity) })
	})
}

// SettleMention says whom a name in a story means: the entity, or for the zero ID none of its bearers.
// It withdraws the verdicts that say otherwise: a block on the entity, and the pins of others who had the name.
func (e *Editor) SettleMention(ctx context.Context, story, name string, entity domain.ID) error {
	return e.judge(ctx, story, func(p *Plan) error {
		if err := p.upsertOne(ctx, kinds.Settlements.Input(kinds.Values{"story": story, "name": name, "entity": entity})); err != nil {
			return err
		}
		_, texts, err := linker.ReadTexts(ctx, p.shown, []string{story})
		if err != nil {
			return err
		} else if !texts[0].Has(name) {
			return domain.Invalid("text: the story's title and body do not have %q as whole words", domain.Excerpt(name))
		}
		err = p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.From, []domain.ID{storyID(story)})
		for _, link := range p.storyLinks(story) {
			unblocked := link.Entity == p.seen(entity) && link.Verdict == domain.VerdictBlocked
			if unblocked || link.Entity != p.seen(entity) && link.Verdict == domain.VerdictPinned && restsOn(link, name) {
				p.editStoryLink(story, link.Entity, func(link *kinds.StoryLink) { link.Verdict = domain.VerdictNone })
			}
		}
		return err
	})
}

// ReopenMention withdraws the settlement of one name.
func (e *Editor) ReopenMention(ctx context.Context, story, name string) error {
	if err := kinds.KeyProblem(story, &e.limits); err != nil {
		return domain.Errorf(domain.CodeOf(err), "story: %v", err)
	}
	return e.judge(ctx, story, func(p *Plan) error {
		absent, err := p.absent(ctx, []domain.ID{storyID(story)})
		if err = cmp.Or(err, absent[storyID(story)]); err != nil {
			return err
		}
		return p.unsettle(ctx, story, func(s *kinds.Settlement) bool { return mentions.NameKey(s.Name) == mentions.NameKey(name) })
	})
}

func (p *Plan) unsettle(ctx context.Context, story string, withdrawn func(*kinds.Settlement) bool) error {
	err := p.graph.OpenLinks(ctx, kinds.Settlements, kinds.From, []domain.ID{storyID(story)})
	for _, settlement := range p.settlements(story) {
		if withdrawn(settlement) {
			p.graph.Remove(settlement)
		}
	}
	return err
}

// restsOn reports whether the story names a link's entity by this name, or by parts of it, and in no other way.
func restsOn(link *kinds.StoryLink, name string) bool {
	whole := " " + mentions.NameKey(name) + " "
	keys := domain.Map(link.Spans, func(span domain.TextSpan) string { return " " + mentions.NameKey(span.Text) + " " })
	return slices.Contains(keys, whole) && !slices.ContainsFunc(keys, func(key string) bool { return !strings.Contains(whole, key) })
}

// SetLinking sets how far a text's naming of a stored entity is trusted, and returns the entity.
func (e *Editor) SetLinking(ctx context.Context, entity domain.ID, linking domain.Linking) (kinds.Record, error) {
	if !entity.Kind.IsEntity() {
		return nil, domain.Invalid("entity: it can only be a Company, a Minister or a Person")
	} else if err := kinds.KeyProblem(entity.Key, &e.limits); err != nil {
		return nil, domain.Errorf(domain.CodeOf(err), "entity: %v", err)
	}
	return write(ctx, e, func(p *Plan) (kinds.Record, error) {
		absent, err := p.absent(ctx, []domain.ID{entity})
		if err = cmp.Or(err, absent[entity]); err != nil {
			return nil, err
		}
		kind := kinds.Named(entity.Kind)
		err = p.upsertOne(ctx, kind.Input(kinds.Values{"key": entity.Key, "linking": linking}))
		if err == nil {
			err = p.conclude(ctx)
		}
		return p.showing(kind, entity.Key), err
	})
}

// judge links the story within the write, if edit changes what the linker reads of it.
func (e *Editor) judge(ctx context.Context, story string, edit func(*Plan) error) error {
	_, err := write(ctx, e, func(p *Plan) (any, error) {
		if err := edit(p); err != nil {
			return nil, err
		}
		if err := p.conclude(ctx); err != nil || !p.rejudges() {
			return nil, err
		}
		// The linker has bounds of its own. Past them, the story's task is left to say so.
		results, err := linker.Stories(domain.WithoutMeter(ctx), p.graph, []string{story})
		if errors.Is(err, queue.ErrTooLarge) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return nil, p.Mentions(ctx, []string{story}, results)
	})
	return err
}

// upsertOne is for a caller who sent arguments, not a list.
func (p *Plan) upsertOne(ctx context.Context, in kinds.Input) error {
	if _, err := p.Upsert(ctx, in.Kind, []kinds.Input{in}); err != nil || len(p.Problems) == 0 {
		return err
	}
	problem := p.Problems[0]
	if in.Kind == kinds.Settlements && problem.Field == "name" {
		problem.Field = "text"
	}
	return domain.Errorf(domain.CodeOf(problem), "%s: %v", problem.Field, problem.Err)
}

func (p *Plan) settlements(story string) []*kinds.Settlement {
	return kinds.As[*kinds.Settlement](p.graph.At(kinds.Settlements, kinds.From, storyID(story)))
}

func settlementKey(settlement kinds.Record) string {
	s := settlement.(*kinds.Settlement)
	return kinds.SettlementKey(s.Story, mentions.NameKey(s.Name))
}

// findSettlements gives each update the key of the settlement of its name, and opens all of its story's.
func (p *Plan) findSettlements(ctx context.Context, updates []*update) error {
	if err := p.graph.OpenLinks(ctx, kinds.Settlements, kinds.From, nodesAt(kinds.Settlements.From, updates)); err != nil {
		return err
	}
	// A stored key may come from another way of comparing names. Of those that are now one name, the linker heeds the last.
	stored := map[string]string{}
	for change := range p.graph.Opened(kinds.Settlements) {
		key := settlementKey(change.Record())
		stored[key] = max(stored[key], change.Key)
	}
	for _, u := range updates {
		key := settlementKey(u.in.Over(nil))
		u.key = cmp.Or(stored[key], key)
		u.in = u.in.With("key", u.key)
	}
	return p.graph.Open(ctx, kinds.Settlements, keysOf(updates))
}

func (p *Plan) boundSettlements(context.Context, []*update) (steps, error) {
	return steps{check: func(u *update) {
		switch s := u.after.(*kinds.Settlement); {
		case utf8.RuneCountInString(s.Name) > maxSettledNameChars:
			u.Fail("name", domain.Errorf(domain.CodeLimitExceeded, "a name to settle has at most %d characters", maxSettledNameChars))
		case mentions.NameKey(s.Name) == "":
			u.Fail("name", domain.Invalid("a name needs a letter or a digit"))
		case u.before == nil && p.settledBeside(s) >= maxSettledNames:
			u.Fail("name", domain.Errorf(domain.CodeLimitExceeded, "a story has at most %d settled names", maxSettledNames))
		}
	}}, nil
}

// settledBeside counts the story's other settlements, whichever dataset has them.
func (p *Plan) settledBeside(s *kinds.Settlement) int {
	all := slices.Concat(p.graph.At(kinds.Settlements, kinds.From, storyID(s.Story)), p.shown.At(kinds.Settlements, kinds.From, storyID(s.Story)))
	return len(without(domain.Map(all, kinds.KeyOf), []string{s.Key}))
}

// rejudges reports whether the edits so far change any judgement.
func (p *Plan) rejudges() bool {
	for _, kind := range []*kinds.Kind{kinds.Settlements, kinds.StoryLinks} {
		for change, changed := range p.graph.Opened(kind) {
			if changed && isJudgement(change) {
				return true
			}
		}
	}
	return false
}

// isJudgement reports whether a change is to what the linker takes from editors: a settlement, or a pin.
func isJudgement(change store.Change) bool {
	pinned := func(link kinds.Record) bool {
		return link != nil && link.(*kinds.StoryLink).Verdict == domain.VerdictPinned
	}
	return change.Kind == kinds.Settlements || change.Kind == kinds.StoryLinks && pinned(change.Before) != pinned(change.After)
}

// relinkRejudged queues even a story that the plan has linked, as a worker may be linking it from older judgements.
// It follows the cascades: a deleted entity's names need not lead to the stories that were settled on it.
func (p *Plan) relinkRejudged() {
	for _, change := range p.changes.Records {
		if !isJudgement(change) {
			continue
		}
		key := change.Kind.From.Text(change.Record())
		story := p.graph.Change(kinds.Stories, key)
		if removed := story.Before != nil && story.After == nil; !removed && !p.deferredTo(store.RelinkStories) {
			p.enqueue(store.TaskLinkStory, key, 0)
		}
	}
}

// keepReviews brings ToReview up to date for the stories whose verdicts or synced links change.
func (p *Plan) keepReviews(ctx context.Context) error {
	var stories []string
	for change, changed := range p.graph.Opened(kinds.StoryLinks) {
		if !changed {
			continue
		}
		link := kinds.As[*kinds.StoryLink]([]kinds.Record{change.Kind.Copy(change.Before), change.Kind.Copy(change.After)})
		if link[0].Verdict != link[1].Verdict || link[0].Synced != link[1].Synced {
			stories = append(stories, change.Kind.From.Text(change.Record()))
		}
	}
	records, err := p.open(ctx, kinds.Doubts, stories)
	for _, doubts := range kinds.As[*kinds.StoryDoubts](records) {
		p.putDoubts(*doubts)
	}
	return err
}

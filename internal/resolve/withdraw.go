package resolve

import (
	"slices"

	"interlock/domain/kinds"
)

// Without is the claim, or nil, once it says nothing of the fields that pass. The required ones stay.
func (c *Claim) Without(withdrawn func(*kinds.Field) bool) *Claim {
	if c == nil {
		return nil
	}
	kind, next := kinds.Of(c.Record), c.Clone()
	for _, f := range Fields(kind) {
		if !f.Required && withdrawn(f) {
			next.take(f, kind.New(), nil, c.Made)
		}
	}
	return next.OrNothing()
}

// WithoutItems is the claim, or nil, once a list has lost the items that pass.
func (c *Claim) WithoutItems(f *kinds.Field, withdrawn func(item string) bool) *Claim {
	rest := f.Kind.New()
	setItems(f, rest, slices.DeleteFunc(slices.Clone(Texts(f, c.Record)), withdrawn))
	next := c.Clone()
	next.take(f, rest, c.Hides[f.Name], c.MarkOf(f))
	return next.OrNothing()
}

// WithoutHidden is the claim, or nil, once it no longer hides the values of a field whose fingerprints pass.
func (c *Claim) WithoutHidden(f *kinds.Field, dropped func(fingerprint string) bool) *Claim {
	if c == nil {
		return nil
	}
	next := c.Clone()
	next.take(f, c.Record, slices.DeleteFunc(slices.Clone(c.Hides[f.Name]), dropped), c.MarkOf(f))
	return next.OrNothing()
}

// Forgiving is the claim, or nil, once it no longer silences the datasets that pass.
func (c *Claim) Forgiving(forgiven func(Dataset) bool) *Claim {
	if c == nil {
		return nil
	}
	next := c.Clone()
	next.Deletes = slices.DeleteFunc(slices.Clone(c.Deletes), forgiven)
	return next.OrNothing()
}

// Part is as much of the claim as was said by the writes that pass; nil if that is nothing.
func (c *Claim) Part(passes func(Mark) bool) *Claim {
	part := c.Without(func(f *kinds.Field) bool { return !passes(c.MarkOf(f)) })
	if part == nil || passes(c.Made) {
		return part
	}
	fields := slices.DeleteFunc(slices.Clone(Fields(kinds.Of(c.Record))), func(f *kinds.Field) bool { return !c.Says(f) || !passes(c.MarkOf(f)) })
	if len(fields) == 0 {
		return nil
	}
	part.Made, part.Marks, part.Deletes = c.MarkOf(fields[0]), nil, nil
	for _, f := range fields {
		part.take(f, c.Record, c.Hides[f.Name], c.MarkOf(f))
	}
	return part
}

// Bequeath parts Default's claim into what imports said, which goes to an heir, and what stays: the edits, and all that it hides.
func (c *Claim) Bequeath(heir Dataset) (moved, stays *Claim) {
	if moved = c.Part(func(m Mark) bool { return !m.Edited }); moved != nil {
		moved.Dataset, moved.Deletes = heir, nil
		for _, f := range Fields(kinds.Of(c.Record)) {
			moved.take(f, moved.Record, nil, moved.MarkOf(f))
		}
		moved = moved.OrNothing()
	}
	if stays = c.Part(func(m Mark) bool { return m.Edited }); stays == nil {
		stays = &Claim{Record: outline(c.Record), Made: c.Made, Silent: true, Spelling: c.Spelling}
	} else if isWhole(kinds.Of(c.Record)) {
		stays = c.Clone()
	}
	stays.takeHides(c)
	if stays.Deletes = slices.Clone(c.Deletes); slices.Contains(c.Deletes, Default) {
		stays.Deletes = append(stays.Deletes[1:], heir) // they are in order, and the heir is the newest
	}
	return moved, stays.OrNothing()
}

// Carry makes the edit that turned one claim into another on an earlier claim too, so that the edit outlasts an undo.
func Carry(from, to, earlier *Claim) *Claim {
	if !to.Speaks() {
		return to
	}
	kind, next := kinds.Of(to.Record), spokenFrom(earlier, Write{Dataset: to.Dataset, After: to.Record, Mark: to.Made})
	if from == nil {
		from = &Claim{Record: kind.New()}
	}
	for _, f := range Fields(kind) {
		if !sameValue(f, from.Record, to.Record) || !slices.Equal(from.Hides[f.Name], to.Hides[f.Name]) {
			next.take(f, to.Record, to.Hides[f.Name], to.MarkOf(f))
		}
	}
	if !slices.Equal(from.Deletes, to.Deletes) {
		next.Deletes = to.Deletes
	}
	return next.OrNothing()
}

// MadeBy is the claim as if an import had begun it. That is for one of which all that came before is gone.
func (c *Claim) MadeBy(number int) *Claim {
	next := c.Clone()
	next.Made, next.Marks = Mark{Import: number}, nil
	for _, f := range Fields(kinds.Of(c.Record)) {
		if mark := c.MarkOf(f); mark != c.Made && (mark.Edited || mark.Import > number) {
			next.take(f, c.Record, c.Hides[f.Name], mark)
		}
	}
	return next
}

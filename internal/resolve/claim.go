// Package resolve has the rules of datasets as pure functions: how a write changes a claim, and which record some claims make.
package resolve

import (
	"maps"
	"slices"

	"interlock/domain/kinds"
)

// Dataset is a dataset's number, which no rename changes and no other dataset gets.
type Dataset int

// Default is the dataset of every write that names none. It alone can hide what others say.
const Default Dataset = 0

// Mark says which write said something. The zero Mark is that of what was stored before datasets were recorded.
type Mark struct {
	// Import is the number of the import, if one wrote it.
	Import int
	// At is in milliseconds since 1970. It is 0 for the start of the import, and Undated if nobody knows.
	At int64
	// Edited is for what a mutation or a sync said.
	Edited bool
}

// Undated is a Mark's At.
const Undated = -1

// Claim is what one dataset says of one record. It is never changed once it is shared.
type Claim struct {
	Dataset Dataset
	// Record has the key, and a value for each of the Fields of which the dataset says something.
	Record kinds.Record
	// Made marks the write that began the claim, and every field that is not in Marks.
	Made  Mark
	Marks map[string]Mark
	// Hides has, by field, the fingerprints of the values and items that do not show, whoever gives them.
	Hides map[string][]string
	// Deletes lists the datasets whose claims do not count. Default among them stands for what it had imported.
	Deletes []Dataset
	// Silent says that the claim only hides, and does not say that the record exists.
	Silent bool
	// Spelling is the name of a trait link's trait, in case that has to be made again.
	Spelling string
}

// Of finds a dataset's claim; nil if it has none.
func Of(claims []*Claim, dataset Dataset) *Claim {
	if i := slices.IndexFunc(claims, func(c *Claim) bool { return c.Dataset == dataset }); i >= 0 {
		return claims[i]
	}
	return nil
}

// Speaks reports whether there is a claim, and it says that the record exists.
func (c *Claim) Speaks() bool { return c != nil && !c.Silent }

// Plain reports whether a record could stand for the claim.
func (c *Claim) Plain() bool { return !c.Silent && len(c.Hides)+len(c.Deletes) == 0 }

// MarkOf is that of the write which gave or cleared a field.
func (c *Claim) MarkOf(f *kinds.Field) Mark {
	if mark, own := c.Marks[f.Name]; own {
		return mark
	}
	return c.Made
}

// Says reports whether the claim gives or clears a field.
func (c *Claim) Says(f *kinds.Field) bool {
	return !c.Silent && f.Get(c.Record) != nil || c.Hides[f.Name] != nil
}

// Bare reports whether the claim says no more than that the record exists.
func (c *Claim) Bare() bool {
	return !slices.ContainsFunc(Fields(kinds.Of(c.Record)), func(f *kinds.Field) bool { return !f.Required && c.Says(f) })
}

// Same reports whether two claims say the same, whatever their marks. Either may be nil.
func Same(a, b *Claim) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	return a.Silent == b.Silent && slices.Equal(a.Deletes, b.Deletes) && maps.EqualFunc(a.Hides, b.Hides, slices.Equal) && SameValues(a.Record, b.Record)
}

// Clone gives a claim that may be changed, but for the lists that it holds.
func (c *Claim) Clone() *Claim {
	clone := *c
	clone.Record, clone.Marks, clone.Hides = kinds.Of(c.Record).Copy(c.Record), maps.Clone(c.Marks), maps.Clone(c.Hides)
	return &clone
}

// outline is a record with nothing but what every claim on it has: the key and the required fields.
func outline(record kinds.Record) kinds.Record {
	kind := kinds.Of(record)
	blank := kind.Blank(kinds.KeyOf(record))
	for _, f := range Fields(kind) {
		if f.Required {
			copyValue(f, blank, record)
		}
	}
	return blank
}

// take gives a field of an unshared claim the value that a record has, and the rest.
func (c *Claim) take(f *kinds.Field, from kinds.Record, hides []string, mark Mark) {
	copyValue(f, c.Record, from)
	c.Hides = withEntry(c.Hides, f.Name, hides, len(hides) > 0)
	c.Marks = withEntry(c.Marks, f.Name, mark, mark != c.Made && c.Says(f))
}

func withEntry[V any](entries map[string]V, name string, value V, present bool) map[string]V {
	if !present {
		delete(entries, name)
		return entries
	}
	if entries == nil {
		entries = map[string]V{}
	}
	entries[name] = value
	return entries
}

// OrNothing is nil for a claim that has nothing left to say.
func (c *Claim) OrNothing() *Claim {
	if len(c.Hides)+len(c.Deletes) == 0 && (c.Silent || onlyValues(kinds.Of(c.Record)) && c.Bare()) {
		return nil
	}
	return c
}

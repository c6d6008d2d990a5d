package model

import (
	"strings"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/kinds"
)

// bare makes a record that has only its key, if its kind takes one, and its ends.
func bare(kind *kinds.Kind, key string, ends []domain.ID) kinds.Record {
	record := kind.New()
	if kind.Key != nil {
		_ = kind.Key.Set(record, key)
	}
	for side, end := range kind.Ends() {
		end.SetNode(record, ends[side])
	}
	return record
}

// Full makes a record in which every field is known, as far as its ends allow.
func (r *Random) Full(kind *kinds.Kind, key string, ends ...domain.ID) kinds.Record {
	record := bare(kind, key, ends)
	for _, field := range kind.Fields {
		for field.Type != kinds.Key && field.Get(record) == nil {
			_ = field.Set(record, r.value(field))
		}
	}
	switch record := record.(type) {
	case kinds.Held:
		*record.When() = kinds.Stint{Start: "2019-04", End: farAhead, Current: new(true), Scheduled: true, Source: record.When().Source}
	case *kinds.TraitLink:
		record.Former = record.Trait.Kind == domain.KindProduct
	case *kinds.StoryLink:
		record.Verdict = domain.VerdictPinned
	}
	return record
}

// record makes one that a write could have left, with about a quarter of its fields unknown.
func (r *Random) record(kind *kinds.Kind, key string, ends ...domain.ID) kinds.Record {
	record := bare(kind, key, ends)
	for _, field := range kind.Fields {
		if field.Type != kinds.Key && (field.Required || r.chance(0.75)) {
			_ = field.Set(record, r.value(field))
		}
	}
	switch record := record.(type) {
	case kinds.Entity:
		if record.Names().Name = Pick(r, names); r.chance(0.08) {
			*record.Names() = kinds.Naming{Key: key} // a placeholder
		}
	case kinds.Held:
		tidy(record.When())
	case *kinds.TraitLink:
		record.Former = record.Former && record.Trait.Kind == domain.KindProduct
	case *kinds.StoryLink:
		if record.Settled = record.Settled && r.chance(0.3); record.Spans == nil {
			record.Confidence, record.Credited, record.Settled = 0, false, false
		}
		if record.Credited = record.Credited && record.Entity.Kind == domain.KindCompany; record.Credited && r.chance(0.6) {
			record.Synced, record.Verdict, record.Settled = false, domain.VerdictNone, false
		}
	}
	return record
}

func tidy(stint *kinds.Stint) {
	current := stint.Current != nil && *stint.Current
	if current {
		stint.End = ""
	}
	if stint.End != "" && stint.End < stint.Start {
		stint.Start, stint.End = stint.End, stint.Start
	}
	if stint.End != "" && stint.End.FirstDay() > Today {
		stint.Current = new(false) // a write would not leave it unknown, and if true, an export of it would depend on the clock
	}
	stint.Scheduled = current && stint.Start == farAhead
}

// value chooses one by the field's name, or else by its type.
func (r *Random) value(field *kinds.Field) any {
	if pool := textsOf[string(field.Kind.Name)+"."+field.Name]; pool != nil {
		return Pick(r, pool)
	}
	switch field.Name {
	case "maids":
		return part(r, MaidPool, 0.16)
	case "identifiers":
		return part(r, IdentifierPool, 0.15)
	case "spans":
		return domain.Map(some(r, names, 2), r.span)
	case "suggestions":
		return domain.Map(some(r, names, 2), func(name string) domain.Suggestion {
			return domain.Suggestion{Entity: Pick(r, r.nodes[domain.KindPerson]), Confidence: 0.35, Spans: []domain.TextSpan{r.span(name)}}
		})
	case "unknownNames":
		return some(r, names, 2)
	case "linking":
		return string(Pick(r, []domain.Linking{domain.LinkingAutomatic, domain.LinkingAutomatic, domain.LinkingAutomatic, domain.LinkingWithEvidence, domain.LinkingNever}))
	case "confidence":
		return float64(50+r.IntN(51)) / 100
	case "ambiguities":
		return domain.Map(some(r, names, 2), func(name string) domain.Ambiguity {
			return domain.Ambiguity{Span: r.span(name), Candidates: []domain.ID{Pick(r, r.nodes[domain.KindCompany]), Pick(r, r.nodes[domain.KindPerson])}}
		})
	}
	if field.Type != kinds.List {
		return Pick(r, valuesOf[field.Type])
	} else if field.Fold == nil {
		return some(r, names, 2)
	} else if r.chance(0.3) { // the letter case of skills and topics varies between lists
		return domain.Map(some(r, labels, 4), strings.ToUpper)
	}
	return some(r, labels, 4)
}

func (r *Random) span(text string) domain.TextSpan {
	start, field := r.IntN(100), Pick(r, []domain.StoryField{domain.FieldTitle, domain.FieldBody})
	return domain.TextSpan{Field: field, Start: start, End: start + utf8.RuneCountInString(text), Text: text}
}

package ask

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// reply is the model's reading of a question. It is a flat list, as structured outputs allow no recursive schema,
// and few optional fields or unions. So it has none of either.
type reply struct {
	Subject    Subject
	Conditions []replied
	Order      string
	Descending bool
	Top        int
	Ignored    []string
}

// replied is one condition of a reply.
type replied struct {
	Field  string
	Values []string
	Not    bool
	Group  int
	Quote  string
}

type schema = map[string]any

var (
	allSubjects = []Subject{SubjectCompanies, SubjectPeople, SubjectStories, SubjectSimilar}
	allOrders   = []string{"NONE", "NAME", "HEADCOUNT", "REVENUE", "FOUNDED"}
)

var replySchema = func() schema {
	object := func(properties schema) schema {
		return schema{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties)), "additionalProperties": false}
	}
	oneOf := func(values any) schema { return schema{"type": "string", "enum": values} }
	text, flag, count := schema{"type": "string"}, schema{"type": "boolean"}, schema{"type": "integer"}
	texts := schema{"type": "array", "items": text}
	fields := slices.Concat(slices.Sorted(maps.Keys(companyFields)), jobFields, storyFields)
	return object(schema{
		"subject":    oneOf(allSubjects),
		"conditions": schema{"type": "array", "items": object(schema{"field": oneOf(fields), "values": texts, "not": flag, "group": count, "quote": text})},
		"order":      oneOf(allOrders), "descending": flag, "top": count, "ignored": texts,
	})
}()

var errMisfit = errors.New("the model's reply does not fit the schema")

// parseReply forgives the letter case of an enum's values, which structured outputs do not guarantee.
func parseReply(text string) (*reply, error) {
	var r reply
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&r) != nil || decoder.More() {
		return nil, errMisfit
	}
	r.Subject, r.Order = Subject(strings.ToUpper(string(r.Subject))), strings.ToUpper(r.Order)
	if !slices.Contains(allSubjects, r.Subject) || !slices.Contains(allOrders, r.Order) || r.Top < 0 {
		return nil, errMisfit
	}
	for i := range r.Conditions {
		r.Conditions[i].Field = strings.ToLower(r.Conditions[i].Field)
	}
	return &r, nil
}

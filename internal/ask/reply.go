package ask

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
)

type schema = map[string]any

// replySchema constrains the model's output. Structured outputs want every object closed.
var replySchema = func() schema {
	object := func(properties schema) schema {
		return schema{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties)), "additionalProperties": false}
	}
	orNull := func(of schema) schema { return schema{"anyOf": []schema{of, {"type": "null"}}} }
	text := schema{"type": "string"}
	list := schema{"type": "array", "items": text}
	bound, instant := orNull(schema{"type": "number"}), orNull(schema{"type": "string", "format": "date-time"})
	limits := object(schema{"min": bound, "max": bound})
	return object(schema{"ignored": list, "filter": object(schema{
		"name": text, "domains": list, "countries": list, "industries": list, "products": list, "hashtags": list, "technologies": list,
		"headcount": limits, "revenue": limits, "founded": limits, "employeeEmail": text, "employeeSkills": list,
		"mentionedIn": orNull(object(schema{"since": instant, "until": instant, "topics": list})),
	})})
}()

// readReply checks the model's output, and maps its values onto stored ones. One that has none is ignored.
func readReply(text, question string, known *vocabulary) (Answer, error) {
	var reply struct {
		Filter  *domain.CompanyFilter `json:"filter"`
		Ignored []string              `json:"ignored"`
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&reply) != nil || decoder.More() || reply.Filter == nil {
		return Answer{}, errors.New("the model's reply does not fit the schema")
	}
	filter := reply.Filter.Normalized()
	if err := errors.Join(checkBounds(filter), checkNames(filter, question)); err != nil {
		return Answer{}, err
	}
	unmapped := mapValues(&filter, known)
	return newAnswer(InterpreterModel, filter, append(reply.Ignored, unmapped...)), nil
}

func checkBounds(filter domain.CompanyFilter) error {
	for _, limits := range []*domain.Range{filter.Headcount, filter.Revenue, filter.Founded} {
		if limits != nil && limits.Min != nil && limits.Max != nil && *limits.Min > *limits.Max {
			return errors.New("the model's reply has an empty range")
		}
	}
	if stories := filter.MentionedIn; stories != nil && stories.Since != nil && stories.Until != nil && !stories.Since.Before(*stories.Until) {
		return errors.New("the model's reply has an empty period")
	}
	return nil
}

func checkNames(filter domain.CompanyFilter, question string) error {
	for _, country := range filter.Countries {
		if _, err := domain.ParseCountry(country); err != nil {
			return errors.New("the model's reply has an unknown country")
		}
	}
	for _, given := range append([]string{filter.Name, filter.EmployeeEmail}, filter.Domains...) {
		if !strings.Contains(domain.Unaccented(domain.CollapseSpace(question)), domain.Unaccented(given)) {
			return errors.New("the model's reply has a name or an address that the question does not")
		}
	}
	return nil
}

// mapValues returns the values that stand for nothing stored.
func mapValues(filter *domain.CompanyFilter, known *vocabulary) (unmapped []string) {
	for _, f := range vocabularyFields {
		if f == topics && filter.MentionedIn == nil {
			continue
		}
		list := f.list(filter)
		var mapped []string
		for _, given := range *list {
			stored := known.lookUp(tokenize(given))[f]
			if stored == nil {
				unmapped = append(unmapped, given)
			}
			mapped = append(mapped, stored...)
		}
		*list = domain.Distinct(mapped)
	}
	return unmapped
}

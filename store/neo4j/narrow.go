package neo4j

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// narrowed is the shape that reads little more than a selection; s itself if that has a field which is no plain property.
// It puts the properties' names in values, so that all selections share one text and one plan.
func (s *shape) narrowed(selection *store.Selection, param string, values params) *shape {
	if selection == nil || s.Key == nil {
		return s
	}
	always := domain.Distinct(slices.DeleteFunc([]*kinds.Field{s.Key, s.From, s.To, s.Order().By}, func(f *kinds.Field) bool { return f == nil }))
	narrow, properties := *s, []string{}
	narrow.read = slices.Clone(always)
	for _, name := range selection.Fields {
		switch f := s.Field(name); {
		case !slices.Contains(s.Fields, f) || slices.Contains(narrow.read, f):
		case f.Type == kinds.LongText, f.Type == kinds.List, f.Name == s.TypeFlag:
			return s
		default:
			narrow.read, properties = append(narrow.read, f), append(properties, f.Neo4j)
		}
	}
	values[param] = properties
	narrow.columns = listOf(domain.Map(always, s.column)) + " + [property IN $" + param + " | " + s.item + "[property]]"
	return &narrow
}

// covers reports whether its rows have all of a selection.
func (s *shape) covers(selection *store.Selection) bool {
	return selection != nil && !slices.ContainsFunc(selection.Fields, func(name string) bool {
		return slices.Contains(s.Fields, s.Field(name)) && !slices.Contains(s.read, s.Field(name))
	})
}

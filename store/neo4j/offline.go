package neo4j

import (
	"maps"

	"interlock/domain"
	"interlock/store"
)

// Model says how the store holds the graph, for those who fill a database without a server.
type Model struct{}

// StoredKey is a key as the database holds it.
func (Model) StoredKey(key string) string { return escape(key) }

// TraitType is the type of the relationship for a company's link to a trait.
func (Model) TraitType(link domain.TraitLink) string {
	if link.Former {
		return formerProductType
	}
	return traitTypes[link.Trait.Kind]
}

// Properties gives what a write of the records leaves on their one node or relationship. An unknown value is nil.
func (Model) Properties(records ...any) map[string]any {
	all := params{}
	for _, record := range records {
		maps.Copy(all, propertiesOf(record))
	}
	return all
}

func propertiesOf(record any) params {
	switch r := record.(type) {
	case *domain.Company:
		return companyProperties(r)
	case *domain.Person:
		return personProperties(r)
	case *domain.Minister:
		return ministerProperties(r)
	case *domain.Article:
		return articleProperties(r)
	case *domain.Employment:
		return employmentProperties(r)
	case *domain.Investment:
		return investmentProperties(r)
	case domain.StoryLink:
		return storyLinkProperties(r)
	case store.PersonMaids:
		return params{"maids": textsOrNull(r.Maids)}
	case store.StoryAmbiguities:
		return params{"ambiguities": jsonOrNull(r.Ambiguities)}
	case store.Terms:
		return params{"terms": termsProperty(r)}
	case store.Task:
		properties := taskRow(r).values[1].(params)
		properties["key"] = taskKey(r.TaskID)
		return properties
	}
	return nil
}

package neo4j

import (
	"interlock/domain/kinds"
	"interlock/store"
)

// Model says how the store holds the graph, for those who fill a database without a server.
type Model struct{}

// StoredKey is a key as the database holds it.
func (Model) StoredKey(key string) string { return escape(key) }

// Properties gives what a write of the records leaves on their one node or relationship. An unknown value is nil.
func (Model) Properties(records ...any) map[string]any {
	all := params{}
	for _, record := range records {
		switch r := record.(type) {
		case kinds.Record:
			merged(all, properties(r))
		case store.Terms:
			all["terms"] = termsProperty(r)
		case store.Card:
			merged(all, cardRow(r).values[1].(params))
		case store.Task:
			merged(all, taskRow(r).values[1].(params), params{"key": taskKey(r.TaskID)})
		}
	}
	return all
}

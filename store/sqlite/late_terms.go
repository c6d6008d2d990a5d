package sqlite

import (
	"strings"

	"interlock/domain"
	"interlock/store"
)

// putLateTerms indexes new entities as their terms come, without looking for any to replace.
func (w *writer) putLateTerms(changes *store.Changes) {
	if changes.LateTerms == nil {
		return
	}
	stored := map[domain.ID]bool{}
	for _, change := range changes.Records {
		if change.Before != nil && change.Kind.Name.IsEntity() {
			stored[domain.ID{Kind: change.Kind.Name, Key: change.Key}] = true
		}
	}
	var replacing []store.Terms
	for _, late := range changes.LateTerms {
		if w.err != nil {
			return
		}
		insert(w, intoTextIndex("entity_terms", "terms"), late(), func(add adder, entry store.Terms) {
			if stored[entry.Node] {
				replacing = append(replacing, entry)
			} else if len(entry.Terms) > 0 {
				add(int64(w.ref(entry.Node)), strings.Join(entry.Terms, " "))
			}
		})
	}
	if replacing != nil {
		w.putTerms(replacing)
	}
}

package neo4j

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/store"
)

func TestEachReleaseGetsTheFiltersThatItTakes(t *testing.T) {
	filter := store.CompanyFilter(&domain.CompanyFilter{Countries: []string{"GB", "DK"}, Cities: []string{"Leeds"}})
	for version, want := range map[string]string{
		"5.26.30":   "queryNodes",
		"5.27-aura": "queryNodes",
		"dev":       "queryNodes",
		"2025.12.1": "queryNodes",
		"2026.01.4": "queryNodes",
		"2026.02.2": "WHERE n.cityKey = $p1 LIMIT",
		"2026.09.0": "WHERE n.cityKey = $p1 AND n.country IN $p2 LIMIT",
		"2027.01.0": "WHERE n.cityKey = $p1 AND n.country IN $p2 LIMIT",
	} {
		index := vectorIndex{release: parseRelease(version)}.renewed(32)
		_, clause := index.hits(index.filtersFor(translate(t.Context()), filter))
		assert.Contains(t, clause, want, version)
	}
}

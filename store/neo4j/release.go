package neo4j

import (
	"context"
	"fmt"
)

// A release is Neo4j's year and month, as in 202609.
type release int

const (
	// searchSince brought the SEARCH clause and filter properties out of preview.
	searchSince release = 202602
	// searchListsSince lets a filter inside the index use IN.
	searchListsSince release = 202606
)

// parseRelease puts 5.26, and a version of unknown form, before all that are named by date.
func parseRelease(version string) release {
	var year, month int
	if _, err := fmt.Sscanf(version, "%d.%d", &year, &month); err != nil {
		return 0
	}
	return release(100*year + month)
}

// release asks each time, since Neo4j may be upgraded under a running store.
func (s *Store) release(ctx context.Context) (release, error) {
	versions, err := s.read(ctx, statement{name: "release", cypher: `CALL dbms.components() YIELD name, versions
WHERE name = 'Neo4j Kernel' RETURN [versions[0]]`})
	if len(versions) == 0 {
		return 0, err
	}
	return parseRelease(versions.text(0)), nil
}

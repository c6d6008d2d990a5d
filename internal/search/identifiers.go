package search

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Identified lists the entities that carry an identifier, by id.
func (s *Service) Identified(ctx context.Context, id domain.Identifier) ([]kinds.Entity, error) {
	terms := domain.Map(domain.EntityKinds, func(kind domain.Kind) string { return identifierTerm(kind, id.String()) })
	matches, err := s.index.MatchEntities(ctx, []store.TermQuery{{Groups: [][]string{terms}}})
	return slices.Concat(matches...), err
}

// identifierTerm is a hash, long enough never to clash, since an identifier may hold any character.
func identifierTerm(kind domain.Kind, identifier string) string {
	sum := sha256.Sum256([]byte(domain.IdentifierKey(identifier)))
	return term(kind, roleIdentifier, hex.EncodeToString(sum[:16]))
}

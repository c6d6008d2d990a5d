package graph

import (
	"interlock/internal/claims"
	"interlock/internal/resolve"
	"interlock/loaders"
)

// Dataset is the API's view of one.
type Dataset struct {
	Name   string
	Rank   int
	URL    *string
	Member loaders.Member[resolve.Dataset]
}

// Import is the API's view of one.
type Import struct {
	*claims.Import
	Dataset *Dataset
}

// Claim is what one dataset says of one field.
type Claim struct {
	*claims.Listed
	Dataset *Dataset
}

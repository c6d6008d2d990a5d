package domain

import "time"

// Scope is a right that a caller may hold.
type Scope string

// The scopes.
const (
	ScopeRead     Scope = "read"
	ScopeWrite    Scope = "write"
	ScopeContact  Scope = "contact"
	ScopeIdentity Scope = "identity"
)

// Scopes lists every Scope.
var Scopes = []Scope{ScopeRead, ScopeWrite, ScopeContact, ScopeIdentity}

// APIKey is the stored side of a key. A revoked key stays, so that the server stays closed.
type APIKey struct {
	// Hash is the SHA-256 of the secret, in hexadecimal, and identifies the key.
	Hash   string
	Name   string
	Scopes []Scope
	// Dataset, unless empty, is the only one that the key can write as.
	Dataset string
	// Created is in UTC, whole milliseconds.
	Created time.Time
	Revoked bool
}

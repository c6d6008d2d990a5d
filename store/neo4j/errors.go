package neo4j

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"interlock/domain"
)

const (
	codeDeadlock        = "Neo.TransientError.Transaction.DeadlockDetected"
	codeUnauthorized    = "Neo.ClientError.Security.Unauthorized"
	codeExpiredPassword = "Neo.ClientError.Security.CredentialsExpired"
	codeLockedOut       = "Neo.ClientError.Security.AuthenticationRateLimit"
	codeNoDatabase      = "Neo.ClientError.Database.DatabaseNotFound"
	codeSyntax          = "Neo.ClientError.Statement.SyntaxError"
	codeDeletedEntity   = "Neo.ClientError.Statement.EntityNotFound"
)

// classify turns the driver's error into one of ours.
func (s *Store) classify(err error) error {
	failure, fromServer := errors.AsType[*bolt.Neo4jError](err)
	switch {
	case isDisconnected(err):
		return unavailable(err)
	case !fromServer:
		return err
	case failure.Code == codeDeadlock:
		s.deadlocks.Add(1)
	case strings.Contains(failure.Code, "TransactionTimedOut"):
		return fmt.Errorf("%s: %w", failure.Code, context.DeadlineExceeded)
	case strings.Contains(failure.Code, "Memory"):
		return &domain.Error{Code: domain.CodeLimitExceeded, Message: "the database has too little memory for this operation: ask for less at once", Cause: err}
	}
	if failure.IsRetriable() || meansOutage(failure.Code) {
		return unavailable(failure)
	}
	if failure.Code == codeSyntax {
		return failure
	}
	// Other messages may quote keys and ad IDs. Neo4j's own log has them in full.
	return &bolt.Neo4jError{Code: failure.Code, Msg: "see Neo4j's log"}
}

func unavailable(cause error) error {
	return &domain.Error{Code: domain.CodeUnavailable, Message: "the database is unavailable: try again shortly", Cause: cause}
}

// meansOutage knows the codes that a server gives while it stops, starts or shuts us out.
func meansOutage(code string) bool {
	return code == codeNoDatabase || strings.Contains(code, ".Security.") ||
		strings.HasSuffix(code, ".Terminated") || strings.HasSuffix(code, ".LockClientStopped")
}

func codeOf(err error) string {
	if failure, ok := errors.AsType[*bolt.Neo4jError](err); ok {
		return failure.Code
	}
	return ""
}

func isDisconnected(err error) bool {
	_, ok := errors.AsType[*bolt.ConnectivityError](err)
	return ok
}

// isTransient reports whether Neo4j rolled back for a reason that may pass, such as a deadlock or a new leader.
func isTransient(err error) bool {
	failure, ok := errors.AsType[*bolt.Neo4jError](err)
	return ok && failure.IsRetriable() && domain.CodeOf(err) == domain.CodeUnavailable
}

// isStale reports whether a statement met a connection that had died, or a node that had just been deleted.
func isStale(err error) bool {
	if lost, ok := errors.AsType[*bolt.ConnectivityError](err); ok {
		// Waiting in vain once is enough.
		text := strings.ToLower(lost.Error())
		return !strings.Contains(text, "timeout") && !strings.Contains(text, "deadline")
	}
	return codeOf(err) == codeDeletedEntity
}

// explainOpening gives the operator, in one line, the cause of a failure to open and its remedy.
func explainOpening(err error, cfg Config) error {
	var message string
	switch lost, disconnected := errors.AsType[*bolt.ConnectivityError](err); {
	case codeOf(err) == codeUnauthorized, codeOf(err) == codeLockedOut:
		message = fmt.Sprintf("refused the user %q: check NEO4J_USERNAME and NEO4J_PASSWORD", cmp.Or(cfg.Username, "neo4j"))
	case codeOf(err) == codeExpiredPassword:
		message = "wants its first password changed: do so in Neo4j Browser or cypher-shell, then set NEO4J_PASSWORD"
	case codeOf(err) == codeNoDatabase:
		message = fmt.Sprintf("has no database %q: create it, or correct NEO4J_DATABASE", cfg.Database)
	case codeOf(err) == codeSyntax:
		message = "does not know Interlock's Cypher: upgrade it to 5.26 or later"
	case disconnected:
		message = fmt.Sprintf("cannot be reached (%s): start it, or correct --store", domain.CollapseSpace(lost.Inner.Error()))
	case codeOf(err) != "":
		message = fmt.Sprintf("answered %s: see its log", codeOf(err))
	default:
		return err
	}
	return &domain.Error{Code: domain.CodeUnavailable, Message: "Neo4j at " + cfg.URI + " " + message, Cause: err}
}

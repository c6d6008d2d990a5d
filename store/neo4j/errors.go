package neo4j

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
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
	codeMemoryPool      = "Neo.TransientError.General.MemoryPoolOutOfMemoryError"
)

// classify turns the driver's error into one of ours.
func (s *Store) classify(err error) error {
	failure, fromServer := errors.AsType[*bolt.Neo4jError](err)
	switch {
	case isDisconnected(err):
		return unavailable(err)
	case isTorn(err):
		return unavailable(&bolt.ConnectivityError{Inner: err})
	case !fromServer:
		return err
	case failure.Code == codeDeadlock:
		s.deadlocks.Add(1)
	case strings.Contains(failure.Code, "TransactionTimedOut"):
		return fmt.Errorf("%s: %w", failure.Code, context.DeadlineExceeded)
	case isOutOfMemory(err):
		return &domain.Error{Code: domain.CodeLimitExceeded, Message: "the database has too little memory for this operation: ask for less at once", Cause: err}
	}
	if failure.IsRetriable() || failure.HasSecurityCode() || meansOutage(failure.Code) {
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

// meansOutage knows the codes that a server gives while it stops or starts, or once it has been replaced.
func meansOutage(code string) bool {
	return code == codeNoDatabase || strings.HasSuffix(code, ".DatabaseUnavailable") || strings.Contains(code, "Bookmark") || meansTerminated(code)
}

func meansTerminated(code string) bool {
	return strings.HasSuffix(code, ".Terminated") || strings.HasSuffix(code, ".LockClientStopped")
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

// isTorn knows a connection that ended within a message or a handshake, which the driver does not call lost.
func isTorn(err error) bool {
	_, onSocket := errors.AsType[*net.OpError](err)
	return onSocket || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// isUnanswered reports whether a connection was waited for in vain.
func isUnanswered(err error) bool {
	lost, ok := errors.AsType[*bolt.ConnectivityError](err)
	if !ok {
		return false
	}
	text := strings.ToLower(lost.Error())
	return strings.Contains(text, "timeout") || strings.Contains(text, "deadline")
}

// isOutage reports whether Neo4j is gone, or has ended the transaction from outside.
func isOutage(err error) bool { return isDisconnected(err) || meansOutage(codeOf(err)) }

// isContention reports whether a running Neo4j rolled back for a reason that may pass, such as a deadlock or a new leader.
func isContention(err error) bool {
	failure, ok := errors.AsType[*bolt.Neo4jError](err)
	return ok && failure.IsRetriable() && !isOutage(err) && !isOutOfMemory(err)
}

func isOutOfMemory(err error) bool { return strings.Contains(codeOf(err), "Memory") }

// isCrowdedOut reports whether the memory that all transactions share ran out. Others may have held it.
func isCrowdedOut(err error) bool { return codeOf(err) == codeMemoryPool }

func mayPass(err error) bool { return isContention(err) || isOutage(err) || isCrowdedOut(err) }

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

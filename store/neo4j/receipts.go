package neo4j

import (
	"slices"

	"interlock/domain"
)

// keptReceipts is how many the Interlock node holds. A process takes back its last one with its next write.
const keptReceipts = 32

// receipts are the tags of recent writes, oldest first. Each write commits its
// own with its changes, so a writer who got no answer can look up what happened.
type receipts []string

// An unanswered commit may or may not have taken effect.
type unanswered struct {
	error
	receipt string
	// older are the receipts that its transaction found.
	older receipts
}

func (u *unanswered) Unwrap() error { return u.error }

// Unconfirmed implements gather.Unconfirmed.
func (*unanswered) Unconfirmed() {}

// committed judges by the receipts that are stored now, and fails if this one may have been pushed out.
func (u *unanswered) committed(now receipts) (bool, error) {
	if slices.Contains(now, u.receipt) {
		return true, nil
	}
	if len(now) < keptReceipts || slices.ContainsFunc(u.older, func(older string) bool { return slices.Contains(now, older) }) {
		return false, nil
	}
	return false, inDoubt(nil)
}

func inDoubt(cause error) error {
	return &domain.Error{Code: domain.CodeUnavailable, Message: "the database did not confirm the write, which may or may not be stored: check before repeating it", Cause: cause}
}

// Package parse reads numbers, dates and booleans as people type them. What
// could mean two things is refused with an error that names the setting.
package parse

import (
	"errors"
	"strings"

	"interlock/domain"
)

// ErrAmbiguous is the cause of an error for a text that could be read in two ways.
var ErrAmbiguous = errors.New("ambiguous")

func ambiguous(format string, args ...any) error {
	err := domain.Errorf(domain.CodeBadInput, format, args...)
	err.Cause = ErrAmbiguous
	return err
}

// Boolean reads true, t, yes, y or 1 and their opposites, in any letter case.
func Boolean(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "1", "1.0":
		return true, nil
	case "false", "f", "no", "n", "0", "0.0":
		return false, nil
	}
	return false, domain.Invalid("%q is neither true nor false", domain.Excerpt(text))
}

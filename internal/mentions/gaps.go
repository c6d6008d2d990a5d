package mentions

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain/names"
)

// gap is what separates a word from the one before it.
type gap uint8

const (
	gapSpace  gap = iota // also the dot of "Dr. Who" and the comma of "Acme, Inc."
	gapHyphen            // Rolls-Royce
	gapTight             // Amazon.com, Acme's
	gapLine              // one line break
	gapPause             // a comma, bracket or other sign within a sentence
	gapStop              // the end of a sentence or paragraph, or the start of a quotation
)

// joins reports whether any name may run across the gap.
func (g gap) joins() bool { return g <= gapLine }

// allowedFor reports whether a text may have the gap where a name has another.
func (g gap) allowedFor(inName gap) bool { return g.joins() || g <= inName }

// isAbbreviated reports whether a dot between two words leaves their sentence open.
func isAbbreviated(last, next *word) bool {
	if last.initials {
		return len(last.key) == 1 || !isFunctionWord(next)
	}
	return abbreviations[last.key] || names.IsLegalForm(last.key) && (next.shape == lower || names.IsLegalForm(next.key))
}

func classify(last *word, between string, next *word) gap {
	if between == " " || between == "" {
		return gapSpace
	}
	signs := strings.TrimFunc(between, unicode.IsSpace)
	tight := signs == between
	if !tight && isAbbreviated(last, next) {
		signs = strings.TrimPrefix(signs, ".")
	}
	if signs == "]" { // a quotation completed by its editor: "[Jane] Doe"
		signs = ""
	}
	if signs == "," && (names.IsLegalForm(next.key) && next.shape != lower || names.IsGeneration(next.key)) {
		signs = ""
	}
	lines := strings.Count(between, "\n")
	sign, size := utf8.DecodeRuneInString(signs)
	single := size == len(signs)
	switch {
	case lines > 1 || strings.ContainsRune(between, '\u2029'):
		return gapStop
	case single && sign != '—' && unicode.Is(unicode.Pd, sign) && strings.HasPrefix(between, signs) && (tight || lines == 1):
		return gapHyphen
	case signs == "" && lines == 1:
		return gapLine
	case signs == "":
		return gapSpace
	case tight && single && (sign == '.' || sign == '·' || sign == '・' || isApostrophe(sign)):
		return gapTight
	case lines == 1 || strings.ContainsAny(signs, ".!?:…。！？“‘") || strings.HasSuffix(between, `"`):
		return gapStop
	default:
		return gapPause
	}
}

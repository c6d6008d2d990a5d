package layout

import (
	"regexp"
	"strings"
)

// Marker says how surely a text stands for no value.
type Marker int

// The markers.
const (
	NoMarker Marker = iota
	// Doubtful is one that may also be a key or a name, as NA is a bank's ticker.
	Doubtful
	// Sure is one that names nothing.
	Sure
	// Failed is a spreadsheet's error, which stands where a value was meant.
	Failed
)

// MarkerOf knows what databases, spreadsheets, pandas, R and people write for no value.
func MarkerOf(text string) Marker {
	switch text {
	case `\N`, "NULL", "(null)", "(NULL)", "[NULL]", "<null>", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "NaN", "NaT",
		"#N/A", "n.a", "n/d", "N/D", "(none)", "(None)", "(blank)", "(empty)":
		return Sure
	case "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "#CALC!":
		return Failed
	case "NA", "na", "None", "none", "NONE", "Null", "null", "nil", "nan", "undefined", "?", "-", "--", "–", "—":
		return Doubtful
	}
	return NoMarker
}

// listCall begins a tuple, a set or an array of Python, R or Scala.
var listCall = regexp.MustCompile(`^(?:c?\(u?['"]|(?:set)?\(\)$|array\(\[|(?:WrappedArray|ArraySeq|ArrayBuffer)\()`)

// CutBracket takes off what opens a list that a program printed, and gives the bracket that must close it; "" for other text.
func CutBracket(text string) (inside, closer string) {
	switch {
	case strings.HasPrefix(text, "["):
		return text[1:], "]"
	case strings.HasPrefix(text, "{"):
		return text[1:], "}"
	case text == "character(0)":
		return ")", ")"
	case strings.Contains(text, "(") && listCall.MatchString(text):
		_, inside, _ = strings.Cut(text, "(")
		return inside, ")"
	}
	return "", ""
}

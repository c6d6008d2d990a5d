package layout

import "strings"

// Marker says how surely a text stands for no value.
type Marker int

// The markers.
const (
	NoMarker Marker = iota
	// Doubtful is one that may also be a key or a name, as NA is a bank's ticker.
	Doubtful
	// Sure is one that names nothing.
	Sure
)

// MarkerOf knows what databases, spreadsheets, pandas, R and people write for no value.
func MarkerOf(text string) Marker {
	switch text {
	case `\N`, "NULL", "(null)", "(NULL)", "[NULL]", "<null>", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "NaN", "NaT",
		"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!":
		return Sure
	case "NA", "na", "None", "none", "NONE", "Null", "null", "nil", "nan", "undefined", "?", "-", "--", "–", "—":
		return Doubtful
	}
	return NoMarker
}

// CutBracket takes off what opens a list that a program printed, and gives the bracket that must close it; "" for other text.
func CutBracket(text string) (inside, closer string) {
	switch {
	case strings.HasPrefix(text, "["):
		return text[1:], "]"
	case strings.HasPrefix(text, "{"):
		return text[1:], "}"
	case strings.HasPrefix(text, "('"), strings.HasPrefix(text, `("`), strings.HasPrefix(text, `c("`), text == "()", text == "set()":
		_, inside, _ = strings.Cut(text, "(")
		return inside, ")"
	}
	return "", ""
}

package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"interlock/domain/kinds"
)

// VerbatimKey is in the metadata of a Parquet file whose every text is meant, as an export's is.
const VerbatimKey = "interlock.verbatim"

// ListSeparator joins the items of a list in a text cell.
const ListSeparator = "|"

var listEscapes = strings.NewReplacer(`\`, `\\`, ListSeparator, `\`+ListSeparator)

// JoinList spells a list as one text, with a backslash before each | and each backslash of an item.
func JoinList(items []string) string {
	var text strings.Builder
	for i, item := range items {
		if i > 0 {
			text.WriteString(ListSeparator)
		}
		text.WriteString(listEscapes.Replace(item))
	}
	return text.String()
}

// SplitList undoes JoinList, for any separator but "". A backslash before anything
// other than the separator or a backslash is an ordinary character.
func SplitList(text, separator string) []string {
	if text == "" {
		return nil
	}
	if !strings.Contains(text, `\`) {
		return strings.Split(text, separator)
	}
	var items []string
	var item strings.Builder
	for text != "" {
		if rest, ends := strings.CutPrefix(text, separator); ends {
			items, text = append(items, item.String()), rest
			item.Reset()
			continue
		}
		if rest, escapes := strings.CutPrefix(text, `\`); escapes && (strings.HasPrefix(rest, separator) || strings.HasPrefix(rest, `\`)) {
			text = rest
		}
		item.WriteByte(text[0])
		text = text[1:]
	}
	return append(items, item.String())
}

// Guard puts an apostrophe before a CSV cell that a spreadsheet could run as a
// formula, and before one that Unguard would otherwise change.
func Guard(cell string) string {
	if needsGuard(cell) {
		return "'" + cell
	}
	return cell
}

// Unguard undoes Guard. It leaves other apostrophes, as in 's-Hertogenbosch, alone.
func Unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}

func needsGuard(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	if cell != "" && strings.ContainsRune("\t\r\n", rune(cell[0])) {
		return true
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

// FormatAmount spells a number for a text cell. It never has exactly three
// decimals, because 1.234 could also mean 1234 and import would have to ask.
func FormatAmount(amount float64) string {
	text := strconv.FormatFloat(amount, 'f', -1, 64)
	if _, decimals, _ := strings.Cut(text, "."); len(decimals) == 3 {
		return text + "0"
	}
	return text
}

// Spell writes any plain value but a list.
func Spell(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		return FormatAmount(v)
	case time.Time:
		return v.Format(time.RFC3339Nano)
	}
	return fmt.Sprint(value)
}

// Cell spells a text for this column of a CSV file, so that import reads it back
// unchanged and no spreadsheet runs it.
func (c Column) Cell(text string) string {
	if c.needsApostrophes(text) {
		text = "'" + text + "'"
	}
	return Guard(text)
}

// Literal takes off the apostrophes that Cell adds, as in ' Acme ' or 'N/A', and reports whether there were any.
func (c Column) Literal(cell string) (string, bool) {
	if inApostrophes(cell) && c.needsApostrophes(cell) {
		return cell[1 : len(cell)-1], true
	}
	return cell, false
}

// needsApostrophes reports whether import would trim the text inside any pairs of them, or take it for something else.
func (c Column) needsApostrophes(text string) bool {
	for inApostrophes(text) {
		text = text[1 : len(text)-1]
	}
	trimmed := strings.TrimSpace(text)
	if c.Type == kinds.List {
		_, closer := CutBracket(text)
		if closer != "" || slices.ContainsFunc(SplitList(text, ListSeparator), func(item string) bool { return MarkerOf(item) != NoMarker }) {
			return true
		}
	}
	return trimmed != text && c.Type != kinds.LongText || c.Textual() && MarkerOf(trimmed) != NoMarker
}

func inApostrophes(text string) bool {
	return len(text) > 1 && text[0] == '\'' && text[len(text)-1] == '\''
}

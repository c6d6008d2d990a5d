package parse

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"interlock/domain"
	"interlock/internal/layout"
)

// ErrNotTexts is for a list of lists or of objects.
var ErrNotTexts = domain.Invalid("a list of texts belongs here")

var errBrokenList = domain.Invalid("the text begins as a list in brackets, and does not go on as one: was it cut short?")

// bareNulls stand for no item where they have no quotes.
var bareNulls = []string{"None", "null", "NULL", "nan", "NA"}

var (
	numPyArray = regexp.MustCompile(`(?s)^array\(\[(.*)\](?:,\s*dtype=[^)]*)?\)$`)
	// beforeQuote is what Python may print before a text: NumPy's nulls without commas, and a type.
	beforeQuote = regexp.MustCompile(`^(?:(?:None|nan)\s+)*(?:u|np\.str_\()?['"]`)
	// afterQuote allows for NumPy, which puts no comma between items.
	afterQuote = regexp.MustCompile(`^(?:$|[,'"]|(?:None|nan)\b)`)
)

// List reads a list as JSON, Python, NumPy, R, DuckDB, Spark or PostgreSQL prints one. Other text, such as "[beta] Tools", is no list.
func List(text string) (items []string, isList bool, err error) {
	inside, closer := layout.CutBracket(text)
	if closer == "" {
		return nil, false, nil
	}
	if json.Valid([]byte(text)) {
		items, err := jsonItems(gjson.Parse(text))
		return items, true, err
	}
	inside, closed := strings.CutSuffix(strings.TrimSpace(inside), closer)
	if array := numPyArray.FindStringSubmatch(text); array != nil {
		inside = array[1]
	}
	items, whole := bracketed(inside)
	switch {
	case closed && whole:
		return items, true, nil
	case closed && strings.IndexAny(inside, "[{") == 0:
		return nil, true, ErrNotTexts
	case strings.IndexAny(inside, `'"`) == 0, !strings.Contains(text, closer):
		return nil, true, errBrokenList
	}
	return nil, false, nil
}

func jsonItems(list gjson.Result) (items []string, err error) {
	if list.IsObject() && len(list.Map()) > 0 {
		return nil, ErrNotTexts
	}
	for _, item := range list.ForEach {
		switch item.Type {
		case gjson.JSON:
			return nil, ErrNotTexts
		case gjson.Number:
			items = append(items, item.Raw)
		default:
			items = append(items, item.String())
		}
	}
	return items, nil
}

// bracketed reads the items between a list's brackets, and reports whether that is all there is.
func bracketed(rest string) (items []string, whole bool) {
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		var item string
		opening := beforeQuote.FindString(rest)
		if opening == "" {
			item, rest, _ = strings.Cut(rest, ",")
			if item = strings.TrimSpace(item); strings.ContainsAny(item, "[]{}") || item == "..." {
				return nil, false
			}
			if slices.ContainsFunc(strings.Fields(item), func(word string) bool { return !slices.Contains(bareNulls, word) }) {
				items = append(items, item)
			}
			continue
		}
		if item, rest, whole = quoted(rest[len(opening)-1:]); !whole {
			return nil, false
		}
		if strings.Contains(opening, "(") {
			rest = strings.TrimPrefix(rest, ")")
		}
		if rest = strings.TrimSpace(rest); !afterQuote.MatchString(rest) {
			return nil, false
		}
		items, rest = append(items, item), strings.TrimPrefix(rest, ",")
	}
	return items, true
}

// quoted reads a text up to the quote that it begins with.
func quoted(text string) (item, rest string, closed bool) {
	var read strings.Builder
	for quote, rest := text[0], text[1:]; rest != ""; {
		if rest[0] == quote {
			if rest = rest[1:]; rest == "" || rest[0] != quote { // SQL writes a quote twice
				return read.String(), rest, true
			}
		}
		if rest[0] == '\\' && len(rest) > 1 {
			if char, _, after, err := strconv.UnquoteChar(rest, quote); err == nil {
				read.WriteRune(char)
				rest = after
				continue
			}
			rest = rest[1:]
		}
		read.WriteByte(rest[0])
		rest = rest[1:]
	}
	return "", "", false
}

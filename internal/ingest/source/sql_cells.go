package source

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// sqlType makes a cell of the text in which a database sends a value that is not null.
type sqlType func(text string) Cell

// sqlFloat also reads NaN and Infinity.
func sqlFloat(text string) Cell {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(value, 0) {
		return unreadableCell("the number is not finite")
	}
	return floatCell(value, 64)
}

func sqlJSON(text string) Cell { return jsonCell(gjson.Parse(text)) }

// sqlTime leaves a text that is not in the layout, such as infinity, for the column to judge.
func sqlTime(layout string, cell func(time.Time) Cell) sqlType {
	return func(text string) Cell {
		at, err := time.Parse(layout, text)
		if err != nil {
			return textCell(text)
		}
		return cell(at)
	}
}

// sqlBytes takes bytes for the text that they spell. For others it names the SQL function that makes a text of them.
func sqlBytes(function string) sqlType {
	return func(raw string) Cell {
		if !spellsText(raw) {
			return unreadableCell("the value is binary, not text: select it with %s", function)
		}
		return textCell(raw)
	}
}

func spellsText(raw string) bool {
	return utf8.ValidString(raw) && !strings.ContainsFunc(raw, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// sqlCompound is a type with several parts, whose text would pass for one name or trait.
func sqlCompound(name, parts string) sqlType {
	cell := unreadableCell("the value is %s: select its parts, as with %s", name, parts)
	return func(string) Cell { return cell }
}

// sqlList makes one cell of an array's items.
func sqlList(items []Cell) Cell {
	list := Cell{Kind: List}
	for _, item := range items {
		switch {
		case item.Kind == Unreadable:
			return item
		case item.Kind == List, item.Kind == Nested:
			return Cell{Kind: Nested}
		case item.Text != "":
			list.Items = append(list.Items, item.Text)
		}
	}
	return list
}

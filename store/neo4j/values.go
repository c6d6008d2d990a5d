package neo4j

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A list is a Cypher list as the driver decodes it. Its getters give the zero value for null.
type list []any

func at[T any](l list, i int) T {
	value, _ := l[i].(T)
	return value
}

func (l list) list(i int) list      { return at[[]any](l, i) }
func (l list) text(i int) string    { return at[string](l, i) }
func (l list) key(i int) string     { return unescape(l.text(i)) }
func (l list) whole(i int) int      { return int(at[int64](l, i)) }
func (l list) flag(i int) bool      { return at[bool](l, i) }
func (l list) texts(i int) []string { return mapList(l.list(i), list.text) }

func (l list) millis(i int) time.Time { return time.UnixMilli(at[int64](l, i)).UTC() }

// only is the value if it has this type, and else nil.
func only[T any](value any) any {
	if _, is := value.(T); is {
		return value
	}
	return nil
}

// mapList reads each element with a getter; nil for no elements.
func mapList[T any](l list, get func(list, int) T) []T {
	if len(l) == 0 {
		return nil
	}
	values := make([]T, len(l))
	for i := range l {
		values[i] = get(l, i)
	}
	return values
}

// decodeAll decodes a list of rows, each of which begins with a key. Neo4j reads
// null from what is deleted while a statement runs, so rows without one are left out.
func decodeAll[T any](rows list, decode func(list) T) []T {
	var items []T
	for i := range rows {
		if row := rows.list(i); row[0] != nil {
			items = append(items, decode(row))
		}
	}
	return items
}

// orNull keeps an unknown value out of the graph.
func orNull[T comparable](value T) any {
	var unknown T
	if value == unknown {
		return nil
	}
	return value
}

func pointee[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

// zeroOffset has the name by which the driver knows to send an offset. Neo4j finds instants equal only in one zone.
var zeroOffset = time.FixedZone("Offset", 0)

func instant(t *time.Time) any {
	if t == nil {
		return nil
	}
	return t.In(zeroOffset)
}

// Neo4j compares some strings by UTF-8 bytes and others by UTF-16 units. The two
// disagree only on whether U+E000 to U+FFFF come before the supplementary planes.
// So in keys and other ordered text, each rune from U+D7FF to U+FFFF is stored as
// U+D7FF and four hexadecimal digits, which keeps byte order and prefixes under both.
const (
	escapeRune   = '\uD7FF'
	escapeDigits = 4
)

func needsEscape(r rune) bool { return r >= escapeRune && r <= 0xFFFF }

func escape(text string) string {
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var escaped []byte
	for _, r := range text {
		if needsEscape(r) {
			escaped = strconv.AppendInt(utf8.AppendRune(escaped, escapeRune), int64(r), 16)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return string(escaped)
}

func unescape(stored string) string {
	if !strings.ContainsRune(stored, escapeRune) {
		return stored
	}
	parts := strings.Split(stored, string(escapeRune))
	for i, part := range parts[1:] {
		digits := part[:min(escapeDigits, len(part))]
		r, _ := strconv.ParseUint(digits, 16, 16)
		parts[i+1] = string(rune(r)) + part[len(digits):]
	}
	return strings.Join(parts, "")
}

// escapeAll never gives nil, which the driver would send as null.
func escapeAll(keys []string) []string {
	escaped := make([]string, len(keys))
	for i, key := range keys {
		escaped[i] = escape(key)
	}
	return escaped
}

// sortText escapes a name, and cuts it to what an index entry can hold beside a key.
func sortText(name string) string {
	const indexable = 7000
	if name = escape(name); len(name) > indexable {
		return strings.ToValidUTF8(name[:indexable], "")
	}
	return name
}

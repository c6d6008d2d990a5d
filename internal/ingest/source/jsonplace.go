package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"interlock/domain"
)

// recordsPlace is a part of a document that may hold its rows.
type recordsPlace struct {
	path []string
	// single says that the value there is itself the row. Otherwise its items or members are, and keyed says that their names are keys.
	single, keyed bool
	score, bytes  int
}

// wholeDocument is the name of the place without a path.
const wholeDocument = "."

func (p recordsPlace) name() string { return cmp.Or(strings.Join(p.path, "."), wholeDocument) }

// findRecords chooses the part whose first row has the most wanted columns, from a document's start, which may end anywhere.
func findRecords(head, chosen string, visit Visitor) (recordsPlace, error) {
	root := gjson.Parse(head)
	places := placesIn(root, nil, visit)
	whole := recordsPlace{single: true, score: visit.score(columnsOf(root)), bytes: len(head) / 2}
	if chosen != "" {
		places = append(places, whole)
		if i := slices.IndexFunc(places, func(place recordsPlace) bool { return place.name() == chosen }); i >= 0 {
			return places[i], nil
		}
		return recordsPlace{}, domain.Invalid("there is no list of objects at %q in the first %d MB", domain.Excerpt(chosen), MaxRowBytes>>20)
	}
	if root.IsArray() {
		return recordsPlace{}, nil
	}
	// Where no part has a wanted column, the one that is most of the document has the rows.
	best := whole
	var rival *recordsPlace
	for _, place := range places {
		switch tied := place.score == best.score; {
		case place.score > best.score, tied && place.score == 0 && place.bytes > best.bytes:
			best, rival = place, nil
		case tied && place.score > 0 && (best.single || best.path != nil):
			rival = &place
		}
	}
	if rival != nil {
		return best, domain.Invalid("%q and %q both have the columns: name one with records in a mapping", domain.Excerpt(best.name()), domain.Excerpt(rival.name()))
	}
	return best, nil
}

// placesIn lists the value, if it holds objects and nothing else, and such values in its members.
func placesIn(value gjson.Result, path []string, visit Visitor) (places []recordsPlace) {
	const looked = 100
	var first gjson.Result
	count, uniform := 0, value.Type == gjson.JSON
	for name, member := range value.ForEach {
		if count++; count > looked || !uniform && value.Type != gjson.JSON {
			break
		} else if count == 1 {
			first = member
		}
		uniform = uniform && (member.IsObject() || value.IsArray())
		if value.IsObject() && member.Type == gjson.JSON && len(path) < maxJSONDepth {
			places = append(places, placesIn(member, append(slices.Clip(path), name.Str), visit)...)
		}
	}
	if !uniform || count == 0 && value.IsObject() || count > 0 && !first.IsObject() {
		return places
	}
	place, columns := recordsPlace{path: path, bytes: len(value.Raw)}, columnsOf(first)
	place.keyed = value.IsObject() && !slices.ContainsFunc(columns, func(name string) bool { return NameKey(name) == keyColumn })
	place.score = visit.score(columns)
	return append([]recordsPlace{place}, places...)
}

func columnsOf(object gjson.Result) []string {
	rows := newObjects("", Visitor{})
	if object.IsObject() {
		rows.addMembers("", object, 1)
	}
	return rows.names
}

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
	// complete says that its first row has the required columns, and score how many of the wanted ones.
	complete     bool
	score, bytes int
	// members counts those of an object, up to a limit.
	members int
}

// wholeDocument is the name of the place without a path.
const wholeDocument = "."

func (p recordsPlace) name() string { return cmp.Or(strings.Join(p.path, "."), wholeDocument) }

var errByColumn = domain.Invalid("the JSON goes by column, not by row: write it as a list of objects, as pandas does with orient='records'")

// findRecords chooses the part that has the rows, from a document's start, which may end anywhere.
func findRecords(head, chosen string, visit Visitor) (recordsPlace, error) {
	root := gjson.Parse(head)
	whole := recordsPlace{single: true, bytes: len(head) / 2}.judged(columnsOf(root), visit)
	places := append(domain.DistinctBy(placesIn(root, nil, visit), recordsPlace.name), whole)
	switch i := slices.IndexFunc(places, func(place recordsPlace) bool { return place.name() == chosen }); {
	case i >= 0:
		return places[i], nil
	case chosen != "":
		return whole, domain.Invalid("there is no list of objects at %q in the first %d MB", domain.Excerpt(chosen), MaxRowBytes>>20)
	case root.IsArray():
		return recordsPlace{}, nil
	}
	// Where no part has a wanted column, the one that is most of the document has the rows.
	slices.SortStableFunc(places, func(a, b recordsPlace) int { return cmp.Or(b.score-a.score, b.bytes-a.bytes) })
	best := places[0]
	for _, rival := range places[1:] {
		if rival.score > 0 && (rival.complete || rival.score == best.score) && !best.hasMember(rival) {
			return best, domain.Invalid("%q and %q both have the columns: name one with records in a mapping", domain.Excerpt(best.name()), domain.Excerpt(rival.name()))
		}
	}
	if best.score == 0 && best.keyed && visit.score(domain.Map(root.Get("@keys").Array(), gjson.Result.String)) > 0 {
		return best, errByColumn
	}
	return best, nil
}

// hasMember holds for a list inside one of many rows that are the members of an object.
func (p recordsPlace) hasMember(other recordsPlace) bool {
	return p.members > 1 && len(other.path) > len(p.path)+1 && slices.Equal(other.path[:len(p.path)], p.path)
}

func (p recordsPlace) judged(columns []string, visit Visitor) recordsPlace {
	if p.score = visit.score(columns); p.keyed {
		columns = append(columns, keyColumn)
	}
	required := Visitor{Wanted: slices.DeleteFunc(slices.Clone(visit.Wanted), func(w Wanted) bool { return !w.Required })}
	p.complete = len(required.Wanted) > 0 && required.score(columns) == len(required.Wanted)
	return p
}

// placesIn lists the value, if it holds objects, and such values in its members.
func placesIn(value gjson.Result, path []string, visit Visitor) (places []recordsPlace) {
	const looked = 100
	var first gjson.Result
	place, count, mixed := recordsPlace{path: path, bytes: len(value.Raw)}, 0, false
	for name, member := range value.ForEach {
		if count++; count > looked {
			break
		}
		if !first.IsObject() {
			first = member
		}
		if !value.IsObject() {
			continue
		}
		place.members, mixed = count, mixed || !member.IsObject() && member.Type != gjson.Null
		if member.Type == gjson.JSON && len(path) < maxJSONDepth {
			places = append(places, placesIn(member, append(slices.Clip(path), name.Str), visit)...)
		}
	}
	if mixed || !first.IsObject() && (count > 0 || !value.IsArray()) {
		return places
	}
	columns := columnsOf(first)
	place.keyed = value.IsObject() && !slices.ContainsFunc(columns, func(name string) bool { return NameKey(name) == keyColumn })
	return append([]recordsPlace{place.judged(columns, visit)}, places...)
}

func columnsOf(object gjson.Result) []string {
	rows := newObjects("", Visitor{})
	if object.IsObject() {
		rows.addMembers("", object, 1)
	}
	return rows.names
}

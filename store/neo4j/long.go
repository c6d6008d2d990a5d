package neo4j

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Neo4j holds a statement's whole result in its heap, and a page of long texts would fill that. So
// a row has a stub in the place of a long value, and those are read afterwards, once the meter has allowed them.
const (
	longChars = 16_000
	// longCharsAtOnce bounds one statement, and so the part of a result that the meter has yet to see.
	longCharsAtOnce = 4 << 20
)

// mayBeLong is the column for a long text or a list.
func (s *shape) mayBeLong(f *kinds.Field) string {
	return fmt.Sprintf(`CASE WHEN %[1]s > %[2]d THEN {source: '%[3]s.%[4]s', key: %[5]s, chars: %[1]s} ELSE %[6]s.%[7]s END`,
		lengthOf(s.item, f), longChars, s.Name, f.Name, s.identity(), s.item, f.Neo4j)
}

// lengthOf counts the characters of a text or a list; null if that is unknown.
func lengthOf(item string, f *kinds.Field) string {
	if f.Type == kinds.List {
		return fmt.Sprintf(`reduce(chars = 0, text IN %s.%s | chars + size(text))`, item, f.Neo4j)
	}
	return fmt.Sprintf(`size(%s.%s)`, item, f.Neo4j)
}

// A stub stands for a long value in one or more places of a result.
type stub struct {
	key    any
	chars  int
	places []*any
}

// stubs are those of one result, by their source.
type stubs struct {
	bySource map[string][]*stub
	known    map[string]*stub
	chars    int
}

func (found *stubs) findIn(values list) {
	for i, value := range values {
		switch value := value.(type) {
		case []any:
			found.findIn(value)
		case map[string]any:
			found.add(value, &values[i])
		}
	}
}

func (found *stubs) add(fields params, place *any) {
	if found.known == nil {
		found.bySource, found.known = map[string][]*stub{}, map[string]*stub{}
	}
	source := fields["source"].(string)
	id := fmt.Sprintf("%s %#v", source, fields["key"])
	if found.known[id] == nil {
		fresh := &stub{key: fields["key"], chars: int(fields["chars"].(int64))}
		found.known[id], found.bySource[source], found.chars = fresh, append(found.bySource[source], fresh), found.chars+fresh.chars
	}
	found.known[id].places = append(found.known[id].places, place)
}

// fillStubs puts its value in the place of each stub in the rows.
func (s *Store) fillStubs(ctx context.Context, rows list) error {
	var found stubs
	if found.findIn(rows); found.chars == 0 {
		return nil
	}
	if err := domain.MeterOf(ctx).Read(0, domain.Weight{Long: found.chars}); err != nil {
		return err
	}
	for source, waiting := range found.bySource {
		for len(waiting) > 0 {
			some, chars := 0, 0
			for ; some < len(waiting) && chars < longCharsAtOnce; some++ {
				chars += waiting[some].chars
			}
			if err := s.fill(ctx, source, waiting[:some]); err != nil {
				return err
			}
			waiting = waiting[some:]
		}
	}
	return nil
}

// valueByKey reads the value of a source, which is a kind and a field, for the variable key.
func valueByKey(source string) string {
	switch source {
	case entryBodies:
		return `MATCH (c:Change {seq: key}) USING INDEX SEEK c:Change(seq) RETURN c.body`
	case cardBodies:
		return `MATCH (c:Card {key: key}) RETURN c.body`
	}
	kind, field, _ := strings.Cut(source, ".")
	shape := shapes[kinds.Named(domain.Kind(kind))]
	return fmt.Sprintf(`%s RETURN %s.%s`, shape.seek(), shape.item, shape.Field(field).Neo4j)
}

// fill gives each value a record of its own: the driver takes quadratic time over a large one.
func (s *Store) fill(ctx context.Context, source string, some []*stub) error {
	values, err := s.read(domain.WithoutMeter(ctx), statement{
		name:   "long values",
		cypher: "UNWIND $keys AS key\nRETURN [COLLECT { " + valueByKey(source) + " }[0]]",
		params: params{"keys": domain.Map(some, func(one *stub) any { return one.key })},
	})
	if err != nil {
		return err
	}
	var unpaid domain.Weight
	for i, one := range some {
		// A stub's characters have been paid for, but not a text's further bytes, nor the memory around a list's items.
		var weight domain.Weight
		weigh(&weight, values[i:i+1])
		unpaid.Long += max(0, weight.Long-one.chars)
		unpaid.Rest += max(0, weight.Rest-one.chars)
		for _, place := range one.places {
			*place = values[i]
		}
	}
	return domain.MeterOf(ctx).Read(0, unpaid)
}

package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A condition is one part of a predicate. A search starts from one condition's source and checks the others.
type condition struct {
	// check is a predicate on the node.
	check string
	// source binds the node to all that pass, perhaps repeatedly.
	source string
	// size, unless empty, is a cheap expression for about how many rows source gives. It may use everyone, the count of all nodes.
	size string
	// few says that a source gives about as many rows as the caller sent values, and byKey that those are so many keys.
	few, byKey bool
	keys       int
	// known, unless nil, is a field that every node that passes has.
	known *kinds.Field
}

type conditions []condition

func (cs conditions) checks() []string {
	return domain.Map(cs, func(c condition) string { return c.check })
}

// A translation turns predicates into Cypher. It numbers parameters and variables, so that predicates of one shape share a text.
type translation struct {
	params params
	today  domain.Day
	names  int
	err    error
}

func translate(ctx context.Context) *translation {
	return &translation{params: params{"today": string(domain.Today(ctx).Date())}, today: domain.Today(ctx)}
}

func (t *translation) name(prefix string) string {
	t.names++
	return fmt.Sprint(prefix, t.names)
}

func (t *translation) bind(value any) string {
	name := t.name("p")
	t.params[name] = value
	return "$" + name
}

func (t *translation) refuse(p store.Predicate, kind *kinds.Kind) condition {
	t.err = cmp.Or(t.err, fmt.Errorf("the Neo4j store cannot apply this %T to %s", p, kind.Name))
	return condition{}
}

// conditions translates a predicate on the variable item. For a link, only their checks are of use.
func (t *translation) conditions(item string, kind *kinds.Kind, all store.Predicate) conditions {
	return domain.Map(store.Parts(all), func(p store.Predicate) condition { return t.condition(item, kind, p) })
}

func (t *translation) condition(item string, kind *kinds.Kind, part store.Predicate) condition {
	held := func(f *kinds.Field) bool { return f == kind.Key || slices.Contains(shapes[kind].stored, f) }
	switch p := part.(type) {
	case store.OneOf:
		if held(p.Field) {
			return t.oneOf(item, p)
		}
	case store.Any:
		return t.either(item, kind, p)
	case store.Not:
		return t.not(item, kind, p)
	case store.Words:
		if p.Field == kind.Field(kinds.WordsName) {
			return t.withWords(item, kind, p)
		}
	case store.JobTest:
		if kind.Field("scheduled") != nil {
			return condition{check: strings.Join(append(t.jobChecks(item, p), "true"), " AND ")}
		}
	case store.Prefix:
		if p.Field == kind.Key {
			return unindexed(item, kind, item+".key STARTS WITH "+t.bind(escape(p.Text)))
		}
	case store.Between:
		if held(p.Field) {
			return t.between(item, p.Field, pointee(p.Min), " <= ", pointee(p.Max))
		}
	case store.During:
		if held(p.Field) {
			return t.between(item, p.Field, instant(p.Since), " < ", instant(p.Until))
		}
	case store.Is:
		if of := p.Field.Kind; p.Value && of != kind && shapes[of].label == kind.Name && hasIndex(kind, p.Field.Neo4j) {
			check := item + "." + p.Field.Neo4j + " = true"
			return condition{check: check, source: fmt.Sprintf(`MATCH (%[1]s:%[2]s) USING INDEX SEEK %[1]s:%[2]s(%[3]s) WHERE %[4]s`, item, kind.Name, p.Field.Neo4j, check)}
		}
		// A flag that is not set is absent, but so is a stint's unknown current.
		if held(p.Field) && (p.Value || p.Field.Name != "current") {
			return unindexed(item, kind, fmt.Sprintf(`coalesce(%s.%s, false) = %t`, item, p.Field.Neo4j, p.Value))
		}
	case store.Hop:
		if w := t.way(p, t.name("r"), t.name("n")); t.err == nil && slices.Contains(w.near.Of, kind.Name) && (p.Statuses == nil || !p.Nodes) {
			c := w.from(item, kind)
			if test, _ := p.Where.(store.JobTest); p.ByRole {
				checks := slices.Concat(w.checks, w.far.checks())
				return condition{check: c.check, source: t.withRole(w.pattern(item, w.link, w.node), w.link, test.Role[0]) + " AND " + strings.Join(checks, " AND ")}
			}
			return c
		}
	}
	return t.refuse(part, kind)
}

// everyone is the size of a source that reads every node.
const everyone = `everyone`

// unindexed is a condition for which every node must be looked at.
func unindexed(node string, kind *kinds.Kind, check string) condition {
	source := fmt.Sprintf(`MATCH (%[1]s:%[2]s) USING INDEX %[1]s:%[2]s(key) WHERE %[1]s.key > '' AND %[3]s`, node, kind.Name, check)
	return condition{check: check, source: source, size: everyone}
}

var sharedByMany = []*kinds.Field{kinds.Companies.Field("cityKey"), kinds.Ministers.Field("partyKey")}

func (t *translation) oneOf(item string, p store.OneOf) condition {
	f := p.Field
	if tag := tags[f.Kind]; tag.list == f {
		w := way{types: []string{tag.linkType}, node: t.name("n")}
		w.far = conditions{t.withKeys(w.node, tag.label, p.Values)}
		return w.from(item, f.Kind)
	}
	if f == f.Kind.Key {
		return t.withKeys(item, f.Kind.Name, p.Values)
	}
	if f.Fold != nil {
		// Cypher cannot fold as Go does, so that takes a derived field, as emailKey is for email.
		if f = f.Kind.Field(f.Name + "Key"); f == nil {
			return t.refuse(p, p.Field.Kind)
		}
	}
	values := t.bind(domain.Map(p.Values, func(value string) any { return storedValue(f, value) }))
	check := item + "." + f.Neo4j + " IN " + values
	if f.Type == kinds.List {
		return unindexed(item, f.Kind, fmt.Sprintf(`any(text IN %s.%s WHERE text IN %s)`, item, f.Neo4j, values))
	} else if !hasIndex(f.Kind, f.Neo4j) {
		return unindexed(item, f.Kind, check)
	}
	return condition{check: check, source: seekEach(item, f.Kind.Name, f.Neo4j, values), few: f.Type != kinds.Country && !slices.Contains(sharedByMany, f)}
}

func (t *translation) withKeys(item string, label domain.Kind, keys []string) condition {
	values := t.bind(escapeAll(keys))
	return condition{check: item + ".key IN " + values, source: seekEach(item, label, "key", values), few: true, byKey: true, keys: len(keys)}
}

// seekEach binds a node for each of the values. With IN, Neo4j would hold an open cursor for every value at once.
func seekEach(node string, label domain.Kind, property, values string) string {
	return fmt.Sprintf(`UNWIND %[4]s AS %[1]sValue MATCH (%[1]s:%[2]s) USING INDEX SEEK %[1]s:%[2]s(%[3]s) WHERE %[1]s.%[3]s = %[1]sValue`, node, label, property, values)
}

// between takes a nil bound for none.
func (t *translation) between(item string, f *kinds.Field, low any, below string, high any) condition {
	var bounds []string
	if low != nil {
		bounds = append(bounds, item+"."+f.Neo4j+" >= "+t.bind(low))
	}
	if high != nil {
		bounds = append(bounds, item+"."+f.Neo4j+below+t.bind(high))
	}
	check := strings.Join(bounds, " AND ")
	if !hasIndex(f.Kind, f.Neo4j, "key") {
		return unindexed(item, f.Kind, check)
	}
	source := fmt.Sprintf(`MATCH (%[1]s:%[2]s) USING INDEX SEEK %[1]s:%[2]s(%[3]s, key) WHERE %[4]s AND %[1]s.key IS NOT NULL`, item, f.Kind.Name, f.Neo4j, check)
	return condition{check: check, source: source, known: f}
}

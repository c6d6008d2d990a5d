package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/parallel"
)

// update is one input on its way to a record.
type update struct {
	kinds.Check
	// in has been cleaned.
	in  kinds.Input
	key string
	// before is the record as earlier inputs leave it, or nil. Rules may change after.
	before, after kinds.Record
}

// A rule is something particular to a kind. It reads what it needs for all the sound updates, and returns its steps.
type rule func(*Plan, context.Context, []*update) (steps, error)

// steps may each be nil.
type steps struct {
	// check comes before each update's record is put, and apply after it, if nothing has failed.
	check, apply func(*update)
	finish       func() error
}

// rules are those beside what a kind's declaration says.
var rules = map[*kinds.Kind][]rule{
	kinds.Companies:    {(*Plan).named, (*Plan).traits, (*Plan).competitors, (*Plan).investments},
	kinds.People:       {(*Plan).notErased, (*Plan).named, (*Plan).replaceMaids, (*Plan).addEmployers},
	kinds.Ministers:    {(*Plan).named, (*Plan).samePerson},
	kinds.Employments:  {(*Plan).supersede},
	kinds.Competitions: {notWithItself(errOwnCompetitor)},
	kinds.Ownerships:   {notWithItself(domain.Invalid("a company cannot be its own owner"))},
	kinds.Settlements:  {(*Plan).boundSettlements},
	kinds.Maids:        {(*Plan).addMaids},
}

// Upsert plans inputs of one kind, in order, and returns each one's record as the writer sees it.
func (p *Plan) Upsert(ctx context.Context, kind *kinds.Kind, inputs []kinds.Input) ([]kinds.Record, error) {
	updates, err := p.cleanAll(ctx, inputs)
	if err != nil {
		return nil, err
	}
	sound := soundOnly(updates)
	if err := p.followMerges(ctx, kind, sound); err != nil {
		return nil, err
	} else if err := p.identify(ctx, kind, sound); err != nil {
		return nil, err
	}
	absent, err := p.absent(ctx, p.newEnds(kind, sound))
	if err != nil {
		return nil, err
	}
	own := make([]steps, len(rules[kind]))
	for i, rule := range rules[kind] {
		if own[i], err = rule(p, ctx, sound); err != nil {
			return nil, err
		}
	}
	for i, u := range updates {
		p.merge(ctx, u, absent)
		if p.put(u, own); u.Err != nil {
			p.Problems = append(p.Problems, &domain.InputError{List: "inputs", Index: i, Field: u.Field, Err: u.Err})
		}
	}
	for _, step := range own {
		if step.finish != nil && err == nil {
			err = step.finish()
		}
	}
	return domain.Map(updates, func(u *update) kinds.Record { return p.graph.Get(kind, u.key) }), err
}

// cleanAll shares a batch of an import among the cores.
func (p *Plan) cleanAll(ctx context.Context, inputs []kinds.Input) ([]*update, error) {
	const worthSharing = 2000
	if len(inputs) < worthSharing {
		return domain.Map(inputs, p.clean), nil
	}
	return parallel.Map(ctx, len(inputs), func(i int) *update { return p.clean(inputs[i]) })
}

func (p *Plan) clean(in kinds.Input) *update {
	u := &update{Check: kinds.Check{Limits: &p.options.Limits}}
	u.in = withoutEndOfTime(in).Clean(&u.Check)
	return u
}

func soundOnly(updates []*update) []*update {
	return slices.DeleteFunc(slices.Clone(updates), func(u *update) bool { return u.Err != nil })
}

// giving lists the updates that give or clear any of the fields.
func giving(updates []*update, fields ...string) []*update {
	return slices.DeleteFunc(slices.Clone(updates), func(u *update) bool { return !slices.ContainsFunc(fields, u.in.Has) })
}

func keysOf(updates []*update) []string {
	return domain.Map(updates, func(u *update) string { return u.key })
}

func nodesAt(end *kinds.Field, updates []*update) []domain.ID {
	return domain.Map(updates, func(u *update) domain.ID { return u.in.Node(end) })
}

// newEnds leaves out the nodes that must exist, since the link is stored with them.
func (p *Plan) newEnds(kind *kinds.Kind, updates []*update) []domain.ID {
	nodes := make([]domain.ID, 0, len(kind.Ends())*len(updates))
	for _, end := range kind.Ends() {
		for _, u := range updates {
			if node, stored := u.in.Node(end), p.shown.Get(kind, u.key); stored == nil || end.Node(stored) != node {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// identify gives each update its key, and opens its record.
func (p *Plan) identify(ctx context.Context, kind *kinds.Kind, updates []*update) error {
	for _, u := range updates {
		if kind.Key == nil {
			u.key = kinds.KeyOf(u.in.Over(nil))
		} else {
			u.key = u.in.Text(kind.Key.Name)
		}
	}
	switch {
	case kind.Key == nil:
		return p.graph.OpenLinks(ctx, kind, kinds.From, nodesAt(kind.From, updates))
	case kind == kinds.Settlements:
		return p.findSettlements(ctx, updates)
	case kind.KeyFrom == nil:
		return p.graph.Open(ctx, kind, keysOf(updates))
	default:
		return p.findKeys(ctx, kind, updates)
	}
}

// merge makes a sound update's record.
func (p *Plan) merge(ctx context.Context, u *update, absent map[domain.ID]error) {
	if u.Err != nil {
		return
	}
	p.checkVersion(ctx, u)
	kind := u.in.Kind
	u.before = p.graph.Get(kind, u.key)
	u.after = u.in.Over(u.before)
	for _, end := range kind.Ends() {
		u.Fail(end.Name, absent[u.in.Node(end)])
	}
	if kind.KeyFrom != nil && u.in.Text("key") == "" {
		adopt(u)
	}
	if _, held := u.after.(kinds.Held); held {
		schedule(u, domain.Today(ctx))
	}
}

func (p *Plan) put(u *update, own []steps) {
	for _, step := range own {
		if step.check != nil && u.Err == nil {
			step.check(u)
		}
	}
	if u.Err != nil {
		return
	}
	p.graph.Put(u.after)
	p.say(u.after, u.stated())
	for _, step := range own {
		if step.apply != nil {
			step.apply(u)
		}
	}
}

// stated lists the fields that the update vouches for. An end says whether a stint is over, and ad IDs are only added.
func (u *update) stated() kinds.FieldSet {
	if u.in.Kind == kinds.Maids {
		return 0
	} else if stint := stintOf(u.after); stint.End != "" && stint.Current != nil && u.in.Has("end") {
		return u.in.Fields().With(u.in.Kind.Field("current"))
	}
	return u.in.Fields()
}

// named requires an entity's name. A placeholder may stay without one.
func (p *Plan) named(context.Context, []*update) (steps, error) {
	return steps{check: func(u *update) {
		switch stored, known := u.before.(kinds.Entity); {
		case u.after.(kinds.Entity).Names().Name != "":
		case known && stored.Names().Name != "":
			u.Fail("name", domain.Invalid("a name can be changed but not cleared"))
		case !known && !p.options.Placeholders && p.showing(u.in.Kind, u.key) == nil:
			u.Fail("name", domain.Invalid("a name is required, as the key %q is new", domain.Excerpt(u.key)))
		}
	}}, nil
}

func notWithItself(problem error) rule {
	return func(*Plan, context.Context, []*update) (steps, error) {
		return steps{check: func(u *update) {
			if kind := u.in.Kind; u.in.Node(kind.From) == u.in.Node(kind.To) {
				u.Fail(kind.To.Name, problem)
			}
		}}, nil
	}
}

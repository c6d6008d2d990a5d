// Package edit turns updates into store.Changes: it validates them, merges them
// with what is stored, and records the derived work that they cause. Mutations,
// syncs and imports all write through it, so they follow the same rules.
package edit

import (
	"context"
	"errors"
	"time"

	"interlock/domain"
	"interlock/store"
)

// Options set how a Plan treats its inputs.
type Options struct {
	// Limits are the defaults when zero.
	Limits domain.Limits
	// Dropped is ArchiveDropped when empty.
	Dropped domain.DroppedProducts
	// Placeholders lets a new entity have no name.
	Placeholders bool
	// Deferred is for large imports: it leaves entities' terms to its caller, and in place of small jobs
	// it queues whole rebuilds, held back for RebuildHold so that none starts between two batches.
	Deferred bool
}

// RebuildHold is how long after a deferred plan its rebuilds become due.
const RebuildHold = 10 * time.Second

// ErrErased is the problem with an input that names an erased person.
var ErrErased = domain.Invalid("this person was erased, and the key cannot be used again")

// Tally counts what a plan does to the records that its inputs name.
type Tally struct {
	Created, Updated, Unchanged int
	// SkippedMaids are opted-out or all-zero ad IDs, which are left out without a problem.
	SkippedMaids int
}

// Plan gathers the changes for one list of inputs. It cannot read its own
// changes, so each list needs a new one. An input with a problem changes nothing.
type Plan struct {
	// Problems has one entry for each refused input, in order.
	Problems []*domain.InputError
	Tally    Tally
	// Earlier, unless nil, reports whether an earlier list of the same import had an input with this identity.
	Earlier func(Identity) bool

	reader  store.Reader
	options Options
	changes store.Changes
	queued  map[store.TaskID]bool
	now     time.Time
}

// NewPlan starts a plan against the reader of a Write or a Load.
func NewPlan(reader store.Reader, options Options) *Plan {
	if options.Limits == (domain.Limits{}) {
		options.Limits = domain.DefaultLimits()
	}
	return &Plan{reader: reader, options: options, queued: map[store.TaskID]bool{}, now: time.Now()}
}

// Changes is what the store must apply.
func (p *Plan) Changes() *store.Changes { return &p.changes }

// check starts the validation of one input.
func (p *Plan) check() *check { return &check{limits: &p.options.Limits} }

// passes reports whether the input at index is sound, and records its problem if not.
func (p *Plan) passes(index int, c *check) bool {
	if c.err != nil {
		p.Problems = append(p.Problems, &domain.InputError{List: "inputs", Index: index, Field: c.field, Err: c.err})
	}
	return c.err == nil
}

func (p *Plan) count(created, changed bool) {
	switch {
	case created:
		p.Tally.Created++
	case changed:
		p.Tally.Updated++
	default:
		p.Tally.Unchanged++
	}
}

// refusal is the first problem, if there is any.
func (p *Plan) refusal() error {
	if len(p.Problems) == 0 {
		return nil
	}
	return p.Problems[0]
}

// absent maps each of the keys that names no stored node to the reason.
func (p *Plan) absent(ctx context.Context, kind domain.Kind, keys []string) (map[string]error, error) {
	keys = p.soundKeys(keys)
	exist, err := p.reader.Exist(ctx, kind, keys)
	if err != nil {
		return nil, err
	}
	reasons := map[string]error{}
	var missing []string
	for i, key := range keys {
		if !exist[i] {
			reasons[key] = domain.NotFound(domain.ID{Kind: kind, Key: key})
			missing = append(missing, key)
		}
	}
	if kind != domain.KindPerson {
		return reasons, nil
	}
	erased, err := p.suppressed(ctx, domain.SuppressPerson, missing)
	for key := range erased {
		reasons[key] = ErrErased
	}
	return reasons, err
}

// suppressed returns those of the ad IDs or people's keys that are kept out.
func (p *Plan) suppressed(ctx context.Context, kind domain.SuppressionKind, values []string) (map[string]bool, error) {
	if len(values) == 0 {
		return nil, nil
	}
	// Most stores have none, and asking that is far cheaper than hashing an import.
	some, err := p.reader.Suppressions(ctx, kind, domain.Window{First: 1})
	if err != nil || len(some.Items) == 0 {
		return nil, err
	}
	found, err := p.reader.Suppressed(ctx, domain.Map(values, func(value string) domain.Suppression {
		return domain.Suppress(kind, value)
	}))
	kept := map[string]bool{}
	for i, is := range found {
		if is {
			kept[values[i]] = true
		}
	}
	return kept, err
}

// soundKeys returns the distinct keys that are fit to send to a store.
func (p *Plan) soundKeys(keys []string) []string {
	sound := make([]string, 0, len(keys))
	for _, key := range keys {
		if keyProblem(key, &p.options.Limits) == nil {
			sound = append(sound, key)
		}
	}
	return domain.Distinct(sound)
}

// IsErased reports whether a problem is ErrErased.
func IsErased(problem error) bool { return errors.Is(problem, ErrErased) }

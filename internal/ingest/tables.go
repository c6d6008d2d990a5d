package ingest

import (
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/internal/ingest/mapping"
	"interlock/internal/layout"
)

// table says how the rows of one table become inputs of type T, and how those are written.
type table[T any] struct {
	decode func(cells) T
	// Either plan takes each batch, or atOnce takes all inputs at the end.
	plan   func(*edit.Plan, context.Context, []T) error
	atOnce func(context.Context, *loader, []T) error

	// identity is what two rows share if the later replaces the earlier.
	identity func(*T) identity
	// person is the key of the one whom the input is about.
	person func(*T) string
	// swap exchanges the table's first two columns.
	swap func(T) T
}

type identity = edit.Identity

var tables = map[*layout.Table]interface {
	read(context.Context, *mapping.Feed, *loader, chan<- step) error
}{
	layout.Suppressions: &table[domain.Suppression]{decode: cells.suppression, atOnce: suppress},
	layout.Companies: &table[domain.CompanyInput]{
		decode: cells.company, plan: withoutResult((*edit.Plan).Companies),
		identity: func(in *domain.CompanyInput) identity { return identity{Key: in.Key} },
	},
	layout.People: &table[domain.PersonInput]{
		decode: cells.person, plan: withoutResult((*edit.Plan).People),
		identity: func(in *domain.PersonInput) identity { return identity{Key: in.Key} },
		person:   func(in *domain.PersonInput) string { return in.Key },
	},
	layout.Ministers: &table[domain.MinisterInput]{
		decode: cells.minister, plan: withoutResult((*edit.Plan).Ministers),
		identity: func(in *domain.MinisterInput) identity { return identity{Key: in.Key} },
	},
	layout.Stories: &table[domain.StoryInput]{
		decode: cells.story, plan: withoutResult((*edit.Plan).Stories),
		identity: func(in *domain.StoryInput) identity { return identity{Key: in.Key} },
	},
	layout.Employments: &table[domain.EmploymentInput]{
		decode: cells.employment,
		plan: withoutResult(func(plan *edit.Plan, ctx context.Context, inputs []domain.EmploymentInput) ([]*domain.Employment, error) {
			return plan.Employments(ctx, inputs, false)
		}),
		identity: edit.JobIdentity,
		person:   func(in *domain.EmploymentInput) string { return in.Person },
		swap: func(in domain.EmploymentInput) domain.EmploymentInput {
			in.Person, in.Company = in.Company, in.Person
			return in
		},
	},
	layout.Competitors: &table[domain.Competition]{decode: cells.competition, plan: (*edit.Plan).Competitions},
	layout.Investments: &table[domain.InvestmentInput]{
		decode: cells.investment, plan: (*edit.Plan).Investments,
		identity: edit.InvestmentIdentity,
	},
	layout.Maids: &table[domain.MaidInput]{
		decode: cells.maid, plan: (*edit.Plan).Maids,
		person: func(in *domain.MaidInput) string { return in.Person },
		swap:   func(in domain.MaidInput) domain.MaidInput { return domain.MaidInput{Person: in.Maid, Maid: in.Person} },
	},
	layout.StoryLinks: &table[domain.StoryLinkInput]{
		decode: cells.storyLink, plan: (*edit.Plan).StoryLinks,
		identity: func(in *domain.StoryLinkInput) identity {
			return identity{From: in.Story, To: in.Entity.String(), Detail: strconv.FormatBool(in.Synced.Set)}
		},
		person: func(in *domain.StoryLinkInput) string {
			if in.Entity.Kind == domain.KindPerson {
				return in.Entity.Key
			}
			return ""
		},
	},
}

func withoutResult[T, R any](plan func(*edit.Plan, context.Context, []T) (R, error)) func(*edit.Plan, context.Context, []T) error {
	return func(p *edit.Plan, ctx context.Context, inputs []T) error {
		_, err := plan(p, ctx, inputs)
		return err
	}
}

// suppress takes all suppressions at once, as removing what they cover reads every person.
// It does so for stored ones too, in case an earlier import was interrupted in that.
func suppress(ctx context.Context, l *loader, suppressions []domain.Suppression) error {
	for some := range slices.Chunk(suppressions, l.options.BatchRows) {
		stored, err := l.store.Suppressed(ctx, some)
		if err != nil {
			return err
		}
		l.report.Changed = l.report.Changed || slices.Contains(stored, false)
	}
	if l.pretended != nil {
		l.pretended.suppress(suppressions)
		return nil
	}
	return edit.Suppress(ctx, l.store, suppressions)
}

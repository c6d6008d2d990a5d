package resolvers

import (
	"context"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/claims"
	"interlock/internal/introductions"
	"interlock/store"
)

type introductionPage = sized[*graph.Introduction, *graph.IntroductionEdge]

func (r queryResolver) Introductions(ctx context.Context, from, to string, skill, title *string, filter *domain.JobFilter, includeUnknown bool, first int, after *string) (*graph.IntroductionConnection, error) {
	p, err := newPaging(ctx, byTimeTogether, first, after)
	if err != nil {
		return nil, err
	}
	query, err := r.introductionQuery(ctx, skill, filter, includeUnknown)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(valueOf(title)) != "" {
		titled, err := r.jobQuery(ctx, &domain.JobFilter{Titles: []string{*title}})
		if err != nil {
			return nil, err
		}
		query.Job.Role = append(query.Job.Role, titled.Role...)
	}
	ends, err := r.existing(ctx, companyID(from), companyID(to))
	if err != nil {
		return nil, err
	}
	query.From = ends[0]
	pages, err := r.introductions(ctx, query, ends[1:], p)
	if err != nil {
		return nil, err
	}
	return counted(ctx, pages[0].Connection, pages[0].nodes, nil)
}

func (r companyResolver) Introductions(ctx context.Context, company *graph.Company, from string, skill *string, filter *domain.JobFilter, includeUnknown bool, first int, after *string) (*graph.IntroductionConnection, error) {
	return loadConnection(ctx, company.Member, pageArgs{byTimeTogether, first, after}, func(ctx context.Context, targets []domain.ID, p paging) ([]introductionPage, error) {
		id, err := parseNodeID(ctx, from)
		if err != nil {
			return nil, err
		}
		if id.Kind != domain.KindCompany && id.Kind != domain.KindPerson {
			return nil, domain.Invalid("from must be the id of a company or a person")
		}
		query, err := r.introductionQuery(ctx, skill, filter, includeUnknown)
		if err != nil {
			return nil, err
		}
		ends, err := r.existing(ctx, id)
		if err != nil {
			return nil, err
		}
		query.From = ends[0]
		return r.introductions(ctx, query, targets, p)
	})
}

func (r *resolver) introductionQuery(ctx context.Context, skill *string, filter *domain.JobFilter, includeUnknown bool) (introductions.Query, error) {
	job, err := r.jobQuery(ctx, filter)
	return introductions.Query{Skill: valueOf(skill), Job: job, Present: store.Present{Today: domain.Today(ctx), Unknown: includeUnknown}}, err
}

// existing gives the ids of the nodes that a caller's ids name, or NOT_FOUND.
func (r *resolver) existing(ctx context.Context, ids ...domain.ID) ([]domain.ID, error) {
	nodes, err := claims.Named(ctx, r.Store, ids)
	if err != nil {
		return nil, err
	}
	named := make([]domain.ID, len(ids))
	for i, node := range nodes {
		if node == nil {
			return nil, domain.NotFound(ids[i])
		}
		named[i] = domain.ID{Kind: ids[i].Kind, Key: kinds.KeyOf(node)}
	}
	return named, nil
}

func (r *resolver) introductions(ctx context.Context, query introductions.Query, targets []domain.ID, p paging) ([]introductionPage, error) {
	pages, err := introductions.Find(ctx, r.Store, query, keysOf(targets), p.Window)
	if err != nil {
		return nil, err
	}
	nodes, err := findItems(ctx, r.Store, pages, func(way introductions.Introduction) []domain.ID {
		employers := domain.Map(way.Together, func(time introductions.TimeTogether) domain.ID { return companyID(time.Company) })
		return append(employers, personID(way.Introducer), personID(way.Contact))
	})
	if err != nil {
		return nil, err
	}
	return plain(ctx, introductions.Introduction.Position, func(arrived *arrival, way introductions.Introduction) *graph.Introduction {
		return &graph.Introduction{
			Introducer:   pick[*graph.Person](nodes, personID(way.Introducer)),
			Contact:      pick[*graph.Person](nodes, personID(way.Contact)),
			Kind:         way.Kind,
			DaysTogether: way.DaysTogether,
			Dated:        way.Dated,
			Together: domain.Map(way.Together, func(time introductions.TimeTogether) *graph.TimeTogether {
				return &graph.TimeTogether{Company: pick[*graph.Company](nodes, companyID(time.Company)), Days: time.Days}
			}),
			Via: domain.Map(way.Via, arrived.employment),
		}
	}).connect(ctx, p, pages)
}

package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/introductions"
)

func (r queryResolver) Introductions(ctx context.Context, from, to string, skill, title *string, first int, after *string) (*graph.IntroductionConnection, error) {
	var people found
	list := listing[introductions.Introduction, *graph.Introduction]{
		order:    byTimeTogether,
		position: introductions.Introduction.Position,
		view: func(arrived *arrival, way introductions.Introduction) *graph.Introduction {
			return &graph.Introduction{
				Introducer:   pick[*graph.Person](people, personID(way.Introducer)),
				Contact:      pick[*graph.Person](people, personID(way.Contact)),
				Kind:         way.Kind,
				DaysTogether: way.DaysTogether,
				Via:          domain.Map(way.Via, arrived.employment),
			}
		},
	}
	return rootPage(ctx, list, first, after, func(window domain.Window) (domain.Page[introductions.Introduction], error) {
		var page domain.Page[introductions.Introduction]
		err := r.orBySurvivors(ctx, []domain.ID{companyID(from), companyID(to)}, func(ends []domain.ID) (missed bool, err error) {
			query := introductions.Query{From: ends[0].Key, To: ends[1].Key, Skill: valueOf(skill), Title: valueOf(title), Today: domain.Today(ctx)}
			page, err = introductions.Find(ctx, r.Store, query, window)
			return domain.CodeOf(err) == domain.CodeNotFound, err
		})
		if err != nil {
			return page, err
		}
		pages := []domain.Page[introductions.Introduction]{page}
		people, err = findItems(ctx, r.Store, pages, func(way introductions.Introduction) []domain.ID {
			return []domain.ID{personID(way.Introducer), personID(way.Contact)}
		})
		return pages[0], err
	})
}
